"""The rows of a data set with their prompts."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from fragc.errors import FragcError
from fragc.evaluation.answers.grading import require_gradable
from fragc.evaluation.rows.labelled_rows import LabelledRows, Row
from fragc.evaluation.rows.usual_fields import usual_fields
from fragc.evidence.rows import needs_checking

from .instructions import Conventions
from .prompts import prompt_for


def prompted_rows(
    data: LabelledRows, split: str | None, conventions: Conventions, shots: int = 0
) -> Iterator[tuple[Row, Mapping[str, Any], str]]:
    """Each row of a split, with its fields as they are in the file and its prompt."""
    for row, fields in data.sound(split):
        usual = usual_fields(data.task, row)
        try:
            if needs_checking(usual):
                require_gradable(usual)
            prompt = prompt_for(usual, conventions, shots, data.scale.is_three_way)
        except FragcError as error:
            raise FragcError(f"{row.place}: {error.message}").within(data.name) from None
        yield row, fields, prompt
