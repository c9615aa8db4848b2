"""Formats a score as the blocks that `fragc score` prints and puts on its page."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from fragc.evaluation.scoring.breakdowns import TITLES

from .blocks import Bar, Block, Heading, Plot, TableBlock, Text
from .formatting import bounds, counted, percent

_PROBLEM_TITLES = {
    "missing": "Rows with no prediction, marked wrong",
    "unreadable": "Rows whose prediction gives no clear answer, marked wrong",
    "duplicate": "Rows with several predictions, marked wrong unless all are right",
    "unmatched": "Predicted ids that no row has",
    "broken": "Entries that are no prediction",
}
_VALUES_SHOWN = 20
# The largest k is shown too, and --json has them all.
_USUAL_K = (1, 2, 3, 4, 5, 8, 10, 16, 32, 64, 100, 128, 256)


def score_blocks(score: Mapping[str, Any], on_page: bool) -> list[Block]:
    fewest, most = score["predictions_per_row"]
    has_several = most > 1
    headline = (
        f"Accuracy {percent(score['accuracy'])} (95% interval {bounds(score['interval'])}) on"
        f" {counted(score['rows'], 'row')}"
    )
    if has_several:
        headline += ", where all of a row's predictions must be right"
    blocks: list[Block] = [Text(headline, is_headline=True)]
    if has_several:
        per_row = f"{most:,}" if fewest == most else f"{fewest:,} to {most:,}"
        mean = f"Mean accuracy {percent(score['mean_accuracy'])} ({bounds(score['mean_interval'])})"
        blocks.append(Text(f"{mean} over {per_row} predictions a row", is_headline=True))
    if score["pairs"]:
        blocks.append(
            Text(
                f"Pair accuracy {percent(score['pair_accuracy'])}"
                f" ({bounds(score['pair_interval'])}) on {counted(score['pairs'], 'pair')}"
            )
        )
    counts = (f"{score[kind]:,} {kind}" for kind in ("missing", "duplicate", "unreadable"))
    blocks.append(Text(f"Predictions: {', '.join(counts)}"))
    blocks += [Text(f"Note: {note}") for note in score["notes"]]
    if has_several:
        blocks += _pass_at_k(score["pass_at_k"], fewest, most)
    for kind, examples in score["examples"].items():
        if kind == "duplicate" and fewest == most:
            continue  # The same number for every row means sampling, and is no mistake.
        blocks.append(Heading(f"{_PROBLEM_TITLES[kind]}: {score[kind]:,}"))
        shown = examples if on_page else examples[:3]
        blocks.append(
            TableBlock((), [[each] for each in shown + ["…"] * (score[kind] > len(shown))], ())
        )
    for trait, parts in score["breakdowns"].items():
        if on_page or len(parts) > 1:
            blocks += _breakdown(TITLES[trait], parts, score["majority_share"], has_several)
    return blocks


def _pass_at_k(shares: Mapping[str, float], fewest: int, most: int) -> Iterator[Block]:
    yield Heading("The chance that at least one of k predictions is right")
    rows = [[f"pass@{k}", percent(shares[k])] for k in shares if int(k) in (*_USUAL_K, fewest)]
    yield TableBlock((), rows, (1,))
    if fewest < most:
        yield Text(f"  k stops at {fewest:,}, the fewest predictions that a row has")


def _breakdown(
    title: str, parts: Mapping[str, Any], baseline: float, has_several: bool
) -> Iterator[Block]:
    largest = sorted(parts, key=lambda value: -parts[value]["rows"])[:_VALUES_SHOWN]
    shown = {value: part for value, part in parts.items() if value in largest}
    # Each measure has its name, and the keys of its share and its interval. The last is plotted.
    measures = [("Accuracy", "accuracy", "interval")]
    if has_several:
        measures.append(("Mean accuracy", "mean_accuracy", "mean_interval"))
    header = ["", "Rows"]
    rows = [[value, f"{part['rows']:,}"] for value, part in shown.items()]
    for name, share, interval in measures:
        header += [name, "95% interval"]
        for row, part in zip(rows, shown.values(), strict=True):
            row += [percent(part[share]), bounds(part[interval])]
    name, share, interval = measures[-1]
    bars = [Bar(value, part[share], part[interval]) for value, part in shown.items()]
    yield Heading(f"By {title}")
    yield Plot(
        f"{name} with its 95% interval; the dashed line is the commonest label", bars, baseline
    )
    yield TableBlock(header, rows, range(1, len(header)))
    if len(parts) > len(shown):
        yield Text(f"  … and {len(parts) - len(shown):,} rarer values; see --json")
