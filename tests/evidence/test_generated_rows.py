"""Rewards on generated rows: valid evidence is paid, and no shortcut is."""

import random
import re
from itertools import combinations, groupby

import pytest

import fragc
from fragc.evaluation.answers.grading import grade, shortest_reply
from tests.marks import thorough

SETS = {
    "check": {"level": "1-6"},
    "entail": {"level": "1-3"},
    "sat": {"level": "1-5"},
    "solve": {"level": "1-5"},
    "translate": {"level": "1-8"},
}


@pytest.fixture(scope="module")
def sets(generated):
    return {t: generated(rows=36, task=t, evidence=True, **own) for t, own in SETS.items()}


def rewards(replies, rows):
    return fragc.reward(replies, **{name: [row[name] for row in rows] for name in rows[0]})


def with_label(evidence, row):
    return f"{evidence}\nAnswer: {row['label']}"


@pytest.mark.parametrize("task", SETS)
def test_a_rows_own_evidence_is_paid_and_the_next_groups_is_not(task, sets):
    rows = sets[task]
    replies = list(map(shortest_reply, rows))
    assert rewards(replies, rows) == [1] * len(rows)
    if "evidence" in rows[0] and rows[0]["evidence"]:
        replies = [with_label(o["evidence"], row) for o, row in zip(rows, rows[6:], strict=False)]
    assert sum(rewards(replies[:30], rows[6:])) == 0


@pytest.mark.parametrize("task", ["check", "entail", "sat"])
def test_the_right_label_is_not_paid_alone_nor_with_a_twins_evidence(task, sets):
    for _, group in groupby(sets[task], lambda row: row["pair_id"]):
        rows = list(group)
        for row in rows:
            others = ["", *(each["evidence"] for each in rows if each is not row)]
            results = [grade(with_label(each, row), row) for each in others]
            assert {(each.has_right_label, each.is_right) for each in results} == {(True, False)}


def test_listing_everything_is_not_paid(sets):
    for row in sets["entail"] + sets["sat"]:
        numbers = range(1, row["premise_formulas"].count(";") + 2)
        for listed in [numbers, *combinations(numbers, len(numbers) - 1)][:8]:
            assert not grade(with_label(f"Premises: {list(listed)}", row), row).is_right
    for row in sets["check"]:
        names = fragc.read_structure(row["structure"]).domain
        lines = "\n".join(f"Witness: {each}" for each in names)
        for everything in (lines, f"Witness: {', '.join(names)}", f"Facts: {row['structure']}"):
            assert not grade(with_label(everything, row), row).is_right


def test_a_list_of_premises_is_paid_just_if_z3_finds_it_minimal(generated):
    paid = []
    for row in generated(rows=6, task="entail", premises=5, needed=2, evidence=True):
        if row["label"] == "neutral":
            continue
        premises = re.findall(r"[^.]+", row["premises"])
        subsets = [set(each) for size in (1, 2, 3) for each in combinations(range(5), size)]
        enough = [
            each
            for each in subsets
            if fragc.entail([premises[at] for at in each], row["hypothesis"]).label == row["label"]
        ]
        for each in subsets:
            reply = with_label(f"Premises: {[at + 1 for at in each]}", row)
            paid.append(grade(reply, row).is_right)
            assert paid[-1] == (each in enough and not any(other < each for other in enough))
    assert any(paid)


def test_a_changed_world_is_paid_just_if_its_sentences_are_true(sets):
    rng, paid = random.Random(0), []
    for row in sets["solve"]:
        world = fragc.read_structure(row["label"])
        extensions = {each: set(world.facts(each)) for each in world.predicates}
        predicate = rng.choice([each for each, arity in world.predicates.items() if arity])
        extensions[predicate] ^= {tuple(rng.choices(world.domain, k=world.predicates[predicate]))}
        changed = fragc.Structure(world.domain, {p: sorted(e) for p, e in extensions.items()})
        formulas = map(fragc.parse_formula, row["premise_formulas"].split("; "))
        paid.append(all(fragc.check(changed, each) for each in formulas))
        for form in ("english", "json"):
            reply = f"World: {fragc.format_structure(changed, form)}"
            assert grade(reply, row).is_right == paid[-1]
    assert set(paid) == {True, False}


def test_any_witness_is_paid_and_no_one_else(sets):
    rows = [row for row in sets["check"] if re.fullmatch(r"Some \w+ \w+s .*", row["sentence"])]
    assert any(row["label"] for row in rows)
    for row in rows:
        world, (_, noun, rest) = (
            fragc.read_structure(row["structure"]),
            row["sentence"].split(" ", 2),
        )
        for name in world.domain:
            is_witness = world.holds(noun, name) and fragc.check(world, f"{name} {rest}")
            assert grade(f"Witness: {name}\nAnswer: True", row).is_right == is_witness


@pytest.mark.thorough
@pytest.mark.parametrize(
    "options",
    [
        {"fragment": "all", "coordinators": "0-3"},
        {"fragment": "counting"},
        {"fragment": "all", "sampler": "paper"},
        {"task": "entail", "fragment": "rules,full,counting"},
    ],
    ids=str,
)
def test_stored_evidence_is_paid_in_every_fragment(options, generated):
    rows = generated(rows=27 if "task" in options else 300, evidence=True, **options)
    assert rewards(list(map(shortest_reply, rows)), rows) == [1] * len(rows)


HUGE = {
    "one letter": "a" * 1_000_000,
    "headings": "World: Premises: Witness: Facts: Formula: " * 25_000,
    "table": "World:\n" + "|a|b|\n" * 100_000,
    "people": "World: " + ", ".join(f"P{at}" for at in range(100_000)) + " are people.",
    "numbers": "Premises: " + "1-99999, " * 100_000,
    "brackets": "Formula: " + "(" * 500_000,
    "negations": "Formula: " + "¬" * 3000 + "P(a)",
    "biconditionals": "Formula: " + "(P(a) ↔ " * 60 + "P(a)" + ")" * 60,
    "blank lines": "World: " + "\n" * 200_000 + "Al",
    "odd characters": "World: \0\ud800 İ ٣. Premises: ٣, ²\nWitness: \u202e\nFormula: \ud800",
}


@pytest.mark.parametrize("name", [*list(HUGE)[4:], *thorough(*list(HUGE)[:4])])
def test_no_reply_raises(name, sets):
    for task in ("check", "sat", "translate"):
        row = sets[task][0]
        assert not grade(f"{HUGE[name]}\nAnswer: {str(row['label'])[:13]}", row).is_right
