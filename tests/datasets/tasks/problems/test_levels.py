"""The tasks "sat" and "solve", and "entail" with a level."""

import json
import re
from itertools import pairwise
from pathlib import Path
from statistics import mean

import pyarrow.parquet
import pytest

import fragc
from fragc.datasets.storing import folders
from fragc.datasets.tasks.problems import planning
from fragc.datasets.tasks.problems.rereading import reread_row
from fragc.errors import VerificationError
from tests.datasets.tasks.problems.counts import (
    are_equal,
    groups_of,
    polarity_counts,
    written_sign_counts,
)
from tests.marks import thorough

LABELS = {
    "sat": ["satisfiable", "unsatisfiable"],
    "entail": ["contradiction", "entailment", "neutral"],
}


def sentences_of(row):
    return row["premises"].rstrip(".").split(". ")


@pytest.fixture(scope="module")
def every_level(generated):
    return {
        task: generated(rows=10 * len(labels), task=task, level="1-10", evidence=True)
        for task, labels in LABELS.items()
    }


@pytest.mark.parametrize("task", LABELS)
def test_a_group_has_each_label_and_equal_counts(every_level, task):
    groups = groups_of(every_level[task])
    assert [group[0]["level"] for group in groups] == list(range(1, 11))
    for group in groups:
        assert sorted(row["label"] for row in group) == LABELS[task]
        assert are_equal(polarity_counts, group)
        assert are_equal(written_sign_counts, group)
        assert are_equal(lambda row: (len(row["premises"]), row.get("hypothesis")), group)


@pytest.mark.parametrize("task", LABELS)
@pytest.mark.parametrize("levels", [(1, 3, 5), *thorough((7, 10))])
def test_the_english_gives_the_label_for_certain(every_level, task, levels):
    for row in (each for each in every_level[task] if each["level"] in levels):
        ask = fragc.entail if task == "entail" else fragc.sat
        verdict = ask(row["premises"], *[row["hypothesis"]] if task == "entail" else [])
        assert (verdict.label, verdict.certain) == (row["label"], True)


@pytest.mark.parametrize("level", [2, 5, *thorough(8)])
def test_a_core_is_minimal_and_well_short_of_the_problem(every_level, level):
    (row,) = (each for each in every_level["sat"] if each["level"] == level and each["core"])
    core = [sentences_of(row)[int(number) - 1] for number in row["core"].split()]
    assert len(core) == row["proof_size"] <= row["premise_count"] * 2 / 3
    assert fragc.sat(core).label == "unsatisfiable"
    for at in range(len(core)):
        assert fragc.sat(core[:at] + core[at + 1 :]).label == "satisfiable"


def test_difficulty_rises_with_the_level(generated):
    by_level = [generated(rows=10, task="sat", level=level) for level in (1, 5, 9)]
    for column in ("proof_size", "case_splits", "quantifier_depth"):
        means = [mean(row[column] for row in rows) for rows in by_level]
        assert all(easier < harder for easier, harder in pairwise(means)), column


@pytest.mark.parametrize("task", ["sat", "solve"])
def test_predicates_are_as_many_as_asked(generated, task):
    for row in generated(rows=6, task=task, predicates=14, verify="all"):
        named = set(re.findall(r"\w+(?=\()", row["premise_formulas"]))
        assert (len(named), row["predicates"], row["level"]) == (14, 14, None)


def test_the_label_of_solve_is_a_world_of_the_premises(generated):
    for row in generated(rows=5, task="solve", level="2-6", evidence=True):
        world = fragc.read_structure(row["label"])
        assert all(fragc.check(world, each) for each in sentences_of(row))
        assert row["pair_id"] is None
        assert "evidence" not in row


@pytest.mark.filterwarnings("ignore:.*has no sentences")
@pytest.mark.parametrize(
    "fragment", ["relational", *thorough("syllogistic", "anaphora", "counting", "rules", "full")]
)
def test_any_fragment_can_be_used(generated, fragment):
    rows = generated(fragment, 8, task="sat", level="2-5", evidence=True, verify="all")
    assert all(are_equal(polarity_counts, twins) for twins in groups_of(rows))
    assert {row["fragment"] for row in rows} == {fragment}


def test_a_fragment_that_cannot_follow_the_level_gets_a_note(generated):
    with pytest.warns(UserWarning, match="has no sentences") as notes:
        generated("syllogistic", 2, task="sat", level=8)
    assert ["case splits" in str(each.message) for each in notes] == [True, False]
    with pytest.warns(UserWarning, match="few case splits"):
        generated("counting", 2, task="sat", level=3)


@pytest.mark.parametrize(
    ("column", "change", "cause"),
    [
        ("label", lambda _: "satisfiable", "but Z3 gets unsatisfiable"),
        ("premise_formulas", lambda text: text.replace("-", "", 1), "not what the parser gets"),
        ("evidence", lambda text: text.rpartition(",")[0], "evidence is not valid"),
    ],
)
def test_verification_catches_a_wrong_row(monkeypatch, generated, column, change, cause):
    def reread_changed(row, recipe):
        return reread_row({**row, column: change(row[column])} if row["core"] else row, recipe)

    monkeypatch.setattr("fragc.datasets.tasks.problems.source.reread_row", reread_changed)
    with pytest.raises(VerificationError, match=cause):
        generated(rows=2, task="sat", level=2, evidence=True, verify="all")


def test_a_hard_proof_is_explained_by_its_core(generated):
    easy, hard = (
        next(
            row for row in generated(rows=2, task="sat", level=e, explanations=True) if row["core"]
        )
        for e in (1, 7)
    )
    assert "Every branch of the tableau closes" in easy["explanation"]
    assert re.findall(r"\[premise (\d+)\]", hard["explanation"]) == hard["core"].split()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"task": "sat", "predicates": 5}, "6 predicates or more"),
        ({"task": "sat", "premises": 9}, 'is for the task "entail"'),
        ({"task": "entail", "predicates": 9}, '"check" or "sat" or "solve"'),
        ({"task": "solve", "level": "0-3"}, "level must be"),
    ],
)
def test_options_that_cannot_be_met(options, cause):
    with pytest.raises(fragc.FragcError, match=cause):
        fragc.generate(rows=6, **options)


def test_too_few_words(tmp_path):
    words = tmp_path / "few.toml"
    words.write_text('nouns=["judge","juror","poet"]\nadjectives=["shy"]\nnames.male=["Al"]')
    with pytest.raises(
        fragc.FragcError, match=r"needs \d+ unrelated nouns, but the vocabulary has 3"
    ):
        fragc.generate(rows=2, task="sat", vocabulary=words)


@pytest.mark.parametrize("task", ["sat", *thorough("solve", "entail")])
def test_a_resumed_folder_with_disjoint_words(cli, monkeypatch, task):
    command = ("generate", "--task", task, "--level", "2-3", "--evidence", "--rows", 24)
    command += ("--split", "train=0.5,test=0.5", "--disjoint-words", "--verify", 4, "--out")
    monkeypatch.setattr(planning, "_SHARD_GROUPS", 2)
    monkeypatch.setattr(folders, "_SHARDS_PER_PART", 1)
    assert cli(*command, "whole")[0] == 0
    write = folders.write_parquet

    def interrupted(batches, file):
        if any(Path("broken/.partial/data").glob("train-00001.parquet")):
            raise KeyboardInterrupt
        write(batches, file)

    monkeypatch.setattr(folders, "write_parquet", interrupted)
    assert cli(*command, "broken")[0] == 130
    monkeypatch.setattr(folders, "write_parquet", write)
    assert "resumed after" in cli(*command, "broken")[2]
    manifest = json.loads(Path("whole/manifest.json").read_text())
    assert json.loads(Path("broken/manifest.json").read_text()) == manifest
    words, card = {"train": set(), "test": set()}, Path("whole/README.md").read_text()
    for part in manifest["files"]:
        table = pyarrow.parquet.read_table(Path("whole", part["path"]))
        formulas = " ".join(table["premise_formulas"].to_pylist())
        words[part["split"]].update(re.findall(r"\w+(?=\()", formulas))
        assert all(f"`{name}`" in card for name in table.column_names)
    assert words["train"].isdisjoint(words["test"])


@pytest.mark.thorough
@pytest.mark.parametrize("options", [{}, {"jobs": 2}], ids=["again", "jobs"])
def test_rows_depend_on_nothing_but_the_seed(generated, monkeypatch, every_level, options):
    monkeypatch.setattr(planning, "_SHARD_GROUPS", 3)
    rows = generated(rows=30, task="sat", level="1-10", evidence=True, **options)
    assert rows[:20] == every_level["sat"]


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("task", "level", "chance"), [("entail", None, 1 / 3), ("sat", "1-3", 1 / 2)]
)
def test_every_baseline_of_the_audit_is_at_chance(generated, task, level, chance):
    summary = fragc.audit(generated(rows=600, task=task, level=level))
    assert summary["confirmed"] == 600
    assert {"polarity_counts", "overlap_counts"} <= summary["shortcuts"].keys()
    assert all((each or 0) < chance + 0.05 for each in summary["shortcuts"].values())
