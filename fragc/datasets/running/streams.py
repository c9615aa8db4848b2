"""Streams the rows of a plan in order and without duplicates, whichever workers make them."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from fragc.datasets.plans import Plan
from fragc.datasets.primitives.array_types import Indices
from fragc.errors import FragcError

from .duplicates import SeenRows
from .shards import Shard, draw_shard, verify_and_explain
from .workers import Workers

# In an endless stream, the rows to verify are sampled from this many first rows.
_SAMPLED_ROWS = 16_384
_ENDLESS = 2**62
# The sample is spread over the shapes by choosing from this many times as many rows.
_CANDIDATES = 16
# If fewer than one row in this many is new, the options have run out of different rows.
_SCARCITY_RATIO = 200


class Progress(NamedTuple):
    """How far a split has got: the groups drawn, the rows kept, and the rows verified."""

    groups: int = 0
    rows: int = 0
    verified: int = 0


class SplitBatch(NamedTuple):
    """A batch of one split's rows, and the split's progress after them."""

    split: str
    batch: pa.RecordBatch
    progress: Progress


class Stream:
    def __init__(self, plan: Plan, workers: Workers) -> None:
        self._plan = plan
        self._workers = workers
        self.seen = SeenRows(plan.recipe.rows, plan.recipe.rows_per_group)
        self._verification_samples = _verification_samples(plan)

    def __iter__(self) -> Iterator[SplitBatch]:
        for split in self._plan.sources:
            yield from self.split_batches(split, Progress())

    def split_batches(self, split: str, progress: Progress) -> Iterator[SplitBatch]:
        """Yields the rest of a split. `seen` must hold every earlier row."""
        source, wanted = self._plan.sources[split], self._plan.recipe.splits[split] or _ENDLESS
        size = self._plan.recipe.rows_per_group
        planned = self._planned_shards(split, progress.groups, -(-wanted // size))
        drawn = new = 0
        while progress.rows < wanted:
            # Rows that replace duplicates are few, so they are made here, and verified only if
            # kept.
            shard, verified = next(planned, None) or (
                draw_shard(source, progress.groups, self._plan.replacement_groups),
                None,
            )
            kept = self.seen.admit(shard.fingerprints, wanted - progress.rows)
            batch = shard.batch if kept.all() else shard.batch.filter(kept)
            rows = progress.rows + len(batch)
            drawn, new = drawn + len(kept), new + len(batch)
            if rows < wanted and new < drawn // _SCARCITY_RATIO:
                raise FragcError(
                    f"these options give few more than {rows:,} different rows for the split"
                    f' "{split}"; ask for fewer rows, or allow more words or individuals'
                )
            if drawn >= _SCARCITY_RATIO:
                drawn = new = 0
            if verified is None:
                chosen = np.arange(len(batch) if self._verification_samples is None else 0)
                batch, count = verify_and_explain(source, batch, chosen), len(chosen)
            else:
                count = int(kept[verified].sum())
            progress = Progress(
                progress.groups + len(kept) // size, rows, progress.verified + count
            )
            if len(batch):
                yield SplitBatch(split, batch, progress)

    def _planned_shards(self, split: str, first: int, end: int) -> Iterator[tuple[Shard, Indices]]:
        started: deque[tuple[Callable[[], Shard], Indices]] = deque()
        size = self._plan.recipe.rows_per_group
        while started or first < end:
            queue_length = self._workers.queue_length()
            while first < end and len(started) < queue_length:
                count = min(self._plan.groups_per_shard, end - first)
                chosen = self._to_verify(split, size * first, size * count)
                wait = self._workers.start(self._plan.sources[split], first, count, chosen)
                started.append((wait, chosen))
                first += count
            wait, chosen = started.popleft()
            yield wait(), chosen

    def _to_verify(self, split: str, first: int, count: int) -> Indices:
        if self._verification_samples is None:
            return np.arange(count)
        sample = self._verification_samples[split]
        low, high = np.searchsorted(sample, (first, first + count))
        return sample[low:high] - first


def _verification_samples(plan: Plan) -> dict[str, Indices] | None:
    """Chooses each split's rows to verify, evenly over the strata. Returns None to verify all."""
    size = plan.recipe.verify
    if size is None:
        return None
    counts = [rows or max(size, _SAMPLED_ROWS) for rows in plan.recipe.splits.values()]
    starts = np.cumsum([0, *counts])
    rng = np.random.default_rng(next(iter(plan.sources.values())).key)
    candidates = rng.choice(starts[-1], min(starts[-1], _CANDIDATES * size), replace=False)
    splits = np.searchsorted(starts, candidates, side="right") - 1
    places = candidates - starts[splits]
    strata = np.zeros(len(places), np.int32)
    for number, source in enumerate(plan.sources.values()):
        strata[splits == number] = source.strata(
            places[splits == number] // plan.recipe.rows_per_group
        )
    order = np.argsort(strata, kind="stable")
    ranks = np.empty_like(order)
    ranks[order] = np.arange(len(order)) - np.searchsorted(strata[order], strata[order])
    chosen = np.argsort(ranks, kind="stable")[:size]
    return {
        split: np.sort(places[chosen][splits[chosen] == number])
        for number, split in enumerate(plan.sources)
    }


def with_split_column(plan: Plan, piece: SplitBatch) -> pa.RecordBatch:
    """Returns the rows for a file or a stream, where a column must say which split they are in."""
    if not plan.recipe.has_split_column:
        return piece.batch
    return piece.batch.append_column("split", pa.repeat(piece.split, len(piece.batch)))
