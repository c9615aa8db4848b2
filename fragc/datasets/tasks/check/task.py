"""Declares the task "check" to the generator."""

from __future__ import annotations

from fragc.datasets.tasks.interface import Task

from .card import card_body
from .planning import plan_checking

CHECK = Task(
    make_plan=plan_checking,
    rows_per_group=2,
    needs_whole_groups=True,
    own_options=("sampler", "domain", "predicates", "coordinators"),
    free_text_columns=("structure", "sentence", "formula"),
    card_body=card_body,
)
