"""The part of a data set card that describes the task "entail"."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from fragc.datasets.tasks.problems.card import CONVENTIONS, shared_columns

_BODY = """\
# Entailment in English

Does `hypothesis` follow from `premises`? fragc {fragc_version} generated these {rows:,} rows, and a
SAT solver decided every label. Z3 confirmed {rows_verified:,} of them from their English.

Rows come in threes that share a `pair_id` and a hypothesis, with one row for each label. So the
hypothesis alone cannot beat one in three. Keep the three together if you divide the rows again.

| Split | Rows |
|---|---|
{split_rows}

## Conventions

- The logic is classical: what the premises do not settle is `neutral`. They are always consistent.
{conventions}
## Columns

| Column | Meaning |
|---|---|
| `id`, `pair_id` | The row, and its three |
| `premises`, `hypothesis`, `label` | The problem, and `entailment`, `contradiction` or `neutral` |
| `premise_formulas`, `formula` | The premises and the hypothesis, as NLTK reads them |
| `fragment`, `quantifiers`, `coordinators` | The fragment, the hypothesis's quantifiers in order, and how many times "and" or "or" joins its clauses |
| `needed`, `core` | How many premises decide it, and which. A neutral row has a broken argument of that length |
| `domain_size`, `vacuous` | Always null and false |
"""  # noqa: E501


def card_body(manifest: Mapping[str, Any], split_rows: str) -> str:
    body = _BODY.format(**manifest, split_rows=split_rows, conventions=CONVENTIONS)
    return body + shared_columns(manifest)
