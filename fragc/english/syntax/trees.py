"""Syntax trees: constructions over word positions, with no words in them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fragc.logic.printing.outlines import Outline


class Leaf(NamedTuple):
    terminal: str
    position: int


class Phrase(NamedTuple):
    construction: str
    parts: tuple[Phrase | Leaf, ...]
    category: str  # Such as "NounPhrase" or "Clause".
    head: Leaf

    def leaves(self) -> Iterator[Leaf]:
        for part in self.parts:
            if isinstance(part, Leaf):
                yield part
            else:
                yield from part.leaves()

    def phrases(self) -> Iterator[Phrase]:
        """This phrase, and every phrase in it."""
        yield self
        for part in self.parts:
            if isinstance(part, Phrase):
                yield from part.phrases()

    def depths(self, above: int = 0) -> list[int]:
        """How deep each word is."""
        return [
            depth
            for part in self.parts
            for depth in (part.depths(above + 1) if isinstance(part, Phrase) else [above])
        ]

    def outline(self, words: Sequence[str]) -> Outline:
        if all(isinstance(part, Leaf) for part in self.parts):
            text = " ".join(words[leaf.position] for leaf in self.leaves()).replace("- ", "-")
            return Outline(f"{self.construction}: {text}")
        branches = [
            Outline(words[part.position]) if isinstance(part, Leaf) else part.outline(words)
            for part in self.parts
        ]
        return Outline(self.construction, tuple(branches))


Parts = tuple[Phrase | Leaf, ...]


class WordError(Exception):
    """A fault at a word position, to be given its text and caret by whoever has the words."""

    def __init__(self, position: int, message: str) -> None:
        super().__init__(message)
        self.position = position
        self.message = message


def has_open_relative(noun_phrases: Phrase) -> bool:
    """Whether a list joins "every N who ..." to an indefinite that the clause could take."""
    members = [[*each.leaves()] for each in noun_phrases.parts if isinstance(each, Phrase)]
    first, last = ([leaf.terminal for leaf in each] for each in (members[0], members[-1]))
    return "WHO" in first and last[0] == "A" and first[0] != "A"
