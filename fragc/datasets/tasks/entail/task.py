"""Declares the task "entail" to the generator."""

from __future__ import annotations

from fragc.datasets.tasks.interface import Task

from .card import card_body
from .planning import plan_entailment

ENTAIL = Task(
    make_plan=plan_entailment,
    rows_per_group=3,
    needs_whole_groups=False,
    own_options=("premises", "needed"),
    free_text_columns=("premises", "hypothesis", "premise_formulas", "formula"),
    card_body=card_body,
)
