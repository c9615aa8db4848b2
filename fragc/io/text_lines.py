"""Reading a text file line by line, so that a bad line spoils only itself."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from fragc.errors import NOT_UTF8, FragcError


def open_text(path: str) -> IO[str]:
    """Undecodable bytes come through as surrogates, so that only their own line is refused."""
    source = sys.stdin.fileno() if path == "-" else path
    return open(source, encoding="utf-8-sig", errors="surrogateescape", closefd=path != "-")


@contextmanager
def reading(path: Path) -> Iterator[IO[str]]:
    """Opens a UTF-8 file. Any error in reading it, or in its content, names the file."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            yield file
    except OSError as error:
        raise FragcError(f"cannot read {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise FragcError(NOT_UTF8).within(str(path)) from None
    except FragcError as error:
        raise error.within(str(path)) from None


def require_utf8(text: str) -> str:
    try:
        text.encode()
    except UnicodeEncodeError:
        raise FragcError(NOT_UTF8) from None
    if "\0" in text:
        raise FragcError(f"{NOT_UTF8}, with no NUL character in it")
    return text


def lines_of(stream: IO[str], limit: int) -> Iterator[tuple[int, str]]:
    """Yields numbered lines that are not blank. An overlong one is cut, but stays over `limit`."""
    number = 0
    while line := stream.readline(limit + 2):
        number += 1
        rest = line
        while rest and not rest.endswith("\n"):
            rest = stream.readline(limit)
        if len(line) > limit + 1:
            yield number, line
        elif line.strip():
            yield number, line.strip()
