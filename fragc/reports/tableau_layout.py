"""Lays a tableau out as a flat list, so that a template can draw any depth without recursion."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from fragc.proving.tableaux.steps import Step, children_of, run_from


class Segment(NamedTuple):
    """The steps from the root or from a split, down to the next split or to the branch's end.

    `finished_splits` counts the splits whose last branch ends with this segment.
    """

    steps: list[Step]
    finished_splits: int


def segments_of(steps: Sequence[Step]) -> list[Segment]:
    """Returns the segments in depth-first order."""
    children = children_of(steps)
    segments = []
    # Each first step comes with the number of splits that are finished once its subtree is.
    pending = [(steps[0], 0)]
    while pending:
        first, finished = pending.pop()
        run = list(run_from(first, children))
        branches = children.get(run[-1].number, [])
        segments.append(Segment(run, 0 if branches else finished))
        for branch in reversed(branches):
            pending.append((branch, finished + 1 if branch is branches[-1] else 0))
    return segments
