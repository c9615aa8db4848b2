"""Writing batches as JSONL, CSV or Parquet, into a file that appears only once it is whole."""

from __future__ import annotations

import os
import secrets
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import BinaryIO

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
import pyarrow.parquet

from ..logic.errors import FragcError

Batches = Iterable[pa.RecordBatch]
# Dictionaries and statistics would only slow the columns that never repeat a value.
_FREE_TEXT = ("id", "pair_id", "structure", "sentence", "formula", "explanation")


def write_jsonl(batches: Batches, file: BinaryIO) -> None:
    """Arrow has no JSON writer, and Python's takes longer than generating does."""
    for batch in batches:
        parts: list[str | pa.Array] = []
        for name, column in zip(batch.column_names, batch.columns, strict=True):
            parts += [f'{", " if parts else "{"}"{name}": ', _as_json(column)]
        lines = pc.binary_join_element_wise(*parts, "}\n", "")
        file.write(lines.buffers()[2][: pc.sum(pc.binary_length(lines)).as_py()])


def _as_json(column: pa.Array) -> pa.Array:
    """No generated text has a control character, so two escapes are all that JSON needs."""
    if not pa.types.is_string(column.type):
        return pc.cast(column, pa.string())
    text = column.buffers()[2]
    for special in ("\\", '"'):
        if text is not None and special.encode() in text.to_pybytes():
            column = pc.replace_substring(column, special, f"\\{special}")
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


def require_free(path: Path, overwrite: bool) -> None:
    if path.exists() and not path.is_file():
        raise FragcError(f"{path} is there already, and is not a plain file")
    if path.exists() and not overwrite:
        raise FragcError(f"{path} exists; pass --overwrite to replace it")


@contextmanager
def whole_file(path: Path, overwrite: bool = True) -> Iterator[BinaryIO]:
    """A hidden file beside `path`, which takes its name only if all goes well."""
    require_free(path, overwrite)
    target = path.resolve()
    hidden = target.with_name(f".{target.name[:100]}.{secrets.token_hex(4)}.partial")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with hidden.open("xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            require_free(path, overwrite)
            hidden.replace(target)
        finally:
            hidden.unlink(missing_ok=True)
    except OSError as error:
        raise FragcError(f"cannot write {path}: {error.strerror or error}") from None
