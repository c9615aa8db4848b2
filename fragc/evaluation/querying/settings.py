"""The options of a run, and the checks on them that need no server."""

from __future__ import annotations

import ipaddress
import json
from collections.abc import Mapping
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from fragc.errors import FragcError, quoted
from fragc.io.json_text import decode_json

_EXAMPLE_URL = "http://127.0.0.1:8000/v1"
# The fields that fragc fills in or relies on, each with what to do instead.
_RESERVED_FIELDS = {
    "model": "use --model",
    "messages": "use --system",
    "n": "use --samples",
    "seed": "use --seed, which gives each sample a seed of its own",
    "max_tokens": "use --max-tokens",
    "temperature": "use --temperature",
    "stream": "replies are read whole",
}


class Sampling(NamedTuple):
    """All that decides a reply, apart from the prompt. None leaves a choice to the server."""

    model: str
    system: str | None
    max_tokens: int | None
    temperature: float | None
    seed: int | None
    extra_body: Mapping[str, Any]


def read_extra_body(text: str | None) -> dict[str, Any]:
    if text is None:
        return {}
    try:
        fields = decode_json(text)
        json.dumps(fields, allow_nan=False)
    except FragcError as error:
        raise FragcError(f"--extra-body: {error.summary}") from None
    except ValueError:
        raise FragcError("--extra-body: JSON has no NaN or Infinity") from None
    if not isinstance(fields, dict):
        raise FragcError("""--extra-body must be a JSON object, like '{"top_p": 0.95}'""")
    for name, advice in _RESERVED_FIELDS.items():
        if name in fields:
            raise FragcError(f"--extra-body cannot set {quoted(name)}: {advice}")
    return fields


def read_base_url(text: str) -> str:
    """Returns the URL to which "/chat/completions" is added. A refusal never quotes it."""
    url = text.strip()
    try:
        parts = urlsplit(url)
        is_whole = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        (parts.hostname or "").encode("idna")
    except ValueError:
        is_whole = False
    if not is_whole or " " in url or not url.isprintable():
        raise FragcError(f"--base-url must be an http or https URL, like {_EXAMPLE_URL}")
    if "@" in parts.netloc or "?" in url or "#" in url:
        raise FragcError(
            "--base-url cannot hold a password, a query or a fragment; a key goes in the"
            " environment variable OPENAI_API_KEY"
        )
    return url.rstrip("/").removesuffix("/chat/completions")


def is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
