"""A report as one self-contained HTML page, with its plots drawn in it."""

from __future__ import annotations

import io
import warnings
from collections.abc import Sequence
from html import escape

import matplotlib
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from fragc.errors import printable

from .documents import Block, Details, Heading, Plot, Table, Text, shortened

_HEAD = """\
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
body { color: #1d2330; font: 16px/1.45 system-ui, sans-serif; margin: 2rem auto; max-width: 60rem;
  overflow-wrap: anywhere; padding: 0 1rem; }
h1 { font-size: 1.5rem; }
h2 { border-top: 1px solid #d5d9e0; font-size: 1.15rem; margin-top: 2rem; padding-top: 1rem; }
.headline { font-size: 1.25rem; font-weight: 600; }
table { border-collapse: collapse; margin: .8rem 0; }
th, td { padding: .15rem 1.2rem .15rem 0; text-align: left; vertical-align: top; }
th, dt { color: #5a6270; font-weight: normal; overflow-wrap: normal; }
.number { font-variant-numeric: tabular-nums; text-align: right; white-space: nowrap; }
figure { margin: 1rem 0; }
svg { height: auto; max-width: 100%; }
summary { cursor: pointer; }
dl { border-left: 3px solid #d5d9e0; display: grid; gap: .1rem 1rem;
  grid-template-columns: max-content 1fr; margin: .6rem 0 .6rem 1rem; padding-left: 1rem; }
dd { margin: 0; white-space: pre-wrap; }
</style>
"""
# Users' text must not be read as TeX, and stays text in the SVG.
_STYLE = {"text.parse_math": False, "svg.fonttype": "none", "svg.hashsalt": "fragc"}
_TEXT_CHARACTERS = 5000


def as_page(title: str, blocks: Sequence[Block]) -> bytes:
    heading = f"<title>{escape(title)}</title>\n<h1>{escape(title)}</h1>"
    page = "\n".join([_HEAD + heading, *map(_html, blocks), "</html>\n"])
    return page.encode(errors="backslashreplace")


def _html(block: Block) -> str:
    match block:
        case Heading(text):
            return f"<h2>{escape(text)}</h2>"
        case Text(text, is_headline):
            return ('<p class="headline">' if is_headline else "<p>") + f"{escape(text)}</p>"
        case Table(header, rows, numbers):
            lines = [_row("th", header, numbers), *(_row("td", row, numbers) for row in rows)]
            return f"<table>{''.join(lines)}</table>"
        case Details(summary, examples):
            lists = "".join(f"<dl>{''.join(map(_entry, each))}</dl>" for each in examples)
            return f"<details><summary>{escape(summary)}</summary>{lists}</details>"
    return f'<figure role="img" aria-label="{escape(block.title)}">{_svg(block)}</figure>'


def _row(tag: str, cells: Sequence[str], numbers: Sequence[int]) -> str:
    opening = {False: f"<{tag}>", True: f'<{tag} class="number">'}
    return "<tr>" + "".join(opening[at in numbers] + escape(each) for at, each in enumerate(cells))


def _entry(entry: tuple[str, str]) -> str:
    return f"<dt>{escape(entry[0])}<dd>{escape(shortened(entry[1], _TEXT_CHARACTERS))}"


def _svg(plot: Plot) -> str:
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
        if plot.chance is None:
            axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        else:
            axes.axvline(plot.chance, color="#b3261e", linestyle="--", linewidth=1)
            axes.set_xlim(0, 1.005)
            axes.xaxis.set_major_formatter(PercentFormatter(1))
        axes.set_xlabel(printable(plot.title))
        text = io.StringIO()
        figure.savefig(
            text, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type"))
        )
    return "<svg" + text.getvalue().partition("<svg")[2]
