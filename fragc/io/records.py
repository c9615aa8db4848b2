"""One row of a data file as named fields, whatever the file's format."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple


class Record(NamedTuple):
    """`place` is like "line 3". A row that could not be read has a `fault` and no fields."""

    place: str
    fields: Mapping[str, Any]
    fault: str | None = None
    split: str | None = None


def record_of(place: str, value: object, split: str | None = None) -> Record:
    if isinstance(value, Mapping):
        return Record(place, value, None, split)
    return Record(place, {}, "a row must be an object with named fields", split)


@lru_cache(maxsize=4096)
def plain_name(name: str) -> str:
    """Normalises a column's name, so that "Gold Label" and "gold-label" are both gold_label."""
    return re.sub(r"[\W_]+", "_", name.lower()).strip("_")
