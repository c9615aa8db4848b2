"""The words that rows are made of: their forms, and how they are divided between splits."""

from __future__ import annotations

import random
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from fragc.english.words.entries import Form
from fragc.english.writing.glossary import Glossary
from fragc.english.writing.realisation import PRONOUNS
from fragc.logic.parts_of_speech import PartOfSpeech


class WordKind(IntEnum):
    NOUN = 0
    ADJECTIVE = 1
    VERB = 2
    NAME = 3

    @property
    def plural(self) -> str:
        return f"{self.name.lower()}s"


class Word(NamedTuple):
    """A word with its forms.

    Words of one `family` are related in meaning, and never share a row.
    """

    kind: WordKind
    lemma: str
    base: str
    inflected: str
    article: str
    pronoun: str
    family: int

    @property
    def forms(self) -> tuple[str, ...]:
        """The forms in the order of `Filler`.

        Every individual is a person, so the relative is "who".
        """
        reflexive = PRONOUNS.get(self.pronoun, PRONOUNS["them"])[1]
        return self.base, self.inflected, self.article, self.pronoun, "who", reflexive


class DeclaredForms(Glossary):
    """A glossary that takes each word's forms from the vocabulary, and not from the dictionary."""

    def __init__(self, words: Sequence[Word]) -> None:
        parts = {WordKind.NOUN: PartOfSpeech.NOUN, WordKind.ADJECTIVE: PartOfSpeech.ADJECTIVE}
        super().__init__({word.lemma: parts[word.kind] for word in words if word.kind in parts})
        self._words = {word.lemma: word for word in words}

    def declares(self, symbol: str) -> bool:
        return symbol in self._words

    def inflect(self, lemma: str, part: str, form: Form) -> str:
        word = self._words.get(lemma)
        return (
            word.inflected
            if word and form is Form.INFLECTED
            else super().inflect(lemma, part, form)
        )

    def article(self, lemma: str) -> str:
        return (lemma in self._words and self._words[lemma].article) or super().article(lemma)

    def pronoun(self, noun_or_name: str) -> str:
        word = self._words.get(noun_or_name)
        return word.pronoun if word else "them"

    def relative_pronoun(self, noun: str) -> str:
        return "who"


def families(words: Sequence[Word]) -> dict[WordKind | None, list[list[Word]]]:
    """Groups the words into families, by kind. Families that mix kinds are under None."""
    members: dict[int, list[Word]] = {}
    for word in words:
        members.setdefault(word.family, []).append(word)
    found: dict[WordKind | None, list[list[Word]]] = {kind: [] for kind in (*WordKind, None)}
    for family in members.values():
        is_mixed = any(word.kind != family[0].kind for word in family)
        found[None if is_mixed else family[0].kind].append(family)
    return found


def supply(words: Sequence[Word]) -> list[int]:
    """Counts, for each kind, how many unrelated words one row can always have."""
    found = families(words)
    return [len(found[kind]) for kind in WordKind]


def divide(
    words: Sequence[Word], shares: Sequence[float], needs: Sequence[int], seed: int
) -> list[list[Word]]:
    """Divides the words into one list for each share, with no word in two lists.

    Each list first gets as many words of a kind as a row `needs`, and then its share of the rest.
    """
    rng = random.Random(seed)
    parts: list[list[Word]] = [[] for _ in shares]
    for kind, found in families(words).items():
        found.sort(key=lambda _: rng.random())
        least = 0 if kind is None else min(needs[kind], len(found) // len(shares))
        spare = apportion(len(found) - least * len(shares), shares)
        for part, count in zip(parts, spare, strict=True):
            for _ in range(least + count):
                part += found.pop()
    return parts


def apportion(total: int, shares: Sequence[float]) -> list[int]:
    """Divides `total` into whole numbers by the largest remainder method."""
    exact = [total * share / sum(shares) for share in shares]
    counts = list(map(int, exact))
    by_remainder = sorted(range(len(shares)), key=lambda at: counts[at] - exact[at])
    for at in by_remainder[: total - sum(counts)]:
        counts[at] += 1
    return counts
