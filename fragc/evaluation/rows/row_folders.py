"""The data files in a folder, and the split that each belongs to."""

from __future__ import annotations

import re
from pathlib import Path
from typing import NamedTuple

from fragc.datasets.storing.manifests import listed_files
from fragc.errors import FragcError

FORMATS = "JSONL, JSON, CSV, TSV or Parquet"
_SUFFIXES = (".jsonl", ".ndjson", ".json", ".csv", ".tsv", ".parquet", ".arrow")
# What Hugging Face, Inspect and lm-evaluation-harness keep beside the rows.
_NOT_ROWS = re.compile(
    r"(manifest|state|metadata|dataset_(dict|infos?))\.json|cache-.*\.arrow"
    r"|(logs|listing|eval-set)\.json|results_\d{4}-\d\d-\d\dT.*\.json"
)
# A short number after any other word, as in "depth-2", names a split of its own.
_SHARD_NUMBERS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(^|[-_.])part-\d{5}-.*",  # part-00000-5f1c-c000.snappy, from Spark
        r"(^|[-_. ])(part|shard|chunk|batch|data)[-_. ]?\d+([-_]of[-_]\d+.*)?$",  # test_shard3
        r"[-_.]\d+[-_]of[-_]\d+.*",  # test-1-of-4
        r"[-_]\d{4,}$",  # test-00001
        r"^\d+$",  # 0001
    )
]
_NUMBERED_SPLIT = re.compile(r"(train|test|dev|val|valid|validation)[-_.]\d+", re.IGNORECASE)


class RowFile(NamedTuple):
    """`name` is the path inside its folder, and is empty for a file that was given alone."""

    path: Path
    name: str = ""
    split: str | None = None


def files_in(folder: Path, with_logs: bool) -> list[RowFile]:
    own = listed_files(folder)
    if own is not None:
        return [RowFile(folder / name, name, split) for name, split in own]
    suffixes = (*_SUFFIXES, ".eval") if with_logs else _SUFFIXES
    shards: dict[str | None, list[RowFile]] = {}
    for path in sorted(folder.rglob("*")):
        inner = path.relative_to(folder)
        is_hidden = any(part.startswith((".", "__")) for part in inner.parts)
        is_data = path.suffix.lower() in suffixes and not _NOT_ROWS.fullmatch(path.name)
        if is_data and not is_hidden and path.is_file():
            split = _split_of(inner)
            shards.setdefault(split, []).append(RowFile(path, inner.as_posix(), split))
    if not shards:
        raise FragcError(f"{folder} holds no {FORMATS} file")
    return [file for files in shards.values() for file in sorted(files, key=_shard_order)]


def _split_of(inner: Path) -> str | None:
    folders = [part.removeprefix("split=") for part in inner.parent.parts]
    parts = [*folders, _without_shard_number(inner.stem)]
    return "/".join(part for part in parts if part not in ("data", "part", "")) or None


def _without_shard_number(stem: str) -> str:
    for pattern in _SHARD_NUMBERS:
        if found := pattern.search(stem):
            return stem[: found.start()]
    found = _NUMBERED_SPLIT.fullmatch(stem)
    return found[1] if found else stem


def _shard_order(file: RowFile) -> str:
    """Rows with no id are known by their position, so part-10 must come after part-9."""
    return re.sub(r"\d+", lambda number: number[0].zfill(20), file.name)
