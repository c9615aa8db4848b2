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


@pytest.mark.parametrize(
    ("task", "is_two_way", "endings"),
    [
        ("check", False, {"True": "the sentence is true", "False": "the sentence is false"}),
        (
            "entail",
            True,
            {"True": "the hypothesis follows", "False": "the hypothesis does not follow"},
        ),
        (
            "entail",
            False,
            {
                "entailment": "the premises make the hypothesis true",
                "contradiction": "the premises make the hypothesis false",
                "neutral": "the premises leave the hypothesis open",
            },
        ),
    ],
)
def test_worked_examples_end_in_the_claim_of_their_label(task, is_two_way, endings, cli, written):
    cli("generate", "--task", task, "--rows", 6, "--out", "rows.jsonl")
    rows = rows_in("rows.jsonl")
    if is_two_way:
        rows = [row | {"label": row["label"] == "entailment"} for row in rows]
    cli("export", written("data.jsonl", rows), "--to", "prompts", "--shots", 3, "--out", "out")
    examples = rows_in("out/train.jsonl")[0]["prompt"].split("\n\n")[1:-1]
    found = {tuple(example.splitlines()[-2:]) for example in examples}
    assert found == {(f"So {claim}.", f"Answer: {label}") for label, claim in endings.items()}


def test_nothing_is_half_written_or_replaced(cli, written, row, data):
    path = written("bad.jsonl", [row("Ann is a judge", True), row("Ann is a spy", None)])
    status, _, err = cli("export", path, "--to", "prompts", "--out", "out")
    assert (status, Path("out").exists()) == (2, False)
    assert "line 2: it has no label" in err
    assert [cli("export", data, "--to", "prompts", "--out", "out")[0] for _ in range(2)] == [0, 2]


HARNESS = """
import lm_eval.models.dummy as dummy
from lm_eval.__main__ import cli_evaluate
def cut(reply, limits):
    for stop in limits["until"]:
        reply = reply.partition(stop)[0]
    return " ".join(reply.split(" ")[: limits.get("max_gen_toks", 256)])
def generate_until(self, requests, **_):
    thought = "<think>\\nPassage: Let me restate it.\\n\\n" + "hm " * 5000
    replies = [f"{thought}</think>Answer: {each.doc['label']}" for each in requests[:5]]
    replies += ["It is true or false.", thought, "So the sentence is true. Now Bo"]
    return [cut(reply, each.args[1]) for reply, each in zip(replies, requests)]
dummy.DummyLM.generate_until = generate_until
cli_evaluate()
print("done")
"""


@pytest.mark.harness
def test_lm_eval_cuts_no_reply_counts_those_that_are_cut_and_score_reads_its_log(cli, data):
    pytest.importorskip("lm_eval")
    cli("export", data, "--to", "lm-eval", "--out", "first")
    Path("first").rename("moved")
    options = "--model dummy --tasks fragc --include_path moved --log_samples --output_path logs"
    run(HARNESS, *options.split())
    (results,) = Path("logs").rglob("results*.json")
    metrics = json.loads(results.read_text())["results"]["fragc"]
    assert (metrics["acc,none"], metrics["cut_off,none"]) == (0.625, 2)
    (samples,) = Path("logs").rglob("samples*.jsonl")
    assert [fragc.score(data, samples)[k] for k in ("accuracy", "unreadable")] == [0.625, 3]


INSPECT = """
import json
from inspect_ai import eval
from inspect_ai.model import ModelOutput, ModelUsage, get_model
labels = {row["prompt"]: row["label"] for row in map(json.loads, open("task/fragc.jsonl"))}
def run(default_limit, **options):
    limits = set()
    def reply(messages, tools, choice, config):
        limits.add(config.max_tokens)
        text, why = ("True", "stop") if labels[messages[-1].text] else ("Let's see.", "max_tokens")
        output = ModelOutput.from_content("mock", text, why)
        output.usage = ModelUsage()
        return output
    model = get_model("mockllm/model", custom_outputs=reply, memoize=False)
    model.api.max_tokens = lambda: default_limit
    (log,) = eval("task/fragc_task.py", model=model, display="none", **options)
    assert log.status == "success", log.error
    metrics = log.results.scores[0].metrics
    return [*limits, metrics["accuracy"].value, metrics["cut_off"].value]
print(json.dumps([run(None), run(2048), run(2048, max_tokens=100)]))
"""


@pytest.mark.harness
def test_inspect_lifts_a_short_limit_and_counts_the_replies_that_are_cut(cli, data):
    pytest.importorskip("inspect_ai")
    cli("export", data, "--to", "inspect", "--out", "task")
    assert json.loads(run(INSPECT)) == [[None, 0.5, 4], [32768, 0.5, 4], [100, 0.5, 4]]


CHECKED_HARNESS = """
import json
import lm_eval.models.dummy as dummy
from lm_eval.__main__ import cli_evaluate
replies = json.load(open("replies.json"))
dummy.DummyLM.generate_until = lambda self, requests, **_: [replies[r.args[0]] for r in requests]
cli_evaluate()
print("done")
"""
CHECKED_INSPECT = """
import json
from inspect_ai import eval
from inspect_ai.model import ModelOutput, ModelUsage, get_model
replies = json.load(open("replies.json"))
def reply(messages, tools, choice, config):
    output = ModelOutput.from_content("mock", replies[messages[-1].text])
    output.usage = ModelUsage()
    return output
model = get_model("mockllm/model", custom_outputs=reply)
logs = eval(json.load(open("tasks.json")), model=model, display="none")
print(json.dumps([[m.value for m in log.results.scores[0].metrics.values()][::2] for log in logs]))
"""
TASKS = ("check", "entail", "sat", "solve", "translate")


@pytest.fixture
def half_right(cli):
    """Exports a task for each of fragc's. Half the replies are worked, and half only a label."""

    def export(target):
        replies = {}
        for task in TASKS:
            cli("generate", "--task", task, "--level", 2, "--evidence", "--rows", 6, "--out", task)
            cli("export", task, "--to", "sft", "--out", f"{task}_sft")
            for at, row in enumerate(rows_in(f"{task}_sft/train.jsonl")):
                guess = (
                    "I give up." if task in ("solve", "translate") else f"Answer: {row['label']}"
                )
                replies[row["prompt"]] = row["completion"] if at % 2 else guess
            assert (
                cli("export", task, "--to", target, "--name", f"f_{task}", "--out", "all")[0] == 0
            )
        Path("replies.json").write_text(json.dumps(replies))

    return export


@pytest.mark.harness
@pytest.mark.thorough
def test_lm_eval_checks_evidence_in_every_task(half_right):
    half_right("lm-eval")
    names = ",".join(f"f_{task}" for task in TASKS)
    run(
        CHECKED_HARNESS,
        *f"--model dummy --tasks {names} --include_path all --output_path logs".split(),
    )
    (results,) = Path("logs").rglob("results*.json")
    found = json.loads(results.read_text())["results"].values()
    assert [(each["acc,none"], each["cut_off,none"]) for each in found] == [(0.5, 0)] * 5


@pytest.mark.harness
@pytest.mark.thorough
def test_inspect_checks_evidence_in_every_task(half_right):
    half_right("inspect")
    Path("tasks.json").write_text(json.dumps([f"all/f_{task}_task.py" for task in TASKS]))
    assert json.loads(run(CHECKED_INSPECT)) == [[0.5, 0]] * 5


def test_export_says_how_quotes_were_read(cli):
    rows = 'premises\thypothesis\tlabel\n"Al sings"\tAl sings\tentailment\n'
    Path("rows.tsv").write_text(rows, encoding="utf-8")
    assert (
        "quotes that open a cell" in cli("export", "rows.tsv", "--to", "prompts", "--out", "o")[2]
    )
