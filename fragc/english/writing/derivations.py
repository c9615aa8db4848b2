"""Deriving sentences from a grammar: all of its shapes, or one at random."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice
from typing import Any

from fragc.english.semantics.constructions.coordination import COORDINATIONS
from fragc.english.semantics.meanings import ReadingRules
from fragc.english.semantics.shapes import Parse, Shape, parses_of
from fragc.english.syntax.chart_parser import NoParse
from fragc.english.syntax.grammar_files import Rule
from fragc.english.syntax.grammars import Grammar
from fragc.english.syntax.trees import WordError
from fragc.english.words.numerals import spelled
from fragc.logic.formulas import Atom, Constant, Formula
from fragc.logic.traversal import rename_symbols, subformulas, terms

from .glossary import Glossary, spoken
from .realisation import Gap, OpenWord, Realisation, Template, capitalised, fill

Terminals = tuple[str, ...]
Choose = Callable[[Sequence[Any]], Any]
_NUMBERS = (1, 2, 3)
# A rule may stand inside itself this often, which makes a recursive grammar's shapes finite.
_RECURSION = 2
# A grammar with more shapes than this would take over a second to search for a formula.
_SEARCHED_SHAPES = 3000


def _usable_rules(grammar: Grammar, symbol: str, above: Terminals) -> list[Rule]:
    return [
        rule
        for rule in grammar.rules[symbol]
        if rule.construction not in COORDINATIONS
        and all((*above, symbol).count(part) < _RECURSION for part in rule.symbols)
    ]


def clause_terminals(
    grammar: Grammar, numbers: Sequence[int] = (), symbol: str = "start", above: Terminals = ()
) -> Iterator[Terminals]:
    """Every sequence of terminals that the grammar derives without a coordinator.

    Each of `numbers` stands, in digits, in place of the terminal NUMBER.
    """
    if symbol not in grammar.rules:
        yield from ((str(each),) for each in (numbers if symbol == "NUMBER" else (symbol,)))
        return
    for rule in _usable_rules(grammar, symbol, above):
        yield from _expansions(grammar, numbers, rule.symbols, (*above, symbol))


def _expansions(
    grammar: Grammar, numbers: Sequence[int], symbols: Terminals, above: Terminals
) -> Iterator[Terminals]:
    """Unlike `itertools.product`, this makes no sequence before it is asked for."""
    if not symbols:
        yield ()
        return
    for first in clause_terminals(grammar, numbers, symbols[0], above):
        yield from (first + rest for rest in _expansions(grammar, numbers, symbols[1:], above))


@lru_cache(maxsize=16)
def _least_words(grammar: Grammar, avoided: Terminals) -> dict[str, float]:
    least = dict.fromkeys((*grammar.rules, *avoided), math.inf)
    for _ in grammar.rules:
        for symbol, rules in grammar.rules.items():
            sizes = (sum(least.get(part, 1) for part in rule.symbols) for rule in rules)
            least[symbol] = min(sizes, default=math.inf)
    return least


def derive(
    grammar: Grammar, choose: Choose, coordinated: bool, words: int, avoided: Terminals = ()
) -> Terminals:
    """One derivation of at most so many words, or of the fewest that the grammar allows.

    It has none of the terminals `avoided`, and is empty if the grammar has no such sentence.
    """
    least = _least_words(grammar, avoided)
    found: list[str] = []

    def size(symbols: Sequence[str]) -> float:
        return sum(least.get(symbol, 1) for symbol in symbols)

    def expand(symbol: str, room: float) -> None:
        if symbol not in grammar.rules:
            found.append(str(choose(_NUMBERS)) if symbol == "NUMBER" else symbol)
            return
        rules = [rule for rule in grammar.rules[symbol] if size(rule.symbols) <= room]
        rules = [r for r in rules if coordinated or r.construction not in COORDINATIONS] or rules
        # Lark makes many rules of one with options, so the construction is chosen first. The
        # shortest is the plainest, and gets half of the turns.
        rules.sort(key=lambda rule: size(rule.symbols))
        names = list(dict.fromkeys(rule.construction for rule in rules))
        name = choose(names[:1] * (len(names) - 2) + names)
        symbols = choose([rule for rule in rules if rule.construction == name]).symbols
        end = len(found) + room
        for at, part in enumerate(symbols):
            expand(part, end - len(found) - size(symbols[at + 1 :]))

    if least["start"] < math.inf:
        expand("start", max(words, least["start"]))
    return tuple(found)


def parse_for(grammar: Grammar, terminals: Terminals) -> Parse | None:
    """The first parse of a derivation. Only its words will tell whether it has a meaning."""
    classes = tuple(frozenset(("NUMBER", t) if t.isdigit() else (t,)) for t in terminals)
    try:
        parses = parses_of(grammar, classes)
    except WordError:
        return None
    return None if isinstance(parses, NoParse) else parses[0]


def shape_for(grammar: Grammar, terminals: Terminals, narrow: bool = False) -> Shape | None:
    """An LALR grammar's shape, unless it has no plain meaning, like "any" outside a negation."""
    parse = parse_for(grammar, terminals)
    try:
        return Shape(parse, ReadingRules(narrow, any_needs_negation=True)) if parse else None
    except WordError:
        return None


def clause_shapes(grammar: Grammar, narrow: bool = False) -> Iterator[Shape]:
    shapes = (shape_for(grammar, each, narrow) for each in clause_terminals(grammar, _NUMBERS))
    return (shape for shape in shapes if shape is not None)


def either_number(
    parse: Parse, determiners: Terminals = ("EVERY", "SOME", "NO", "ANY")
) -> list[int]:
    """The heads of the noun phrases that may be singular or plural."""
    return [
        each.head
        for each in parse.controllers
        if each.plural is None
        and parse.terminals[each.determiner or 0] in determiners
        and each.has_noun
    ]


def template_of(parse: Parse, plural: Sequence[int]) -> Template:
    """The text of a grammatical sentence, in which the phrases with these heads are plural."""
    template = Realisation(parse.tree, parse.controllers, plural).template(
        list(parse.tree.leaves())
    )
    numerals = {Gap(at): spelled(number) for at, number in parse.numbers.items()}
    return tuple(numerals.get(each, each) if isinstance(each, Gap) else each for each in template)


def realize(
    parse: Parse, lemmas: Mapping[int, str], wants_plural: Callable[[], bool] = lambda: False
) -> str:
    """A sentence with this parse, with a lemma or name for each open position."""
    template = template_of(parse, [head for head in either_number(parse) if wants_plural()])
    words = {at: OpenWord(parse.terminals[at], lemma) for at, lemma in lemmas.items()}
    return capitalised(fill(template, words, Glossary(lexicon=parse.grammar.lexicon)))


def derived_sentences(formula: Formula, grammar: Grammar, glossary: Glossary) -> Iterator[str]:
    """Sentences in a small grammar's own wording, whose formulas have the form of this one."""
    lemmas = [
        (word.lemma if (word := glossary.predicate(symbol, arity)) else symbol)
        if arity
        else spoken(symbol)
        for symbol, arity in _symbols_in(formula)
    ]
    for shape in _shapes_by_form(grammar).get(_form_of(formula), ()):
        positions = (int(symbol) for symbol, _ in _symbols_in(shape.template))
        words = {
            at: OpenWord(shape.terminals[at], each)
            for at, each in zip(positions, lemmas, strict=True)
        }
        template = template_of(shape.parse, ())
        if all(each.position in words for each in template if isinstance(each, Gap)):
            yield capitalised(fill(template, words, glossary))


@lru_cache(maxsize=16)
def _shapes_by_form(grammar: Grammar) -> dict[Formula, list[Shape]]:
    sequences = list(islice(clause_terminals(grammar, _NUMBERS), _SEARCHED_SHAPES + 1))
    found: dict[Formula, list[Shape]] = {}
    for terminals in sequences if len(sequences) <= _SEARCHED_SHAPES else ():
        if shape := shape_for(grammar, terminals):
            found.setdefault(_form_of(shape.template), []).append(shape)
    return found


def _symbols_in(formula: Formula) -> Iterator[tuple[str, int]]:
    """Each occurrence of a predicate with its arity, or of a constant with 0."""
    for part in subformulas(formula):
        yield from [(part.predicate, len(part.arguments))] if isinstance(part, Atom) else ()
        yield from ((term.name, 0) for term in terms(part) if isinstance(term, Constant))


def _form_of(formula: Formula) -> Formula:
    blank = {symbol: "_" for symbol, _ in _symbols_in(formula)}
    return rename_symbols(formula, blank, blank)
