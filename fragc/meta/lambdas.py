"""Lambda substitution: unknown words go in as lambda_1, lambda_2, ... and come back out."""

from __future__ import annotations

import re
from collections.abc import Container, Iterable

from ..english.function_words import GENERAL_NOUNS, RESERVED, TERMINALS
from ..english.lexer import WORD, tidy
from ..english.lexicon import bundled
from ..english.morphology import forms
from ..logic import limits
from ..logic.errors import FragcError, quoted
from ..logic.whole_numbers import whole_number
from .metas import Meta, Part, checked, mapped

_LAMBDA = re.compile(r"\blambda_\d+\b")
_CLOSED = frozenset({*TERMINALS, *RESERVED, *GENERAL_NOUNS, "group", "case", "n't"})


def slot_names(slots: int) -> list[str]:
    return [f"lambda_{number}" for number in range(1, slots + 1)]


class Substitution:
    """One input's words, each with the next free slot. `known` concepts stay as they are."""

    def __init__(self, slots: int, known: Container[str] = ()) -> None:
        self._slots, self._known = whole_number("lambdas", slots, 1, limits.LAMBDAS), known
        self._slot_of: dict[str, str] = {}

    @property
    def words(self) -> dict[str, str]:
        """Each slot in use, with its word."""
        return {slot: word for word, slot in self._slot_of.items()}

    def slot(self, word: str) -> str:
        # A word that is spelt like a slot needs one too, or it would come back as another.
        if word in self._known and not _LAMBDA.fullmatch(word):
            return word
        if word not in self._slot_of and len(self._slot_of) == self._slots:
            raise FragcError(
                f"there are more unknown words than the {self._slots} lambda slots; none is left"
                f" for {quoted(word)}"
            )
        return self._slot_of.setdefault(word, f"lambda_{len(self._slot_of) + 1}")

    def hide(self, meta: Meta | str) -> Part:
        return mapped(checked(meta), self.slot)

    def restore(self, output: Part) -> Part:
        """Puts the words back into a meta or a text."""
        words = self.words

        def word_for(slot: re.Match[str]) -> str:
            if slot[0] not in words:
                raise FragcError(f"{slot[0]} stands for no word of the input")
            return words[slot[0]]

        return mapped(output, lambda text: _LAMBDA.sub(word_for, text))

    def hide_words(self, texts: Iterable[str]) -> list[str]:
        """English with a slot for each name, noun, adjective and verb, whatever its form."""
        texts = list(map(tidy, texts))
        lemmas = _lemmas(texts)

        def hidden(word: re.Match[str]) -> str:
            lemma = lemmas.get(word[0])
            return word[0] if lemma is None or lemma in self._known else self.slot(lemma)

        return [WORD.sub(hidden, text) for text in texts]


def _lemmas(texts: list[str]) -> dict[str, str]:
    """A capital makes a name, unless it only opens sentences and its word is also in lower case."""
    inside: dict[str, bool] = {}
    for text in texts:
        words = WORD.findall(text)
        for before, word in zip([".", *words], words, strict=False):
            # "Seven" and "An" can be names.
            is_open = word.lower() not in _CLOSED or (
                before != "." and word[1:].islower() and word.istitle()
            )
            if is_open and any(map(str.isalpha, word)):
                inside[word] = inside.get(word, False) or before != "."
    common = {word for word in inside if word.islower()}
    stems = {word: _stem(word, common) for word in common}
    shared = set(stems.values())
    for word in inside.keys() - common:
        stem = _stem(word.lower(), common)
        is_name = inside[word] or word in bundled().names or stem not in shared
        stems[word] = word if is_name else stem
    return stems


def _stem(word: str, present: Container[str]) -> str:
    """Beside "wumpus", "wumpuses" is its plural. Alone, only a dictionary can say."""
    for part in ("NOUN", "VERB"):
        found = forms(word, part)
        stems = (*found.stems, *found.unlikely_stems)
        if sure := [each for each in stems if each in present]:
            return sure[0]
    found = forms(word, "NOUN")
    return word if found.may_be_lemma or not found.stems else found.stems[0]
