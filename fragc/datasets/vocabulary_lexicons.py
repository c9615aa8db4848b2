"""The lexicon that a user's vocabulary makes: the bundled one, with the user's facts added."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from fragc.english.words.entries import Form
from fragc.english.words.lexicon import Lexicon, bundled
from fragc.english.words.word_classes import ONE_OBJECT, WORD_CLASSES

from .words import Word, WordKind

GENDERS = frozenset({"masculine", "feminine", "neuter", "human"})


class WordFacts(NamedTuple):
    """What a vocabulary says of words. It is hashable, so that equal facts share one lexicon."""

    # A word, and features of it. A word may have several entries.
    features: tuple[tuple[str, frozenset[str]], ...]
    # A lemma, its part of speech, one of its forms, and how that form is spelt.
    forms: tuple[tuple[str, str, Form, str], ...] = ()


class UserLexicon(Lexicon):
    def __init__(self, facts: WordFacts) -> None:
        super().__init__()
        self.facts = facts
        # A word may have many features, but the user's gender replaces the bundled one.
        for word, features in facts.features:
            if features & GENDERS:
                self._features[word] = self.features(word) - GENDERS
        for word, features in facts.features:
            self.add([word], features)
            # `add` assumes a regular form, where the dictionary may know better: "geese".
            for part in features & {"noun", "verb"}:
                self.add_form(word, part, Form.INFLECTED, bundled().inflect(word, part))
        for lemma, part, form, spelling in facts.forms:
            self.add_form(lemma, part, form, spelling)

    def __reduce__(self) -> tuple[Any, ...]:
        """It travels as its facts, so that a worker builds it once and keeps its caches."""
        return lexicon_with, (self.facts,)


@lru_cache(maxsize=8)
def lexicon_with(facts: WordFacts) -> UserLexicon:
    return UserLexicon(facts)


def with_implied_part(word: str, feature: str) -> frozenset[str]:
    """A frame makes its word a verb. A gender makes it a noun, or a name if it has a capital."""
    if feature in {each.frame.name for each in WORD_CLASSES.values() if each.frame}:
        return frozenset({feature, "verb"})
    if feature in GENDERS:
        return frozenset({feature, "name" if word[0].isupper() else "noun"})
    return frozenset({feature})


def listed_features(words: Iterable[Word]) -> Iterator[tuple[str, frozenset[str]]]:
    """The features that each word has from the list that it is in."""
    for word in words:
        features = {word.kind.name.lower()}
        if word.kind is WordKind.VERB:
            features.add(ONE_OBJECT.name)
        elif word.kind is WordKind.NAME:
            features.add("feminine" if word.pronoun == "her" else "masculine")
        yield word.lemma, frozenset(features)
