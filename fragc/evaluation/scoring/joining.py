"""Matches the ids of predictions to the rows of a data set."""

from __future__ import annotations

from collections import defaultdict
from typing import NamedTuple

from fragc.errors import FragcError, quoted
from fragc.evaluation.rows.cells import without_zero_fraction
from fragc.evaluation.rows.labelled_rows import LabelledRows

from .predictions import Prediction, Predictions


class Join(NamedTuple):
    """`splits` are those that have any prediction, and `unmatched` the ids that no row has."""

    by_row_id: dict[str, list[Prediction]]
    splits: list[str]
    unmatched: list[str]


def join(data: LabelledRows, predictions: Predictions, split: str | None) -> Join:
    """Matches ids exactly. Failing that, "1.0" matches "1", if only one row could be meant."""
    predicted = set(map(without_zero_fraction, predictions.by_id))
    if not split:
        _require_counting_from_zero(data, predicted)
    spellings: dict[str, set[str]] = defaultdict(set)
    candidates = []
    for row in data:
        plain = without_zero_fraction(row.id)
        if plain in predicted and split in (None, row.split):
            spellings[plain].add(row.id)
            candidates.append((row.id, row.split))
    by_row_id: dict[str, list[Prediction]] = {}
    unmatched = []
    for own, given in predictions.by_id.items():
        row_ids = spellings[without_zero_fraction(own)]
        if own in row_ids or len(row_ids) == 1:
            by_row_id.setdefault(own if own in row_ids else min(row_ids), []).extend(given)
        else:
            unmatched.append(own)
    if not by_row_id:
        row, _ = next(data.sound(split))
        raise FragcError(
            f"no prediction has the id of a row: those of {data.name} are like {quoted(row.id)},"
            f" and those of {predictions.source.name} like {quoted(unmatched[0])}"
        )
    splits = dict.fromkeys(name for row_id, name in candidates if row_id in by_row_id)
    return Join(by_row_id, list(splits), unmatched)


def _require_counting_from_zero(data: LabelledRows, predicted: set[str]) -> None:
    if "id" not in data.columns and str(data.splits.total()) in predicted and "0" not in predicted:
        raise FragcError(
            f"{data.name} has no ids, so its rows are numbered from 0, but the predictions seem to"
            " count from 1"
        )
