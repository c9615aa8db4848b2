import hashlib
import json
from itertools import pairwise, product
from pathlib import Path

import numpy as np
import pytest

import fragc
from fragc.datasets.tasks.check import evidence_source
from fragc.datasets.tasks.check.levels import twins
from fragc.datasets.tasks.check.proof_sizes import Worlds
from fragc.logic.signatures import signature_of
from tests.marks import thorough

pytestmark = pytest.mark.filterwarnings("error::fragc.AmbiguityWarning")

MEASURES = ["proof_size", "case_splits", "quantifier_depth"]
WORDS = """nouns = ["wumpus", "zork", "actress", "secret agent"]
adjectives = ["blicky", "shy", "bold"]
verbs = ["grok", "blick", "warn"]
[names]
male = ["Alan", "Tony", "Jean-Luc", "Ed"]
female = ["Zoë", "Mary Jane", "Di", "Flo"]
"""


@pytest.fixture(scope="module")
def rows(generated):
    return generated(rows=200, level="1-10")


@pytest.mark.parametrize(
    ("options", "fingerprint"),
    [
        ({}, "1b1d4f1992bf6f2e"),
        ({"coordinators": "0-2", "domain": "3-6"}, "2f0375e09fc0594a"),
        ({"sampler": "paper"}, "30c15c6cb2bcf098"),
    ],
)
def test_rows_with_no_level_are_those_of_earlier_releases(generated, options, fingerprint):
    text = json.dumps(generated(rows=200, seed=3, **options))
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == fingerprint


def test_every_column_follows_from_the_english(rows):
    assert [row["level"] for row in rows] == [1 + at // 2 % 10 for at in range(200)]
    for row in rows[:60]:
        structure = fragc.read_structure(row["structure"])
        formula = fragc.parse(row["sentence"], strict=True)
        assert formula == fragc.parse(row["sentence"], "narrow")
        assert formula == fragc.parse_formula(row["formula"])
        explanation = fragc.explain(structure, row["sentence"])
        assert (row["label"], row["vacuous"]) == (explanation.value, explanation.vacuous)
        assert not row["vacuous"]
        assert row["domain_size"] == len(structure.domain)
        assert row["predicates"] == len(structure.predicates)
        assert row["coordinators"] == row["sentence"].count(",")
        assert all(map(structure.count, structure.predicates))


def counts(row):
    """The size of each predicate, and with more than two of them every overlap of a pair."""
    structure = fragc.read_structure(row["structure"])
    own = signature_of(fragc.parse_formula(row["formula"])).predicates
    facts = {name: each[0] for name, each in Worlds.of(structure).predicates.items()}
    found = [row["sentence"], structure.domain, len(row["structure"].split())]
    found += [(name, each.sum()) for name, each in facts.items()]
    if len(own) <= 2:
        return found
    has_verb = 2 in own.values()
    tables = [each for name, each in facts.items() if has_verb or name in own]
    # A class becomes the pairs whose subject is in it. Transposed, it is those whose object is.
    pairs = [np.broadcast_to(each.T, (len(each),) * 2).T for each in tables]
    found += [((a & b).sum(), (a & b.T).sum()) for a, b in product(pairs, repeat=2)]
    verbs = [each for each in tables if each.ndim == 2]
    return found + [(*each.sum(0), *each.sum(1), each.trace()) for each in verbs]


@pytest.mark.parametrize(
    "options",
    [
        {"rows": 100, "level": "1-10"},
        {"rows": 200, "level": 2},
        *thorough({"rows": 180, "level": "2-10", "domain": 5}),
        *thorough({"rows": 18, "level": "2-10", "domain": 64}),
    ],
)
def test_twins_agree_in_every_count_and_overlap(generated, options):
    drawn = generated(**options)
    for one, other in zip(drawn[::2], drawn[1::2], strict=True):
        assert (one["pair_id"], one["label"]) == (other["pair_id"], not other["label"])
        assert counts(one) == counts(other)
    assert 0 < sum(row["label"] for row in drawn[::2]) < len(drawn) / 2


@pytest.mark.thorough
@pytest.mark.parametrize(("level", "low", "high"), [(1, 0.8, 1), ("2-4", 0.49, 0.51)])
def test_overlap_tells_the_label_only_at_level_one(generated, level, low, high):
    shortcuts = fragc.audit(generated(rows=1200, level=level))["shortcuts"]
    assert low <= shortcuts["overlap_counts"] <= high
    assert shortcuts["fact_counts"] == 0.5


@pytest.mark.parametrize("measure", MEASURES)
def test_difficulty_rises_with_the_level(rows, measure):
    bands = [(1, 2), (3, 4), (5, 6), (7, 8), (9, 10)]
    means = [np.mean([row[measure] for row in rows if row["level"] in band]) for band in bands]
    assert all(lower < higher for lower, higher in pairwise(means))


def test_high_levels_have_the_harder_constructions(rows):
    words = {word for row in rows if row["level"] > 5 for word in row["sentence"].split()}
    assert {"him", "whom", "or", "neither", "both", "not", "no"} <= words


@pytest.mark.parametrize("count", [20, *thorough(120)])
def test_z3_confirms_the_rows(generated, rows, count):
    verified = generated(rows=count, level="1-10", verify="all", explanations=True)
    assert all(row.pop("explanation").startswith(str(row["label"])) for row in verified)
    assert verified == rows[:count]


def test_a_broken_kernel_is_caught(generated, monkeypatch):
    monkeypatch.setattr(twins, "_transposed", lambda relations: relations)
    with pytest.raises(fragc.VerificationError, match="but Z3 gets"):
        generated(rows=60, level=4, verify="all")


@pytest.mark.filterwarnings("ignore:.*are left out")
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"level": "1-10"},
        {"sampler": "paper", "coordinators": "0-2"},
        *thorough({"fragment": "counting", "domain": 2}),
    ],
)
def test_evidence_changes_no_cell_and_earns_the_reward(generated, options):
    plain, full = generated(rows=40, **options), generated(rows=40, evidence=True, **options)
    added = ["task", "level", *MEASURES, "evidence"]
    assert list(full[0]) == list(dict.fromkeys([*plain[0], *added]))
    assert [{name: row[name] for name in plain[0]} for row in full] == plain
    assert all((row["level"] is None) == ("level" not in options) for row in full)
    assert all(row["proof_size"] > 0 for row in full)
    columns = {name: [row[name] for row in full] for name in full[0]}
    labels = [f"Answer: {row['label']}" for row in full]
    replies = [f"{row['evidence']}\n{label}" for row, label in zip(full, labels, strict=True)]
    assert fragc.reward(completions=replies, **columns) == [1] * 40
    assert fragc.reward(completions=labels, **columns) == [0] * 40


def test_wrong_evidence_is_caught(generated, monkeypatch):
    monkeypatch.setattr(evidence_source, "check_evidence", lambda row: "Witness: Nobody")
    with pytest.raises(fragc.VerificationError, match="would earn no reward"):
        generated(rows=2, level=3, evidence=True, verify="all")


def test_a_vocabulary_of_ones_own(generated, tmp_path):
    (path := tmp_path / "words.toml").write_text(WORDS, encoding="utf-8")
    drawn = generated(rows=80, level="1-4", vocabulary=path, evidence=True, verify="all")
    assert {"secret_agent", "grok"} <= {w for row in drawn for w in row["sentence"].split()} | {
        w for row in drawn for w in fragc.read_structure(row["structure"]).predicates
    }
    with pytest.raises(fragc.FragcError, match="level 5 may need 5 unrelated nouns, but the voc"):
        generated(rows=2, level="1-10", vocabulary=path)


@pytest.mark.thorough
def test_a_folder_is_the_same_from_two_processes(cli):
    options = ("--level", "1-6", "--evidence", "--rows", 120, "--split", "train=100,test=20")
    for jobs in (1, 2):
        arguments = ("--disjoint-words", "--verify", 12, "--jobs", jobs, "--out", f"by{jobs}")
        assert cli("generate", *options, *arguments)[0] == 0
    one, two = (json.loads(Path(f"by{jobs}/manifest.json").read_text()) for jobs in (1, 2))
    assert one == two
    assert (one["options"]["level"], one["options"]["evidence"]) == ([1, 6], True)
    card = Path("by1/README.md").read_text(encoding="utf-8")
    assert all(f"`{column}`" in card for column in ["level", *MEASURES, "evidence"])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"rows": 11}, "must be even"),
        ({"fragment": "anaphora"}, "the level chooses the constructions"),
        ({"sampler": "paper"}, "takes no level"),
        ({"predicates": 6}, "chooses the sentence and its predicates"),
        ({"coordinators": 1}, "chooses the sentence and its coordinators"),
        ({"domain": "4-8"}, "need 5 individuals or more, not 4"),
        ({"domain": 1, "level": 1}, "need 2 individuals or more"),
    ],
)
def test_what_a_level_cannot_meet_is_refused(generated, options, cause):
    with pytest.raises(fragc.FragcError, match=cause):
        generated(**{"rows": 10, "level": 3, **options})
