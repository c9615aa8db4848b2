"""Prompts for generated rows, so that a training loop needs no files."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from fragc import limits
from fragc.english.semantics.shapes import NEGATIONS
from fragc.errors import FragcError, quoted, require_choice
from fragc.evaluation.exporting.prompts import Conventions, prompt_for


def prompts(
    batch: object, *, shots: int = 0, chat: bool = False, negation: str = "ordinary"
) -> list[dict[str, Any]]:
    """Each row of a batch with all its columns and a `prompt`, as `fragc export` writes it.

    A batch is what `fragc.generate` yields, an Arrow table, or a list of rows. `shots` worked
    examples go in each prompt. With `chat`, a prompt is a list of one user message.
    """
    if not (type(shots) is int and 0 <= shots <= limits.SHOTS):
        raise FragcError(f'"shots" must be a number from 0 to {limits.SHOTS}, not {quoted(shots)}')
    require_choice("negation", negation, NEGATIONS)
    rows = batch.to_pylist() if hasattr(batch, "to_pylist") else batch
    if not isinstance(rows, Iterable) or isinstance(rows, str | Mapping):
        raise FragcError(f"expected a batch or a list of rows, not {quoted(batch)}")
    prompted = []
    for number, row in enumerate(rows, 1):
        if not isinstance(row, Mapping):
            advice = "; pass one batch of fragc.generate at a time" * hasattr(row, "to_pylist")
            raise FragcError(f"expected a row, not {type(row).__name__}{advice}")
        try:
            text = prompt_for(row, Conventions(negation), shots)
        except FragcError as error:
            raise error.within(f"row {number}") from None
        prompted.append({**row, "prompt": [{"role": "user", "content": text}] if chat else text})
    return prompted
