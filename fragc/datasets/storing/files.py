"""Writing batches as JSONL, CSV or Parquet."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import chain
from typing import BinaryIO

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
import pyarrow.parquet

from fragc.datasets.tasks.registry import TASKS

Batches = Iterable[pa.RecordBatch]
# Dictionaries and statistics would only slow the columns that never repeat a value.
_FREE_TEXT = {"id", "pair_id", "explanation"}.union(
    *(task.free_text_columns for task in TASKS.values())
)
_ESCAPES = {"\\": r"\\", '"': r"\"", "\n": r"\n"}


def write_jsonl(batches: Batches, file: BinaryIO) -> None:
    """Joins the lines from Arrow strings, since Python's JSON writer is slower than generating."""
    for batch in batches:
        parts: list[str | pa.Array] = []
        for name, column in zip(batch.column_names, batch.columns, strict=True):
            parts += [f'{", " if parts else "{"}"{name}": ', _as_json(column)]
        lines = pc.binary_join_element_wise(*parts, "}\n", "")
        unwritten = lines.buffers()[2][: pc.sum(pc.binary_length(lines)).as_py()]
        # Under `python -u`, stdout may take only a part at a time.
        while len(unwritten):
            unwritten = unwritten[file.write(unwritten) :]


def _as_json(column: pa.Array) -> pa.Array:
    """A line break is the only control character in generated text, so three escapes suffice."""
    if not pa.types.is_string(column.type):
        return pc.cast(column, pa.string()).fill_null("null")
    text = bytes(column.buffers()[2] or b"")
    for special, escaped in _ESCAPES.items():
        if special.encode() in text:
            column = pc.replace_substring(column, special, escaped)
    return pc.binary_join_element_wise('"', column, '"', "").fill_null("null")


def write_csv(batches: Batches, file: BinaryIO) -> None:
    for number, batch in enumerate(batches):
        pa.csv.write_csv(batch, file, pa.csv.WriteOptions(include_header=number == 0))


def write_parquet(batches: Batches, file: BinaryIO) -> None:
    batches = iter(batches)
    first = next(batches)
    repetitive = [name for name in first.column_names if name not in _FREE_TEXT]
    with pa.parquet.ParquetWriter(
        file,
        first.schema,
        compression="snappy",
        use_dictionary=repetitive,
        write_statistics=repetitive,
    ) as writer:
        for batch in chain([first], batches):
            writer.write_batch(batch)


WRITERS: dict[str, Callable[[Batches, BinaryIO], None]] = {
    ".jsonl": write_jsonl,
    ".csv": write_csv,
    ".parquet": write_parquet,
}
