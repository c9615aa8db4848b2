"""Lowers a level's sentence to the table of nodes that the twin kernel walks."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from fragc.datasets.primitives.array_types import Ints
from fragc.datasets.words import WordKind
from fragc.logic.formulas import (
    And,
    Atom,
    Constant,
    Formula,
    Not,
    Or,
    Quantified,
    Quantifier,
    Term,
    Variable,
)
from fragc.logic.traversal import substitute

from .twin_kernel import BOTH, NEGATED, NOWHERE, QUANTIFIER, SOME, WORD


class Pivot(NamedTuple):
    """A verb in which twins may differ, and the noun of the phrase that it says something of."""

    verb: int
    noun: int


class LoweredSentence(NamedTuple):
    """`converses` are the slots of the verbs whose subject is the inner of their two variables."""

    nodes: Ints
    pivots: tuple[Pivot, ...]
    converses: tuple[int, ...]


def lower_sentence(formula: Formula, slots: Sequence[WordKind]) -> LoweredSentence:
    """The formula's symbols must be slot numbers."""
    lowering = _NodeTable(slots)
    lowering.node(formula, ())
    nodes = np.array(lowering.nodes, np.int32)
    return LoweredSentence(nodes, tuple(lowering.pivots), tuple(lowering.converses))


class _NodeTable:
    def __init__(self, slots: Sequence[WordKind]) -> None:
        self._slots = slots
        self._nouns: dict[Term, int] = {}
        self.nodes: list[list[int]] = []
        self.pivots: list[Pivot] = []
        self.converses: list[int] = []

    def _add(self, kind: int, left: int, right: int = NOWHERE) -> int:
        self.nodes.append([kind, left, right, False, NOWHERE])
        return len(self.nodes) - 1

    def _negated(self, node: int) -> int:
        self.nodes[node][NEGATED] ^= 1
        return node

    def node(self, formula: Formula, bound: tuple[Term, ...]) -> int:
        match formula:
            case Not(operand):
                return self._negated(self.node(operand, bound))
            case And(operands):
                parts = [self.node(each, bound) for each in operands]
                return reduce(lambda left, right: self._add(BOTH, left, right), parts)
            case Or(operands):
                return self._negated(self.node(And(tuple(map(Not, operands))), bound))
            case Quantified(Quantifier.ALL, variable, restrictor, scope):
                counterexample = Quantified(Quantifier.SOME, variable, restrictor, Not(scope))
                return self._negated(self.node(counterexample, bound))
            case Quantified(Quantifier.SOME, variable, Formula() as restrictor, scope):
                return self._some(restrictor, scope, (*bound, variable))
        assert isinstance(formula, Atom), f"no level has a sentence with {formula}"
        return self._atom(formula, bound)

    def _some(self, restrictor: Formula, scope: Formula, bound: tuple[Term, ...]) -> int:
        first = len(self.nodes)
        self._nouns.pop(bound[-1], None)
        node = self._add(SOME, self.node(restrictor, bound), self.node(scope, bound))
        for part in self.nodes[first:node]:
            if part[QUANTIFIER] == NOWHERE:
                part[QUANTIFIER] = node
        return node

    def _atom(self, atom: Atom, bound: tuple[Term, ...]) -> int:
        for term in atom.arguments:
            if isinstance(term, Constant):
                # "Warns Alan" is "warns someone who is Alan".
                someone = Variable(f"named{term.name}")
                is_named, said = Atom(term.name, (someone,)), substitute(atom, term, someone)
                return self._some(is_named, said, (*bound, someone))
        slot = int(atom.predicate)
        assert {*atom.arguments} == {*bound[-len(atom.arguments) :]}, "a word skips no variable"
        if self._slots[slot] is WordKind.NOUN:
            self._nouns.setdefault(bound[-1], slot)
        elif self._slots[slot] is WordKind.VERB:
            self.converses += [slot] * (atom.arguments[0] == bound[-1])
            if bound[-2] in self._nouns:
                self.pivots.append(Pivot(slot, self._nouns[bound[-2]]))
        return self._add(WORD, slot)
