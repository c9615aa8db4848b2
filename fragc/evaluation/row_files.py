"""The records of a file, a folder, stdin or a list, which can be gone through more than once."""

from __future__ import annotations

import json
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Container, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet

from ..datasets.manifests import listed_files
from ..logic.errors import FragcError
from .json_rows import json_records
from .records import Record, record_of
from .text_tables import table_records

Given = str | os.PathLike[str] | Iterable[Mapping[str, Any]] | Iterable[pa.RecordBatch]

_SUFFIXES = (".jsonl", ".ndjson", ".json", ".csv", ".tsv", ".parquet", ".arrow")
_FORMATS = "JSONL, JSON, CSV, TSV or Parquet"
# What Hugging Face and others keep beside the rows.
_NOT_ROWS = re.compile(r"(manifest|state|metadata|dataset_(dict|infos?))\.json|cache-.*\.arrow")
_SHARD_NUMBER = re.compile(r"[-_]\d{4,}(-of-\d+.*)?$")
_ZIPPED = (b"PK\x03\x04", b"\x1f\x8b", b"\x28\xb5\x2f\xfd")


class RowSource:
    """`known` are the column names that tell a table's header from a title above it."""

    def __init__(self, given: Given, known: Container[str]) -> None:
        self._known = known
        self._rows: list[object] = []
        # Each file, with the name that messages give it and its split.
        self.files: list[tuple[Path, str, str | None]] = []
        if not isinstance(given, str | os.PathLike):
            if isinstance(given, Mapping | bytes) or not isinstance(given, Iterable):
                raise FragcError(f"expected a path or a list of rows, not {type(given).__name__}")
            self.name = "the rows"
            for each in given:
                self._rows += each.to_pylist() if isinstance(each, pa.RecordBatch) else [each]
            return
        self.name = "stdin" if given == "-" else os.fspath(given)
        path = Path(given)
        try:
            if not self.name:
                raise FragcError("the file's name is empty")
            if given != "-" and path.is_dir():
                self.files = _files_in(path)
            else:
                is_stream = given == "-" or not path.is_file()
                self.files = [(self._spooled(given) if is_stream else path, "", None)]
        except OSError as error:
            raise FragcError(f"cannot read {self.name}: {error.strerror}") from None

    def _spooled(self, given: str | os.PathLike[str]) -> Path:
        source = sys.stdin.fileno() if given == "-" else given
        with open(source, "rb", closefd=given != "-") as stream:
            self._spool = tempfile.TemporaryDirectory(prefix="fragc-")
            path = Path(self._spool.name, "rows")
            with path.open("wb") as copy:
                shutil.copyfileobj(stream, copy)
        return path

    def require_apart(self, output: Path) -> None:
        if output.exists() and any(output.samefile(path) for path, _, _ in self.files):
            raise FragcError(f"{output} is an input; write to another file")

    def __iter__(self) -> Iterator[Record]:
        yield from (record_of(f"row {at}", row) for at, row in enumerate(self._rows, 1))
        for path, name, split in self.files:
            whole_name = os.path.join(self.name, name) if name else self.name
            try:
                for record in _records(path, self._known):
                    place = f"{name}, {record.place}" if name else record.place
                    yield Record(place, record.fields, record.fault, record.split or split)
            except FragcError as error:
                raise error.within(whole_name) from None
            except (OSError, pa.ArrowException, UnicodeDecodeError) as error:
                cause = getattr(error, "strerror", None) or error
                raise FragcError(f"cannot read {whole_name}: {cause}") from None


def _files_in(folder: Path) -> list[tuple[Path, str, str | None]]:
    own = listed_files(folder)
    if own is not None:
        return [(folder / name, name, split) for name, split in own]
    found: list[tuple[Path, str, str | None]] = []
    for path in sorted(folder.rglob("*")):
        inner = path.relative_to(folder)
        is_hidden = any(part.startswith((".", "__")) for part in inner.parts)
        is_data = path.suffix.lower() in _SUFFIXES and not _NOT_ROWS.fullmatch(path.name)
        if is_data and not is_hidden and path.is_file():
            parts = [*inner.parent.parts, _SHARD_NUMBER.sub("", path.stem)]
            split = "/".join(part for part in parts if part not in ("data", "part", ""))
            found.append((path, inner.as_posix(), split or None))
    if not found:
        raise FragcError(f"{folder} holds no {_FORMATS} file")
    return found


def _records(path: Path, known: Container[str]) -> Iterator[Record]:
    with path.open("rb") as file:
        start = file.read(4096)
    suffix = path.suffix.lower()
    if start.startswith(_ZIPPED):
        raise FragcError(f"this is an archive or a workbook; unpack it, or save it as {_FORMATS}")
    if start.startswith(b"PAR1") or suffix in (".parquet", ".arrow"):
        return _arrow_records(path, start)
    looks_like_json = start.lstrip(b"\xef\xbb\xbf \t\r\n").startswith((b"{", b"["))
    if "json" in suffix or (looks_like_json and suffix not in (".csv", ".tsv")):
        return json_records(path)
    return table_records(path, known)


def _arrow_records(path: Path, start: bytes) -> Iterator[Record]:
    with path.open("rb") as file:
        if start.startswith(b"ARROW1"):
            reader = pa.ipc.open_file(file)
            schema, batches = reader.schema, map(reader.get_batch, range(reader.num_record_batches))
        elif path.suffix.lower() == ".arrow":
            batches = pa.ipc.open_stream(file)
            schema = batches.schema
        else:
            reader = pa.parquet.ParquetFile(file, buffer_size=2**20, pre_buffer=False)
            schema, batches = reader.schema_arrow, reader.iter_batches(1024, use_threads=False)
        classes = _class_names(schema)
        rows = (row for batch in batches for row in batch.to_pylist())
        for number, row in enumerate(rows, 1):
            for column, names in classes.items():
                row[column] = names.get(row[column], row[column])
            yield Record(f"row {number}", row)


def _class_names(schema: pa.Schema) -> dict[str, dict[int, str]]:
    """Hugging Face stores a label as a number, and the names of the numbers beside the rows."""
    try:
        features = json.loads(schema.metadata[b"huggingface"])["info"]["features"]
        return {
            column: dict(enumerate(feature["names"]))
            for column, feature in features.items()
            if column in schema.names and isinstance(feature, dict) and "names" in feature
        }
    except (KeyError, TypeError, ValueError):
        return {}
