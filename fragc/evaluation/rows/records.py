"""One entry of a data file, before its columns have roles."""

from __future__ import annotations

import ast
import re
import warnings
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from fragc.errors import FragcError, quoted

_QUOTED = r"""'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*\""""
_is_list = re.compile(rf"\[(?:[\s,]*(?:{_QUOTED}))+[\s,]*\]").fullmatch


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


def without_zero_fraction(text: str) -> str:
    """pandas writes 1 as "1.0" once its column has a gap. "1.10" stays as it is."""
    found = re.fullmatch(r"(-?\d+)\.0+", text)
    return found[1] if found else text


def list_in_cell(cell: object) -> object:
    """The texts of a list that Python, NumPy or JSON printed into a cell, or else the cell."""
    if not (isinstance(cell, str) and _is_list(cell)):
        return cell
    try:
        with warnings.catch_warnings(action="ignore"):
            return [ast.literal_eval(each) for each in re.findall(_QUOTED, cell)]
    except (SyntaxError, ValueError):
        raise FragcError(f"{quoted(cell)} is not a list of texts") from None


def record_of(place: str, value: object, split: str | None = None) -> Record:
    if isinstance(value, Mapping):
        return Record(place, value, None, split)
    return Record(place, {}, "a row must be an object with named fields", split)
