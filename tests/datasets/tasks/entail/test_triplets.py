"""Generated entailment problems, and twins that count."""

import re
from collections import Counter
from itertools import groupby

import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_score

import fragc
from fragc.english.syntax.grammars import WIDER
from fragc.english.words.numerals import value_of
from fragc.logic import reference
from tests.datasets.tasks.problems.counts import (
    are_equal,
    groups_of,
    polarity_counts,
    written_sign_counts,
)
from tests.marks import thorough

LABELS = ["contradiction", "entailment", "neutral"]


@pytest.mark.parametrize("fragment", ["all", *thorough("counting", "rules", "full")])
def test_problems_are_balanced_and_need_just_their_core(generated, fragment):
    rows = generated(fragment, 30, task="entail", premises=5, needed=3, verify="all")
    for _, three in groupby(rows, lambda row: (row["pair_id"], row["hypothesis"])):
        assert sorted(row["label"] for row in three) == LABELS
    for row in rows:
        premises = row["premises"].rstrip(".").split(". ")
        assert len(premises) == 5
        assert fragc.sat(premises).label == "satisfiable"
        if row["label"] != "neutral":
            core = [premises[int(number) - 1] for number in row["core"].split()]
            assert (len(core), fragc.entail(core, row["hypothesis"]).label) == (3, row["label"])
            for dropped in core:
                rest = [each for each in premises if each != dropped]
                assert fragc.entail(rest, row["hypothesis"]).label == "neutral"


@pytest.mark.parametrize(
    ("fragment", "premises", "needed"),
    [
        ("all", None, None),
        ("all", 3, 1),
        ("all", 4, 2),
        ("all", 7, 5),
        ("all", "8-14", "2-5"),
        *(pytest.param(e, None, None, marks=pytest.mark.thorough) for e in WIDER),
    ],
)
def test_the_rows_of_a_triplet_have_equal_counts(generated, fragment, premises, needed):
    rows = generated(fragment, 90, task="entail", premises=premises, needed=needed)
    for three in groups_of(rows):
        assert len({row["premises"] for row in three}) == 3
        assert are_equal(polarity_counts, three)
        assert are_equal(lambda row: len(row["premises"].split()), three)


def test_by_default_even_the_written_signs_and_the_characters_are_equal(generated):
    for three in groups_of(generated("all", 150, task="entail")):
        assert are_equal(written_sign_counts, three)
        assert are_equal(lambda row: len(row["premises"]), three)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"premises": 3, "needed": 2}, "two premises more than it needs"),
        ({"premises": 6, "needed": "2-6"}, "two premises more than it needs"),
        ({"premises": 1, "needed": 1}, "two premises more than it needs"),
    ],
)
def test_sizes_that_cannot_be_balanced_work_with_a_note(generated, options, cause):
    with pytest.warns(UserWarning, match=cause):
        rows = generated("relative", 12, task="entail", verify="all", **options)
    assert {row["premise_count"] for row in rows} == {options["premises"]}


def test_a_grammar_with_no_nouns_has_problems_of_one_step(generated, tmp_path):
    grammar = tmp_path / "names.lark"
    grammar.write_text(
        "%import .constructions (sentence, verb, name)\nstart: sentence{clause}\n"
        "clause: name verb{name}\n"
    )
    assert len(generated(rows=6, task="entail", grammar=grammar, needed=1, verify="all")) == 6
    with pytest.raises(fragc.FragcError, match="no problem of the fragment"):
        generated(rows=6, task="entail", grammar=grammar)


def test_three_nouns_are_enough_with_a_note(generated, tmp_path):
    words = tmp_path / "few.toml"
    words.write_text('nouns=["judge","juror","poet"]\nadjectives=["shy"]\nnames.male=["Al","Bo"]')
    with pytest.warns(UserWarning, match="too few nouns"):
        rows = generated("syllogistic", 12, task="entail", vocabulary=words, verify="all")
    assert {row["premise_count"] for row in rows} == {6}


def test_evidence_adds_a_column_and_changes_no_row(generated):
    rows = generated("all", 30, task="entail", evidence=True, verify="all")
    assert [{**row, "evidence": None} for row in generated("all", 30, task="entail")] == [
        {**row, "evidence": None} for row in rows
    ]


@pytest.mark.thorough
def test_a_hypothesis_only_classifier_stays_at_chance(generated):
    rows = generated("syllogistic,relational", 300, task="entail", premises=4, needed=2)
    words = CountVectorizer(ngram_range=(1, 2)).fit_transform(r["hypothesis"] for r in rows)
    labels, groups = ([row[key] for row in rows] for key in ("label", "pair_id"))
    scores = cross_val_score(LogisticRegression(), words, labels, groups=groups, cv=GroupKFold())
    assert np.mean(scores) == pytest.approx(1 / 3, abs=0.02)


@pytest.mark.thorough
def test_more_rows_and_more_jobs_extend_the_same_problems(generated):
    few = generated("relative", 6, task="entail", seed=3)
    assert generated("relative", 100, task="entail", seed=3, jobs=2)[:6] == few


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"task": "entail", "premises": 2, "needed": 3}, "more premises than it has"),
        ({"task": "entail", "domain": 3}, 'is for the task "check"'),
        ({"task": "entail", "level": 3, "premises": 9}, "a level sets the number of premises"),
        ({"task": "entail", "premises": 3, "needed": 3, "evidence": True}, "more premises than it"),
        ({"needed": 2}, 'is for the task "entail"'),
        ({"fragment": "full"}, "only for tasks with premises"),
    ],
)
def test_options_that_cannot_be_met(options, cause):
    with pytest.raises(fragc.FragcError, match=cause):
        fragc.generate(rows=6, **options)


@pytest.mark.thorough
@pytest.mark.filterwarnings("ignore:.*left out")
@pytest.mark.parametrize("options", [{}, {"domain": "3-9", "coordinators": "0-2"}])
def test_counting_twins(generated, options):
    rows = generated("counting", 600, verify=200, **options)
    for first, second in zip(rows[::2], rows[1::2], strict=True):
        assert (first["sentence"], first["label"]) == (second["sentence"], not second["label"])
        worlds = [fragc.read_structure(row["structure"]) for row in (first, second)]
        counts = [
            Counter({p: len([*world.facts(p)]) for p in world.predicates}) for world in worlds
        ]
        assert counts[0] == counts[1]
        assert reference.holds(worlds[0], fragc.parse(first["sentence"])) == first["label"]
        numbers = [value_of(word) or 0 for word in first["sentence"].split()]
        assert max(numbers) < first["domain_size"]
        is_proportional = re.search(r"(?<!at )\bmost\b|half", first["sentence"].lower())
        assert (first["formula"] is None) == bool(is_proportional)
