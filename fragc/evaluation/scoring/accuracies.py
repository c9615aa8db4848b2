"""Sums up scored rows as accuracies with intervals, in all and for each value of each trait."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fragc.evaluation.intervals import estimate

from .breakdowns import TITLES, is_known
from .pass_at_k import pass_at_k


class ScoredRow(NamedTuple):
    """How many predictions a row has, how many are right, and how many have the right label."""

    given: int
    right: int
    right_labels: int
    group: int
    traits: tuple[str, ...]


class _Shares(NamedTuple):
    """For each row, the share of its predictions that are right, and that have the right label.

    `labels` is None where a right label is all that is asked for.
    """

    right: NDArray[np.float64]
    labels: NDArray[np.float64] | None
    groups: NDArray[np.int64]

    def at(self, places: list[int]) -> _Shares:
        labels = None if self.labels is None else self.labels[places]
        return _Shares(self.right[places], labels, self.groups[places])


def accuracies(
    scored: Sequence[ScoredRow], partial_groups: Collection[int], asks_evidence: bool
) -> dict[str, object]:
    """The `partial_groups` lack some of their rows, and so count as no pairs."""
    given = np.array([max(each.given, 1) for each in scored])
    shares = _Shares(
        np.array([each.right for each in scored]) / given,
        np.array([each.right_labels for each in scored]) / given if asks_evidence else None,
        np.array([each.group for each in scored]),
    )
    sizes = np.bincount(shares.groups)
    is_pair = (sizes > 1) & ~np.isin(np.arange(len(sizes)), list(partial_groups))
    whole = (np.bincount(shares.groups, shares.right == 1) == sizes)[is_pair]
    pairs = estimate(whole) if len(whole) else None
    counts = {each.given for each in scored} - {0}
    passing = pass_at_k((each.given, each.right) for each in scored)
    columns = dict(zip(TITLES, zip(*(each.traits for each in scored), strict=True), strict=True))
    labels = Counter(filter(is_known, columns["label"]))
    return {
        **_estimates(shares),
        "predictions_per_row": [min(counts), max(counts)],
        "pass_at_k": {str(k): share for k, share in passing.items()},
        "majority_share": max(labels.values()) / len(scored) if labels else None,
        "pairs": len(whole),
        "pair_accuracy": pairs and pairs.accuracy,
        "pair_interval": pairs and list(pairs.interval),
        "breakdowns": {
            trait: _breakdown(values, shares)
            for trait, values in columns.items()
            if any(map(is_known, values)) and (trait != "split" or len(set(values)) > 1)
        },
    }


def _estimates(shares: _Shares) -> dict[str, object]:
    mean = estimate(shares.right, shares.groups)
    labels = None if shares.labels is None else estimate(shares.labels, shares.groups)
    return {
        **estimate(shares.right == 1, shares.groups).as_json(),
        "mean_accuracy": mean.accuracy,
        "mean_interval": list(mean.interval),
        "label_accuracy": labels and labels.accuracy,
        "label_interval": labels and list(labels.interval),
    }


def _breakdown(values: Sequence[str], shares: _Shares) -> dict[str, object]:
    places: dict[str, list[int]] = {}
    for at, value in enumerate(values):
        places.setdefault(value, []).append(at)
    in_order = sorted(places, key=lambda value: value.zfill(20) if value.isdigit() else value)
    return {value: _estimates(shares.at(places[value])) for value in in_order}
