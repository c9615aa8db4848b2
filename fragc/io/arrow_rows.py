"""Reading the rows of Parquet and Arrow files. Importing this module loads Arrow."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet

_BATCH_ROWS = 1024


def is_arrow_file(path: Path, start: bytes) -> bool:
    """`start` is the first bytes of the file."""
    return start.startswith(b"PAR1") or path.suffix.lower() in (".parquet", ".arrow")


@contextmanager
def arrow_rows(path: Path, start: bytes) -> Iterator[tuple[pa.Schema, Iterator[dict[str, Any]]]]:
    """Opens Parquet or either form of Arrow IPC, and gives its schema and its rows."""
    with path.open("rb") as file:
        if start.startswith(b"ARROW1"):
            reader = pa.ipc.open_file(file)
            schema = reader.schema
            batches = map(reader.get_batch, range(reader.num_record_batches))
        elif path.suffix.lower() == ".arrow":
            batches = pa.ipc.open_stream(file)
            schema = batches.schema
        else:
            reader = pa.parquet.ParquetFile(file, buffer_size=2**20, pre_buffer=False)
            schema = reader.schema_arrow
            batches = reader.iter_batches(_BATCH_ROWS, use_threads=False)
        yield schema, (row for batch in batches for row in batch.to_pylist())
