"""Producing sentences from a grammar: its shapes, and grammatical words for a shape."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import IntEnum
from itertools import chain, product
from typing import NamedTuple

from . import morphology
from .agreement import Group
from .function_words import OPEN_CLASSES, SPELLINGS
from .grammars import Grammar, Rule
from .meaning import COORDINATIONS
from .phrasing import as_written
from .shapes import Shape, shape_of
from .syntax import WordError

Terminals = tuple[str, ...]
# A rule may stand inside itself this often, which makes a recursive grammar's shapes finite.
_RECURSION = 2


def _usable_rules(grammar: Grammar, symbol: str, above: Terminals, coordinated: bool) -> list[Rule]:
    return [
        rule
        for rule in grammar.rules[symbol]
        if (coordinated or rule.construction not in COORDINATIONS)
        and all((*above, symbol).count(part) < _RECURSION for part in rule.symbols)
    ]


def clause_terminals(
    grammar: Grammar, symbol: str = "start", above: Terminals = ()
) -> Iterator[Terminals]:
    """Every sequence of terminals that the grammar derives without a coordinator."""
    if symbol not in grammar.rules:
        yield (symbol,)
        return
    for rule in _usable_rules(grammar, symbol, above, coordinated=False):
        options = [clause_terminals(grammar, part, (*above, symbol)) for part in rule.symbols]
        for parts in product(*options):
            yield tuple(chain.from_iterable(parts))


def derive(
    grammar: Grammar,
    choose: Callable[[Sequence[Rule]], Rule],
    coordinated: bool,
    symbol: str = "start",
    above: Terminals = (),
) -> Iterator[str]:
    """One derivation's terminals, with `choose` picking each rule."""
    if symbol not in grammar.rules:
        yield symbol
        return
    for part in choose(_usable_rules(grammar, symbol, above, coordinated)).symbols:
        yield from derive(grammar, choose, coordinated, part, (*above, symbol))


def shape_for(grammar: Grammar, terminals: Terminals, narrow: bool = False) -> Shape | None:
    """The shape, unless it has no meaning, as with "any" outside a negation."""
    try:
        return shape_of(grammar, tuple((terminal,) for terminal in terminals), narrow)
    except WordError:
        return None


def clause_shapes(grammar: Grammar, narrow: bool = False) -> Iterator[Shape]:
    shapes = (shape_for(grammar, terminals, narrow) for terminals in clause_terminals(grammar))
    return (shape for shape in shapes if shape is not None)


class Form(IntEnum):
    BASE = 0
    INFLECTED = 1  # A noun's plural, or a verb's "-s" form.
    ARTICLE = 2
    PRONOUN = 3
    RELATIVE = 4


class Gap(NamedTuple):
    """A form of the word that is chosen for an open position."""

    position: int
    form: Form = Form.BASE


def blueprint(shape: Shape, wants_plural: Callable[[Group], bool]) -> list[str | Gap]:
    """The text of a grammatical sentence of this shape, with gaps for its open words."""
    terminals = shape.terminals
    words: list[str | Gap] = [
        Gap(at) if name in OPEN_CLASSES else SPELLINGS.get(name, (name.strip('"'),))[0]
        for at, name in enumerate(terminals)
    ]
    for group in shape.groups:
        head = group.head.position
        determiner = None if group.determiner is None else terminals[group.determiner]
        plural = determiner in ("EVERY", "SOME", "NO", "ANY") and wants_plural(group)
        if plural:
            words[head] = Gap(head, Form.INFLECTED)
            if group.determiner is not None and determiner == "EVERY":
                words[group.determiner] = "all"
        if group.relative is not None:
            words[group.relative] = Gap(head, Form.RELATIVE)
        for terminal, at in group.finite:
            if terminal != "VERB":
                words[at] = SPELLINGS[terminal][plural]
            elif not plural:
                words[at] = Gap(at, Form.INFLECTED)
        for article, at in group.complements:
            if plural and article is not None:
                words[article], words[at] = "", Gap(at, Form.INFLECTED)
        for at in group.pronouns:
            words[at] = "them" if plural else Gap(head, Form.PRONOUN)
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


def realize(
    shape: Shape, lemmas: Mapping[int, str], wants_plural: Callable[[], bool] = lambda: False
) -> str:
    """A grammatical sentence of this shape, with a lemma or name for each open position."""

    def fill(gap: Gap) -> str:
        lemma = lemmas[gap.position]
        match gap.form:
            case Form.INFLECTED if shape.terminals[gap.position] == "VERB":
                return morphology.inflect(lemma, "VERB")
            case Form.INFLECTED:
                return as_written(morphology.inflect(lemma, "NOUN"))
            case Form.ARTICLE:
                return morphology.article_for(lemma)
            case Form.PRONOUN:
                return morphology.pronoun_for(lemma)
            case Form.RELATIVE:
                return morphology.relative_pronoun_for(lemma)
        return as_written(lemma)

    pieces = blueprint(shape, lambda _: wants_plural())
    text = "".join(piece if isinstance(piece, str) else fill(piece) for piece in pieces)
    return text[0].upper() + text[1:]
