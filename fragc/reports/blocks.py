"""The blocks that a report is made of, whether it is shown on a terminal or as a page."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Heading(NamedTuple):
    text: str


class Text(NamedTuple):
    text: str
    is_headline: bool = False


class TableBlock(NamedTuple):
    """A table of texts. The `number_columns` are aligned on the right."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    number_columns: Sequence[int]


class Bar(NamedTuple):
    name: str
    value: float
    interval: Sequence[float] | None = None


class Plot(NamedTuple):
    """A bar chart, shown only on a page. If it has a `baseline`, its values are proportions.

    A baseline of 0 is not drawn.
    """

    title: str
    bars: Sequence[Bar]
    baseline: float | None = None


class LinePlot(NamedTuple):
    """Proportions against ordered values, shown only on a page. Each line has a name."""

    title: str
    axis: str
    lines: Mapping[str, Sequence[Bar]]
    baseline: float | None


class Details(NamedTuple):
    """Examples that unfold under a summary, shown only on a page. Each is a list of named texts."""

    summary: str
    examples: Sequence[Sequence[tuple[str, str]]]


Block = Heading | Text | TableBlock | Plot | LinePlot | Details
