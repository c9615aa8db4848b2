"""Lists the first-order formulas that a fragment can express, with numbered slots for words."""

from __future__ import annotations

import random
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from fragc.datasets.tasks.clause_meanings import is_first_order, meanings_of
from fragc.datasets.words import WordKind
from fragc.english.reading.sentences import analyse
from fragc.english.syntax.grammars import Grammar
from fragc.english.words.word_classes import WORD_CLASSES
from fragc.english.writing.derivations import derive, parse_for, realize
from fragc.errors import FragcError
from fragc.logic.formulas import Atom, Equals, Formula
from fragc.logic.signatures import signature_of
from fragc.logic.traversal import rename_symbols, subformulas

# An Earley grammar has infinitely many shapes, so a sample is drawn, with a fixed seed.
_SAMPLED, _DRAWS = 300, 3000
_LARGEST_NUMBER, _ATOMS, _ADJECTIVES = 3, 4, 3
_SAMPLE_WORDS = {
    WordKind.NOUN: "juror cynic poet artist scholar musician actor teacher",
    WordKind.ADJECTIVE: "happy tall honest polite angry wise",
    WordKind.VERB: "warn admire greet teach",
    WordKind.NAME: "Alan Talia Tony Ann",
}
_KINDS = {
    **{kind.name: kind for kind in WordKind},
    "PROPERTY": WordKind.ADJECTIVE,
}


class Pattern(NamedTuple):
    """A formula with slots: its symbol "2" stands for a word of the kind `slots[2]`."""

    formula: Formula
    slots: tuple[WordKind, ...]

    def filled(self, symbols: Sequence[str]) -> Formula:
        table = {str(slot): symbol for slot, symbol in enumerate(symbols)}
        return rename_symbols(self.formula, table, table)


@lru_cache(maxsize=16)
def patterns_of(grammar: Grammar) -> tuple[Pattern, ...]:
    if not grammar.is_lalr:
        found = dict.fromkeys(_sampled(grammar))
    else:
        meanings = meanings_of(grammar, _LARGEST_NUMBER)
        found = dict.fromkeys(Pattern(each.formula, each.slots) for each in meanings)
    patterns = tuple(each for each in found if is_first_order(each.formula))
    if not patterns:
        raise FragcError(f'the fragment "{grammar.name}" has no first-order sentence to generate')
    return patterns


def _sampled(grammar: Grammar) -> Iterator[Pattern]:
    rng, count = random.Random(0), 0
    # A vocabulary has only present verbs with one object, and names in place of descriptions.
    avoided = ('"the"', *(name for name in WORD_CLASSES if name not in (*_KINDS, "BE", "DO")))
    for _ in range(_DRAWS):
        terminals = derive(grammar, rng.choice, rng.random() < 0.5, rng.randint(4, 16), avoided)
        words = {kind: own.split() for kind, own in _SAMPLE_WORDS.items()}
        kinds = {at: _KINDS[each] for at, each in enumerate(terminals) if each in _KINDS}
        lemmas = {at: words[kind].pop() for at, kind in kinds.items() if words[kind]}
        parse = parse_for(grammar, terminals) if len(lemmas) == len(kinds) else None
        if parse is None or parse.terminals != tuple(
            "NUMBER" if t.isdigit() else t for t in terminals
        ):
            continue
        try:
            formula = analyse(realize(parse, lemmas), grammar).formula
        except FragcError:
            continue
        if pattern := _pattern(formula, {lemmas[at]: kind for at, kind in kinds.items()}):
            yield pattern
            count += 1
        if count == _SAMPLED:
            return


def _pattern(formula: Formula, kinds: Mapping[str, WordKind]) -> Pattern | None:
    signature = signature_of(formula)
    symbols = [*signature.predicates, *signature.constants]
    has_trivial_identity = any(
        isinstance(p, Equals) and p.left == p.right for p in subformulas(formula)
    )
    if has_trivial_identity or not signature.predicates or not kinds.keys() >= set(symbols):
        return None
    # Longer sentences, and strings of adjectives, test reading more than reasoning.
    atoms = sum(isinstance(part, Atom) for part in subformulas(formula))
    if atoms > _ATOMS or [*map(kinds.get, symbols)].count(WordKind.ADJECTIVE) > _ADJECTIVES:
        return None
    if atoms > len(signature.predicates):
        return None
    slots = {symbol: str(slot) for slot, symbol in enumerate(symbols)}
    return Pattern(rename_symbols(formula, slots, slots), tuple(map(kinds.__getitem__, symbols)))
