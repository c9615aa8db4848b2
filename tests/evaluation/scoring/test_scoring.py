import json

import numpy as np
import pytest

import fragc
from fragc.evaluation.intervals import estimate


def test_reward_as_trl_calls_it():
    chats = [
        [{"role": "assistant", "content": "Answer: neutral"}],
        [{"role": "assistant", "content": [{"type": "text", "text": "Contradiction."}]}],
        [{"role": "assistant", "content": None}, {"role": "user", "content": "entailment"}],
        [{"role": "assistant", "content": "No"}],
        [{"role": "assistant", "content": "not entailment"}],
    ]
    labels = ["neutral", "contradiction", "entailment", "contradiction", "entailment"]
    found = fragc.reward(prompts=[""] * 5, completions=chats, label=labels, completion_ids=[])
    assert found == [1, 1, 0, 0, 0]
    assert set(map(type, found)) == {float}
    assert fragc.reward(["True"], np.array([True])) == [1]


@pytest.mark.parametrize(
    "arguments", [(["True"],), ("True", [1]), ([], [1]), ([3], [1]), ([""], ["x"])]
)
def test_reward_refuses_what_would_score_zero_unnoticed(arguments):
    with pytest.raises(fragc.FragcError):
        fragc.reward(*arguments)


def test_no_prediction_is_dropped(generated, cli, written):
    rows = generated("all", 20)
    said = [{"id": each["id"], "prediction": each["label"]} for each in rows]
    said[2]["prediction"] = "hard to say"
    said += [said[4], {**said[6], "prediction": not rows[6]["label"]}, {"id": "x"}, "oops"]
    paths = written("rows.jsonl", rows), written("said.jsonl", said[1:])
    found = json.loads(cli("score", paths[0], "--predictions", paths[1], "--json")[1])
    assert (found["rows"], found["accuracy"], found["pair_accuracy"]) == (20, 0.85, 0.7)
    counts = [found[k] for k in ("missing", "unreadable", "duplicate", "unmatched", "broken")]
    assert counts == [1, 1, 2, 1, 1]
    assert "hard to say" in cli("score", paths[0], "--predictions", paths[1])[1]


def test_breakdowns_are_the_same_when_read_from_the_english(generated):
    rows = generated("all", 200, coordinators="0-2")
    said = [{"id": each["id"], "prediction": "True"} for each in rows]
    found = fragc.score(rows, said)
    assert (found["accuracy"], found["pair_accuracy"]) == (0.5, 0)
    assert sum(part["rows"] for part in found["breakdowns"]["fragment"].values()) == 200
    bare = [
        {k: each[k] for k in ("id", "pair_id", "structure", "sentence", "label")} for each in rows
    ]
    assert fragc.score(bare, said)["breakdowns"] == found["breakdowns"]


def test_only_the_splits_with_predictions_are_scored(generated):
    rows = generated("all", 40, split="train=0.5,test=0.5")
    said = [{"id": each["id"], "prediction": each["label"]} for each in rows[20:]]
    assert [fragc.score(rows, said)[k] for k in ("splits", "accuracy")] == [["test"], 1]


@pytest.mark.parametrize(
    ("ids", "said", "message"),
    [
        ([None, None], [1, 2], "count from 1"),
        (["a", "a"], ["a"], "share the id"),
        (["a", "b"], [0, 1], "no prediction has the id"),
    ],
)
def test_a_join_that_is_in_doubt(ids, said, message, row):
    rows = [row("Ann is a judge", True, **({"id": each} if each else {})) for each in ids]
    with pytest.raises(fragc.FragcError, match=message):
        fragc.score(rows, [{"id": each, "prediction": True} for each in said])


def test_intervals():
    marks = [1] * 80 + [0] * 20
    assert estimate(marks).interval == pytest.approx((0.7112, 0.8666), abs=1e-4)
    # Rows that always agree with their twin tell no more than one of them does.
    doubled = estimate(marks * 2, [*range(100)] * 2)
    assert doubled.interval == pytest.approx(estimate(marks).interval)
