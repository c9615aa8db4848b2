"""The tasks by name. A new task is a folder beside this file, and an entry here."""

from __future__ import annotations

from fragc.datasets.plans import Plan
from fragc.datasets.recipes import Recipe

from .check.task import CHECK
from .entail.task import ENTAIL
from .sat.task import SAT, SOLVE
from .translate.task import TRANSLATE

TASKS = {"check": CHECK, "entail": ENTAIL, "sat": SAT, "solve": SOLVE, "translate": TRANSLATE}


def make_plan(recipe: Recipe) -> Plan:
    return TASKS[recipe.task].make_plan(recipe)
