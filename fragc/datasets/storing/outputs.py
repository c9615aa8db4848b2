"""Writing a data set to the place that the user named: stdout, a file or a folder."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from fragc.datasets.plans import Plan
from fragc.datasets.running.streams import Stream, with_split_column
from fragc.errors import FragcError, listed
from fragc.io.atomic_writes import require_free, whole_file

from .files import WRITERS, write_jsonl
from .folders import require_usable, write_folder

STDOUT = "-"


class Written(NamedTuple):
    verified: int
    resumed: int = 0


def _is_folder(out: str) -> bool:
    suffix = Path(out).suffix.lower()
    if suffix in WRITERS and not out.endswith("/"):
        return False
    # "data.json" was surely meant as a file, and "data-v1.2" as a folder.
    if suffix[1:].isalpha() and not (out.endswith("/") or Path(out).is_dir()):
        formats = listed(WRITERS, "or")
        raise FragcError(f'cannot write {out}: a file ends in {formats}; for a folder add "/"')
    return True


def require_writable(out: str, overwrite: bool) -> None:
    if not out:
        raise FragcError("the output's name is empty")
    if out != STDOUT:
        (require_usable if _is_folder(out) else require_free)(Path(out), overwrite)


def write_dataset(
    out: str, plan: Plan, stream: Stream, overwrite: bool, count: Callable[[int], object]
) -> Written:
    """Writes every row. `count` is called with the number of rows that each step adds."""
    if out != STDOUT and _is_folder(out):
        return Written(*write_folder(Path(out), plan, stream, overwrite, count))
    verified: dict[str, int] = {}

    def batches() -> Iterator[pa.RecordBatch]:
        for piece in stream:
            verified[piece.split] = piece.progress.verified
            yield with_split_column(plan, piece)
            count(len(piece.batch))

    if out == STDOUT:
        write_jsonl(batches(), sys.stdout.buffer)
        sys.stdout.buffer.flush()
    else:
        with whole_file(Path(out), overwrite) as file:
            WRITERS[Path(out).suffix.lower()](batches(), file)
    return Written(sum(verified.values()))
