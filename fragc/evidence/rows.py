"""The columns of a row that its evidence is checked against."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from fragc.errors import FragcError, quoted, require_choice

from .deciding.nodes import ClosedFormula
from .deciding.printed_formulas import read_closed_formula

RowColumns = Mapping[str, Any]

TASK_NAMES = ("check", "entail", "sat", "solve", "translate")
SATISFIABLE, UNSATISFIABLE = "satisfiable", "unsatisfiable"
# The tasks whose answer is itself checked, and is not compared with the label.
OPEN_TASKS = ("solve", "translate")
_IS_ONE_WORD = re.compile(r"[\w.]+").fullmatch
# What checking a reply needs of a row, beside its label and its `evidence`.
CHECKED_COLUMNS = {
    "check": ("structure", "sentence", "formula"),
    "entail": ("premise_formulas", "formula"),
    "sat": ("premise_formulas",),
    "solve": ("premise_formulas",),
    "translate": ("key",),
}


def cell(row: RowColumns, column: str) -> str | None:
    """The text in a column. Tables give an empty cell as None, "" or NaN."""
    value = row.get(column)
    return value if isinstance(value, str) and value and not value.isspace() else None


def required_cell(row: RowColumns, column: str) -> str:
    text = cell(row, column)
    if text is None:
        raise FragcError(
            f"this row needs text in the column {quoted(column)}, which is missing or empty; keep"
            " every column that fragc wrote"
        )
    return text


def task_of(row: RowColumns) -> str:
    """The row's task: the one that it names, or else the one that its columns show."""
    task = cell(row, "task")
    # Other data sets have a column "task" too, and may give one of these names a plain label.
    is_foreign = task in OPEN_TASKS and _IS_ONE_WORD(str(row.get("label") or "0"))
    if task in TASK_NAMES and not is_foreign:
        return str(task)
    if cell(row, "label") in (SATISFIABLE, UNSATISFIABLE):
        return "sat"
    if cell(row, "structure") or isinstance(row.get("label"), bool):
        return "entail" if cell(row, "hypothesis") else "check"
    if cell(row, "key") and cell(row, "sentence"):
        return "translate"
    is_world = " in a group." in (cell(row, "label") or "")
    return "solve" if is_world else "entail"


def has_evidence(row: RowColumns) -> bool:
    """Whether fragc made the row with evidence. Other data sets have columns of that name too."""
    text = cell(row, "evidence")
    openings = ("Witness: ", "Counterexample: ", "Facts: ", "Premises: ", "World: ", "World 1: ")
    return text is not None and (cell(row, "task") in TASK_NAMES or text.startswith(openings))


def needs_checking(row: RowColumns) -> bool:
    """Whether a reply to the row must give more than a label."""
    return has_evidence(row) or task_of(row) in OPEN_TASKS


def label_of(row: RowColumns, choices: tuple[str, ...]) -> str:
    label = str(row.get("label")).strip().lower()
    label = {"1": "true", "0": "false"}.get(label, label)
    require_choice("label", label, choices)
    return label


def premise_texts(row: RowColumns) -> list[str]:
    return [each.strip() for each in required_cell(row, "premise_formulas").split(";")]


def premises_of(row: RowColumns) -> list[ClosedFormula]:
    return [formula_in(text, "premise_formulas") for text in premise_texts(row)]


def hypothesis_of(row: RowColumns) -> ClosedFormula:
    return formula_in(required_cell(row, "formula"), "formula")


# A trainer asks about several replies to each row.
@lru_cache(maxsize=2048)
def formula_in(text: str, column: str) -> ClosedFormula:
    try:
        return read_closed_formula(text)
    except FragcError as error:
        raise FragcError(f"column {quoted(column)}: {error.message}") from None
