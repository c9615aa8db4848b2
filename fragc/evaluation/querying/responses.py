"""Reads a server's response as a reply, or as a failure of some kind."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from enum import Enum, auto
from typing import Any, NamedTuple

from fragc import limits
from fragc.errors import FragcError
from fragc.evaluation.answers import completion_text

# Some servers send status 200 with a half-written reply that they gave up on.
_BROKEN_OFF = ("error", "abort")
_ERROR_CHARACTERS = 10_000


class ServedReply(NamedTuple):
    """`prediction` is the reply's text, and `reasoning` is what a server gives apart from it."""

    prediction: str
    reasoning: str | None
    finish_reason: str | None
    served_model: str | None
    prompt_tokens: int | None
    completion_tokens: int | None


class FailureKind(Enum):
    # Worth trying again soon: a rate limit, a server's error, or a lost connection.
    TRANSIENT = auto()
    # Nothing answers at the URL. It is wrong, unless the server has already replied.
    UNREACHABLE = auto()
    # The server may have done the work, so to try again could be to pay twice.
    TIMEOUT = auto()
    # This request was refused, as when a prompt is too long. Others may be accepted.
    REJECTED = auto()
    # No request can succeed: the URL, the key or the model is wrong.
    SETUP = auto()


class RequestFailure(NamedTuple):
    kind: FailureKind
    cause: str
    status: int | None = None
    retry_after: float = 0


def read_response(body: bytes) -> ServedReply | RequestFailure:
    """Reads the body of a response whose status is 200."""
    if len(body) > limits.RESPONSE_BYTES:
        cause = f"the response is over the limit of {limits.RESPONSE_BYTES:,} bytes"
        return RequestFailure(FailureKind.REJECTED, cause)
    document = _decoded(body)
    choice = _at(document, "choices", 0)
    finish_reason = _typed(_at(choice, "finish_reason"), str)
    if error := _at(document, "error") or _at(choice, "error"):
        return status_failure(_typed(_at(error, "code"), int) or 500, body)
    if finish_reason in _BROKEN_OFF:
        return RequestFailure(FailureKind.TRANSIENT, "the server broke off its reply")
    message = _at(choice, "message")
    text = _message_text(message)
    if text is None:
        cause = f"the response is no chat completion: {_error_text(body)}"
        return RequestFailure(FailureKind.SETUP, cause)
    return ServedReply(
        text,
        _typed(_at(message, "reasoning_content") or _at(message, "reasoning"), str),
        finish_reason,
        _typed(_at(document, "model"), str),
        _typed(_at(document, "usage", "prompt_tokens"), int),
        _typed(_at(document, "usage", "completion_tokens"), int),
    )


def status_failure(status: int, body: bytes, retry_after: float = 0) -> RequestFailure:
    # OpenAI gives a spent budget the status of a rate limit.
    if b"insufficient_quota" in body or status in (401, 402, 403, 404, 405, 501) or status < 400:
        kind = FailureKind.SETUP
    elif status in (408, 409, 429) or status >= 500:
        kind = FailureKind.TRANSIENT
    else:
        kind = FailureKind.REJECTED
    return RequestFailure(kind, f"status {status}: {_error_text(body)}", status, retry_after)


def _message_text(message: object) -> str | None:
    if not isinstance(message, Mapping):
        return None
    try:
        return completion_text({"content": message.get("content") or message.get("refusal")})
    except (FragcError, TypeError):
        return None


def _error_text(body: bytes) -> str:
    """The server's own message on one line, from wherever it puts that."""
    document = _decoded(body)
    places = [("error", "message"), ("choices", 0, "error", "message"), ("error",), ("message",)]
    found = (_typed(_at(document, *place), str) for place in [*places, ("detail",)])
    text = next(filter(None, found), body.decode(errors="replace"))[:_ERROR_CHARACTERS]
    return re.sub(r"\s+", " ", text).strip() or "(no text)"


def _decoded(body: bytes) -> object:
    try:
        return json.loads(body.decode(errors="replace"))
    except (ValueError, RecursionError):
        return None


def _at(value: Any, *path: str | int) -> Any:
    """The value at this path in a JSON document, or None."""
    for step in path:
        try:
            value = value[step]
        except (LookupError, TypeError):
            return None
    return value


def _typed(value: object, kind: type) -> Any:
    return value if isinstance(value, kind) else None
