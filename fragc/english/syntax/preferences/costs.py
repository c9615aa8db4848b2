"""Which parse of prose is preferred: the cost that each phrase has beyond its parts.

A cost of about 1 is a mild preference, and one of `STRAINED` or more is a fault that a writer may
still make. The costs of single words are in words/tagging.py, and those of rules in the grammar.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

from fragc.english.syntax.trees import Leaf, Phrase
from fragc.english.words.lexicon import Lexicon
from fragc.english.words.tagging import TaggedWord
from fragc.english.words.usage import Usage, kind_of, usage_of

STRAINED, IMPOSSIBLE = 3.0, math.inf


class TaggedSentence:
    """The words of a sentence, as a preference looks them up."""

    def __init__(self, words: Sequence[TaggedWord], lexicon: Lexicon) -> None:
        self.words, self.lexicon = words, lexicon

    def word(self, leaf: Leaf) -> str:
        return self.words[leaf.position].lower

    def lemma(self, leaf: Leaf) -> str:
        return self.words[leaf.position].tags[leaf.terminal].lemma

    def has(self, leaf: Leaf, *features: str) -> bool:
        return not self.lexicon.features(self.lemma(leaf)).isdisjoint(features)

    def usage(self, leaf: Leaf) -> Usage | None:
        return usage_of(self.lemma(leaf))

    def is_animate(self, noun: Leaf) -> bool:
        is_listed = self.has(noun, "human", "masculine", "feminine") or self.lemma(noun) == "people"
        return is_listed or kind_of(self.lemma(noun)) in ("human", "animal")

    def penalty(self, phrase: Phrase) -> float:
        found = PREFERENCES.get(phrase.construction)
        return found[0](phrase, self) if found else 0


Preference = Callable[[Phrase, TaggedSentence], float]
# For each construction, its preference and what is wrong with a phrase that strains it.
PREFERENCES: dict[str, tuple[Preference, str]] = {}


def preference(*constructions: str, fault: str) -> Callable[[Preference], Preference]:
    def declare(cost_of: Preference) -> Preference:
        PREFERENCES.update(dict.fromkeys(constructions, (cost_of, fault)))
        return cost_of

    return declare


def first_word(part: Phrase | Leaf) -> Leaf:
    while isinstance(part, Phrase):
        part = part.parts[0]
    return part


def last_word(part: Phrase | Leaf) -> Leaf:
    while isinstance(part, Phrase):
        part = part.parts[-1]
    return part


def phrases_in(phrase: Phrase) -> list[Phrase]:
    return [part for part in phrase.parts if isinstance(part, Phrase)]


def distance_cost(head: Leaf, modifier: Phrase | Leaf) -> float:
    """A phrase attaches to the nearest word that it fits."""
    return 0.02 * min(15, first_word(modifier).position - head.position - 1)
