"""The prompts that a run sends, and the digests by which a resumed run knows them again."""

from __future__ import annotations

import hashlib
import json
from typing import NamedTuple

from fragc.errors import FragcError, quoted
from fragc.evaluation.exporting.instructions import Conventions
from fragc.evaluation.exporting.prompted_rows import prompted_rows
from fragc.evaluation.rows.labelled_rows import LabelledRows


class PromptSet(NamedTuple):
    """The digests cover the whole split, so that a larger limit extends the same run."""

    by_id: dict[str, str]
    data_digest: str
    prompts_digest: str


def read_prompts(
    data: LabelledRows, split: str, conventions: Conventions, shots: int, limit: int | None
) -> PromptSet:
    """Goes through every row of the split, so that a bad one is found before anything is paid."""
    by_id: dict[str, str] = {}
    places: dict[str, str] = {}
    rows, prompts = hashlib.sha256(), hashlib.sha256()
    for row, _, prompt in prompted_rows(data, split, conventions, shots):
        if row.id in places:
            raise FragcError(
                f"{places[row.id]} and {row.place} share the id {quoted(row.id)}, so replies could"
                " not be joined to them; see --column id=NAME"
            ).within(data.name)
        places[row.id] = row.place
        rows.update(json.dumps([row.id, row.passage, row.claim, row.label]).encode())
        prompts.update(json.dumps(prompt).encode())
        if limit is None or len(by_id) < limit:
            by_id[row.id] = prompt
    return PromptSet(by_id, rows.hexdigest(), prompts.hexdigest())
