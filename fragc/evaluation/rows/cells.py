"""Reading a row's cells, and recovering the numbers and lists that were printed into them."""

from __future__ import annotations

import ast
import json
import re
import warnings
from collections.abc import Mapping
from typing import Any

from fragc.errors import FragcError, quoted
from fragc.io.records import plain_name
from fragc.io.text_lines import require_utf8

_QUOTED = r"""'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*\""""
_is_list = re.compile(rf"\[(?:[\s,]*(?:{_QUOTED}))+[\s,]*\]").fullmatch


def field(fields: Mapping[str, Any], name: str) -> Any:
    if name in fields:
        return fields[name]
    wanted = plain_name(name)
    return next((value for key, value in fields.items() if plain_name(str(key)) == wanted), None)


def id_text(value: object) -> str:
    """7, 7.0 and "7" are one id, since each format gives another of them."""
    if value is None or value != value:
        return ""
    text = str(int(value) if isinstance(value, float) and value.is_integer() else value)
    return text.strip().encode(errors="replace").decode()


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


def formulas_in_cell(value: object) -> tuple[str, ...]:
    """From a list, from lines of text, or from an object that gives each sentence its formula."""
    if value is None:
        return ()
    value = list_in_cell(value)
    if isinstance(value, Mapping):
        value = list(value.values())
    items = value if isinstance(value, list | tuple) else id_text(value).splitlines()
    return tuple(filter(None, map(id_text, items)))


def text_in_cell(value: object, role: str) -> str:
    value = list_in_cell(value)
    if isinstance(value, dict) and value:
        value = json.dumps(value, ensure_ascii=False, default=str)
    if isinstance(value, list) and all(isinstance(each, str) for each in value):
        value = "\n".join(value)
    if not isinstance(value, str | None):
        raise FragcError(f"its {role} must be text, not {quoted(value)}")
    if value is None or not value.strip():
        raise FragcError(f"it has no {role}")
    return require_utf8(value.strip())
