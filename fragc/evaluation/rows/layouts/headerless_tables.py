"""Telling from its cells what each column of a table with no header holds."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from fragc.errors import FragcError, listed
from fragc.evaluation.rows.labels import SENSES, label_text
from fragc.logic.notation.detection import looks_like_formula

# A column's name is seldom this long, and a premise is seldom shorter.
_WORDS_IN_A_SENTENCE = 3
_is_code = re.compile(r"-?\d|[a-h]").fullmatch


def _is_text(cell: str) -> bool:
    return " " in cell and not _is_label_word(cell)


def _is_label_word(cell: str) -> bool:
    return label_text(cell) in SENSES and not cell.isdecimal()


def _is_label(cell: str) -> bool:
    return _is_label_word(cell) or _is_code(label_text(cell)) is not None


def _is_formula(cell: str) -> bool:
    """A lone word would pass for a proposition, and an id such as "t-1" for a negation."""
    return ("(" in cell or _is_text(cell)) and looks_like_formula(cell)


def is_data_row(cells: Sequence[str]) -> bool:
    """Whether the cells are two texts and a label, or a sentence and a formula."""
    texts = [cell for cell in cells if _is_text(cell) or "(" in cell]
    if len(texts) < 2 or all(len(cell.split()) < _WORDS_IN_A_SENTENCE for cell in texts):
        return False
    return any(map(_is_label, cells)) or any(map(_is_formula, texts))


def usual_names(rows: Sequence[Mapping[str, Any]], chosen: Mapping[str, str]) -> dict[str, str]:
    """For each numbered column whose role shows, the name that a header would give it."""
    taken = set(map(str, chosen.values()))
    cells = {name: [row.get(name, "") for row in rows] for name in rows[0] if name not in taken}

    def take(test: Callable[[str], bool]) -> list[str]:
        found = [name for name, own in cells.items() if 2 * sum(map(test, own)) > len(own)]
        for name in found:
            del cells[name]
        return found

    formulas, texts = take(_is_formula), take(_is_text)
    labels = [] if "label" in chosen else take(_is_label_word)
    wanted = _text_columns_wanted(chosen)
    needs_label = not labels and "label" not in chosen
    if not texts and len(formulas) == len(wanted):
        texts, formulas = formulas, []
    elif needs_label and len(texts) == len(formulas) == 1 and len(wanted) == 2:
        wanted, needs_label = ["sentence"], False
    if wanted and len(texts) != len(wanted):
        raise FragcError(
            f"the table has no header, and {len(texts)} of its columns hold text; put a header"
            " above it, or name columns by their numbers, like --column premises=1 --column"
            " hypothesis=2"
        )
    first = next(iter(rows[0]))
    # Short ids such as 0, 1, 2 look like codes, so they are an id only beside another label.
    is_id = first in cells and len(set(cells[first])) == len(rows)
    if needs_label:
        labels = take(_is_label)
        if is_id and first in labels and len(labels) > 1:
            labels.remove(first)
    if len(labels) > 1:
        raise FragcError(
            f"the table has no header, and the label may be column {listed(labels, 'or')}; choose"
            f" with --column label={labels[-1]}"
        )
    names = dict(zip(texts, wanted, strict=False)) | dict.fromkeys(labels, "label")
    if len(formulas) == 1:
        names[formulas[0]] = "formula"
    return {first: "id", **names} if is_id else names


def _text_columns_wanted(chosen: Mapping[str, str]) -> list[str]:
    """These two names leave the task open."""
    roles = {"context": {"structure", "premises"}, "question": {"sentence", "hypothesis"}}
    return [name for name, own in roles.items() if own.isdisjoint(chosen)]
