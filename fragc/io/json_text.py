"""Decoding JSON with fragc's errors."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager

from fragc.errors import FragcError, quoted

_NOT_SPACE = re.compile(r"\S")


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    # Python's decoder would keep the last of two equal keys and drop the other's data.
    found: dict[str, object] = {}
    for key, value in pairs:
        if key in found:
            raise FragcError(f"the JSON key {quoted(key)} appears twice in one object")
        found[key] = value
    return found


def decode_json(text: str) -> object:
    with _decoding(text):
        return json.loads(text, object_pairs_hook=_without_repeats)


def decode_json_sequence(text: str) -> list[object]:
    """Values one after another, as `jq` prints them."""
    decoder = json.JSONDecoder(object_pairs_hook=_without_repeats)
    values, end = [], 0
    with _decoding(text):
        while start := _NOT_SPACE.search(text, end):
            value, end = decoder.raw_decode(text, start.start())
            values.append(value)
    return values


def _cause(error: json.JSONDecodeError) -> str:
    """The decoder says what it expected. For the usual slips, say what to remove."""
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if rest.startswith("```"):
        return "remove the Markdown code fence"
    if rest.startswith(("//", "/*", "#")):
        return "remove the comment"
    if before.endswith(",") and rest.startswith(("}", "]")):
        return "remove the comma before the closing bracket"
    return error.msg


@contextmanager
def _decoding(text: str) -> Iterator[None]:
    try:
        yield
    except json.JSONDecodeError as error:
        raise FragcError(f"not valid JSON: {_cause(error)}", text, error.pos) from None
    except RecursionError:
        raise FragcError("the JSON is nested too deeply") from None
    except ValueError:
        raise FragcError("the JSON holds a number that is too long") from None
