"""Declares the tasks "sat" and "solve" to the generator."""

from __future__ import annotations

from fragc.datasets.tasks.interface import Task
from fragc.datasets.tasks.problems.planning import plan_levels

from .card import sat_card_body, solve_card_body

SAT = Task(
    make_plan=plan_levels,
    rows_per_group=2,
    needs_whole_groups=True,
    own_options=("predicates",),
    free_text_columns=("premises", "premise_formulas", "core", "evidence"),
    card_body=sat_card_body,
)
SOLVE = SAT._replace(rows_per_group=1, card_body=solve_card_body)
