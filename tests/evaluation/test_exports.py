import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import fragc


def rows_in(path):
    return list(map(json.loads, Path(path).read_text("utf-8").splitlines()))


def run(script, *arguments):
    scratch = {"HF_HOME": os.path.abspath("hf"), "XDG_DATA_HOME": os.path.abspath("xdg")}
    done = subprocess.run(
        [sys.executable, "-c", script, *arguments],
        capture_output=True,
        text=True,
        env=os.environ | scratch,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()[-1]


@pytest.fixture
def data(cli):
    cli("generate", "--rows", 20, "--split", "train=12,test=8", "--out", "rows")
    return "rows"


@pytest.mark.parametrize("task", ["check", "entail"])
def test_prompts_state_the_conventions_and_their_examples_are_right(task, cli):
    cli("generate", "--task", task, "--rows", 6, "--out", "rows.csv")
    assert cli("export", "rows.csv", "--to", "prompts", "--shots", 3, "--out", "out")[0] == 0
    rules, *examples, question = rows_in("out/train.jsonl")[0]["prompt"].split("\n\n")
    assert all(each in rules for each in ("themself", "at least one", "empty class", "order of"))
    assert ("does not state is false" in rules) == (task == "check")
    assert len(examples) == 3
    assert "Answer" not in question
    for example in examples:
        passage, claim = (line.partition(": ")[2] for line in example.splitlines()[:2])
        if task == "check":
            label = fragc.check(fragc.read_structure(passage), claim)
        else:
            label = fragc.entail(passage, claim).label
        assert fragc.reward([example.partition("Reasoning: ")[2]], [label]) == [1]


def test_nothing_is_half_written_or_replaced(cli, written, row, data):
    path = written("bad.jsonl", [row("Ann is a judge", True), row("Ann is a spy", None)])
    status, _, err = cli("export", path, "--to", "prompts", "--out", "out")
    assert (status, Path("out").exists()) == (2, False)
    assert "line 2: it has no label" in err
    assert [cli("export", data, "--to", "prompts", "--out", "out")[0] for _ in range(2)] == [0, 2]


HARNESS = """
import lm_eval.models.dummy as dummy
from lm_eval.__main__ import cli_evaluate
def generate_until(self, requests, **_):
    docs = [each.doc for each in requests]
    return [f"So. Answer: {d['label']}" if at < 6 else "true or false" for at, d in enumerate(docs)]
dummy.DummyLM.generate_until = generate_until
cli_evaluate()
print("done")
"""


def test_lm_eval_runs_the_task_and_score_reads_its_log(cli, data):
    pytest.importorskip("lm_eval")
    cli("export", data, "--to", "lm-eval", "--out", "first")
    Path("first").rename("moved")
    options = "--model dummy --tasks fragc --include_path moved --log_samples --output_path logs"
    run(HARNESS, *options.split())
    (results,) = Path("logs").rglob("results*.json")
    assert json.loads(results.read_text())["results"]["fragc"]["acc,none"] == 0.75
    (samples,) = Path("logs").rglob("samples*.jsonl")
    assert [fragc.score(data, samples)[k] for k in ("accuracy", "unreadable")] == [0.75, 2]


INSPECT = """
import json
from inspect_ai import eval
from inspect_ai.model import ModelOutput, ModelUsage, get_model
labels = {row["prompt"]: row["label"] for row in map(json.loads, open("task/fragc.jsonl"))}
def reply(messages, *_):
    output = ModelOutput.from_content("mock", "True" if labels[messages[-1].text] else "not true")
    output.usage = ModelUsage()
    return output
model = get_model("mockllm/model", custom_outputs=reply)
(log,) = eval("task/fragc_task.py", model=model, display="none")
assert log.status == "success", log.error
print(log.results.completed_samples, log.results.scores[0].metrics["accuracy"].value)
"""


def test_inspect_runs_the_task(cli, data):
    pytest.importorskip("inspect_ai")
    cli("export", data, "--to", "inspect", "--out", "task")
    assert run(INSPECT) == "8 0.5"
