"""Joining predictions to rows, and scoring several for one row."""

import json
from itertools import combinations

import pyarrow as pa
import pyarrow.parquet
import pytest

import fragc
from fragc.evaluation.scoring.pass_at_k import pass_at_k


@pytest.fixture
def rows_with(row):
    return lambda *ids: [row("Ann is a judge", True, id=each) for each in ids]


def test_mean_and_pass_at_k(cli, written, rows_with):
    answers = {"a": [True] * 4, "b": [True, False, False, "hm"], "c": [False] * 4}
    rows = rows_with(*"abcd")
    said = [{"id": own, "prediction": each} for own in answers for each in answers[own]]
    found = fragc.score(rows, said)
    assert (found["accuracy"], found["mean_accuracy"]) == (1 / 4, 5 / 16)
    assert found["pass_at_k"] == pytest.approx({"1": 5 / 16, "2": 6 / 16, "3": 7 / 16, "4": 8 / 16})
    assert [found[key] for key in ("predictions_per_row", "duplicate", "missing")] == [[4, 4], 3, 1]
    assert found["breakdowns"]["label"]["True"]["mean_accuracy"] == 5 / 16
    assert fragc.score(rows, [{"id": own, "prediction": answers[own]} for own in answers]) == found
    command = ("score", written("rows.jsonl", rows), "--predictions", written("said.jsonl", said))
    assert json.loads(cli(*command, "--json")[1])["pass_at_k"] == found["pass_at_k"]
    text = " ".join(cli(*command)[1].split())
    assert "Mean accuracy 31.2%" in text
    assert "pass@2 37.5%" in text


def test_one_prediction_a_row_prints_no_pass_at_k(cli, written, rows_with):
    said = written("said.jsonl", [{"id": "a", "prediction": True}])
    out = cli("score", written("rows.jsonl", rows_with("a")), "--predictions", said)[1]
    assert "Accuracy 100.0%" in out
    assert "pass@" not in out


@pytest.mark.parametrize("right", range(7))
def test_pass_at_k_is_the_share_of_subsets_with_a_right_prediction(right):
    marks = [at < right for at in range(6)]
    subsets = {k: list(combinations(marks, k)) for k in range(1, 7)}
    expected = {k: sum(map(any, each)) / len(each) for k, each in subsets.items()}
    assert pass_at_k([(6, right)]) == pytest.approx(expected)


def test_k_stops_at_the_fewest_predictions():
    assert pass_at_k([(2, 1), (4, 1)]) == pytest.approx({1: 3 / 8, 2: 3 / 4})


def test_ids_that_pandas_wrote_as_floats(written, rows_with, tmp_path):
    table = pa.table({"id": [1.0, 2.0], "prediction": [True, True]})
    pa.parquet.write_table(table, tmp_path / "said.parquet")
    files = [
        tmp_path / "said.parquet",
        written("said.jsonl", table.to_pylist()),
        written("said.csv", ["id,prediction", "1.0,True", "2.0,True"]),
    ]
    for rows in (rows_with(1, 2), rows_with("1", "2"), rows_with("1.0", "2.0")):
        assert [fragc.score(rows, each)["accuracy"] for each in files] == [1, 1, 1]


def test_distinct_ids_are_never_merged(rows_with):
    rows = rows_with("1", "1.0", "1.1", "1.10", "2.0", "2.00", "03")
    said = [{"id": own, "prediction": True} for own in ("1.0", "1.10", "2", "3")]
    assert fragc.score(rows, said)["examples"] == {
        "missing": ["1", "1.1", "2.0", "2.00", "03"],
        "unmatched": ["2", "3"],
    }


@pytest.mark.parametrize("value", [None, "", "hard to say", 0.7, 2, {"text": "True"}, [0.1, 0.9]])
def test_a_file_with_no_readable_prediction_is_an_error(value, cli, written, rows_with):
    said = written("said.jsonl", [{"id": "a", "prediction": value}, {"id": "x", "prediction": 1}])
    status, out, err = cli("score", written("rows.jsonl", rows_with("a")), "--predictions", said)
    assert (status, out) == (2, "")
    assert "said.jsonl: no prediction gives an answer that can be read" in err


def test_replies_in_memory_that_give_no_answer_score_zero_with_a_note(rows_with):
    found = fragc.score(rows_with("a"), [{"id": "a", "prediction": "hard to say"}])
    assert (found["accuracy"], "no prediction gives an answer" in found["notes"][0]) == (0, True)
    with pytest.raises(fragc.FragcError, match="a label or a reply"):
        fragc.score(rows_with("a"), [{"id": "a", "prediction": [0.1, 0.9]}])
