"""Recognising rows that have no passage and claim: those of `sat`, `solve` and `translate`."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from fragc.errors import FragcError, listed
from fragc.io.records import plain_name

from .cells import field
from .columns import CLAIM_NAMES, PASSAGE_NAMES, ROLES, TASK_ROLES, TRANSLATION, Columns
from .labels import (
    SAT,
    SATISFIABILITY_SENSES,
    SATISFIABLE,
    SENSES,
    SOLVE,
    TRANSLATE,
    UNSATISFIABLE,
    label_text,
)

# The roles that hold each task's question. With two, they are a row's passage and its claim.
QUESTION_ROLES: dict[str, tuple[str, ...]] = {
    **TASK_ROLES,
    SAT: ("premises",),
    SOLVE: ("premises",),
    TRANSLATE: ("key", "sentence"),
    TRANSLATION: ("sentence",),
}
TASKS = ("check", "entail", SAT, SOLVE, TRANSLATE)
_SENTENCE_LISTS = ("sentences", "statements", "assertions")
_FORMULA_LISTS = ("formulas", "formulae")
# Under these names, True means satisfiable.
_VERDICT_COLUMNS = ("sat", "satisfiable", "is_satisfiable", "consistent", "is_consistent")
NAMES = frozenset({*_SENTENCE_LISTS, *_FORMULA_LISTS, *_VERDICT_COLUMNS, "key"})

Fields = Mapping[str, Any]


def stated_task(fields: Fields) -> str | None:
    """The task that a row's `task` column names. Other data sets use that column for their own."""
    value = field(fields, "task")
    name = value.strip().lower() if isinstance(value, str) else None
    if name in (SAT, SOLVE):
        # To go by the name alone would drop the claim of a row that has one.
        has_claim = any(fields[each] for each in fields if plain_name(str(each)) in CLAIM_NAMES)
        return None if has_claim else name
    if name == TRANSLATE and label_text(field(fields, "label")) in SENSES:
        return None
    return name if name in TASKS else None


def require_one_task(tasks: Collection[str | None]) -> None:
    found = [each for each in TASKS if each in tasks]
    if len(found) > 1:
        raise FragcError(f"it mixes the tasks {listed(found)}; give each a file of its own")


def other_task_roles(
    columns: Columns, sample: Sequence[Fields], meanings: Collection[str]
) -> tuple[str, dict[str, str]] | None:
    """The task and its columns, unless it is `check` or `entail`. `meanings` are --label's."""
    stated = set(map(stated_task, sample)) - {None}
    require_one_task(stated)
    task = stated.pop() if stated else None
    if task is None and _shows_satisfiability(columns, sample, meanings):
        task = SAT
    if task not in (SAT, SOLVE, TRANSLATE):
        return None
    if task == TRANSLATE:
        found = {
            "key": columns.find("key", ("key",)),
            **{role: columns.usual(role) for role in ("sentence", "formula")},
        }
    else:
        found = _premise_roles(columns)
    found["label"] = columns.usual("label", _VERDICT_COLUMNS if task == SAT else ())
    found |= {role: columns.usual(role) for role in ("id", "pair_id", "split")}
    for role in QUESTION_ROLES[task]:
        if found[role] is None:
            advice = f"; name one with --column {role}=NAME" * (role in ROLES)
            raise columns.error(f"no column holds the {role} of these {task} rows{advice}")
    return task, {role: name for role, name in found.items() if name is not None}


def _premise_roles(columns: Columns) -> dict[str, str | None]:
    english = columns.usual("premises", _SENTENCE_LISTS, PASSAGE_NAMES - set(ROLES["structure"]))
    in_turn = ((name,) for name in (*ROLES["premise_formulas"], *_FORMULA_LISTS))
    formulas = columns.find("premise_formulas", *in_turn)
    if english is None:
        return {"premises": formulas}
    return {"premises": english, "premise_formulas": formulas}


def _shows_satisfiability(
    columns: Columns, sample: Sequence[Fields], meanings: Collection[str]
) -> bool:
    """Whether the rows make no claim, and their labels say whether sentences can all be true."""
    free = {plain for name, plain in columns.plain.items() if name not in columns.chosen.values()}
    claims = {*CLAIM_NAMES, *ROLES["formula"]}
    if free & claims or columns.chosen.keys() & {"structure", "sentence", "hypothesis", "formula"}:
        return False
    label = columns.usual("label", _VERDICT_COLUMNS)
    if label is None:
        return False
    if plain_name(label) in _VERDICT_COLUMNS:
        return True
    if not {SATISFIABLE, UNSATISFIABLE}.isdisjoint(map(label_text, meanings)):
        return True
    verdicts = sum(label_text(field(row, label)) in SATISFIABILITY_SENSES for row in sample)
    return 2 * verdicts > len(sample)
