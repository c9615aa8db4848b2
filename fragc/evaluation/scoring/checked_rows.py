"""The rows on which a reply must give more than a label: evidence, a world or a formula."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection

from fragc.errors import FragcError
from fragc.evaluation.answers.grading import Grade, grade
from fragc.evaluation.rows.cells import without_zero_fraction
from fragc.evaluation.rows.labelled_rows import LabelledRows, Row
from fragc.evaluation.rows.labels import OPEN_TASKS
from fragc.evaluation.rows.usual_fields import is_checked, usual_fields


class CheckedRows:
    """Holds the rows that have predictions, so that each reply is graded as it is read.

    Replies may be far longer than their rows, and so are never all in memory.
    """

    def __init__(self, data: LabelledRows, predicted_ids: Callable[[], Collection[str]]) -> None:
        self._data = data
        self._by_id: dict[str, list[Row]] = defaultdict(list)
        if data.task in OPEN_TASKS or "evidence" in data.columns:
            wanted = set(map(without_zero_fraction, predicted_ids()))
            for row in data:
                plain = without_zero_fraction(row.id)
                if plain in wanted and row.fault is None and is_checked(data.task, row):
                    self._by_id[plain].append(row)

    def __contains__(self, row_id: str) -> bool:
        return without_zero_fraction(row_id) in self._by_id

    def grades(self, row_id: str, reply: str) -> dict[int, Grade]:
        """The grade by each row's number. Rows of several splits may share an id."""
        rows = self._by_id[without_zero_fraction(row_id)]
        return {row.number: self._grade(reply, row) for row in rows}

    def _grade(self, reply: str, row: Row) -> Grade:
        try:
            return grade(reply, usual_fields(self._data.task, row))
        except FragcError as error:
            raise FragcError(f"{row.place}: {error.message}").within(self._data.name) from None
