"""Formats a report's blocks as text for a terminal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from fragc.errors import printable

from .blocks import Block, Heading, TableBlock, Text
from .formatting import shortened

_CELL_CHARACTERS = 100


def as_text(blocks: Sequence[Block]) -> str:
    return "\n".join(printable(line).rstrip() for block in blocks for line in _lines(block))


def _lines(block: Block) -> Iterator[str]:
    if isinstance(block, Heading):
        yield from ("", block.text)
    elif isinstance(block, Text):
        yield block.text
    elif isinstance(block, TableBlock):
        rows = [
            [shortened(cell, _CELL_CHARACTERS) for cell in row]
            for row in (block.header, *block.rows)
            if row
        ]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        for row in rows:
            cells = (
                cell.rjust(widths[at]) if at in block.number_columns else cell.ljust(widths[at])
                for at, cell in enumerate(row)
            )
            yield "  " + "  ".join(cells)
