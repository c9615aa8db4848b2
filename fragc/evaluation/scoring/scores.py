"""Computes a model's accuracy on a data set, in all and broken down by the rows' traits."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fragc.errors import FragcError, listed, quoted
from fragc.evaluation.intervals import estimate
from fragc.evaluation.rows.labelled_rows import LabelledRows, Row

from .breakdowns import TITLES, Traits, is_known
from .joining import join
from .pass_at_k import pass_at_k
from .predictions import Prediction, Predictions

_EXAMPLES = 10


class _ScoredRow(NamedTuple):
    """A scored row: how many predictions it has, and how many of them are right."""

    given: int
    right: int
    group: int
    traits: tuple[str, ...]


def run_score(
    data: LabelledRows, predictions: Predictions, split: str | None, traits: Traits
) -> dict[str, Any]:
    """Returns the score.

    In `accuracy`, a row with no answer or with two different ones is wrong.
    """
    joined = join(data, predictions, data.choose_split(split, "") if split else None)
    splits = joined.splits
    places: dict[str, str] = {}
    groups: dict[object, int] = {}
    scored: list[_ScoredRow] = []
    problems: dict[str, list[str]] = {"missing": [], "duplicate": [], "unreadable": []}
    for row, fields in data.sound(splits[0] if len(splits) == 1 else None):
        if row.split not in splits:
            continue
        if row.id in places:
            raise FragcError(
                f"{places[row.id]} and {row.place} share the id {quoted(row.id)}, so predictions"
                " cannot be joined to them; see --split and --column id=NAME"
            ).within(data.name)
        places[row.id] = row.place
        given = joined.by_row_id.get(row.id, [])
        _record_problems(row, given, problems)
        right = sum(each.label == row.label for each in given)
        group = groups.setdefault((row.split, row.pair) if row.pair else row.number, len(groups))
        own_traits = tuple(map(sys.intern, traits.of(row, fields)))
        scored.append(_ScoredRow(len(given), right, group, own_traits))
    notes = [*data.notes, *predictions.notes]
    if all(each.label is None for given in joined.by_row_id.values() for each in given):
        notes.append(_no_answers(predictions, problems["unreadable"][0]))
    if problems["duplicate"] and len(predictions.source.files) > 1:
        notes.append(f"the predictions of {len(predictions.source.files):,} files were pooled")
    if not split and (left := [name for name in data.splits if name not in splits]):
        notes.append(f"left out, having no predictions: {listed(left)}")
    problems["unmatched"] = joined.unmatched
    problems["broken"] = predictions.broken
    return {
        "data": data.name,
        "splits": splits,
        **_accuracies(scored),
        **{kind: len(found) for kind, found in problems.items()},
        "examples": {kind: found[:_EXAMPLES] for kind, found in problems.items() if found},
        "notes": notes,
    }


def _no_answers(predictions: Predictions, example: str) -> str:
    """Raises an error that no prediction has an answer, or returns it as a note.

    Replies in memory get only the note, since a training loop may score a model that never answers.
    """
    message = f"no prediction gives an answer that can be read; the first is {example}"
    if predictions.has_replies and not predictions.source.files:
        return message
    if not predictions.has_replies:
        message += ". A prediction is a label or a reply; for class numbers, see --label"
    raise FragcError("; ".join([message, *predictions.notes])).within(predictions.source.name)


def _record_problems(row: Row, given: Sequence[Prediction], problems: dict[str, list[str]]) -> None:
    labels = {each.label for each in given}
    if not given:
        problems["missing"].append(row.id)
    if len(given) > 1:
        problems["duplicate"].append(row.id + " (they differ)" * (len(labels) > 1))
    if None in labels:
        text = next(each.text for each in given if each.label is None)
        problems["unreadable"].append(f'{row.id}: "{text}"')


def _accuracies(scored: Sequence[_ScoredRow]) -> dict[str, object]:
    shares = np.array([each.right / max(each.given, 1) for each in scored])
    groups = np.array([each.group for each in scored])
    sizes = np.bincount(groups)
    whole = (np.bincount(groups, shares == 1) == sizes)[sizes > 1]
    pairs = estimate(whole) if len(whole) else None
    counts = {each.given for each in scored} - {0}
    passing = pass_at_k((each.given, each.right) for each in scored)
    columns = dict(zip(TITLES, zip(*(each.traits for each in scored), strict=True), strict=True))
    return {
        **_estimates(shares, groups),
        "predictions_per_row": [min(counts), max(counts)],
        "pass_at_k": {str(k): share for k, share in passing.items()},
        "majority_share": max(Counter(columns["label"]).values()) / len(scored),
        "pairs": len(whole),
        "pair_accuracy": pairs and pairs.accuracy,
        "pair_interval": pairs and list(pairs.interval),
        "breakdowns": {
            trait: _breakdown(values, shares, groups)
            for trait, values in columns.items()
            if any(map(is_known, values)) and (trait != "split" or len(set(values)) > 1)
        },
    }


def _estimates(shares: NDArray[np.float64], groups: NDArray[np.int64]) -> dict[str, object]:
    """`shares` has, for each row, the share of its predictions that are right."""
    mean = estimate(shares, groups)
    return {
        **estimate(shares == 1, groups).as_json(),
        "mean_accuracy": mean.accuracy,
        "mean_interval": list(mean.interval),
    }


def _breakdown(
    values: Sequence[str], shares: NDArray[np.float64], groups: NDArray[np.int64]
) -> dict[str, object]:
    places: dict[str, list[int]] = {}
    for at, value in enumerate(values):
        places.setdefault(value, []).append(at)
    in_order = sorted(places, key=lambda value: value.zfill(20) if value.isdigit() else value)
    return {value: _estimates(shares[places[value]], groups[places[value]]) for value in in_order}
