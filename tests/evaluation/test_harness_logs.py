"""`score` on what Inspect and lm-evaluation-harness log."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import fragc
from fragc.evaluation.answers.grading import shortest_reply

INSPECT = """
import json
from collections import Counter
from inspect_ai import eval
from inspect_ai.model import ContentReasoning, ContentText, ModelOutput, ModelUsage, get_model

labels = {row["prompt"]: row["label"] for row in map(json.loads, open("task/fragc.jsonl"))}
asked = Counter()

def reply(messages, *_):
    prompt = messages[-1].text
    asked[prompt] += 1
    answer = labels[prompt] if asked[prompt] == 1 else not labels[prompt]
    thought = ContentReasoning(reasoning=f"Answer: {not answer}")
    text = ContentText(text="Let me see. " * 30 + f"Answer: {answer}")
    output = ModelOutput.from_content("mock", [thought, text])
    output.usage = ModelUsage()
    return output

model = get_model("mockllm/model", custom_outputs=reply)
for form in ("eval", "json"):
    for epochs in (1, 4):
        asked.clear()
        options = {"epochs": epochs, "log_format": form, "log_dir": f"{form}-{epochs}"}
        (log,) = eval("task/fragc_task.py", model=model, display="none", **options)
        assert log.results.scores[0].metrics["accuracy"].value == 1 / epochs
"""


@pytest.fixture
def rows(row):
    return [row("Ann is a judge", True, id="a"), row("Ann is a spy", False, id="b")]


@pytest.mark.harness
def test_the_logs_of_real_inspect_runs(cli, written, rows):
    pytest.importorskip("inspect_ai")
    data = written("rows.jsonl", rows)
    cli("export", data, "--to", "inspect", "--out", "task")
    environment = os.environ | {"XDG_DATA_HOME": os.path.abspath("xdg")}
    subprocess.run([sys.executable, "-c", INSPECT], env=environment, check=True)
    for form in ("eval", "json"):
        for epochs in (1, 4):
            folder = Path(f"{form}-{epochs}")
            (log,) = folder.glob(f"*_fragc_*.{form}")
            for given in (log, folder):
                found = json.loads(cli("score", data, "--predictions", given, "--json")[1])
                assert (found["mean_accuracy"], found["unreadable"]) == (1 / epochs, 0)
                assert found["pass_at_k"][str(epochs)] == 1
    Path("cut.eval").write_bytes(next(Path("eval-1").glob("*.eval")).read_bytes()[:500])
    status, _, err = cli("score", data, "--predictions", "cut.eval")
    assert (status, "cut.eval: Inspect cannot read this log" in err) == (2, True)


def sample(own, text, stop_reason="stop"):
    choice = {"message": {"role": "assistant", "content": text}, "stop_reason": stop_reason}
    return {"id": own, "epoch": 1, "output": {"choices": [choice]}}


def inspect_log(samples, status="success"):
    head = {"version": 2, "status": status, "eval": {"task": "fragc"}}
    return json.dumps({**head, "results": {"stderr": float("nan")}, "samples": samples}, indent=1)


def test_a_json_log_needs_no_inspect(written, rows, monkeypatch):
    monkeypatch.setitem(sys.modules, "inspect_ai.log", None)
    failed = {"id": "b", "output": {"choices": []}, "error": {"message": "timed out"}}
    samples = [sample("a", "True"), sample("a", "So", "max_tokens"), sample("b", "False"), failed]
    found = fragc.score(rows, written("log.json", [inspect_log(samples, "error")]))
    assert (found["mean_accuracy"], found["unreadable"]) == (0.5, 2)
    causes = ["did not finish", "1 of the replies stopped", "1 of the samples ended in an error"]
    assert all(cause in note for cause, note in zip(causes, found["notes"], strict=True))
    with pytest.raises(fragc.FragcError, match="pip install inspect-ai"):
        fragc.score(rows, written("log.eval", ["PK"]))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (inspect_log(None), "has no samples"),
        (inspect_log([{"id": "a"}]), "damaged"),
        (inspect_log([sample("a", "True")])[:-20], "not valid JSON"),
    ],
    ids=["empty", "damaged", "cut"],
)
def test_a_log_that_cannot_be_scored(text, cause, written, rows):
    with pytest.raises(fragc.FragcError, match=rf"log\.json: .*{cause}"):
        fragc.score(rows, written("log.json", [text]))


def lm_eval_sample(own, replies):
    return {"doc": {"id": own}, "resps": [replies], "filtered_resps": replies[:1], "filter": "none"}


def test_an_lm_eval_folder_with_repeats(written, rows, tmp_path):
    samples = [lm_eval_sample("a", ["True", "False"]), lm_eval_sample("b", ["False", "False"])]
    written("logs/model/samples_fragc_2026-01-01T10-00-00.1.jsonl", samples)
    written("logs/model/results_2026-01-01T10-00-00.1.json", [{"results": {}}])
    found = fragc.score(rows, tmp_path / "logs")
    assert (found["mean_accuracy"], found["broken"]) == (0.75, 0)


def test_the_flag_beside_a_log_likelihood_is_no_answer(rows):
    with pytest.raises(fragc.FragcError, match="log-likelihoods"):
        fragc.score(rows, [lm_eval_sample("b", [["-0.5", "False"]])])


@pytest.mark.parametrize("task", ["sat", "translate"])
def test_the_replies_in_an_inspect_log_are_checked(task, evidence_rows, written):
    rows = evidence_rows[task]
    samples = [sample(row["id"], shortest_reply(rows[0])) for row in rows]
    log = written("log.json", [inspect_log(samples)])
    levels = fragc.score(rows, log)["breakdowns"]["level"]
    assert [each["accuracy"] for each in levels.values()] == [1, 0]
