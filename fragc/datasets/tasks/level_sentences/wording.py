"""Chooses the words of a row, and puts them into a sentence's shape."""

from __future__ import annotations

import random
import re
from collections.abc import Iterable, Sequence

from fragc.datasets.words import Word, WordKind, supply
from fragc.english.writing.realisation import capitalised
from fragc.logic.formulas import symbol_for
from fragc.logic.printing.escapes import escape_for_nltk

from .shapes import SentenceShape

_PARTICIPLE = re.compile(r"\w{2}(ing|ed)$")
_FEMININE = {"he": "she", "him": "her"}


class WordPool:
    """The words of one split, in order of kind. `supply` counts the unrelated ones of each kind."""

    def __init__(self, words: Sequence[Word]) -> None:
        self.words = sorted(filter(_is_unambiguous, words), key=lambda word: word.kind)
        self.supply = supply(self.words)
        self._places = [
            [at for at, word in enumerate(self.words) if word.kind is kind] for kind in WordKind
        ]

    def choose(self, kinds: Iterable[WordKind], rng: random.Random) -> list[int]:
        """Returns the places of unrelated words of these kinds. The supply must be enough."""
        chosen: dict[int, int] = {}
        for count, kind in enumerate(kinds):
            while len(chosen) == count:
                place = rng.choice(self._places[kind])
                chosen.setdefault(self.words[place].family, place)
        return list(chosen.values())

    def spare_kinds(
        self, used: Sequence[WordKind], kinds: Sequence[WordKind], count: int, rng: random.Random
    ) -> list[WordKind]:
        """Chooses the kinds of up to `count` distractors, as far as the supply goes."""
        found = list(used)
        for _ in range(count):
            if available := [kind for kind in kinds if found.count(kind) < self.supply[kind]]:
                found.append(rng.choice(available))
        return found[len(used) :]


def _is_unambiguous(word: Word) -> bool:
    """An adjective that looks like a participle has other readings, as in "a running coach"."""
    return not (word.kind is WordKind.ADJECTIVE and _PARTICIPLE.search(word.lemma))


def sentence_text(shape: SentenceShape, words: Sequence[Word]) -> str:
    is_feminine = shape.antecedent is not None and words[shape.antecedent].pronoun == "her"
    fixed = _FEMININE if is_feminine else {}
    pieces = [
        fixed.get(each, each) if isinstance(each, str) else words[each.position].forms[each.form]
        for each in shape.text
    ]
    return capitalised("".join(pieces))


def formula_in_words(shape: SentenceShape, words: Sequence[Word]) -> str:
    """Returns the `formula` column."""
    return shape.formula_text.format(*(escape_for_nltk(symbol_for(each.lemma)) for each in words))
