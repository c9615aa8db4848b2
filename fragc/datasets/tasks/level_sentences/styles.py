"""What the sentences of one level may be like."""

from __future__ import annotations

from enum import Flag, auto
from typing import NamedTuple

from fragc.datasets.words import WordKind


class Feature(Flag):
    """The constructions that a level may use, beside "every", "some", "no", "is" and "not"."""

    NONE = 0
    VERBS = auto()  # warns some juror
    NAMES = auto()  # warns Alan
    RELATIVES = auto()  # every judge who is happy
    ATTRIBUTES = auto()  # every tall judge
    PRONOUNS = auto()  # some juror who hates him
    OBJECT_RELATIVES = auto()  # some juror whom every poet fears
    COORDINATION = auto()  # warns Alan or fears every poet; both ... and; neither ... nor
    NAMED_CLAUSES = auto()  # Alan is happy
    NOT_EVERY = auto()  # not every judge; there is no judge who ...
    EVERYONE = auto()  # everyone, someone, nobody
    ONLY = auto()  # only judges
    REFLEXIVES = auto()  # warns himself
    CONDITIONALS = auto()  # if, only if, unless, if and only if
    IDENTITY = auto()  # another judge; someone else; only Alan
    COUNTS = auto()  # at least two jurors
    DONKEY_PRONOUNS = auto()  # every judge who warns a juror admires him


class SentenceStyle(NamedTuple):
    """A sentence has one clause in which `depth` quantified noun phrases are nested.

    Beside that chain, other phrases and clauses nest up to `side_depth`. `content_words` is the
    range of its nouns, adjectives, verbs and names, and `clauses` that of its clauses.
    """

    depth: int
    side_depth: int
    clauses: tuple[int, int]
    content_words: tuple[int, int]
    features: Feature

    def most_words(self, kind: WordKind) -> int:
        """How many words of one kind a sentence may have."""
        if kind is WordKind.NAME:
            return min(3, self.depth + 1) if Feature.NAMES in self.features else 0
        if kind is WordKind.VERB and Feature.VERBS not in self.features:
            return 0
        half = self.content_words[1] // 2
        return half + 1 if kind is WordKind.NOUN else half
