"""Writes the data set card, which tells Hugging Face the splits and people the conventions."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping
from typing import Any

from fragc.datasets.tasks.registry import TASKS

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
    """Hashes the manifest, which has a checksum of each file and so changes whenever the rows do.

    Hugging Face keys its cache on the card's `configs`, and never looks at the files.
    """
    return hashlib.sha256(json.dumps(manifest, sort_keys=True).encode()).hexdigest()


def card_for(manifest: Mapping[str, Any]) -> str:
    options, splits = manifest["options"], manifest["splits"]
    explanation = "| `explanation` | The label, with its reason |\n"
    # A manifest names its task unless that is "check".
    task = TASKS[options.get("task", "check")]
    split_rows = "\n".join(f"| `{split}` | {rows:,} |" for split, rows in splits.items())
    return _CARD.format(
        body=task.card_body(manifest, split_rows),
        fingerprint=_fingerprint(manifest),
        data_files="\n".join(
            f'  - split: "{split}"\n    path: data/{split}-*.parquet' for split in splits
        ),
        explanation=explanation if options["explanations"] else "",
        options_json=json.dumps(options),
    )
