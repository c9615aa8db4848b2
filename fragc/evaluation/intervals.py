"""Accuracy with its 95% interval."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

_Z = 1.959964


class Estimate(NamedTuple):
    rows: int
    accuracy: float
    interval: tuple[float, float]

    def as_json(self) -> dict[str, object]:
        return {"rows": self.rows, "accuracy": self.accuracy, "interval": list(self.interval)}


def estimate(correct: ArrayLike, groups: ArrayLike | None = None) -> Estimate:
    """Returns the accuracy with Wilson's interval, widened by the design effect of the groups."""
    marks = np.asarray(correct, np.float64)
    share, size = float(marks.mean()), float(len(marks))
    if groups is not None:
        group_of = np.unique(groups, return_inverse=True)[1]
        if 0 < share < 1:
            spread = float((np.bincount(group_of, marks - share) ** 2).sum())
            size /= max(1.0, spread / (size * share * (1 - share)))
        else:
            size = float(group_of.max() + 1)
    centre = (share + _Z**2 / (2 * size)) / (1 + _Z**2 / size)
    radius = _Z * math.sqrt(share * (1 - share) / size + (_Z / size) ** 2 / 4) / (1 + _Z**2 / size)
    bounds = min(share, max(0.0, centre - radius)), max(share, min(1.0, centre + radius))
    return Estimate(len(marks), share, bounds)
