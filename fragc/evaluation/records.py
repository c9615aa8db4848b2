"""One entry of a data file, before its columns have roles."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple


class Record(NamedTuple):
    """`place` is like "line 3". `fault` says why there are no fields."""

    place: str
    fields: Mapping[str, Any]
    fault: str | None = None
    split: str | None = None


@lru_cache(maxsize=4096)
def plain_name(name: str) -> str:
    """ "Gold Label", "gold-label" and "gold_label" are one name."""
    return re.sub(r"[\W_]+", "_", name.lower()).strip("_")


def record_of(place: str, value: object, split: str | None = None) -> Record:
    if isinstance(value, Mapping):
        return Record(place, value, None, split)
    return Record(place, {}, "a row must be an object with named fields", split)
