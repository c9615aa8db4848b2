"""Requests that fail, and the key."""

import socket
import time
from email.utils import formatdate
from pathlib import Path

import pytest

from tests.loopback_server import HANG_UP, completion, refusal, serving

pytestmark = pytest.mark.served

KEY = "sk-test-0123456789abcdef/ghijkl"


@pytest.mark.parametrize(
    "response",
    [
        refusal(429, "slow down"),
        refusal(500, "oops"),
        (503, b"<html>Busy</html>"),
        HANG_UP,
        (200, {"error": {"message": "upstream", "code": 502}}),
        completion("Answer: Fa", "abort"),
    ],
    ids=["429", "500", "503", "hang-up", "error in a 200", "abort"],
)
def test_a_passing_failure_is_retried(evaluate, server, response):
    server.respond = lambda request: response if request.number < 3 else server.right(request)
    status, summary, err = evaluate("--limit", 2)
    assert (status, summary["accuracy"], summary["failed"], len(server.requests)) == (0, 1, 0, 5)
    assert err.count("retrying") == 1


def test_retry_after_is_obeyed(evaluate, server):
    times = []

    def respond(request):
        times.append(time.monotonic())
        return server.right(request) if request.number else refusal(429, "", Retry_After="0.3")

    server.respond = respond
    assert evaluate("--limit", 1)[0] == 0
    assert times[1] - times[0] >= 0.3


def test_a_wait_of_hours_is_left_to_the_next_run(evaluate, server):
    tomorrow = formatdate(time.time() + 86_400, usegmt=True)
    server.respond = lambda request: refusal(429, "daily limit", Retry_After=tomorrow)
    assert (evaluate("--limit", 1)[0], len(server.requests)) == (3, 1)


@pytest.mark.parametrize(("status", "tries"), [(500, 3), (400, 1)])
def test_a_failed_request_is_no_wrong_answer(evaluate, server, stored, status, tries):
    failing = "Passage: Bo is a judge. Zed is a spy"
    server.respond = lambda r: refusal(status, "no") if failing in r.prompt else server.right(r)
    code, summary, err = evaluate("--retries", 2)
    assert (code, summary["failed"], summary["rows"], summary["missing"]) == (3, 1, 23, 0)
    assert (summary["accuracy"], summary["pair_accuracy"], summary["pairs"]) == (1, 1, 11)
    assert "no reply to 1 of 24 requests" in err
    assert stored("failures") == [{"id": "Bo-False", "sample": 0, "error": f"status {status}: no"}]
    server.respond = server.right
    code, summary, _ = evaluate()
    assert (code, summary["failed"], summary["rows"]) == (0, 0, 24)
    assert len(server.requests) == 24 + tries


def test_a_request_that_timed_out_is_not_sent_twice(evaluate, server):
    server.respond = lambda request: server.release.wait() and "Late."
    status, _, err = evaluate("--limit", 1, "--timeout", 0.3)
    assert (status, len(server.requests)) == (3, 1)
    assert "no reply within 0.3 s; raise --timeout" in err


@pytest.mark.parametrize(
    ("response", "message", "most"),
    [
        (refusal(401, "who?"), "put a key in the environment variable OPENAI_API_KEY", 2),
        (refusal(404, "no model m"), "status 404: no model m; check --model", 2),
        (refusal(429, "insufficient_quota"), "insufficient_quota", 2),
        ((200, b"<html>Hello</html>"), "no chat completion: <html>Hello", 2),
        ((200, {"choices": [{"message": {"content": 5}}]}), "no chat completion", 2),
        (refusal(400, "no model m"), "status 400: no model m; check --model", 11),
    ],
)
def test_a_wrong_setup_stops_at_once(evaluate, server, response, message, most):
    server.respond = lambda request: response
    status, summary, err = evaluate("--concurrency", 2)
    assert (status, summary) == (2, None)
    assert message in err
    assert len(server.requests) <= most
    server.respond = server.right
    assert evaluate("--model", "corrected")[0] == 0


def test_a_wrong_url_is_named(evaluate, server):
    assert "usually ends in /v1" in evaluate("--base-url", server.url.removesuffix("/v1"))[2]
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        status, _, err = evaluate("--base-url", f"http://127.0.0.1:{deaf.getsockname()[1]}/v1")
    assert status == 2
    assert "cannot connect" in err
    assert "retrying" not in err
    assert evaluate("--base-url", f"{server.url}/chat/completions/")[0] == 0


def test_requests_go_only_to_the_url(evaluate, server, monkeypatch):
    with serving() as other:
        monkeypatch.setenv("http_proxy", other.url.removesuffix("/v1"))
        monkeypatch.setenv("no_proxy", "")
        server.respond = lambda request: refusal(307, "", Location=f"{other.url}/chat/completions")
        assert "status 307" in evaluate()[2]
        assert not other.requests


def test_a_server_that_goes_down_stops_the_run(evaluate, server):
    server.respond = lambda r: server.right(r) if r.number < 4 else refusal(502, "down")
    status, summary, _ = evaluate("--concurrency", 1, "--retries", 0)
    assert (status, summary["replies"], summary["failed"], summary["unsent"]) == (3, 4, 10, 10)


def test_requests_that_always_fail_do_not_hold_up_the_rest(evaluate, server):
    server.respond = lambda r: refusal(400, "too long")
    evaluate("--concurrency", 1)
    too_long = {request.prompt for request in server.requests}
    server.respond = lambda r: refusal(400, "too long") if r.prompt in too_long else server.right(r)
    summary = evaluate("--concurrency", 1)[1]
    assert (summary["replies"], summary["failed"], summary["unsent"]) == (14, 10, 0)


def test_the_newer_name_for_the_token_limit(evaluate, server):
    text = "'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead."
    server.respond = lambda r: refusal(400, text) if "max_tokens" in r.body else server.right(r)
    assert evaluate("--max-tokens", 9, "--concurrency", 1)[0] == 0
    assert [r.body.get("max_completion_tokens") for r in server.requests] == [None] + [9] * 24


def test_the_key_is_sent_but_never_written_or_shown(cli, arguments, server, monkeypatch):
    monkeypatch.setenv("MY_KEY", f"{KEY}\n")
    responses = [
        completion(f"Your key is {KEY}.", model=KEY, reasoning=KEY),
        refusal(500, f"bad header Bearer {KEY}"),
        refusal(400, f"Incorrect key: {KEY[:10]}****{KEY[-4:]}"),
        (400, KEY.replace("/", "%2F").encode()),
        refusal(401, "x " * 192 + KEY),
    ]
    server.respond = lambda request: responses[request.number]
    options = "--api-key-env MY_KEY --limit 4 --concurrency 1 --retries 1"
    _, out, err = cli(*arguments, *options.split())
    assert server.requests[0].headers["Authorization"] == f"Bearer {KEY}"
    assert "check the key in MY_KEY" in err
    everything = out + err + "".join(path.read_text() for path in Path("run").iterdir())
    assert everything.count("[key]") > 5
    assert not any(KEY[at : at + 6] in everything for at in range(len(KEY) - 5))


def test_a_key_in_an_option_is_refused_unquoted(evaluate, server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    for options in (
        ["--api-key-env", KEY],
        ["--extra-body", f'{{"api_key": "{KEY}"}}'],
        ["--base-url", f"{server.url}?key={KEY}"],
        ["--base-url", server.url.replace("//", f"//me:{KEY[:12]}@")],
    ):
        status, _, err = evaluate(*options)
        assert (status, KEY[:12] in err, Path("run").exists()) == (2, False, False)
    monkeypatch.setenv("OPENAI_API_KEY", f"{KEY}é")
    assert "outside ASCII" in evaluate()[2]


def test_a_placeholder_key_leaves_replies_alone(evaluate, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "True")
    assert evaluate()[1]["accuracy"] == 1
