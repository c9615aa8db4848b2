"""The function words for which a word may be a slip of the fingers."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from string import ascii_lowercase

from . import dictionary
from .lexicon import Lexicon

_CLASSES = ("closed", "COPULA", "SUPPORT", "PERFECT", "MODAL", "PREPOSITION", "SUBORDINATOR")
# The function words that open a subject, and so may pass for a name.
_OPENING = re.compile(r"the|there|she|you|they|every|each|some|many|most|if|.+(?:one|body|thing)")


@lru_cache(maxsize=16)
def _function_words(lexicon: Lexicon) -> frozenset[str]:
    return frozenset(word for name in _CLASSES for word in lexicon.words_with(name))


def _one_edit_away(word: str) -> Iterator[str]:
    for at in range(len(word) + 1):
        before, after = word[:at], word[at:]
        yield before + after[1:]
        yield before + after[1:2] + after[:1] + after[2:]
        for letter in ascii_lowercase:
            yield before + letter + after
            yield before + letter + after[1:]


@lru_cache(maxsize=4096)
def close_function_words(word: str, lexicon: Lexicon) -> tuple[str, ...]:
    if len(word) > 12 or not word.isalpha():
        return ()
    return tuple(sorted(_function_words(lexicon).intersection(_one_edit_away(word)) - {word}))


def unscrambled(word: str, lexicon: Lexicon) -> str | None:
    """The function word that this one is, but for two letters that changed places: "tehre"."""
    if lexicon.features(word):
        return None
    closest = close_function_words(word.lower(), lexicon)
    return next((each for each in closest if sorted(each) == sorted(word.lower())), None)


def is_same_letters(word: str, other: str) -> bool:
    """Whether two words differ only by a doubled letter: "too" and "to"."""
    return len(word) != len(other) and set(word) == set(other)


@lru_cache(maxsize=4096)
def meant_function_word(name: str, lexicon: Lexicon) -> str | None:
    """What an unknown first word such as "Evreyone" or "Teh" is more likely to be than a name."""
    word = name.lower()
    if lexicon.features(name) or lexicon.features(word):
        return None
    for close in filter(_OPENING.fullmatch, close_function_words(word, lexicon)):
        # A name may well have one letter of its own: "Thea", "Antone".
        if set(word) <= set(close) and len(word) >= min(len(close), 4):
            return None if dictionary.lemmas(word) else close
    return None
