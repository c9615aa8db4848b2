"""Makes a shard: a run of consecutive groups of rows, as one Arrow batch.

Any process can make any shard.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
import pyarrow as pa

from fragc.datasets.plans import SplitSource
from fragc.datasets.primitives.array_types import Indices
from fragc.logic.bit_rows import Words

from .duplicates import fingerprints

# This is odd, so that multiplying by it gives each group of a split its own key.
_STRIDE = np.uint64(0xD1342543DE82EF95)


class Shard(NamedTuple):
    batch: pa.RecordBatch
    fingerprints: Words


def make_shard(source: SplitSource, first: int, count: int, to_verify: Indices) -> Shard:
    shard = draw_shard(source, first, count)
    return shard._replace(batch=verify_and_explain(source, shard.batch, to_verify))


def verify_and_explain(
    source: SplitSource, batch: pa.RecordBatch, to_verify: Indices
) -> pa.RecordBatch:
    """Verifies these rows, and adds explanations if they are wanted. This is the slow part."""
    explanations = source.reread(batch, to_verify)
    if explanations is None:
        return batch
    return batch.append_column("explanation", pa.array(explanations, pa.string()))


def draw_shard(source: SplitSource, first: int, count: int) -> Shard:
    groups = np.arange(first, first + count, dtype=np.int64)
    batch = source.draw(groups, groups.astype(np.uint64) * _STRIDE + np.uint64(source.key))
    return Shard(batch, fingerprints(batch, source.text_columns))
