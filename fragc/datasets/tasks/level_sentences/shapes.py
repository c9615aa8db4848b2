"""The sentence shapes of a style. Each is derived and parsed once, when a row first needs it."""

from __future__ import annotations

import random
import re
from collections import Counter
from contextlib import suppress
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from fragc.datasets.tasks.clause_meanings import WORD_KINDS, formula_text
from fragc.datasets.words import WordKind
from fragc.english.semantics.antecedents import possible_links
from fragc.english.semantics.shapes import Parse, Shape, remembered_parses
from fragc.english.syntax.chart_parser import NoParse
from fragc.english.syntax.grammars import bundled_grammar
from fragc.english.syntax.trees import WordError
from fragc.english.words.tokens import Tokens
from fragc.english.writing.derivations import either_number, realize, template_of
from fragc.english.writing.realisation import Gap, Template
from fragc.logic.counting import expand
from fragc.logic.formulas import Formula
from fragc.logic.traversal import rename_symbols

from .derivation import Derivation
from .styles import SentenceStyle

# A style has this many derivations, which bounds the cache. At low levels many of them are alike.
SHAPES_PER_STYLE = 2048
_PRONOUNS = {'"he"', '"him"'}
_REMEMBERED_PARSES = 500
_PLURAL_CHANCE = 0.3
_GENDERLESS_WORDS = {WordKind.NOUN: "judge", WordKind.ADJECTIVE: "happy", WordKind.VERB: "warn"}


class SentenceShape(NamedTuple):
    """A sentence with one reading, and with numbered slots for its words.

    The symbol "2" in `formula`, "{2}" in `formula_text` and `Gap(2)` in `text` all stand for the
    third word. The formula has its counts spelled out. `text` has masculine pronouns, and
    `antecedent` is the slot of the word that they pick up, if any.
    """

    formula: Formula
    formula_text: str
    slots: tuple[WordKind, ...]
    text: Template
    antecedent: int | None


@lru_cache(maxsize=20 * SHAPES_PER_STYLE)
def shape_of(style: SentenceStyle, number: int) -> SentenceShape:
    """The style's shape with this number, which is the same in every process."""
    rng = random.Random(f"{style.depth} {style.content_words} {style.features.value} {number}")
    while True:
        terminals = tuple(Derivation(style, rng).sentence())
        is_plural = rng.random() < _PLURAL_CHANCE
        if _has_the_size(style, terminals) and (shape := _parsed(terminals, is_plural)):
            return shape


def forget_parses() -> None:
    """Keeps memory flat while rows are verified: their long sentences seldom parse alike twice."""
    if remembered_parses.cache_info().currsize > _REMEMBERED_PARSES:
        remembered_parses.cache_clear()


def _has_the_size(style: SentenceStyle, terminals: tuple[str, ...]) -> bool:
    kinds = Counter(WORD_KINDS[each] for each in terminals if each in WORD_KINDS)
    least, most = style.content_words
    return least <= kinds.total() <= most and all(kinds[k] <= style.most_words(k) for k in kinds)


@lru_cache(maxsize=1024)
def _parsed(terminals: tuple[str, ...], is_plural: bool) -> SentenceShape | None:
    try:
        shape = _only_reading(terminals)
    except WordError:
        return None
    if shape is None:
        return None
    slots = _slots(shape)
    kinds = {slot: WORD_KINDS[terminals[at]] for at, slot in slots.items()}
    numbers = {str(at): str(slot) for at, slot in slots.items()}
    # Only the first noun phrase is ever plural, since a plural noun may look like a verb.
    is_plural &= not shape.parse.has_anaphors and '"another"' not in terminals
    heads = either_number(shape.parse, ("EVERY", "NO")) if is_plural else []
    text = template_of(shape.parse, [each for each in heads if each == shape.controllers[0].head])
    formula = expand(rename_symbols(shape.template, numbers, numbers))
    return SentenceShape(
        formula,
        re.sub(r"\b\d+\b", r"{\g<0>}", formula_text(formula)),
        tuple(kinds.values()),
        tuple(Gap(slots[e.position], e.form) if isinstance(e, Gap) else e for e in text),
        next(map(slots.get, shape.links.values()), None),
    )


def _only_reading(terminals: tuple[str, ...]) -> Shape | None:
    # The parser's own cache is passed by, since it would keep every tree.
    grammar = bundled_grammar("full")
    classes = tuple(frozenset(("NUMBER", t) if t.isdigit() else (t,)) for t in terminals)
    trees = grammar.parser.trees(classes)
    if isinstance(trees, NoParse):
        return None
    shapes = [each for tree in trees for each in _resolved(Parse(grammar, classes, tree))]
    if not shapes or any(each.template != shapes[0].template for each in shapes[1:]):
        return None
    return None if shapes[0].ambiguities or shapes[0].generic else shapes[0]


def _resolved(parse: Parse) -> list[Shape]:
    """A shape for each way to resolve the pronouns, if no word's gender rules any out."""
    if _PRONOUNS.isdisjoint(parse.terminals):
        return [parse.shape(narrow=False)]
    lemmas = {
        at: _GENDERLESS_WORDS.get(WORD_KINDS[terminal], f"Name{at}")
        for at, terminal in enumerate(parse.terminals)
        if terminal in WORD_KINDS
    }
    tokens = Tokens(realize(parse, lemmas), parse.grammar.lexicon)
    shapes = []
    for links in possible_links(parse.controllers, tokens, by_gender=True):
        # A pronoun cannot stand for the subject of its own verb.
        with suppress(WordError):
            shapes.append(parse.shape(False, links))
    return shapes


def _slots(shape: Shape) -> dict[int, int]:
    """Numbers the open words. In "Every judge warns another judge" two of them share a slot."""
    repeated = {
        each.head: each.subject.head
        for each in shape.controllers
        if each.subject and shape.terminals[each.head - 1] == '"another"'
    }
    slots: dict[int, int] = {}
    numbers = count()
    for at, terminal in enumerate(shape.terminals):
        if terminal in WORD_KINDS:
            slots[at] = slots[repeated[at]] if at in repeated else next(numbers)
    return slots
