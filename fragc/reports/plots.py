"""Draws a bar chart as SVG, to be placed in a page."""

from __future__ import annotations

import io
import warnings

import matplotlib
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from fragc.errors import printable

from .blocks import Plot
from .formatting import shortened

# Users' text must not be read as TeX, and stays text in the SVG.
_STYLE = {"text.parse_math": False, "svg.fonttype": "none", "svg.hashsalt": "fragc"}


def plot_svg(plot: Plot) -> str:
    bars, places = plot.bars, range(len(plot.bars))
    # A font that lacks a letter matters little, since the browser draws the text.
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings(action="ignore"):  # type: ignore[arg-type]
        figure = Figure(figsize=(8.5, 0.95 + 0.27 * len(bars)), layout="constrained")
        axes = figure.subplots()
        axes.barh(places, [bar.value for bar in bars], height=0.65, color="#7ba3d4")
        for place, bar in enumerate(bars):
            if bar.interval is not None:
                axes.plot(bar.interval, [place] * 2, color="#1d2330", marker="|", linewidth=1)
        axes.set_yticks(places, [printable(shortened(bar.name, 56)) for bar in bars])
        axes.set_ylim(len(bars) - 0.4, -0.6)
        axes.spines[["top", "right"]].set_visible(False)
        if plot.baseline is None:
            axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        else:
            axes.axvline(plot.baseline, color="#b3261e", linestyle="--", linewidth=1)
            axes.set_xlim(0, 1.005)
            axes.xaxis.set_major_formatter(PercentFormatter(1))
        axes.set_xlabel(printable(plot.title))
        text = io.StringIO()
        figure.savefig(
            text, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type"))
        )
    # The XML declaration and the doctype before the root element do not belong in a page.
    document = text.getvalue()
    return document[document.index("<svg") :]
