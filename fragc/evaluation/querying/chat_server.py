"""Sends one request to an OpenAI-compatible server, through the official client."""

from __future__ import annotations

import re
import time
from collections.abc import Iterator
from email.utils import parsedate_to_datetime
from typing import Any

from fragc.errors import missing_extra, printable

from .api_keys import ApiKey
from .responses import FailureKind, RequestFailure, ServedReply, read_response, status_failure
from .settings import Sampling, is_loopback

try:
    import openai
except ImportError:
    raise missing_extra("fragc eval", "eval") from None

_CONNECT_SECONDS = 5
_CAUSE_CHARACTERS = 400


class ChatServer:
    """A connection that several threads may share. No text that it returns holds the key."""

    def __init__(self, url: str, key: ApiKey, sampling: Sampling, timeout: float) -> None:
        self._url, self._key, self._sampling, self._timeout = url, key, sampling, timeout
        self._token_limit_field = "max_tokens"
        self._client = openai.OpenAI(
            base_url=url,
            # The client needs some key, which a server without keys ignores.
            api_key=key.value or "none",
            timeout=openai.Timeout(timeout, connect=_CONNECT_SECONDS),
            # The client's own retries would repeat a request that timed out, and ignore Ctrl-C.
            max_retries=0,
            # Requests go only where the user said, and a proxy cannot reach this machine.
            http_client=openai.DefaultHttpxClient(
                follow_redirects=False, trust_env=not _is_plain_loopback(url)
            ),
        )
        self._create = self._client.chat.completions.with_raw_response.create

    def close(self) -> None:
        self._client.close()

    def ask(self, prompt: str, sample: int) -> ServedReply | RequestFailure:
        field = self._token_limit_field
        outcome = self._send(prompt, sample, field)
        if field == "max_tokens" and _wants_newer_name(outcome):
            self._token_limit_field = "max_completion_tokens"
            outcome = self._send(prompt, sample, self._token_limit_field)
        if isinstance(outcome, RequestFailure):
            cause = printable(self._key.hidden_in_error(outcome.cause)[:_CAUSE_CHARACTERS])
            return outcome._replace(cause=cause)
        texts = {name: text for name, text in outcome._asdict().items() if isinstance(text, str)}
        hidden: dict[str, Any] = {n: self._key.hidden_in_reply(t) for n, t in texts.items()}
        return outcome._replace(**hidden)

    def _send(self, prompt: str, sample: int, limit_field: str) -> ServedReply | RequestFailure:
        model, system, max_tokens, temperature, seed, extra_body = self._sampling
        messages: list[Any] = [{"role": "user", "content": prompt}]
        if system is not None:
            messages.insert(0, {"role": "system", "content": system})
        chosen = {
            limit_field: max_tokens,
            "temperature": temperature,
            "seed": None if seed is None else seed + sample,
        }
        body = {name: value for name, value in chosen.items() if value is not None}
        try:
            response = self._create(
                model=model, messages=messages, extra_body=body | {**extra_body}
            )
            return read_response(response.content)
        except openai.APIStatusError as error:
            wait = _seconds_in(error.response.headers.get("retry-after", ""))
            return status_failure(error.status_code, error.response.content, wait)
        except openai.APIConnectionError as error:
            return self._connection_failure(error)

    def _connection_failure(self, error: BaseException) -> RequestFailure:
        causes = list(_causes(error))
        detail = next(filter(None, map(str, reversed(causes))))
        # These are told by name, since releases of the client use different HTTP libraries.
        names = {type(each).__name__ for each in causes}
        if names & {"ConnectError", "ConnectTimeout"}:
            return RequestFailure(
                FailureKind.UNREACHABLE, f"cannot connect to {self._url}: {detail}"
            )
        if isinstance(error, openai.APITimeoutError):
            return RequestFailure(FailureKind.TIMEOUT, f"no reply within {self._timeout:g} s")
        return RequestFailure(FailureKind.TRANSIENT, f"the connection was lost: {detail}")


def _wants_newer_name(outcome: ServedReply | RequestFailure) -> bool:
    """OpenAI's reasoning models refuse "max_tokens", the only name that some servers know."""
    return (
        isinstance(outcome, RequestFailure)
        and outcome.kind is FailureKind.REJECTED
        and all(part in outcome.cause for part in ("supported", "max_completion_tokens"))
    )


def _is_plain_loopback(url: str) -> bool:
    """Over https, the environment may also name the certificates to trust."""
    return is_loopback(url) and url.lower().startswith("http:")


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error is not None:
        yield error
        error = error.__cause__


def _seconds_in(retry_after: str) -> float:
    """Reads a Retry-After header, which holds a number of seconds or a date."""
    if re.fullmatch(r"\d+(\.\d+)?", retry_after):
        return float(retry_after)
    try:
        return max(0, parsedate_to_datetime(retry_after).timestamp() - time.time())
    except (ValueError, OverflowError):
        return 0
