"""The part of a data set card that describes the task "translate"."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

_BODY = """\
# Translating English into first-order logic

Write the formula of `sentence` in the symbols of `key`. fragc {fragc_version} generated these
{rows:,} rows. For {rows_verified:,} of them, Z3 confirmed from the printed sentence and key that
`label` is equivalent to the sentence.

Any equivalent formula is as right as `label`, so grade answers with `fragc.reward`, and not by
comparing text.

| Split | Rows |
|---|---|
{split_rows}

## Conventions

- The subject outscopes the object. "Some" and "a" mean at least one, and "or" is inclusive.
- "Every", "all", "no" and "only" before a noun do not imply that there is any.
- "Only Alan sings" says that Alan sings, and that whoever sings is Alan.
- "A unless B" is "A if not B".
- In "Every judge who warns a juror admires him", the judge admires every such juror.
- A key may have symbols that the sentence does not need, and a relation may take its object first.

## Columns

| Column | Meaning |
|---|---|
| `id`, `task`, `level` | The row, "translate", and its level from 1 to 10. `pair_id` is null |
| `sentence`, `key`, `label` | The sentence, a line for each symbol, and a formula in those symbols |
| `formula` | The same formula in the sentence's own words, as NLTK reads it |
| `fragment`, `quantifiers`, `predicates` | The grammar that reads the sentence, its quantifiers in order, and how many predicates the key has |
| `proof_size`, `case_splits`, `quantifier_depth` | The label's atoms, connectives and quantifiers; how many of its connectives are ∨, → or ↔; and how deep its quantifiers nest |
"""  # noqa: E501


def card_body(manifest: Mapping[str, Any], split_rows: str) -> str:
    return _BODY.format(**manifest, split_rows=split_rows)
