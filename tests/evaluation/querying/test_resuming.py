"""Stopping a run, and going on with it."""

import json
import signal
import subprocess
import sys
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.loopback_server import serving
from tests.marks import thorough

pytestmark = pytest.mark.served


@pytest.fixture
def stalled_run(arguments, server, tmp_path):
    """A process of `fragc eval` that has stored ten replies, and has three requests in flight."""

    def respond(request):
        if request.number >= 10:
            server.release.wait()
        return server.right(request)

    server.respond = respond
    command = [sys.executable, "-m", "fragc", *arguments, "--concurrency", "3"]
    with ExitStack() as stack:
        process = subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True)
        stack.enter_context(process)
        stack.callback(process.kill)
        deadline = time.monotonic() + 120
        while len(server.requests) < 13:
            assert process.poll() is None, process.stderr.read()
            assert time.monotonic() < deadline
            time.sleep(0.01)
        yield process


def test_a_kill_loses_only_the_requests_in_flight(stalled_run, evaluate, server, stored):
    status, _, err = evaluate()
    assert (status, len(server.requests)) == (2, 13)
    assert "another run is writing run" in err
    stalled_run.kill()
    stalled_run.wait()
    assert len(stored()) == 10
    server.release.set()
    status, summary, _ = evaluate()
    assert (status, summary["accuracy"], len(stored())) == (0, 1, 24)
    times_sent = Counter(request.prompt for request in server.requests)
    in_flight = {request.prompt for request in server.requests[10:13]}
    assert {prompt for prompt, times in times_sent.items() if times > 1} == in_flight


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("number", thorough(signal.SIGINT, signal.SIGTERM))
def test_a_signal_keeps_the_replies_in_flight(stalled_run, evaluate, server, stored, number):
    stalled_run.send_signal(number)
    assert "waiting for the replies in flight" in stalled_run.stderr.readline()
    server.release.set()
    assert (stalled_run.wait(60), len(stored())) == (128 + number, 13)
    assert (evaluate()[0], len(server.requests)) == (0, 24)


@pytest.mark.thorough
@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_a_second_ctrl_c_leaves_at_once(stalled_run, stored):
    stalled_run.send_signal(signal.SIGINT)
    stalled_run.stderr.readline()
    stalled_run.send_signal(signal.SIGINT)
    assert (stalled_run.wait(60), len(stored())) == (130, 10)
    assert "Traceback" not in stalled_run.stderr.read()


@pytest.mark.parametrize(("cut", "asked_again"), [(1, 0), (30, 1)])
def test_a_torn_last_line_is_survived(evaluate, server, stored, cut, asked_again):
    evaluate("--limit", 4)
    path = Path("run/replies.jsonl")
    path.write_bytes(path.read_bytes()[:-cut])
    assert evaluate()[1]["accuracy"] == 1
    assert (len(server.requests), len(stored())) == (24 + asked_again, 24)


def test_a_damaged_line_is_named(evaluate):
    evaluate("--limit", 4)
    path = Path("run/replies.jsonl")
    path.write_bytes(path.read_bytes().replace(b"\n", b"\n[]\n", 1))
    assert "replies.jsonl: line 2 is damaged" in evaluate()[2]


def test_more_rows_and_samples_extend_a_run_and_fewer_cost_nothing(evaluate, server):
    for limit, samples, sent in [(4, 1, 4), (4, 3, 12), (6, 3, 18), (6, 3, 18), (2, 2, 18)]:
        _, summary, _ = evaluate("--limit", limit, "--samples", samples)
        assert (summary["rows"], summary["predictions_per_row"]) == (limit, [samples] * 2)
        assert len(server.requests) == sent


@pytest.mark.parametrize(
    ("options", "earlier"),
    [
        (["--model", "n"], '--model "m"'),
        (["--temperature", 1], "no --temperature"),
        (["--max-tokens", 5], "no --max-tokens"),
        (["--seed", 0], "no --seed"),
        (["--system", "Think"], "no --system"),
        (["--extra-body", '{"top_k": 1}'], "no --extra-body"),
        (["--shots", 1], "--shots 0"),
        (["--negation", "narrow"], '--negation "ordinary"'),
    ],
)
def test_a_changed_option_is_refused(evaluate, server, stored, options, earlier):
    evaluate("--limit", 2)
    status, _, err = evaluate(*options)
    assert (status, len(server.requests), Path("run/report.html").exists()) == (2, 2, True)
    assert f"holds a run with {earlier};" in err
    assert (evaluate("--limit", 1, "--overwrite", *options)[0], len(stored())) == (0, 1)


def test_changed_rows_are_refused(evaluate, rows, written):
    evaluate("--limit", 2)
    written("rows.jsonl", [rows[0] | {"sentence": "Al is a judge"}, *rows[1:]])
    assert "holds a run with other rows;" in evaluate()[2]


def test_a_run_may_move_to_another_address(evaluate, server):
    evaluate("--limit", 2)
    with serving(server.right) as moved:
        status, _, err = evaluate("--base-url", moved.url, "--concurrency", 2)
        assert (status, len(moved.requests)) == (0, 22)
    assert f"the stored replies came from {server.url}" in err


def test_a_later_format_is_refused(evaluate):
    evaluate("--limit", 2)
    path = Path("run/run.json")
    record = json.loads(path.read_text())
    assert record["format_version"] == 1
    path.write_text(json.dumps(record | {"format_version": 2}))
    assert "its format_version is 2" in evaluate()[2]
