"""Lark's Earley parser, made to predict only rules that fit the next word, and each once."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from functools import lru_cache
from typing import Any

from lark import Lark, Token

from .forests import AnyOf


class _Predictions(dict[Any, list[Any]]):
    def __init__(self, parser: Any, terminals: frozenset[str]) -> None:
        self._parser, self._terminals = parser, terminals

    def __missing__(self, symbol: Any) -> list[Any]:
        rules = self[symbol] = list(filter(self._may_start, self._parser.predictions[symbol]))
        return rules

    def _may_start(self, rule: Any) -> bool:
        for symbol in rule.expansion:
            if any(first.name in self._terminals for first in self._parser.FIRST[symbol]):
                return True
            if symbol not in self._parser.NULLABLE:
                return False
        return True


@lru_cache(maxsize=1024)
def _predictions(parser: Any, terminals: frozenset[str]) -> _Predictions:
    return _Predictions(parser, terminals)


class _EachOnce:
    """The predictions at one word. Lark would build and compare an item for each repeat."""

    def __init__(self, predictions: Any) -> None:
        self._predictions = predictions
        self._symbols: set[str] = set()
        self._rules: set[int] = set()

    def __getitem__(self, symbol: Any) -> Sequence[Any]:
        if symbol.name in self._symbols:
            return ()
        self._symbols.add(symbol.name)
        new = [rule for rule in self._predictions[symbol] if id(rule) not in self._rules]
        self._rules.update(map(id, new))
        return new


class _Words:
    """Stands in for a lexer. Lark takes each word before it predicts what may start there."""

    def __init__(self, plain: Any, words: Sequence[AnyOf], unfiltered: int | None) -> None:
        self._plain, self._words, self._unfiltered = plain, words, unfiltered
        self.parser = copy(plain)
        self._look_at(0)

    def _look_at(self, position: int) -> None:
        names = self._words[position].names if position < len(self._words) else frozenset()
        is_filtered = position != self._unfiltered
        plain = self._plain
        predictions = _predictions(plain, names) if is_filtered else plain.predictions
        self.parser.predictions = _EachOnce(predictions)

    def lex(self, _: object) -> Any:
        for position, word in enumerate(self._words):
            yield Token(word, position)
            self._look_at(position + 1)


def forest_of(lark: Lark, words: Sequence[AnyOf], unfiltered: int | None = None) -> Any:
    """Raises as Lark does. An error lists all that was expected only at word `unfiltered`."""
    lexer = _Words(lark.parser.parser, words, unfiltered)
    return lexer.parser.parse(lexer, "start")
