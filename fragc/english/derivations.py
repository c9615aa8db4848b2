"""Producing sentences from a grammar: its shapes, and grammatical words for a shape."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain, product

from . import morphology
from .function_words import SPELLINGS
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


def realize(
    shape: Shape, lemmas: Mapping[int, str], wants_plural: Callable[[], bool] = lambda: False
) -> str:
    """A grammatical sentence of this shape, with a lemma or name for each open position."""
    words = [
        as_written(lemmas[at]) if at in lemmas else SPELLINGS.get(name, (name.strip('"'),))[0]
        for at, name in enumerate(shape.terminals)
    ]
    for group in shape.groups:
        head = lemmas[group.head.position]
        determiner = None if group.determiner is None else shape.terminals[group.determiner]
        plural = determiner in ("EVERY", "SOME", "NO", "ANY") and wants_plural()
        if plural:
            words[group.head.position] = as_written(morphology.inflect(head, "NOUN"))
            if group.determiner is not None and determiner == "EVERY":
                words[group.determiner] = "all"
        if group.relative is not None:
            words[group.relative] = morphology.relative_pronoun_for(head)
        for terminal, at in group.finite:
            if terminal != "VERB":
                words[at] = SPELLINGS[terminal][plural]
            elif not plural:
                words[at] = morphology.inflect(lemmas[at], "VERB")
        for article, at in group.complements:
            if plural and article is not None:
                words[article], words[at] = "", as_written(morphology.inflect(lemmas[at], "NOUN"))
        for at in group.pronouns:
            words[at] = "them" if plural else morphology.pronoun_for(head)
    for at, terminal in enumerate(shape.terminals):
        if terminal == "A" and words[at]:
            words[at] = morphology.article_for(words[at + 1])
    text = " ".join(filter(None, words)).replace("non- ", "non-").replace(" ,", ",")
    return text[0].upper() + text[1:]
