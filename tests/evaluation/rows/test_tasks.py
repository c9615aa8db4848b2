import csv

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from fragc.errors import FragcError
from fragc.evaluation.rows.labelled_rows import LabelledRows
from fragc.evaluation.rows.usual_fields import usual_fields

PREMISES = "Every judge is happy. Al is a judge."
ROWS = {
    "check": {
        "structure": "Al is a judge.",
        "sentence": "Al is a judge",
        "label": True,
        "evidence": "Facts: Al is a judge.",
    },
    "entail": {
        "premises": PREMISES,
        "hypothesis": "Al is happy",
        "label": "neutral",
        "evidence": "World 1: Al is happy.\nWorld 2: No one is happy.",
    },
    "sat": {
        "premises": PREMISES,
        "premise_formulas": "all x.(judge(x) -> happy(x)); judge(Al)",
        "label": "satisfiable",
    },
    "solve": {"premises": PREMISES, "label": "Al is a judge. Al is happy."},
    "translate": {
        "key": "J(x): x is a judge\na: Al",
        "sentence": "Al is a judge",
        "formula": "judge(Al)",
        "label": "J(a)",
    },
}


def labels_of(rows, **options):
    data = LabelledRows(rows, **options)
    return data.task, [row.label or row.fault for row in data]


@pytest.mark.parametrize("form", ["jsonl", "csv", "parquet", "folder"])
@pytest.mark.parametrize("task", ROWS)
def test_each_task_comes_back_from_each_format(task, form, written, tmp_path):
    fields = {"task": task, **ROWS[task]}
    stored, path = {"id": "a", "pair_id": None, "level": 3, **fields}, tmp_path / f"rows.{form}"
    if form == "csv":
        with path.open("w", newline="") as file:
            csv.writer(file).writerows([stored, stored.values()])
    elif form == "parquet":
        pq.write_table(pa.Table.from_pylist([stored]), path)
    else:
        written(path.name + "/test.jsonl" * (form == "folder"), [stored])
    data = LabelledRows(path)
    [(row, _)] = data.sound()
    assert usual_fields(data.task, row) == fields
    assert (row.id, row.pair) == ("a", None)


@pytest.mark.parametrize(
    ("column", "name", "values", "labels"),
    [
        ("premises", "label", ["satisfiable", "Unsatisfiable"], None),
        ("context", "answer", ["consistent", "inconsistent"], None),
        ("sentences", "sat", [True, False], None),
        ("text", "label", ["SAT", "UNSAT"], None),
        ("formulae", "consistent", ["yes", "no"], None),
        ("premises", "label", [0, 1], {"0": "satisfiable", "1": "unsatisfiable"}),
    ],
)
def test_anyones_satisfiability_rows(column, name, values, labels):
    rows = [{column: ["Al is a spy", "Bo is a spy"], name: value} for value in values]
    assert labels_of(rows, labels=labels) == ("sat", ["satisfiable", "unsatisfiable"])


def test_a_code_that_is_left_unexplained_is_not_guessed():
    rows = [{"premises": PREMISES, "label": code} for code in (0, 1)]
    with pytest.raises(FragcError, match="can all be true, see --label"):
        LabelledRows(rows)
    with pytest.raises(FragcError, match="--label 0=satisfiable"):
        LabelledRows(rows, labels={"1": "unsatisfiable"})


def test_a_hypothesis_is_never_dropped_for_a_label_that_says_inconsistent():
    rows = [{"premises": PREMISES, "hypothesis": "Al is happy", "label": "inconsistent"}]
    assert LabelledRows(rows).task == "entail"


def test_other_peoples_task_and_evidence_columns_are_left_alone():
    data = LabelledRows([{**ROWS["entail"], "task": "fact checking"}])
    assert [(data.task, row.evidence) for row in data] == [("entail", None)]


@pytest.mark.parametrize("task", ["sat", "solve", "translate"])
def test_a_task_column_does_not_outweigh_a_hypothesis_with_its_label(task):
    rows = [{"task": task, "premises": PREMISES, "hypothesis": "Al is happy", "label": True}]
    assert labels_of(rows) == ("entail", [True])


@pytest.mark.parametrize("first", [1, 300])
def test_a_file_of_several_tasks_is_refused(first):
    rows = [{"task": "solve", **ROWS["solve"]}] * first + [{"task": "sat", **ROWS["sat"]}]
    with pytest.raises(FragcError, match="mixes the tasks sat and solve"):
        LabelledRows(rows)


def test_a_missing_part_is_named():
    rows = [{"task": "solve", **ROWS["solve"], "label": each} for each in ("", 3)]
    assert labels_of(rows)[1] == ["it has no label", "its label must be text, not 3"]
    with pytest.raises(FragcError, match="no column holds the key of these translate rows"):
        LabelledRows([{"task": "translate", "sentence": "Al is a judge", "label": "J(a)"}])
