"""A reward function for reinforcement learning."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Mapping

from fragc.errors import AmbiguityWarning, FragcError, quoted
from fragc.evaluation import answers
from fragc.evaluation.answers.grading import grade, is_cut_off_for
from fragc.evaluation.rows.labels import NO, SENSES, THREE_WAY, label_text
from fragc.evidence.rows import needs_checking

_READ_COLUMNS = "task evidence structure sentence formula hypothesis premise_formulas key".split()
_CLASS_NAMES = {word for word, sense in SENSES.items() if sense in (*THREE_WAY, NO)} - {"no", "n"}
# One fixed text, so that Python shows it once.
_NUMBERED_CLASSES = (
    "the label 1 is read as True or entailment, and 0 as False or not_entailment, but some data"
    " sets, such as GLUE, number entailment 0; pass class names as labels, not numbers"
)


def reward(
    completions: Iterable[object], label: Iterable[object] | None = None, **other_columns: object
) -> list[float]:
    """1.0 for each completion that is right, and 0.0 for any other.

    A completion is text or a list of chat messages. TRL passes each column as a keyword. On a row
    with `evidence`, a completion must give the label and any valid evidence. On a row of "solve"
    or "translate" it must give any right world or formula. On any other row the label is enough.
    Issues an `AmbiguityWarning` if a completion names a class and its label is 0 or 1.
    """
    texts, labels = _listed("completions", completions), _listed("label", label)
    columns = {"label": labels}
    for name in _READ_COLUMNS:
        given = other_columns.get(name)
        # Another data set's column of this name may hold anything, and is not needed.
        if isinstance(given, Iterable) and not isinstance(given, str):
            columns[name] = _listed(name, given)
        elif name in ("task", "evidence") and isinstance(given, str):
            columns[name] = [given] * len(texts)
    for name, cells in columns.items():
        if len(cells) != len(texts):
            counted = "labels" if name == "label" else f"values of {quoted(name)}"
            raise FragcError(f"there are {len(texts):,} completions but {len(cells):,} {counted}")
    grades = []
    for at, text in enumerate(texts):
        row = {name: cells[at] for name, cells in columns.items()}
        try:
            grades.append(grade(text, row))
        except FragcError as error:
            raise (error.within(f"row {at + 1}") if needs_checking(row) else error) from None
    pairs = zip(grades, map(label_text, labels), strict=True)
    if any(own.answer in _CLASS_NAMES and each in ("0", "1") for own, each in pairs):
        warnings.warn(_NUMBERED_CLASSES, AmbiguityWarning, stacklevel=2)
    return [float(each.is_right) for each in grades]


def is_cut_off(completion: object, row: Mapping[str, object] | None = None) -> bool:
    """Whether a completion stops before it gives an answer, as far as its text shows.

    Exported tasks import this function from this module, so it must stay here.
    """
    if row is not None:
        return is_cut_off_for(completion, row)
    return answers.is_cut_off(answers.completion_text(completion))


def _listed(name: str, given: object) -> list[object]:
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise FragcError(f'"{name}" must be a list with one item for each row, not {quoted(given)}')
    if hasattr(given, "to_pylist"):
        return list(given.to_pylist())
    return given.tolist() if hasattr(given, "tolist") else list(given)
