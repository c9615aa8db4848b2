"""A shard: a run of units as one Arrow batch. Any process can make any shard.

A unit is a few rows with one sentence, and one row for each label.
"""

from __future__ import annotations

from typing import NamedTuple, Protocol

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from fragc.datasets.tasks.rng import Table
from fragc.logic.structures import Words

from .duplicates import fingerprints

Places = NDArray[np.int64]
# Odd, so that multiplying by it gives each unit of a split its own key.
_STRIDE = np.uint64(0xD1342543DE82EF95)


class Source(Protocol):
    """All that a worker needs to draw the rows of one split."""

    @property
    def key(self) -> int: ...

    def mains(self, units: Places) -> Table:
        """A number for each unit's kind of sentence, over which verification is spread."""

    def draw(self, units: Places, keys: Words) -> pa.RecordBatch: ...

    def reread(self, batch: pa.RecordBatch, to_verify: Places) -> list[str] | None:
        """Verify these rows. Gives every row's explanation, if they are wanted."""


class Shard(NamedTuple):
    batch: pa.RecordBatch
    fingerprints: Words


def make_shard(source: Source, first: int, count: int, to_verify: Places) -> Shard:
    shard = draw_shard(source, first, count)
    return shard._replace(batch=finish(source, shard.batch, to_verify))


def finish(source: Source, batch: pa.RecordBatch, to_verify: Places) -> pa.RecordBatch:
    """The slow part of the work: verify these rows, and add explanations if they are wanted."""
    explanations = source.reread(batch, to_verify)
    if explanations is None:
        return batch
    return batch.append_column("explanation", pa.array(explanations, pa.string()))


def draw_shard(source: Source, first: int, count: int) -> Shard:
    units = np.arange(first, first + count, dtype=np.int64)
    batch = source.draw(units, units.astype(np.uint64) * _STRIDE + np.uint64(source.key))
    return Shard(batch, fingerprints(batch))
