"""Formats the numbers and long texts that reports show."""

from __future__ import annotations

from collections.abc import Sequence


def percent(share: float) -> str:
    return f"{share:.1%}"


def bounds(interval: Sequence[float]) -> str:
    """Formats an interval of proportions in percentage points, as in "48.0 to 52.5"."""
    return f"{100 * interval[0]:.1f} to {100 * interval[1]:.1f}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"
