"""Looking at a file's bytes before its format is known."""

from __future__ import annotations

import os
import shutil
import sys
from pathlib import Path

# How ZIP (which includes Excel's workbooks), gzip and Zstandard files begin.
_ARCHIVE_SIGNATURES = (b"PK\x03\x04", b"\x1f\x8b", b"\x28\xb5\x2f\xfd")


def first_bytes(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(4096)


def is_archive(start: bytes) -> bool:
    return start.startswith(_ARCHIVE_SIGNATURES)


def copy_stream(source: str | os.PathLike[str], target: Path) -> None:
    """Saves a pipe, or stdin for "-", as a file that can be read more than once."""
    is_stdin = source == "-"
    with (
        open(sys.stdin.fileno() if is_stdin else source, "rb", closefd=not is_stdin) as stream,
        target.open("wb") as copy,
    ):
        shutil.copyfileobj(stream, copy)
