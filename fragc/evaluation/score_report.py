"""A model's score, in words."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from .breakdowns import TITLES
from .documents import Bar, Block, Heading, Plot, Table, Text, counted, percent, span

_TROUBLES = {
    "missing": "Rows with no prediction, marked wrong",
    "unreadable": "Rows whose prediction gives no clear answer, marked wrong",
    "duplicate": "Rows with several predictions, marked wrong unless all are right",
    "unmatched": "Predicted ids that no row has",
    "broken": "Entries that are no prediction",
}
_VALUES_SHOWN = 20


def score_blocks(score: Mapping[str, Any], on_page: bool) -> list[Block]:
    blocks: list[Block] = [
        Text(
            f"Accuracy {percent(score['accuracy'])} (95% interval {span(score['interval'])}) on"
            f" {counted(score['rows'], 'row')}",
            is_headline=True,
        )
    ]
    if score["pairs"]:
        blocks.append(
            Text(
                f"Pair accuracy {percent(score['pair_accuracy'])} ({span(score['pair_interval'])})"
                f" on {counted(score['pairs'], 'pair')}"
            )
        )
    counts = (f"{score[kind]:,} {kind}" for kind in ("missing", "duplicate", "unreadable"))
    blocks.append(Text(f"Predictions: {', '.join(counts)}"))
    blocks += [Text(f"Note: {note}") for note in score["notes"]]
    for kind, examples in score["examples"].items():
        blocks.append(Heading(f"{_TROUBLES[kind]}: {score[kind]:,}"))
        shown = examples if on_page else examples[:3]
        blocks.append(
            Table((), [[each] for each in shown + ["…"] * (score[kind] > len(shown))], ())
        )
    for trait, parts in score["breakdowns"].items():
        if on_page or len(parts) > 1:
            blocks += _breakdown(TITLES[trait], parts, score["majority_share"])
    return blocks


def _breakdown(title: str, parts: Mapping[str, Any], chance: float) -> Iterator[Block]:
    largest = sorted(parts, key=lambda value: -parts[value]["rows"])[:_VALUES_SHOWN]
    shown = {value: part for value, part in parts.items() if value in largest}
    yield Heading(f"By {title}")
    bars = [Bar(value, part["accuracy"], part["interval"]) for value, part in shown.items()]
    yield Plot(
        "Accuracy with its 95% interval; the dashed line is the commonest label", bars, chance
    )
    rows = [
        [value, f"{part['rows']:,}", percent(part["accuracy"]), span(part["interval"])]
        for value, part in shown.items()
    ]
    yield Table(["", "Rows", "Accuracy", "95% interval"], rows, (1, 2, 3))
    if len(parts) > len(shown):
        yield Text(f"  … and {len(parts) - len(shown):,} rarer values; see --json")
