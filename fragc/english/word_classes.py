"""The classes of a word in the Earley fragments, where position alone cannot tell them."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from . import morphology
from .function_words import MODALS, NOT_INTERSECTIVE, OPEN_CLASSES, VERBS
from .grammars import Grammar
from .lexer import GENERAL, Classes, Tokens
from .lexicon import bundled
from .numerals import value_of
from .vocabulary import Vocabulary

_NOUN, _ADJECTIVE = {"NOUN", "PROPERTY"}, {"ADJECTIVE", "PROPERTY"}


class Ranked(NamedTuple):
    """`possible` has the `likely` classes, and those to try if they give no reading."""

    likely: Classes
    possible: Classes


def rank_classes(grammar: Grammar, tokens: Tokens, vocabulary: Vocabulary | None) -> list[Ranked]:
    caseless = tokens.text.isupper() or tokens.text.istitle()
    return [
        _ranked(
            grammar,
            word,
            kinds,
            at == 0 or caseless,
            vocabulary is not None and vocabulary.has_name(word),
            vocabulary.arity_of(word.lower()) if vocabulary else None,
        )
        for at, (word, kinds) in enumerate(zip(tokens.words, tokens.classes, strict=True))
    ]


@lru_cache(maxsize=65_536)
def _ranked(
    grammar: Grammar, word: str, kinds: Classes, is_first: bool, is_named: bool, arity: int | None
) -> Ranked:
    lower = word.lower()
    fixed = [kind for kind in kinds if kind not in OPEN_CLASSES]
    fixed += [f'"{lower}"'] * (lower in grammar.literals)
    number = value_of(word)
    likely = possible = set(kinds) & set(OPEN_CLASSES)
    if number is not None:
        fixed += ["NUMBER", str(number)]
        likely = possible = likely & {"NAME"} if is_named else set()
    elif "NOUN" in kinds and GENERAL not in kinds and len(word.rstrip("s")) > 1:
        likely, possible = _from_lexicon(lower)
        if arity is not None:
            possible = possible | ({"VERB"} if arity == 2 else _NOUN)
        is_word = bool(morphology.parts_of_speech(lower)) or arity is not None
        if is_named or (word[0].isupper() and word in bundled().names):
            unfit = set() if morphology.is_adjective(lower) else {"ADJECTIVE"}
            likely, possible = {"NAME"}, {"NAME", *possible} - unfit
        elif word[0].isupper() and is_first:
            likely, possible = likely | (set() if is_word else {"NAME"}), {"NAME", *possible}
        elif word[0].isupper():
            common = likely if lower in bundled().capitalised else set()
            likely, possible = common or {"NAME"}, {"NAME", *possible} - set(VERBS)
    return Ranked((*sorted(likely), *fixed), (*sorted(possible), *fixed))


def _from_lexicon(word: str) -> tuple[set[str], set[str]]:
    lexicon, parts = bundled(), morphology.parts_of_speech(word)
    verb = lexicon.infinitives.get(word, word)
    listed = _NOUN if word in lexicon.plurals or word in lexicon.singulars else set()
    listed = listed | (_ADJECTIVE if word in lexicon.adjectives else set())
    listed = listed | ({"VERB"} if verb in lexicon.transitive else set())
    listed = listed | ({"INTRANSITIVE"} if verb in lexicon.intransitive else set())
    known = set(listed)
    for part, classes in (("NOUN", _NOUN), ("ADJ", _ADJECTIVE), ("VERB", set(VERBS))):
        known |= classes if part in parts or not parts else set()
    if word in MODALS:
        return set(), set()
    refused = {"ADJECTIVE"} if word in NOT_INTERSECTIVE else set()
    return (listed or known) - refused, known - refused
