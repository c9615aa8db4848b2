"""Writes the symbolisation key of a row, and reads one back."""

from __future__ import annotations

import random
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from fragc.datasets.words import Word, WordKind
from fragc.english.reading.sentences import analyse
from fragc.english.syntax.grammars import Grammar
from fragc.errors import FragcError, quoted
from fragc.logic.formulas import Atom, Constant, Equals, Formula, Term, symbol_for
from fragc.logic.traversal import map_children, map_terms

DOMAIN_LINE = "domain: people"
# "Ax" and "Ex" are quantifiers in some textbooks, "V" and "v" mean "or", and u to z are variables.
_PREDICATE_LETTERS, _NAME_LETTERS = "BCDFGHIJKLMNOPQRSTUWXYZ", "abcdefghijklmnopqrst"
_LINE = re.compile(r"(?P<symbol>\w+)(?:\((?P<variables>[a-z,]+)\))?: (?P<phrase>.+)")
# A line is read with these names in place of its variables.
_STAND_INS = {"x": "Alan", "y": "Talia"}


class KeyEntry(NamedTuple):
    """A converse takes the verb's object first: "W(x,y): y warns x"."""

    symbol: str
    word: Word
    is_converse: bool

    def __str__(self) -> str:
        symbol, word = self.symbol, self.word
        match word.kind:
            case WordKind.NOUN:
                return f"{symbol}(x): x is {word.article} {word.base}"
            case WordKind.ADJECTIVE:
                return f"{symbol}(x): x is {word.base}"
            case WordKind.VERB:
                subject, target = "yx" if self.is_converse else "xy"
                return f"{symbol}(x,y): {subject} {word.inflected} {target}"
        return f"{symbol}: {word.base}"


def key_entries(words: Sequence[Word], converses: bool, rng: random.Random) -> list[KeyEntry]:
    """Gives each word the first of its letters that is free, or else any free letter."""
    symbols: dict[Word, str] = {}
    # The order is random, so that no letter shows which words the sentence uses.
    for word in rng.sample(words, len(words)):
        is_name = word.kind is WordKind.NAME
        letters = _NAME_LETTERS if is_name else _PREDICATE_LETTERS
        free = [each for each in _with_numbered(letters) if each not in symbols.values()]
        own = word.lemma.lower() if is_name else word.lemma.upper()
        symbols[word] = next((letter for letter in own if letter in free), free[0])
    return [
        KeyEntry(symbols[e], e, converses and e.kind is WordKind.VERB and rng.random() < 0.25)
        for e in words
    ]


def _with_numbered(letters: str) -> list[str]:
    """The longest sentences have more words than there are letters."""
    return [*letters, *(f"{letter}1" for letter in letters)]


def key_text(entries: Sequence[KeyEntry]) -> str:
    """Lists the classes, then the relations, then the names, each in the order of the symbols."""
    ordered = sorted(entries, key=lambda e: (max(e.word.kind, WordKind.ADJECTIVE), e.symbol))
    return "\n".join([DOMAIN_LINE, *map(str, ordered)])


def in_symbols(template: Formula, entries: Sequence[KeyEntry]) -> Formula:
    """Replaces the number of each slot by the symbol of its entry."""

    def term(old: Term) -> Term:
        return Constant(entries[int(old.name)].symbol) if isinstance(old, Constant) else old

    def replaced(part: Formula) -> Formula:
        if isinstance(part, Equals):
            return map_terms(part, term)
        if not isinstance(part, Atom):
            return map_children(part, replaced)
        entry, arguments = entries[int(part.predicate)], tuple(map(term, part.arguments))
        return Atom(entry.symbol, arguments[::-1] if entry.is_converse else arguments)

    return replaced(template)


def in_words(formula: Formula, key: str, grammar: Grammar) -> Formula:
    """Replaces each symbol by what the parser makes of its line in the printed key."""
    lines = _lines_by_symbol(key)

    def line_for(symbol: str) -> re.Match[str]:
        if symbol not in lines:
            raise FragcError(f"its key lacks the symbol {quoted(symbol)}")
        return lines[symbol]

    def term(old: Term) -> Term:
        is_name = isinstance(old, Constant)
        return Constant(symbol_for(line_for(old.name)["phrase"])) if is_name else old

    def replaced(part: Formula) -> Formula:
        if isinstance(part, Equals):
            return map_terms(part, term)
        if not isinstance(part, Atom):
            return map_children(part, replaced)
        line = line_for(part.predicate)
        stand_ins = [_STAND_INS[each] for each in line["variables"].split(",")]
        arguments = dict(zip(stand_ins, map(term, part.arguments), strict=True))
        sentence = " ".join(_STAND_INS.get(each, each) for each in line["phrase"].split())
        return map_terms(analyse(sentence, grammar).formula, lambda name: arguments[name.name])

    return replaced(formula)


def _lines_by_symbol(key: str) -> Mapping[str, re.Match[str]]:
    lines: dict[str, re.Match[str]] = {}
    for text in key.splitlines()[1:]:
        line = _LINE.fullmatch(text)
        if line is None or lines.setdefault(line["symbol"], line) is not line:
            raise FragcError(f"the line {quoted(text)} of its key defines no new symbol")
    return lines
