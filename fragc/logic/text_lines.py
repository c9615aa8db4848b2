"""Reading a text file line by line, so that a bad line spoils only itself."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from typing import IO

from .errors import NOT_UTF8, FragcError


def open_text(path: str) -> IO[str]:
    """Undecodable bytes come through as surrogates, so that only their own line is refused."""
    source = sys.stdin.fileno() if path == "-" else path
    return open(source, encoding="utf-8-sig", errors="surrogateescape", closefd=path != "-")


def require_utf8(text: str) -> str:
    try:
        text.encode()
    except UnicodeEncodeError:
        raise FragcError(NOT_UTF8) from None
    if "\0" in text:
        raise FragcError(NOT_UTF8)
    return text


def lines_of(stream: IO[str], limit: int) -> Iterator[tuple[int, str]]:
    """Lines that are not blank. One over the limit is cut just past it."""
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
