import csv
import json
from pathlib import Path

import pytest

import fragc
from fragc.evaluation.answers.grading import shortest_reply

TASKS = ["check", "entail", "sat", "solve", "translate"]


def findings(rows, **options):
    groups = fragc.audit(rows, **options)["groups"]
    return sorted((each["row"], each["kind"]) for group in groups for each in group["examples"])


@pytest.mark.parametrize("task", TASKS)
def test_sound_rows_are_confirmed(task, evidence_rows):
    found = fragc.audit(evidence_rows[task])
    assert (found["task"], found["confirmed"], found["groups"]) == (task, 2, [])
    assert found["evidence_confirmed"] == 2 * (task not in ("solve", "translate"))


@pytest.mark.parametrize(
    ("task", "at", "column", "old", "new", "kinds"),
    [
        ("check", 0, "evidence", "Al", "Bo", ["invalid_evidence"]),
        ("entail", 0, "evidence", "1, 3", "1, 2, 3", ["invalid_evidence"]),
        ("entail", 1, "evidence", " Al is a juror.", "", ["invalid_evidence"]),
        ("sat", 0, "evidence", " Al is happy.", "", ["invalid_evidence"]),
        ("sat", 1, "evidence", "1, 3, 4", "see above", ["invalid_evidence"]),
        ("sat", 1, "label", "unsat", "sat", ["label_formula_mismatch", "mislabelled"]),
        ("sat", 0, "premises", "spy is a", "spy is not not a a", ["unreadable"]),
        ("sat", 0, "premise_formulas", "-> juror", "-> -juror", ["premise_formula_mismatch"]),
        ("solve", 0, "label", " Al is happy.", "", ["mislabelled"]),
        ("solve", 1, "label", "Al warns Bo", "Bo warns Al", ["mislabelled"]),
        ("solve", 1, "premises", "Some spy", "No spy", ["mislabelled", "premise_formula_mismatch"]),
        ("translate", 0, "label", "W(a, x)", "W(x, a)", ["mislabelled"]),
        ("translate", 0, "key", "y warns x", "x warns y", ["mislabelled"]),
        ("translate", 0, "label", "W(a, x)", "W(x)", ["unreadable"]),
        ("translate", 0, "key", "\na: Al", "", ["unreadable"]),
        ("translate", 1, "formula", "-happy", "happy", ["formula_mismatch"]),
    ],
)
def test_a_planted_fault_is_found(task, at, column, old, new, kinds, evidence_rows):
    rows = evidence_rows[task]
    assert old in rows[at][column]
    rows[at][column] = rows[at][column].replace(old, new)
    # A premise that two rows share may be reported in either, so each row is audited alone.
    found = [kind for _, kind in findings([rows[at]]) if kind != "uncompared_formula"]
    assert found == kinds


def test_invalid_evidence_fails_the_command_and_is_explained(evidence_rows, cli, written):
    rows = evidence_rows["entail"]
    rows[0]["evidence"] = "Premises: 1"
    status, out, _ = cli("audit", written("rows.jsonl", rows), "--report", "audit.html")
    assert status == 1
    assert "Its evidence is rejected: the listed premises do not suffice" in out


def test_anyones_satisfiability_set(cli, written):
    rows = [
        {"sentences": ["Every spy is happy", "Some spy is not happy"], "label": "consistent"},
        {"sentences": ["No spy is happy", "Every spy is happy"], "label": "consistent"},
        {"sentences": ["Every spy is happy", "No spy is happy"], "label": "inconsistent"},
    ]
    assert findings(rows) == [(1, "mislabelled"), (3, "duplicate"), (3, "mislabelled")]
    found = json.loads(cli("audit", written("rows.jsonl", rows), "--json")[1])
    assert "1 of the wrong labels would be right with --existential-import" in found["notes"]
    assert found["label_balance"] == {"train": {"satisfiable": 2, "unsatisfiable": 1}}
    assert (2, "mislabelled") in findings(rows, existential_import=True)


def test_the_baselines_find_a_leak_in_satisfiability_rows():
    rows = [
        {"premises": f"Every spy is a {noun}. Some spy is {words} {noun}.", "label": label}
        for noun in (f"{a}o{b}ber" for a in "bdfgklmn" for b in "bdfgklmn")
        for words, label in (("a", "sat"), ("not a", "unsat"))
    ]
    found = fragc.audit(rows)
    assert found["confirmed"] == len(rows)
    assert "sentence_only" not in found["shortcuts"]
    assert {"fact_counts", "polarity_counts"} <= set(found["shortcuts_found"])


@pytest.mark.thorough
@pytest.mark.parametrize("task", TASKS)
def test_generated_rows_are_sound_and_their_own_answers_score(task, cli):
    options = "--level 2 --evidence --rows 12 --verify none --out rows.csv".split()
    assert cli("generate", "--task", task, *options)[0] == 0
    status, out, _ = cli("audit", "rows.csv", "--json", "--jobs", 1 + (task == "sat"))
    assert (status, json.loads(out)["confirmed"]) == (0, 12)
    with Path("rows.csv").open(encoding="utf-8", newline="") as file:
        said = [{"id": e["id"], "prediction": shortest_reply(e)} for e in csv.DictReader(file)]
    assert fragc.score("rows.csv", said)["accuracy"] == 1
