"""Declares the task "translate" to the generator."""

from __future__ import annotations

from fragc.datasets.tasks.interface import Task

from .card import card_body
from .planning import plan_translation

TRANSLATE = Task(
    make_plan=plan_translation,
    rows_per_group=1,
    needs_whole_groups=False,
    own_options=(),
    free_text_columns=("sentence", "key", "label", "formula"),
    card_body=card_body,
)
