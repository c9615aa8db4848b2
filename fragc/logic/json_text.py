"""Decoding JSON with fragc's errors."""

from __future__ import annotations

import json

from .errors import FragcError, quoted


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    # Python's decoder would keep the last of two equal keys and drop the other's data.
    found: dict[str, object] = {}
    for key, value in pairs:
        if key in found:
            raise FragcError(f"the JSON key {quoted(key)} appears twice in one object")
        found[key] = value
    return found


def decode_json(text: str) -> object:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise FragcError(f"not valid JSON: {error.msg}", text, error.pos) from None
    except RecursionError:
        raise FragcError("the JSON is nested too deeply") from None
    except ValueError:
        raise FragcError("the JSON holds a number that is too long") from None
