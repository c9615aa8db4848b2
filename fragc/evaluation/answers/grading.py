"""Grades one reply to one row of any task: by its label, and by its evidence if the row has any."""

from __future__ import annotations

import re
from typing import NamedTuple

from fragc.errors import FragcError, quoted
from fragc.evaluation.rows.labels import SENSES, label_text
from fragc.evidence import rows
from fragc.evidence.reading.sections import without_evidence
from fragc.evidence.rows import RowColumns
from fragc.evidence.validation import ReplyText, evidence_fault

from . import final_answer, is_cut_off, matches_label
from .chat import completion_text
from .reasoning import visible_text
from .satisfiability import satisfiability_answer

_SAT_LABELS = (rows.SATISFIABLE, rows.UNSATISFIABLE)
# A base model answers, and goes on to a question of its own.
_NEXT_QUESTION = re.compile(
    r"""^(?:answer|formula|world):[^\n]++ \s++
    (?= (?:passage|question|problem|human|user|key): | premises:\n1\.(?:[^\n]++\n){5} )""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)


class Grade(NamedTuple):
    """`answer` is the label word that was read. `fault` says why a reply is not right.

    A reply to "solve" or "translate" has no label word, so it has the right label if it is right.
    """

    answer: str | None
    has_right_label: bool
    is_right: bool
    fault: str | None = None


def grade(reply: object, row: RowColumns) -> Grade:
    """Grades text or chat messages. Only a faulty row raises `FragcError`, and no text does."""
    text, task = completion_text(reply), rows.task_of(row)
    require_gradable(row)
    if not rows.needs_checking(row):
        return _by_label(text, row)
    said = visible_text(text)
    if said is None:
        return Grade(None, False, False, "the reasoning never ends")
    if found := _NEXT_QUESTION.search(said):
        said = said[: found.end()]
    own = ReplyText(said, task)
    if task in rows.OPEN_TASKS:
        fault = evidence_fault(own, row)
        return Grade(None, fault is None, fault is None, fault)
    result = _by_label(without_evidence(own.plain, own.sections), row)
    fault = result.fault or evidence_fault(own, row)
    return result._replace(is_right=fault is None, fault=fault)


def _by_label(text: str, row: RowColumns) -> Grade:
    label = label_text(row["label"])
    if label in _SAT_LABELS:
        word = satisfiability_answer(text)
        is_right = word == label
    else:
        word = final_answer(text)
        is_right = matches_label(word, SENSES[label])
    fault = "the label is wrong" if word else "no label is given"
    return Grade(word, is_right, is_right, None if is_right else fault)


def require_gradable(row: RowColumns) -> None:
    """Refuses a row that lacks what grading needs, whatever the reply is."""
    task = rows.task_of(row)
    if task in rows.OPEN_TASKS:
        rows.required_cell(row, "label")
    elif label_text(row.get("label")) not in (*SENSES, *_SAT_LABELS):
        raise FragcError(
            f"the label {quoted(row.get('label'))} does not mean True, False, entailment,"
            " contradiction or neutral, nor satisfiable or unsatisfiable; for the tasks solve and"
            ' translate, pass every column of the row, with "task"'
        )
    if rows.needs_checking(row):
        for column in rows.CHECKED_COLUMNS[task]:
            # A sentence with "most" has no formula.
            if (task, column) != ("check", "formula"):
                rows.required_cell(row, column)


def is_cut_off_for(reply: object, row: RowColumns) -> bool:
    """Whether a reply stops before it answers this row. An answer needs no full stop after it."""
    if not is_cut_off(completion_text(reply)):
        return False
    result = grade(reply, row)
    return result.answer is None and not result.is_right


def shortest_reply(row: RowColumns) -> str:
    """A reply that is right, with the row's own evidence and no reasoning."""
    task, label = rows.task_of(row), row["label"]
    if task in rows.OPEN_TASKS:
        return f"{'World' if task == 'solve' else 'Formula'}: {label}"
    return f"{row['evidence']}\nAnswer: {label}" if rows.has_evidence(row) else f"Answer: {label}"
