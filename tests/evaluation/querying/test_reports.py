"""What `fragc eval` sends, and what it reports of the replies."""

import json
import sys
import threading
from pathlib import Path

import pytest

import fragc
from fragc.evaluation.answers.grading import shortest_reply
from tests.loopback_server import completion
from tests.marks import thorough

pytestmark = pytest.mark.served


def test_a_right_model_scores_in_full_and_score_reads_its_replies(evaluate, server):
    status, summary, err = evaluate()
    assert (status, len(server.requests)) == (0, 24)
    assert (summary["rows"], summary["accuracy"], summary["pair_accuracy"]) == (24, 1, 1)
    assert (summary["prompt_tokens"], summary["completion_tokens"]) == (2400, 168)
    assert summary == json.loads(Path("run/summary.json").read_text())
    assert fragc.score("rows.jsonl", "run/replies.jsonl").items() <= summary.items()
    assert "\r" not in err  # No progress bar off a terminal.


def test_samples_give_pass_at_k(evaluate, server):
    server.respond = lambda r: server.right(r) if r.body["seed"] == 12 else "I cannot say."
    _, summary, _ = evaluate("--samples", 4, "--seed", 10)
    assert summary["pass_at_k"] == pytest.approx({"1": 0.25, "2": 0.5, "3": 0.75, "4": 1})
    assert (summary["mean_accuracy"], summary["requests"]) == (0.25, 96)
    assert not summary["notes"]


def test_a_server_that_does_not_sample_is_noted(evaluate):
    assert "may not be sampling" in evaluate("--samples", 2, "--limit", 4)[1]["notes"][-1]


def test_the_plot_by_level(cli, arguments, server, rows):
    hard = tuple(f"Passage: {row['pair_id']} " for row in rows if row["level"] == 2)
    server.respond = lambda r: (
        "Answer: True" if any(h in r.prompt for h in hard) else server.right(r)
    )
    _, out, _ = cli(*arguments, "--model", "<b>m</b>")
    assert f"1  {'█' * 40}  100.0%" in out
    assert f"2  {'█' * 20}{'·' * 20}   50.0%" in out
    assert "Pair accuracy 50.0%" in out
    page = Path("run/report.html").read_text()
    assert "<svg" in page.partition("By level")[2]
    assert "<b>m</b>" not in page


@pytest.mark.parametrize("task", ["sat", *thorough("check", "entail", "solve", "translate")])
def test_generated_rows_are_graded_by_their_evidence(evaluate, server, generated, written, task):
    rows = generated("all", 6, task=task, level=2, evidence=True)
    written("rows.jsonl", rows)
    replies = {row["prompt"]: shortest_reply(row) for row in fragc.prompts(rows)}
    first = next(iter(replies))
    replies[first] = replies[first].rpartition("\n")[2] if "evidence" in rows[0] else "Hm."
    server.respond = lambda request: completion(replies[request.prompt], None)
    summary = evaluate()[1]
    assert (summary["accuracy"], summary["rejected"], summary["cut_off"]) == (5 / 6, 1, 0)


def test_cut_off_replies_are_counted(evaluate, server, stored):
    responses = [
        completion("Zed is a", "length"),
        completion(None, "length", reasoning_content="Let me see"),
        completion("We must check whether", None),
        completion("Zed is a", "stop"),
    ]
    server.respond = lambda request: responses[request.number]
    status, summary, _ = evaluate("--limit", 4, "--concurrency", 1)
    assert (status, summary["cut_off"], summary["accuracy"], summary["failed"]) == (0, 3, 0, 0)
    assert stored()[1]["reasoning"] == "Let me see"


@pytest.mark.parametrize(
    "content",
    [[{"type": "text", "text": "Answer: True"}], "\ud83d \u2028 \x00 \x1b[2J\r\nAnswer: True"],
    ids=["parts", "odd characters"],
)
def test_awkward_replies_are_stored_and_scored(evaluate, server, content):
    server.respond = lambda request: completion(content)
    assert evaluate("--limit", 1)[1]["accuracy"] == 1
    assert fragc.score("rows.jsonl", "run/replies.jsonl")["missing"] == 23


def test_options_reach_the_server_and_others_are_left_to_it(evaluate, server):
    evaluate("--limit", 1)
    assert server.requests[0].body.keys() == {"model", "messages"}
    options = "--limit 1 --overwrite --max-tokens 9 --temperature 0 --system Think --shots 2"
    evaluate(*options.split(), "--extra-body", '{"top_k": 5}')
    body = server.requests[1].body
    assert (body["max_tokens"], body["temperature"], body["top_k"]) == (9, 0, 5)
    assert body["messages"][0] == {"role": "system", "content": "Think"}
    assert server.requests[1].prompt.count("Passage: ") == 3


def test_the_prompts_are_those_of_export(cli, evaluate, server):
    evaluate("--shots", 1, "--negation", "narrow")
    cli(*"export rows.jsonl --to prompts --out out --shots 1 --negation narrow".split())
    exported = [
        json.loads(line)["prompt"] for line in Path("out/train.jsonl").read_bytes().splitlines()
    ]
    assert sorted(request.prompt for request in server.requests) == sorted(exported)


def test_requests_overlap_up_to_the_concurrency(evaluate, server):
    together, slots = threading.Barrier(4, timeout=30), threading.Semaphore(4)

    def respond(request):
        if not slots.acquire(blocking=False):
            return "Too many at once."
        together.wait()
        slots.release()
        return server.right(request)

    server.respond = respond
    assert evaluate("--concurrency", 4)[1]["accuracy"] == 1


def test_only_the_test_split_is_asked(evaluate, server, rows, written):
    written("rows.jsonl", [r | {"split": "test" if n < 4 else "dev"} for n, r in enumerate(rows)])
    assert (evaluate()[1]["rows"], len(server.requests)) == (4, 4)
    assert evaluate("--split", "dev", "--overwrite")[1]["rows"] == 20


def test_a_server_that_uses_another_model_is_noted(evaluate, server):
    server.respond = lambda request: completion("Answer: True", model="other")
    assert 'the replies are from "other"' in evaluate()[1]["notes"][-1]


def test_a_terminal_gets_a_progress_bar(cli, arguments, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "0/2 " in cli(*arguments, "--limit", 2)[2]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--base-url", "127.0.0.1:8000"], "must be an http or https URL"),
        (["--base-url", "http://127.0.0.1:port/v1"], "must be an http or https URL"),
        (["--extra-body", "{top_k: 1}"], "--extra-body: column 2: not valid JSON"),
        (["--extra-body", "[]"], "must be a JSON object"),
        (["--extra-body", '{"top_p": NaN}'], "no NaN"),
        (["--extra-body", '{"n": 4}'], "use --samples"),
        (["--temperature", "nan"], "not a finite number"),
        (["--samples", "0"], "not in the range"),
        (["--model", " "], "name is empty"),
        (["--split", "dev"], 'there is no split "dev"'),
        (["--out", "rows.jsonl"], "is not a folder"),
        (["--out", "."], "holds other files"),
    ],
)
def test_bad_options_cost_nothing(evaluate, server, options, message):
    status, _, err = evaluate(*options)
    assert (status, server.requests, Path("run").exists()) == (2, [], False)
    assert message in err


def test_bad_rows_cost_nothing(evaluate, server, rows, written):
    for last, message in [(rows[0], "share the id"), ({"id": "z", "label": True}, "line 25")]:
        written("rows.jsonl", [*rows, last])
        status, _, err = evaluate("--limit", 2)
        assert (status, server.requests) == (2, [])
        assert message in err


def test_a_run_is_kept_out_of_a_folder_of_rows(cli, arguments, rows, written):
    written("data/test.jsonl", rows)
    status, _, err = cli("eval", "data", *arguments[2:], "--out", "data/run")
    assert status == 2
    assert "would be taken for rows" in err


def test_a_missing_extra_is_named(evaluate, monkeypatch):
    monkeypatch.setitem(sys.modules, "openai", None)
    monkeypatch.delitem(sys.modules, "fragc.evaluation.querying.chat_server", raising=False)
    status, _, err = evaluate()
    assert status == 2
    assert 'pip install ".[eval]"' in err
