"""The data set card: what Hugging Face reads to find the splits, and what a person reads."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping
from typing import Any

_SAMPLERS = {
    "twins": """\
Rows come in pairs that share a `pair_id`. Twins have the same sentence, the same individuals, as
many facts for each predicate and for each name in the sentence, and opposite labels. So counting
words cannot beat 50%. Keep a pair together if you divide the rows again.""",
    "paper": """\
Rows follow Algorithm 1 of Madusanka, Pratt-Hartmann and Batista-Navarro: a label is chosen, and
random worlds are drawn until one gives it. Labels are balanced, but the number of facts for each
word goes some way towards predicting them.""",
}

_CHECKING = """\
# Model checking in English

Is `sentence` true in the world that `structure` describes? fragc {fragc_version} generated these
{rows:,} rows and computed their labels. Z3 confirmed {rows_verified:,} of them from their English.

{sampler}

| Split | Rows |
|---|---|
{split_rows}

## Conventions

- What the passage does not state is false, and different names are different people.
- A person may stand in a relation to themself.
- The subject outscopes the object, and a pronoun refers to the main subject of its clause.
- "Some" and "a" mean at least one. "Every", "all" and "no" are true of an empty class.
- "Most" means more than half.

## Columns

| Column | Meaning |
|---|---|
| `id`, `pair_id` | The row, and its pair of twins |
| `structure`, `sentence`, `label` | The passage, the claim, and whether it is true |
| `formula` | The sentence in first-order logic, as NLTK reads it; null with "most" or "half" |
| `fragment`, `quantifiers`, `coordinators` | The sentence's fragment, its quantifiers in order, and how many times "and" or "or" joins its clauses |
| `domain_size`, `predicates` | How many people and predicates the passage has |
| `vacuous` | The label hinges on a class with no members |
"""  # noqa: E501

_ENTAILMENT = """\
# Entailment in English

Does `hypothesis` follow from `premises`? fragc {fragc_version} generated these {rows:,} rows, and Z3
decided every label. It confirmed {rows_verified:,} of them again from their English.

Rows come in threes that share a `pair_id` and a hypothesis, with one row for each label. So the
hypothesis alone cannot beat one in three. Keep the three together if you divide the rows again.

| Split | Rows |
|---|---|
{split_rows}

## Conventions

- The logic is classical: what the premises do not settle is `neutral`. They are always consistent.
- No label changes if every noun is taken to have members, or different names to be different people.
- The subject outscopes the object.

## Columns

| Column | Meaning |
|---|---|
| `id`, `pair_id` | The row, and its three |
| `premises`, `hypothesis`, `label` | The problem, and `entailment`, `contradiction` or `neutral` |
| `premise_formulas`, `formula` | The premises and the hypothesis, as NLTK reads them |
| `fragment`, `quantifiers`, `coordinators` | The hypothesis's fragment, its quantifiers in order, and how many times "and" or "or" joins its clauses |
| `premise_count`, `predicates` | How many premises and predicates the problem has |
| `needed`, `core` | How many premises decide it, and which. A neutral row has a broken argument of that length |
| `domain_size`, `vacuous` | Always null and false |
"""  # noqa: E501

_CARD = """\
---
language:
- en
task_categories:
- text-classification
tags:
- logic
- synthetic
configs:
- config_name: default
  description: "The manifest has the fingerprint {fingerprint}"
  data_files:
{data_files}
---

{body}{explanation}
## Options

`manifest.json` has these, and a SHA-256 checksum of each file.

```json
{options_json}
```
"""


def _fingerprint(manifest: Mapping[str, Any]) -> str:
    """Hugging Face keys its cache on the card's `configs`, and never looks at the files.

    The manifest has a checksum of each file, so this changes whenever the rows do.
    """
    return hashlib.sha256(json.dumps(manifest, sort_keys=True).encode()).hexdigest()


def card_for(manifest: Mapping[str, Any]) -> str:
    options, splits = manifest["options"], manifest["splits"]
    explanation = "| `explanation` | The label, with its reason |\n"
    body = (_ENTAILMENT if options.get("task") == "entail" else _CHECKING).format(
        **manifest,
        sampler=_SAMPLERS.get(options.get("sampler")),
        split_rows="\n".join(f"| `{split}` | {rows:,} |" for split, rows in splits.items()),
    )
    return _CARD.format(
        body=body,
        fingerprint=_fingerprint(manifest),
        data_files="\n".join(
            f'  - split: "{split}"\n    path: data/{split}-*.parquet' for split in splits
        ),
        explanation=explanation if options["explanations"] else "",
        options_json=json.dumps(options),
    )
