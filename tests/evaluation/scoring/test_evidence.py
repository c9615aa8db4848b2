import json
from pathlib import Path

import pytest

import fragc
from fragc.api.compiling import grammar_from
from fragc.evaluation.answers.grading import shortest_reply
from fragc.evaluation.rows.labelled_rows import LabelledRows
from fragc.evaluation.scoring.breakdowns import Traits
from fragc.evaluation.scoring.predictions import Predictions
from fragc.evaluation.scoring.scores import run_score

LABELLED = ["check", "entail", "sat"]
TASKS = [*LABELLED, "solve", "translate"]


def said(rows, replies):
    return [{"id": row["id"], "prediction": e} for row, e in zip(rows, replies, strict=True)]


@pytest.mark.parametrize("task", TASKS)
def test_each_reply_gets_what_the_reward_gives_it(task, evidence_rows):
    rows = evidence_rows[task]
    replies = [shortest_reply(rows[0])] * 2
    columns = {name: [row[name] for row in rows] for name in rows[0]}
    levels = fragc.score(rows, said(rows, replies))["breakdowns"]["level"]
    marks = [levels[level]["accuracy"] for level in "12"]
    assert marks == fragc.reward(completions=replies, **columns) == [1, 0]


@pytest.mark.parametrize("task", LABELLED)
@pytest.mark.parametrize("form", [lambda label: label, "I think so.\nAnswer: {}".format])
def test_a_label_alone_is_wrong_and_is_counted_beside(task, form, evidence_rows):
    rows = evidence_rows[task]
    found = fragc.score(rows, said(rows, [form(row["label"]) for row in rows]))
    assert (found["accuracy"], found["label_accuracy"], found["rejected"]) == (0, 1, 2)
    assert not any("label" in cause for cause in found["rejections"])
    plain = [{k: v for k, v in row.items() if k != "evidence"} for row in rows]
    found = fragc.score(plain, said(rows, [form(row["label"]) for row in rows]))
    assert (found["accuracy"], found["label_accuracy"], found["rejected"]) == (1, None, 0)


def test_any_right_world_or_formula_counts(evidence_rows):
    replies = {
        "solve": ["World: Al is a judge, a spy and a juror. Al is happy.", "World: Bo is a spy."],
        "translate": ["Formula: ~Ex(Jx & ~Wax)", "Formula: ∃x(J(x) ∧ ¬H(x))"],
    }
    for task, own in replies.items():
        found = fragc.score(evidence_rows[task], said(evidence_rows[task], own))
        assert (found["accuracy"], found["rejected"], found["majority_share"]) == (0.5, 1, None)
        assert "label" not in found["breakdowns"]


def test_pairs_and_pass_at_k_need_the_evidence(evidence_rows):
    rows = [row | {"pair_id": "p"} for row in evidence_rows["sat"]]
    replies = [[shortest_reply(row), f"Answer: {row['label']}"] for row in rows]
    found = fragc.score(rows, said(rows, replies))
    assert (found["pair_accuracy"], found["mean_accuracy"], found["label_accuracy"]) == (0, 0.5, 1)
    assert found["pass_at_k"] == {"1": 0.5, "2": 1}


def test_rows_of_two_splits_that_share_an_id_are_each_checked(evidence_rows):
    rows = [row | {"id": "a", "split": row["id"]} for row in evidence_rows["solve"]]
    reply = [{"id": "a", "prediction": shortest_reply(rows[1])}]
    assert [fragc.score(rows, reply, split=each)["accuracy"] for each in ("r1", "r2")] == [0, 1]


def test_a_file_with_one_label_is_still_three_valued(evidence_rows):
    rows = evidence_rows["entail"][:1]
    assert fragc.score(rows, said(rows, [shortest_reply(rows[0])]))["accuracy"] == 1


def test_rows_that_are_left_out_are_not_missing(evidence_rows, written):
    rows = [
        row | {"id": f"{pair}{row['id']}", "pair_id": pair}
        for pair in "ab"
        for row in evidence_rows["sat"]
    ]
    data = LabelledRows(rows)
    traits = Traits(data, grammar_from(None, None, None), "ordinary")
    for reply, accuracy in ((shortest_reply, 1), (lambda _: "Hmm.", 0)):
        path = written("said.jsonl", said(rows[:3], map(reply, rows[:3])))
        only = {row["id"] for row in rows[:3]}
        found = run_score(data, Predictions(path, data), None, traits, only=only)
        assert [found[k] for k in ("rows", "missing", "pairs", "accuracy")] == [3, 0, 1, accuracy]


def test_a_row_that_cannot_be_graded_is_an_error_with_its_place(evidence_rows, cli, written):
    rows = evidence_rows["solve"]
    answers = written("said.jsonl", said(rows, map(shortest_reply, rows)))
    del rows[1]["premise_formulas"]
    status, _, err = cli("score", written("rows.jsonl", rows), "--predictions", answers)
    assert status == 2
    assert "line 2" in err
    assert "premise_formulas" in err


def test_predictions_that_are_no_replies_are_an_error(evidence_rows):
    rows = evidence_rows["solve"]
    with pytest.raises(fragc.FragcError, match="none of these is text"):
        fragc.score(rows, said(rows, [True, 1]))


def test_a_log_of_lm_eval_and_the_page(evidence_rows, cli, written):
    rows = evidence_rows["entail"]
    replies = [shortest_reply(rows[0]), "Answer: neutral"]
    log = [
        {"doc": row, "resps": [[reply]], "filtered_resps": [reply]}
        for row, reply in zip(rows, replies, strict=True)
    ]
    arguments = "score", written("rows.jsonl", rows), "--predictions", written("log.jsonl", log)
    found = json.loads(cli(*arguments, "--json")[1])
    assert (found["accuracy"], found["label_accuracy"]) == (0.5, 1)
    out = cli(*arguments, "--report", "score.html")[1]
    assert "The label alone is right in 100.0%" in out
    assert "By level" in out
    assert ">Level</text>" in Path("score.html").read_text("utf-8")
