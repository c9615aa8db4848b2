"""Joining predictions to rows, and the accuracy of the whole and of its parts."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..logic.errors import FragcError, listed, quoted
from .breakdowns import TITLES, Traits, is_known
from .intervals import estimate
from .labelled_rows import LabelledRows, Row
from .predictions import Prediction, Predictions

_EXAMPLES = 10


class _Marked(NamedTuple):
    is_right: bool
    group: int
    traits: tuple[str, ...]


def run_score(
    data: LabelledRows, predictions: Predictions, split: str | None, traits: Traits
) -> dict[str, Any]:
    """A row with no answer, or with two different ones, counts as wrong."""
    splits = [data.choose_split(split, "")] if split else _splits_answered(data, predictions)
    places: dict[str, str] = {}
    groups: dict[object, int] = {}
    marked: list[_Marked] = []
    troubles: dict[str, list[str]] = {"missing": [], "duplicate": [], "unreadable": []}
    for row, fields in data.sound(splits[0] if len(splits) == 1 else None):
        if row.split not in splits:
            continue
        if row.id in places:
            raise FragcError(
                f"{places[row.id]} and {row.place} share the id {quoted(row.id)}, so predictions"
                " cannot be joined to them; see --split and --column id=NAME"
            ).within(data.name)
        places[row.id] = row.place
        is_right = _mark(row, predictions.by_id.get(row.id, []), troubles)
        group = groups.setdefault((row.split, row.pair) if row.pair else row.number, len(groups))
        marked.append(_Marked(is_right, group, tuple(map(sys.intern, traits.of(row, fields)))))
    if len(troubles["missing"]) == len(marked):
        raise _no_match(data, predictions, next(iter(places)))
    troubles["unmatched"] = [own for own in predictions.by_id if own not in places]
    troubles["broken"] = predictions.broken
    left = [name for name in data.splits if name not in splits]
    return {
        "data": data.name,
        "splits": splits,
        **_accuracies(marked),
        **{kind: len(found) for kind, found in troubles.items()},
        "examples": {kind: found[:_EXAMPLES] for kind, found in troubles.items() if found},
        "notes": [f"left out, having no predictions: {listed(left)}"] if left and not split else [],
    }


def _splits_answered(data: LabelledRows, predictions: Predictions) -> list[str]:
    ids, total = predictions.by_id, data.splits.total()
    if "id" not in data.columns and str(total) in ids and "0" not in ids:
        raise FragcError(
            f"{data.name} has no ids, so its rows are numbered from 0, but the predictions seem to"
            " count from 1"
        )
    if len(data.splits) == 1:
        return list(data.splits)
    return list({row.split: None for row in data if row.id in ids}) or list(data.splits)


def _no_match(data: LabelledRows, predictions: Predictions, own: str) -> FragcError:
    theirs = next(iter(predictions.by_id), "")
    return FragcError(
        f"no prediction has the id of a row: those of {data.name} are like {quoted(own)}, and those"
        f" of {predictions.source.name} like {quoted(theirs)}"
    )


def _mark(row: Row, given: Sequence[Prediction], troubles: dict[str, list[str]]) -> bool:
    labels = {each.label for each in given}
    if not given:
        troubles["missing"].append(row.id)
    if len(given) > 1:
        troubles["duplicate"].append(row.id + " (they differ)" * (len(labels) > 1))
    if None in labels:
        text = next(each.text for each in given if each.label is None)
        troubles["unreadable"].append(f'{row.id}: "{text}"')
    return labels == {row.label}


def _accuracies(marked: Sequence[_Marked]) -> dict[str, object]:
    right = np.array([each.is_right for each in marked])
    groups = np.array([each.group for each in marked])
    sizes = np.bincount(groups)
    whole = (np.bincount(groups, right) == sizes)[sizes > 1]
    pairs = estimate(whole) if len(whole) else None
    columns = dict(zip(TITLES, zip(*(each.traits for each in marked), strict=True), strict=True))
    return {
        **estimate(right, groups).as_json(),
        "majority_share": max(Counter(columns["label"]).values()) / len(marked),
        "pairs": len(whole),
        "pair_accuracy": pairs and pairs.accuracy,
        "pair_interval": pairs and list(pairs.interval),
        "breakdowns": {
            trait: _breakdown(values, right, groups)
            for trait, values in columns.items()
            if any(map(is_known, values)) and (trait != "split" or len(set(values)) > 1)
        },
    }


def _breakdown(
    values: Sequence[str], right: NDArray[np.bool_], groups: NDArray[np.int64]
) -> dict[str, object]:
    places: dict[str, list[int]] = {}
    for at, value in enumerate(values):
        places.setdefault(value, []).append(at)
    in_order = sorted(places, key=lambda value: value.zfill(20) if value.isdigit() else value)
    return {v: estimate(right[places[v]], groups[places[v]]).as_json() for v in in_order}
