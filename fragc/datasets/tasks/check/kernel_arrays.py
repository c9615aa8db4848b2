"""Meanings, words and drawn rows as the flat arrays that the kernels work on."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from itertools import accumulate, chain, groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fragc.datasets.tasks.catalogue import Meaning, formula_text, is_first_order, quantifiers_in
from fragc.datasets.tasks.rng import Table
from fragc.datasets.words import Kind, Word, supply
from fragc.english.derivations import Form, Gap
from fragc.logic.escapes import escape_for_nltk
from fragc.logic.formulas import symbol_for
from fragc.logic.structures import Bools, Words
from fragc.logic.traversal import quantifier_pattern

from .clause_kernel import NODE_FIELDS
from .clause_lowering import lower_clause
from .raw_bytes import SLACK

Bytes = NDArray[np.uint8]

# Plain numbers, which compiled code can use as indices.
NOUN, ADJECTIVE, VERB, NAME = map(int, Kind)
BASE, INFLECTED, ARTICLE = int(Form.BASE), int(Form.INFLECTED), int(Form.ARTICLE)
SYMBOL = len(Form)
FORMS = SYMBOL + 1
# In a piece of a template, this slot means fixed text.
FIXED = -1
# A meaning's templates, in order. Its phrasings follow these two.
FORMULA, QUANTIFIERS, FIRST_PHRASING = range(3)


class Strings(NamedTuple):
    """String i is `text[starts[i] : starts[i + 1]]`, in UTF-8."""

    text: Bytes
    starts: Table


def pack_strings(strings: Iterable[str]) -> Strings:
    encoded = [each.encode() for each in strings]
    return Strings(
        np.frombuffer(b"".join(encoded) + bytes(SLACK), np.uint8).copy(), _starts(encoded)
    )


def _starts(parts: Iterable[Sequence[object]]) -> Table:
    return np.array([0, *accumulate(map(len, parts))], np.int32)


class Meanings(NamedTuple):
    """By meaning, except where the name ends in `starts`, which divide the array before."""

    nodes: Table
    node_starts: Table
    slot_kinds: Table  # Padded with -1.
    needs: Table  # Slots of each kind.
    template_starts: Table
    largest_numbers: Table
    first_order: Bools


class Templates(NamedTuple):
    """A piece is a slot and a form of its word, or FIXED and a string."""

    pieces: Table
    starts: Table
    strings: Strings


def pack_meanings(meanings: Sequence[Meaning]) -> tuple[Meanings, Templates]:
    nodes = [lower_clause(meaning.formula) for meaning in meanings]
    slot_kinds = np.full((len(meanings), max(len(each.slots) for each in meanings)), -1, np.int32)
    for line, meaning in zip(slot_kinds, meanings, strict=True):
        line[: len(meaning.slots)] = meaning.slots
    needs = np.stack([(slot_kinds == kind).sum(axis=1) for kind in Kind], axis=1).astype(np.int32)
    numbers: dict[str, int] = {}

    def coded(pieces: Iterable[str | Gap | tuple[int, int]]) -> list[tuple[int, int]]:
        code: list[tuple[int, int]] = []
        for is_text, run in groupby(pieces, lambda piece: isinstance(piece, str)):
            if is_text:
                code.append((FIXED, numbers.setdefault("".join(map(str, run)), len(numbers))))
            else:
                code += [piece for piece in run if not isinstance(piece, str)]
        return code

    own = [
        [
            coded(_formula_pieces(each)),
            coded([quantifier_pattern(each.formula)]),
            *map(coded, each.phrasings),
        ]
        for each in meanings
    ]
    templates = list(chain.from_iterable(own))
    code = np.array(list(chain.from_iterable(nodes)), np.int32).reshape(-1, NODE_FIELDS)
    pieces = np.array(list(chain.from_iterable(templates)), np.int32)
    largest = np.array([_largest_number(each) for each in meanings], np.int32)
    first_order = np.array([is_first_order(each.formula) for each in meanings])
    return (
        Meanings(code, _starts(nodes), slot_kinds, needs, _starts(own), largest, first_order),
        Templates(pieces, _starts(templates), pack_strings(numbers)),
    )


def _largest_number(meaning: Meaning) -> int:
    return max((each.number or 0 for each in quantifiers_in(meaning.formula)), default=0)


def _formula_pieces(meaning: Meaning) -> list[str | tuple[int, int]]:
    if not is_first_order(meaning.formula):
        return [""]
    parts = re.split(r"\b(\d+)\b", formula_text(meaning.formula))
    return [(int(part), SYMBOL) if at % 2 else part for at, part in enumerate(parts)]


class Lexicon(NamedTuple):
    """Words in order of kind. String `word * FORMS + form` is a form of a word."""

    kind_starts: Table
    supply: Table
    families: Table
    strings: Strings


def pack_words(words: Sequence[Word]) -> Lexicon:
    by_kind = [[word for word in words if word.kind is kind] for kind in Kind]
    ordered = list(chain.from_iterable(by_kind))
    forms = ((*word.forms, escape_for_nltk(symbol_for(word.lemma))) for word in ordered)
    return Lexicon(
        _starts(by_kind),
        np.array(supply(words), np.int32),
        np.array([word.family for word in ordered], np.int32),
        pack_strings(chain.from_iterable(forms)),
    )


# The fields of a drawn row's header.
SIZE, PREDICATES, CLAUSES, IS_OR, LABEL, VACUOUS = range(6)
# The fields of each of its clauses. The binding of the clause's slots follows them.
MEANING, PHRASING, BINDING = range(3)
# The fields of each of its predicates. The passage states predicate ORDER in this place.
KIND, WORD, ORDER = range(3)


class Rows(NamedTuple):
    """Drawn rows, before they are put into words. Each array's first axis is the row."""

    headers: Table
    clauses: Table
    predicates: Table
    names: Table
    worlds: Words


def blank_rows(count: int, size: int, predicates: int, clauses: int, slots: int) -> Rows:
    return Rows(
        np.zeros((count, VACUOUS + 1), np.int32),
        np.zeros((count, clauses, BINDING + slots), np.int32),
        np.zeros((count, predicates, ORDER + 1), np.int32),
        np.zeros((count, size), np.int32),
        np.zeros((count, predicates, size), np.uint64),
    )
