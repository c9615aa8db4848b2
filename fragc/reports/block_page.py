"""Formats a report's blocks as one self-contained HTML page, with its plots drawn in it."""

from __future__ import annotations

from collections.abc import Sequence

from .blocks import Block, Details, Heading, LinePlot, Plot, TableBlock, Text
from .formatting import shortened
from .plots import plot_svg
from .templating import render_page

_KINDS = {
    Heading: "heading",
    Text: "text",
    TableBlock: "table",
    Details: "details",
    Plot: "plot",
    LinePlot: "plot",
}
_EXAMPLE_CHARACTERS = 5000


def as_page(title: str, blocks: Sequence[Block]) -> bytes:
    return render_page(
        "blocks.html",
        title,
        blocks=[(_KINDS[type(block)], block) for block in blocks],
        plot_svg=plot_svg,
        shortened=shortened,
        longest_text=_EXAMPLE_CHARACTERS,
    )
