"""The columns that a row of the task "check" has only with a level or with evidence."""

from __future__ import annotations

from collections.abc import Sequence

import pyarrow as pa

from .proof_sizes import ProofSize


def with_difficulty(
    batch: pa.RecordBatch,
    levels: Sequence[int | None],
    proofs: Sequence[ProofSize],
    depths: Sequence[int],
) -> pa.RecordBatch:
    counts = {
        "level": levels,
        "proof_size": [each.facts for each in proofs],
        "case_splits": [each.case_splits for each in proofs],
        "quantifier_depth": depths,
    }
    batch = batch.append_column("task", pa.repeat("check", len(batch)))
    for name, values in counts.items():
        batch = batch.append_column(name, pa.array(values, pa.int64()))
    return batch
