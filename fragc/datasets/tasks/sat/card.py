"""The parts of a data set card that describe the tasks "sat" and "solve"."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from fragc.datasets.tasks.problems.card import CONVENTIONS, shared_columns

_SAT = """\
# Satisfiability in English

Can the `premises` all be true? fragc {fragc_version} drew these {rows:,} rows at the phase
transition, and a SAT solver decided every label. Z3 confirmed {rows_verified:,} of them from their English.

Rows come in twins that share a `pair_id` and differ by one swap of two words. So their lengths, and
each predicate's count of each sign, are equal. Keep twins together if you divide the rows again.
"""  # noqa: E501
_SAT_COLUMNS = """\
| `id`, `pair_id` | The row, and its twins |
| `premises`, `label` | The sentences, and `satisfiable` or `unsatisfiable` |
| `core` | The numbers of premises that clash, none of which can be dropped |
"""
_SOLVE = """\
# Building worlds from English

Describe a world in which the `premises` are all true. fragc {fragc_version} drew these {rows:,} rows at
the phase transition. Z3 confirmed from their English that {rows_verified:,} of them have a world.

`label` is only one right answer. Grade a reply with `fragc.reward`, which pays for any.
"""  # noqa: E501
_SOLVE_COLUMNS = """\
| `id`, `pair_id` | The row, and null |
| `premises`, `label` | The sentences, and a world. What it does not state is false |
"""
_REST = """
| Split | Rows |
|---|---|
{split_rows}

## Conventions

- The logic is classical. A world has at least one person, and may have people who are not named.
{conventions}
## Columns

| Column | Meaning |
|---|---|
{columns}| `premise_formulas`, `fragment` | The premises as NLTK reads them, and the fragments that they are from |
"""  # noqa: E501


def _body(opening: str, columns: str, manifest: Mapping[str, Any], split_rows: str) -> str:
    own = {"split_rows": split_rows, "conventions": CONVENTIONS, "columns": columns}
    return (opening + _REST).format(**manifest, **own) + shared_columns(manifest)


def sat_card_body(manifest: Mapping[str, Any], split_rows: str) -> str:
    return _body(_SAT, _SAT_COLUMNS, manifest, split_rows)


def solve_card_body(manifest: Mapping[str, Any], split_rows: str) -> str:
    return _body(_SOLVE, _SOLVE_COLUMNS, manifest, split_rows)
