"""Matching the symbols of a formula to the words of the English that it stands beside."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Mapping

from ..logic.errors import listed
from ..logic.formulas import Atom, Equals, Formula
from ..logic.signatures import Signature
from ..logic.traversal import map_children, rename_symbols
from .analysis import Note
from .function_words import GENERAL_NOUNS
from .morphology import lemma_candidates


def aligned(own: Signature, english: Signature) -> tuple[Callable[[Formula], Formula], list[Note]]:
    """What puts a formula in the English's symbols, and the notes that say what that took."""
    predicates = _matched(
        {
            symbol: _words_for(symbol, arity, english.predicates)
            for symbol, arity in own.predicates.items()
        }
    )
    constants = _matched({symbol: _names_for(symbol, english) for symbol in own.constants})
    general = [
        symbol
        for symbol, arity in own.predicates.items()
        if arity == 1 and symbol.lower() in GENERAL_NOUNS
    ]

    def unrestricted(formula: Formula) -> Formula:
        if isinstance(formula, Atom) and formula.predicate in general:
            return Equals(formula.arguments[0], formula.arguments[0])
        return map_children(formula, unrestricted)

    changes = [
        f'{old} as "{new}"'
        for old, new in (*predicates.items(), *constants.items())
        if old.lower() != new.lower()
    ] + [f"{symbol} as true of everything" for symbol in general]
    notes = (
        [Note("symbols", f"beside the English, fragc reads {listed(changes)}")] if changes else []
    )
    return lambda formula: unrestricted(rename_symbols(formula, predicates, constants)), notes


def _matched(options: Mapping[str, list[str]]) -> dict[str, str]:
    """A symbol changes only if it has one match, which no other symbol has or is."""
    claims = Counter(word for symbol, words in options.items() for word in {symbol, *words})
    return {
        symbol: words[0] if len(words) == 1 and claims[words[0]] == 1 else symbol
        for symbol, words in options.items()
    }


def _snake_case(symbol: str) -> str:
    return re.sub(r"(?<=[a-z\d])(?=[A-Z])", "_", symbol).lower()


def _words_for(symbol: str, arity: int, english: Mapping[str, int]) -> list[str]:
    if symbol in english:
        return [symbol]
    word = re.sub(r"^is_(an?_)?(?=.)", "", _snake_case(symbol))
    lemmas = {word, *lemma_candidates(word, "NOUN", None), *lemma_candidates(word, "VERB", None)}
    fitting = [each for each, places in english.items() if places == arity]
    return [each for each in fitting if each in lemmas] or _by_initial(symbol, fitting)


def _names_for(symbol: str, english: Signature) -> list[str]:
    if symbol in english.constants:
        return [symbol]
    spellings = {_snake_case(symbol), symbol.lower(), f"the_{_snake_case(symbol)}"}
    found = [name for name in english.constants if name.lower() in spellings]
    return found or _by_initial(symbol, list(english.constants))


def _by_initial(symbol: str, words: list[str]) -> list[str]:
    """Textbooks write J(x) for "x is a judge"."""
    return [word for word in words if word.removeprefix("the_")[0].lower() == symbol.lower()]
