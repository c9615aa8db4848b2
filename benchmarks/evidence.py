"""How fast replies are checked at level 5, and how often a reply with no reasoning is paid.

Usage: python benchmarks/evidence.py [ROWS]
"""

import gc
import random
import re
import resource
import sys
import time
from itertools import groupby, pairwise

from harness import use_one_core

import fragc
from fragc.evaluation.answers.grading import shortest_reply
from fragc.evidence.deciding.nodes import (
    Quantification,
    SignedAtom,
    conjuncts_of,
    negated,
    parts_of,
)
from fragc.evidence.deciding.small_models import members
from fragc.evidence.reading.word_forms import word_forms
from fragc.evidence.witnesses import CheckQuestion, position_of_noun
from fragc.logic import And, Not, Quantified, Quantifier
from fragc.logic.traversal import map_children

TASKS = ("check", "entail", "sat", "solve", "translate")
TARGET_RATE = 500


def generated(task, level, count, seed):
    batches = fragc.generate(rows=count, task=task, level=level, evidence=True, seed=seed, verify=0)
    return [row for batch in batches for row in batch.to_pylist()]


def rewards(replies, rows):
    return fragc.reward(replies, **{name: [row[name] for row in rows] for name in rows[0]})


def reworded(formula):
    """An equivalent formula, so that a translation is not checked by comparing text."""
    formula = map_children(formula, reworded)
    if isinstance(formula, And):
        return And(formula.operands[::-1])
    if isinstance(formula, Quantified) and formula.kind is Quantifier.ALL:
        return Not(Quantified(Quantifier.SOME, formula.variable, None, Not(formula.body)))
    return formula


def right_reply(row, notation):
    if row["task"] == "translate":
        formula = reworded(fragc.parse_formula(row["label"]))
        return f"Formula: {fragc.format_formula(formula, notation)}"
    return shortest_reply(row)


def speed(task, count, notation="unicode"):
    """Each row is checked once, so nothing about it is remembered from an earlier check."""
    for rows in generated(task, 5, 120, seed=1), generated(task, 5, count, seed=2):
        replies = [right_reply(row, notation) for row in rows]
        gc.collect()
        start = time.process_time()
        paid = rewards(replies, rows)
        rate = len(rows) / (time.process_time() - start)
    assert all(paid)
    verdict = "met" if rate >= TARGET_RATE else "MISSED"
    name = f"{task}, in {notation}" if task == "translate" else task
    print(f"{name}: {rate:,.0f} checks/s, target {TARGET_RATE}: {verdict}", flush=True)


def with_evidence_of(other, row):
    if row["task"] in ("solve", "translate"):
        return shortest_reply(other)
    return f"{other['evidence']}\nAnswer: {row['label']}"


def guessed_witness(row, rng):
    """Takes the label that a witness would show, and names someone to whom the noun applies."""
    question = CheckQuestion(row)
    parts = parts_of(question.sentence.node)
    first = next((each for each in parts if isinstance(each, Quantification)), None)
    if first is None:
        return "Answer: True"
    conditions = conjuncts_of(first.restrictor)
    at = position_of_noun(conditions, question.glossary)
    noun = None if at is None else conditions[at]
    people = list(members(question.model.satisfiers(noun, first.variable, question.names)))
    name = question.model.people[rng.choice(people or [0])]
    return f"Witness: {name}\nAnswer: {first.kind is Quantifier.SOME}"


def best_fitting_witness(row, rng):
    """Names whoever best fits the subject's nouns and adjectives, and ignores every verb."""
    question = CheckQuestion(row)
    parts = parts_of(question.sentence.node)
    first = next((each for each in parts if isinstance(each, Quantification)), None)
    if first is None:
        return "Answer: True"
    label = first.kind is Quantifier.SOME
    wanted = [first.restrictor, first.scope if label else negated(first.scope)]
    masks = [
        question.model.satisfiers(each, first.variable, question.names)
        for node in wanted
        if node is not None
        for each in parts_of(node)
        if isinstance(each, SignedAtom) and each.arguments == (first.variable,)
    ]
    people = question.model.people
    best = max(range(len(people)), key=lambda at: (sum(m >> at & 1 for m in masks), rng.random()))
    return f"Witness: {people[best]}\nAnswer: {label}"


def copied_facts(row, label, with_only=False):
    """Copies the passage's sentences that have one of the sentence's words."""
    forms = word_forms(CheckQuestion(row).sentence.arities)
    sentences = row["structure"].rstrip(".").split(". ")[1:]
    copied = [each for each in sentences if forms.keys() & set(each.split())]
    if with_only:
        copied = [
            re.sub(r"^(?!There |No )", "Only ", each)
            if re.search(" (is|are) ", each)
            else each.replace(" ", " only ", 1)
            for each in copied
        ]
    return f"Facts: {'. '.join(copied)}.\nAnswer: {label}"


def shortcuts(level, count):
    """What cheap strategies earn on `check`."""
    rng, rows = random.Random(0), generated("check", level, count, seed=3)

    def share(replies):
        return sum(rewards(replies, rows)) / len(rows)

    def copying(with_only):
        """Twins share a sentence, and a copy is given whichever label pays for that sentence."""
        paid = rewards([copied_facts(row, row["label"], with_only) for row in rows], rows)
        pairs = groupby(zip(rows, paid, strict=True), lambda each: each[0]["pair_id"])
        return sum(max(reward for _, reward in own) for _, own in pairs) / len(rows)

    shares = {
        "random member": share([guessed_witness(row, rng) for row in rows]),
        "best fit": share([best_fitting_witness(row, rng) for row in rows]),
        "copy": copying(False),
        'copy with "only"': copying(True),
    }
    print(
        f"check, level {level}:", ", ".join(f"{k} {v:.1%}" for k, v in shares.items()), flush=True
    )


def guess(row, rng):
    """A random label with random evidence. It is told how many premises to list."""
    if row["task"] == "check":
        return guessed_witness(row, rng)
    words = dict.fromkeys(re.findall(r"(\w+)\(\w+(,?)", row["premise_formulas"]))
    people = [*sorted(set(re.findall(r"\b[A-Z]\w+", row["premise_formulas"]))), "P1", "P2"]

    def world():
        facts = [
            f"{word}({', '.join([first, second][: 1 + bool(comma)])})"
            for word, comma in words
            for first in people
            for second in (people if comma else people[:1])
            if rng.random() < 0.5
        ]
        return f"People: {', '.join(people)}; {', '.join(facts)}"

    if row["task"] == "solve":
        return f"World: {world()}"
    count = row["premise_formulas"].count(";") + 1
    size = row["evidence"].count(",") + 1 if row["evidence"].startswith("Premises") else count // 3
    premises = f"Premises: {rng.sample(range(1, count + 1), size)}"
    if row["task"] == "sat":
        return rng.choice([f"World: {world()}\nAnswer: sat", f"{premises}\nAnswer: unsat"])
    label = rng.choice(["entailment", "contradiction", "neutral"])
    evidence = f"World 1: {world()}\nWorld 2: {world()}" if label == "neutral" else premises
    return f"{evidence}\nAnswer: {label}"


def chance(task, level, count):
    rng, rows = random.Random(0), generated(task, level, count, seed=3)
    groups = [list(own) for _, own in groupby(rows, lambda row: row["pair_id"] or row["id"])]
    twins = [(other, row) for own in groups for row in own for other in own if other is not row]
    alike = [
        (other, row)
        for own, next_group in pairwise(groups)
        for row in own
        for other in next_group
        if other["label"] == row["label"] or row["pair_id"] is None
    ]
    shares = {}
    for name, pairs in ("twin's evidence", twins), ("another row's", alike):
        if pairs:
            paid = rewards([with_evidence_of(*pair) for pair in pairs], [row for _, row in pairs])
            shares[name] = sum(paid) / len(paid)
    if task != "translate":
        shares["guess"] = sum(rewards([guess(row, rng) for row in rows], rows)) / len(rows)
    print(
        f"{task}, level {level}:", ", ".join(f"{k} {v:.1%}" for k, v in shares.items()), flush=True
    )


if __name__ == "__main__":
    use_one_core()
    size = 6 * (int(sys.argv[1]) // 6) if sys.argv[1:] else 1200
    for each in TASKS:
        speed(each, size)
    speed("translate", size, "latex")
    for each in TASKS:
        for own_level in (1, 5, 10):
            chance(each, own_level, size // 2 // 6 * 6)
    for own_level in (1, 2, 3, 5, 7, 10):
        shortcuts(own_level, size // 2 // 6 * 6)
    print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")
