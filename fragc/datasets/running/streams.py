"""The rows of a plan, in order and without duplicates, whichever workers make them."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from fragc.datasets.plans import Plan
from fragc.errors import FragcError

from .duplicates import SeenRows
from .shards import Places, Shard, draw_shard, finish
from .workers import Workers

# A stream with no end has its sample verified among this many first rows.
_SAMPLED_ROWS = 16_384
_NO_END = 2**62
# The sample is spread over the shapes by choosing from this many times as many rows.
_CANDIDATES = 16
# Fewer new units than one in this many means that the options have run out of rows.
_SCARCE = 200


class Progress(NamedTuple):
    """How far a split has got: the units drawn, the rows kept, and the rows verified."""

    units: int = 0
    rows: int = 0
    verified: int = 0


class Piece(NamedTuple):
    """A batch of rows, and the split's progress once they are counted."""

    split: str
    batch: pa.RecordBatch
    progress: Progress


class Stream:
    def __init__(self, plan: Plan, workers: Workers) -> None:
        self._plan = plan
        self._workers = workers
        self.seen = SeenRows(plan.recipe.rows, plan.recipe.unit_rows)
        self._samples = _samples(plan)

    def __iter__(self) -> Iterator[Piece]:
        for split in self._plan.sources:
            yield from self.pieces(split, Progress())

    def pieces(self, split: str, progress: Progress) -> Iterator[Piece]:
        """The rest of a split. `seen` must hold every earlier row."""
        source, wanted = self._plan.sources[split], self._plan.recipe.splits[split] or _NO_END
        size = self._plan.recipe.unit_rows
        planned = self._planned_shards(split, progress.units, -(-wanted // size))
        drawn = new = 0
        while progress.rows < wanted:
            # Rows that replace duplicates are few, so they are made here, and finished if kept.
            shard, verified = next(planned, None) or (
                draw_shard(source, progress.units, self._plan.replacement_units),
                None,
            )
            kept = self.seen.admit(shard.fingerprints, wanted - progress.rows)
            batch = shard.batch if kept.all() else shard.batch.filter(kept)
            rows = progress.rows + len(batch)
            drawn, new = drawn + len(kept), new + len(batch)
            if rows < wanted and new < drawn // _SCARCE:
                raise FragcError(
                    f"these options give few more than {rows:,} different rows for the split"
                    f' "{split}"; ask for fewer rows, or allow more words or individuals'
                )
            if drawn >= _SCARCE:
                drawn = new = 0
            if verified is None:
                chosen = np.arange(len(batch) if self._samples is None else 0)
                batch, count = finish(source, batch, chosen), len(chosen)
            else:
                count = int(kept[verified].sum())
            progress = Progress(progress.units + len(kept) // size, rows, progress.verified + count)
            if len(batch):
                yield Piece(split, batch, progress)

    def _planned_shards(self, split: str, first: int, end: int) -> Iterator[tuple[Shard, Places]]:
        started: deque[tuple[Callable[[], Shard], Places]] = deque()
        size = self._plan.recipe.unit_rows
        while started or first < end:
            ahead = self._workers.ahead()
            while first < end and len(started) < ahead:
                count = min(self._plan.shard_units, end - first)
                chosen = self._to_verify(split, size * first, size * count)
                wait = self._workers.start(self._plan.sources[split], first, count, chosen)
                started.append((wait, chosen))
                first += count
            wait, chosen = started.popleft()
            yield wait(), chosen

    def _to_verify(self, split: str, first: int, count: int) -> Places:
        if self._samples is None:
            return np.arange(count)
        sample = self._samples[split]
        low, high = np.searchsorted(sample, (first, first + count))
        return sample[low:high] - first


def _samples(plan: Plan) -> dict[str, Places] | None:
    """The rows of each split to verify, as evenly over the meanings as can be. None for all."""
    size = plan.recipe.verify
    if size is None:
        return None
    counts = [rows or max(size, _SAMPLED_ROWS) for rows in plan.recipe.splits.values()]
    starts = np.cumsum([0, *counts])
    chance = np.random.default_rng(next(iter(plan.sources.values())).key)
    candidates = chance.choice(starts[-1], min(starts[-1], _CANDIDATES * size), replace=False)
    splits = np.searchsorted(starts, candidates, side="right") - 1
    places = candidates - starts[splits]
    mains = np.zeros(len(places), np.int32)
    for number, source in enumerate(plan.sources.values()):
        mains[splits == number] = source.mains(places[splits == number] // plan.recipe.unit_rows)
    order = np.argsort(mains, kind="stable")
    ranks = np.empty_like(order)
    ranks[order] = np.arange(len(order)) - np.searchsorted(mains[order], mains[order])
    chosen = np.argsort(ranks, kind="stable")[:size]
    return {
        split: np.sort(places[chosen][splits[chosen] == number])
        for number, split in enumerate(plan.sources)
    }


def with_split(plan: Plan, piece: Piece) -> pa.RecordBatch:
    """The rows as they stand outside a folder, where a column must say which split they are in."""
    if not plan.recipe.names_splits:
        return piece.batch
    return piece.batch.append_column("split", pa.repeat(piece.split, len(piece.batch)))
