import json
import re
from pathlib import Path

import pytest

import fragc
from fragc.evaluation.exporting.worked.replies import worked_reply

LEVELS = {"check": "1-6", "entail": "1-3", "sat": "1-4", "solve": "1-4", "translate": "1-9"}


def rows_in(path):
    return list(map(json.loads, Path(path).read_text("utf-8").splitlines()))


def rewards(replies, rows):
    columns = {name: [row[name] for row in rows] for name in rows[0]}
    return fragc.reward(completions=replies, **columns)


@pytest.mark.parametrize("evidence", [False, True])
@pytest.mark.parametrize("task", LEVELS)
def test_every_worked_reply_is_prose_that_earns_the_reward(task, evidence, cli, generated, written):
    data = generated(rows=18, task=task, level=LEVELS[task], evidence=evidence)
    path = written("rows.jsonl", data)
    assert cli("export", path, "--to", "sft", "--out", "sft")[0] == 0
    rows = rows_in("sft/train.jsonl")
    replies = [row.pop("completion") for row in rows]
    assert rewards(replies, rows) == [1] * len(data)
    assert rows == fragc.prompts(data)
    assert all(reply.count("\n") >= 2 for reply in replies)
    assert task == "translate" or not re.search(r"[∀∃¬∧∨→×(]|^\d|^[TF] ", "\n".join(replies), re.M)

    # The other exports keep enough columns to tell a worked reply from a bare label.
    assert cli("export", path, "--to", "prompts", "--out", "prompts")[0] == 0
    prompted = rows_in("prompts/train.jsonl")
    assert rewards(replies, prompted) == [1] * len(data)
    if task not in ("solve", "translate"):
        labels = [f"Answer: {row['label']}" for row in data]
        assert rewards(labels, prompted) == [not evidence] * len(data)


def test_each_deduction_of_a_refutation_is_valid(generated):
    """Reads the prose back, and has Z3 confirm that each step follows from the premise it cites."""
    checked = 0
    for row in generated(rows=12, task="sat", level="1-2"):
        premises = re.findall(r"[^.]+", row["premises"])
        steps = re.findall(r"^(.+), so by premise (\d+), ([^.]+)\.$", worked_reply(row), re.M)
        for grounds, number, conclusion in steps:
            given = [premises[int(number) - 1], *grounds.split(", and ")]
            assert fragc.entail(given, conclusion).label == "entailment"
            checked += 1
    assert checked > 10


def test_a_sentence_is_worked_out_from_the_inside(row):
    reply = worked_reply(
        row("Every judge who is not happy warns some juror", True) | {"task": "check"}
    )
    assert reply.splitlines() == [
        "The jurors are Cy and Di.",
        "The judges are Ann and Bo. Ann is happy. Bo is not happy. The only judge who is not happy"
        " is Bo.",
        "Bo warns Cy. So every judge who is not happy warns some juror.",
        "So the sentence is true.",
        "Answer: True",
    ]


@pytest.mark.thorough
@pytest.mark.parametrize(
    "options",
    [
        {"task": "entail", "fragment": "rules,full,counting", "rows": 18},
        {"task": "entail", "level": "8-10", "rows": 9},
        {"task": "sat", "level": "8-10", "rows": 12},
        {"fragment": "all", "coordinators": "0-2", "rows": 200},
        {"level": "7-10", "rows": 16},
    ],
    ids=str,
)
def test_worked_replies_in_other_fragments_and_at_high_levels(options, generated):
    rows = generated(evidence=True, **options)
    assert rewards(list(map(worked_reply, rows)), rows) == [1] * len(rows)


def test_a_row_whose_label_cannot_be_shown_is_left_out_with_a_note(cli, written):
    question = {"premises": "Every judge is tall. Al is a judge.", "hypothesis": "Al is tall"}
    rows = [question | {"label": label} for label in ("entailment", "neutral", "contradiction")]
    status, _, err = cli("export", written("rows.jsonl", rows), "--to", "sft", "--out", "sft")
    (kept,) = rows_in("sft/train.jsonl")
    assert (status, kept["label"]) == (0, "entailment")
    assert 'contradicts "Every judge is tall"' in kept["completion"]
    assert "left out 2 rows with no worked reply, like line 2" in err
    status, _, err = cli("export", written("bad.jsonl", rows[1:]), "--to", "sft", "--out", "none")
    assert (status, Path("none").exists()) == (2, False)
    assert "no row has a worked reply" in err


@pytest.mark.parametrize("task", LEVELS)
def test_shots_are_worked_replies_in_the_form_that_the_prompt_asks_for(task, generated):
    (row, *_) = fragc.prompts(generated(rows=6, task=task, level=1, evidence=True), shots=3)
    instructions, *examples, question = row["prompt"].split("\n\n")
    assert (len(examples), "Reasoning" in question) == (3, False)
    for example in examples:
        headings = re.findall(
            r"^(?:Witness|Counterexample|Facts|World|Formula|Premises)(?=[ \d]*: )", example, re.M
        )
        assert headings
        assert all(f'"{each}' in instructions for each in headings)


def test_prompts_for_a_stream_of_batches():
    batch = next(fragc.generate(task="sat", level=2, evidence=True, verify=0))
    first = fragc.prompts(batch, chat=True)[0]
    (message,) = first.pop("prompt")
    assert first == batch.to_pylist()[0]
    assert f"\n1. {first['premises'].partition('.')[0]}.\n" in message["content"]


@pytest.mark.parametrize(
    ("batch", "options", "message"),
    [
        ("rows.jsonl", {}, "expected a batch or a list of rows"),
        ([3], {}, "expected a row"),
        ([{"task": "translate", "label": "P(a)", "sentence": "Al sings"}], {}, 'row 1: .*"key"'),
        ([], {"shots": -1}, '"shots" must be a number from 0 to 64'),
    ],
)
def test_prompts_refuses_what_is_no_batch(batch, options, message):
    with pytest.raises(fragc.FragcError, match=message):
        fragc.prompts(batch, **options)


def test_a_convention_that_the_checker_lacks_is_refused(cli, generated, written):
    path = written("rows.jsonl", generated(rows=2, task="sat", level=1, evidence=True))
    status, _, err = cli("export", path, "--to", "prompts", "--existential-import", "--out", "out")
    assert (status, "without existential import" in err) == (2, True)
