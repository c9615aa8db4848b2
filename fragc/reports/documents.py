"""A report as a list of blocks, and its form on a terminal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fragc.errors import printable

_CELL_CHARACTERS = 100


class Heading(NamedTuple):
    text: str


class Text(NamedTuple):
    text: str
    is_headline: bool = False


class Table(NamedTuple):
    """`numbers` are the columns that line up on the right."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    numbers: Sequence[int]


class Bar(NamedTuple):
    name: str
    value: float
    interval: Sequence[float] | None = None


class Plot(NamedTuple):
    """Only on a page. With a `chance` line, the values are shares."""

    title: str
    bars: Sequence[Bar]
    chance: float | None = None


class Details(NamedTuple):
    """Only on a page: examples that open under a summary, each a list of named texts."""

    summary: str
    examples: Sequence[Sequence[tuple[str, str]]]


Block = Heading | Text | Table | Plot | Details


def percent(share: float) -> str:
    return f"{share:.1%}"


def span(interval: Sequence[float]) -> str:
    return f"{100 * interval[0]:.1f} to {100 * interval[1]:.1f}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def as_text(blocks: Sequence[Block]) -> str:
    return "\n".join(printable(line).rstrip() for block in blocks for line in _lines(block))


def _lines(block: Block) -> Iterator[str]:
    if isinstance(block, Heading):
        yield from ("", block.text)
    elif isinstance(block, Text):
        yield block.text
    elif isinstance(block, Table):
        rows = [
            [shortened(cell, _CELL_CHARACTERS) for cell in row]
            for row in (block.header, *block.rows)
            if row
        ]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        for row in rows:
            cells = (
                cell.rjust(widths[at]) if at in block.numbers else cell.ljust(widths[at])
                for at, cell in enumerate(row)
            )
            yield "  " + "  ".join(cells)
