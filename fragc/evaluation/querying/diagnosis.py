"""Turns the failure that left a run incomplete into an error that says what to do."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from fragc.errors import FragcError, UndecidedError

from .api_keys import ApiKey
from .responses import FailureKind, RequestFailure


def incomplete_run_error(
    failure: RequestFailure, summary: Mapping[str, Any] | None, url: str, key: ApiKey
) -> FragcError:
    """`summary` is None if there is no reply at all.

    A wrong option is bad input. Any other failure leaves the run undecided, since it may pass.
    """
    cause, advice = failure.cause.rstrip("."), _advice(failure, url, key)
    if summary is None:
        if failure.kind is FailureKind.REJECTED:
            advice = "check --model and the sampling options"
        parts = [f"no request was answered: {cause}", advice]
    else:
        lacking = f"{summary['requests'] - summary['replies']:,} of {summary['requests']:,}"
        parts = [f"no reply to {lacking} requests: {cause}", advice, "repeat the command to resume"]
    is_bad_input = failure.kind is FailureKind.SETUP or (
        summary is None and failure.kind in (FailureKind.REJECTED, FailureKind.UNREACHABLE)
    )
    return (FragcError if is_bad_input else UndecidedError)("; ".join(filter(None, parts)))


def _advice(failure: RequestFailure, url: str, key: ApiKey) -> str:
    if failure.status in (401, 403):
        if key.value:
            return f"check the key in {key.variable}"
        return f"put a key in the environment variable {key.variable}"
    if failure.status == 429 and failure.kind is FailureKind.TRANSIENT:
        return "lower --concurrency, or raise --retries"
    if failure.kind is FailureKind.SETUP and failure.status not in (402, 429):
        suspects = "--model and --base-url" if failure.status == 404 else "--base-url"
        return f"check {suspects}{'' if url.endswith('/v1') else ', which usually ends in /v1'}"
    return {
        FailureKind.UNREACHABLE: "check --base-url, and that the server is running",
        FailureKind.TIMEOUT: "raise --timeout, or lower --concurrency",
    }.get(failure.kind, "")
