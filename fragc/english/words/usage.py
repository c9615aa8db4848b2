"""How often a word is used in each part of speech, and how a verb is used."""

from __future__ import annotations

from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple


class Usage(NamedTuple):
    """Counts in a tagged corpus. The verb's two frames are in tenths of its uses."""

    noun: int
    verb: int
    adjective: int
    adverb: int
    with_object: int
    without_object: int
    kind: str  # Of the noun: human, animal, food, group, substance, time or thing.


@cache
def _lines() -> dict[str, str]:
    text = (Path(__file__).parent / "data" / "usage.txt").read_text(encoding="utf-8")
    return dict(line.split(" ", 1) for line in text.splitlines())


@lru_cache(maxsize=65_536)
def usage_of(lemma: str) -> Usage | None:
    if not lemma.isalpha() or lemma not in _lines():
        return None
    *counts, kind = _lines()[lemma].split()
    return Usage._make([*map(int, counts), kind])


def kind_of(noun: str) -> str | None:
    usage = usage_of(noun)
    return usage.kind if usage and usage.noun else None
