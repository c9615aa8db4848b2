"""Recovering numbers and lists that another program printed into a table's cells."""

from __future__ import annotations

import ast
import re
import warnings

from fragc.errors import FragcError, quoted

_QUOTED = r"""'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*\""""
_is_list = re.compile(rf"\[(?:[\s,]*(?:{_QUOTED}))+[\s,]*\]").fullmatch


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
