"""Finding where the rows of a table with no header start, and what separates their cells."""

from __future__ import annotations

import csv
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

RowTest = Callable[[Sequence[str]], bool]

# A tie goes to the earlier one, since sentences hold commas but no tabs.
_SEPARATORS = "\t,;|"


class FirstRow(NamedTuple):
    """`line` counts from 1."""

    line: int
    separator: str
    width: int


def first_row(head: Sequence[str], is_row: RowTest) -> FirstRow | None:
    """`head` is the table's first lines. Returns None if a line above the rows may be a header."""
    best, most = None, 0
    for separator in _SEPARATORS:
        lines = list(_split(head, separator))
        rows = [(number, cells) for number, cells in lines if is_row(cells)]
        if len(rows) > most:
            start, first = rows[0]
            has_header = any(_filled(cells) >= _filled(first) for n, cells in lines if n < start)
            best, most = None if has_header else FirstRow(start, separator, len(first)), len(rows)
    return best


def _filled(cells: Sequence[str]) -> int:
    return sum(map(bool, cells))


def _split(head: Sequence[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(head, delimiter=separator, skipinitialspace=True)
    number = 1
    with suppress(csv.Error):  # It is reported with its row, when that is reached.
        for cells in reader:
            yield number, [cell.strip() for cell in cells]
            number = reader.line_num + 1
