"""A row under the column names that `fragc generate` uses, which are those that graders read."""

from __future__ import annotations

from .columns import TRANSLATION
from .labelled_rows import Row
from .labels import OPEN_TASKS
from .tasks import QUESTION_ROLES


def question_of(task: str, row: Row) -> dict[str, str]:
    """The texts of the row's question, by their roles."""
    texts = (row.claim,) if task == TRANSLATION else (row.passage, row.claim)
    return dict(zip(QUESTION_ROLES[task], texts, strict=False))


def is_checked(task: str, row: Row) -> bool:
    """Whether a reply to the row must give more than a label."""
    return task in OPEN_TASKS or row.evidence is not None


def usual_fields(task: str, row: Row) -> dict[str, object]:
    """The row as `fragc generate` would give it, whatever its file's names and types were."""
    others = {
        "label": row.label,
        "formula": row.formula,
        "premise_formulas": "; ".join(row.premise_formulas) or None,
        "evidence": row.evidence,
    }
    given = {name: value for name, value in others.items() if value is not None}
    return {"task": task, **question_of(task, row), **given}
