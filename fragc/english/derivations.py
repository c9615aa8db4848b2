"""Producing sentences from a grammar: its shapes, and grammatical words for a shape."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import chain, product
from typing import Any, NamedTuple

from . import morphology
from .constructions import COORDINATIONS
from .function_words import OPEN_CLASSES, PRONOUNS, SPELLINGS, VERBS
from .grammars import Grammar, NoParse, Rule
from .groups import Group
from .lexer import Classes
from .numerals import spelled
from .phrasing import as_written
from .shapes import Parse, Shape, parses_of, shape_of
from .syntax import WordError

Terminals = tuple[str, ...]
Choose = Callable[[Sequence[Any]], Any]
_NUMBERS = (1, 2, 3)
# A rule may stand inside itself this often, which makes a recursive grammar's shapes finite.
_RECURSION = 2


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
        inner = (*above, symbol)
        options = [clause_terminals(grammar, numbers, part, inner) for part in rule.symbols]
        for parts in product(*options):
            yield tuple(chain.from_iterable(parts))


@lru_cache(maxsize=16)
def _least_words(grammar: Grammar) -> dict[str, float]:
    least = dict.fromkeys(grammar.rules, math.inf)
    for _ in grammar.rules:
        for symbol, rules in grammar.rules.items():
            least[symbol] = min(sum(least.get(part, 1) for part in rule.symbols) for rule in rules)
    return least


def derive(grammar: Grammar, choose: Choose, coordinated: bool, words: int) -> Terminals:
    """One derivation of at most so many words, or of the fewest that the grammar allows."""
    least = _least_words(grammar)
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
        # first is the plainest, and gets half of the turns.
        names = list(dict.fromkeys(rule.construction for rule in rules))
        name = choose(names[:1] * (len(names) - 2) + names)
        symbols = choose([rule for rule in rules if rule.construction == name]).symbols
        end = len(found) + room
        for at, part in enumerate(symbols):
            expand(part, end - len(found) - size(symbols[at + 1 :]))

    expand("start", max(words, least["start"]))
    return tuple(found)


def _classes(terminals: Terminals) -> tuple[Classes, ...]:
    return tuple(("NUMBER", each) if each.isdigit() else (each,) for each in terminals)


def shape_for(grammar: Grammar, terminals: Terminals, narrow: bool = False) -> Shape | None:
    """An LALR grammar's shape, unless it has no meaning, as with "any" outside a negation."""
    try:
        return shape_of(grammar, _classes(terminals), narrow)
    except WordError:
        return None


def parse_for(grammar: Grammar, terminals: Terminals) -> Parse | None:
    """Any grammar's parse. With Earley, only its words will tell whether it has a meaning."""
    if not grammar.is_earley:
        shape = shape_for(grammar, terminals)
        return None if shape is None else shape.parse
    try:
        parses = parses_of(grammar, _classes(terminals))
    except WordError:
        return None
    return None if isinstance(parses, NoParse) else parses[0]


def clause_shapes(grammar: Grammar, narrow: bool = False) -> Iterator[Shape]:
    shapes = (
        shape_for(grammar, terminals, narrow) for terminals in clause_terminals(grammar, _NUMBERS)
    )
    return (shape for shape in shapes if shape is not None)


class Form(IntEnum):
    BASE = 0
    INFLECTED = 1  # A noun's plural, or a verb's "-s" form.
    ARTICLE = 2
    PRONOUN = 3
    RELATIVE = 4
    REFLEXIVE = 5


class Gap(NamedTuple):
    """A form of the word that is chosen for an open position."""

    position: int
    form: Form = Form.BASE


def blueprint(parse: Parse, wants_plural: Callable[[Group], bool]) -> list[str | Gap]:
    """The text of a grammatical sentence with this parse, with gaps for its open words."""
    terminals = parse.terminals
    words: list[str | Gap] = [
        Gap(at) if name in OPEN_CLASSES else SPELLINGS.get(name, (name.strip('"'),))[0]
        for at, name in enumerate(terminals)
    ]
    for at, number in parse.numbers.items():
        words[at] = spelled(number)
    for at, terminal in enumerate(terminals):
        words[at] = "that" if terminal == "WHO" else words[at]
    for group in parse.groups:
        head = group.head.position
        determiner = None if group.determiner is None else terminals[group.determiner]
        if group.kind == "pronoun":
            plural = words[head] == "they"
        elif group.plural is None and determiner in ("EVERY", "SOME", "NO", "ANY"):
            plural = wants_plural(group)
        else:
            plural = bool(group.plural)
        if plural and group.has_noun:
            for at in (head, *group.fellows):
                words[at] = Gap(at, Form.INFLECTED)
            if group.determiner is not None and determiner == "EVERY":
                words[group.determiner] = "all"
        if group.relative is not None and group.has_noun:
            words[group.relative] = Gap(head, Form.RELATIVE)
        for terminal, at in group.finite:
            if terminal not in VERBS:
                words[at] = SPELLINGS[terminal][plural]
            elif not plural:
                words[at] = Gap(at, Form.INFLECTED)
        for article, at in group.complements:
            if plural and article is not None:
                words[article] = ""
            if plural and terminals[at] == "NOUN":
                words[at] = Gap(at, Form.INFLECTED)
        for at in group.pronouns if not parse.grammar.is_earley else ():
            words[at] = "them" if plural else Gap(head, Form.PRONOUN)
        for at in group.reflexives:
            words[at] = _reflexive(group, plural, str(words[head]))
    pieces: list[str | Gap] = []
    for at, word in enumerate(words):
        if terminals[at] == "A" and word:
            after = words[at + 1]
            is_gap = isinstance(after, Gap)
            word = Gap(at + 1, Form.ARTICLE) if is_gap else morphology.article_for(str(after))
        if word:
            is_attached = not pieces or pieces[-1] == "non-" or word == ","
            pieces += [word] if is_attached else [" ", word]
    return pieces


def _reflexive(group: Group, plural: bool, subject: str) -> str | Gap:
    if group.kind in ("noun", "name", "definite") and not plural:
        return Gap(group.head.position, Form.REFLEXIVE)
    own = {"he": "him", "she": "her", "it": "it"}.get(subject, "them")
    return PRONOUNS["it" if subject.endswith("thing") else own][1]


def realize(
    parse: Parse, lemmas: Mapping[int, str], wants_plural: Callable[[], bool] = lambda: False
) -> str:
    """A sentence with this parse, with a lemma or name for each open position."""

    def fill(gap: Gap) -> str:
        lemma = lemmas[gap.position]
        match gap.form:
            case Form.INFLECTED if parse.terminals[gap.position] in VERBS:
                return morphology.inflect(lemma, "VERB")
            case Form.INFLECTED:
                return as_written(morphology.inflect(lemma, "NOUN"))
            case Form.ARTICLE:
                return morphology.article_for(lemma)
            case Form.PRONOUN:
                return morphology.pronoun_for(lemma)
            case Form.RELATIVE:
                return morphology.relative_pronoun_for(lemma)
            case Form.REFLEXIVE:
                return PRONOUNS[morphology.pronoun_for(lemma)][1]
        return as_written(lemma)

    pieces = blueprint(parse, lambda _: wants_plural())
    text = "".join(piece if isinstance(piece, str) else fill(piece) for piece in pieces)
    return text[0].upper() + text[1:]
