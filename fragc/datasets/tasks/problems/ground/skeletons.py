"""Puts a formula in negation normal form, and takes out its words and their signs.

What is left is a skeleton. Hundreds of sentence shapes share some tens of skeletons, so each
skeleton is turned into clauses only once.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from fragc.logic.formulas import (
    And,
    Atom,
    Constant,
    Equals,
    Formula,
    Iff,
    Implies,
    Not,
    Or,
    Quantified,
    Quantifier,
    Term,
    Xor,
)
from fragc.logic.signatures import signature_of


@dataclass(frozen=True)
class LiteralNode:
    """The formula's literal of this number. A term counts the names, then the open quantifiers."""

    number: int
    terms: tuple[int, ...]


@dataclass(frozen=True)
class IdentityNode:
    terms: tuple[int, int]
    is_equal: bool


@dataclass(frozen=True)
class JunctionNode:
    is_conjunction: bool
    parts: tuple[Node, ...]


@dataclass(frozen=True)
class AtLeastNode:
    """At least `count` individuals meet the body. With 1, this is "some"."""

    count: int
    body: Node


@dataclass(frozen=True)
class AllButNode:
    """All but at most `count` individuals meet the body. With 0, this is "every"."""

    count: int
    body: Node


Node = LiteralNode | IdentityNode | JunctionNode | AtLeastNode | AllButNode


class Skeleton:
    """A node with what is known of it. Equal nodes share one skeleton, which hashes quickly."""

    def __init__(self, root: Node, names: int) -> None:
        self.root, self.names = root, names
        nodes = list(_nodes(root))
        self.arities = [len(each.terms) for each in nodes if isinstance(each, LiteralNode)]
        self.has_identity = any(isinstance(each, IdentityNode) for each in nodes)
        counts = [each.count for each in nodes if isinstance(each, AtLeastNode) and each.count > 1]
        counts += [each.count + 1 for each in nodes if isinstance(each, AllButNode) and each.count]
        # How many individuals its largest count tells apart, or 0 if it does not count.
        self.largest_count = max(counts, default=0)
        self.depth = _depth(root)
        self.width = _width(root)
        # How many Skolem constants and Skolem functions its existential quantifiers need.
        self.witnesses, self.functions = _skolem_symbols(root, False)

    @property
    def is_bernays_schonfinkel(self) -> bool:
        """Whether its instances on the names and the Skolem constants say all that it says."""
        return not (self.functions or self.has_identity or self.largest_count)


class Lowering(NamedTuple):
    """A skeleton, the slot and the polarity of each of its literals, and the slots of its names."""

    skeleton: Skeleton
    literals: tuple[tuple[int, bool], ...]
    names: tuple[int, ...]


def lowering_of(formula: Formula) -> Lowering:
    """Lowers a first-order formula whose symbols are the numbers of slots."""
    names = list(signature_of(formula).constants)
    literals: list[tuple[int, bool]] = []

    def lower(part: Formula, is_true: bool, scope: Sequence[Term]) -> Node:
        match part:
            case Atom(predicate, arguments):
                literals.append((int(predicate), is_true))
                return LiteralNode(len(literals) - 1, tuple(_place(e, scope) for e in arguments))
            case Equals(left, right):
                return IdentityNode((_place(left, scope), _place(right, scope)), is_true)
            case And(operands) | Or(operands):
                parts = tuple(lower(each, is_true, scope) for each in operands)
                return JunctionNode(isinstance(part, And) == is_true, parts)
            case Not(operand):
                return lower(operand, not is_true, scope)
            case Quantified(Quantifier.AT_LEAST, variable, _, _, int(count)):
                body = lower(part.body, is_true, [*scope, variable])
                return AtLeastNode(count, body) if is_true else AllButNode(count - 1, body)
        return lower(_rewritten(part), is_true, scope)

    root = lower(formula, True, list(map(Constant, names)))
    return Lowering(_skeleton(root, len(names)), tuple(literals), tuple(map(int, names)))


_skeleton = lru_cache(maxsize=4096)(Skeleton)


def _place(term: Term, scope: Sequence[Term]) -> int:
    return max(at for at, each in enumerate(scope) if each == term)


def _rewritten(formula: Formula) -> Formula:
    """Says a connective or a quantifier with "and", "or", "not" and "at least"."""
    match formula:
        case Implies(left, right):
            return Or((Not(left), right))
        case Iff(left, right):
            return And((Implies(left, right), Implies(right, left)))
        case Xor(left, right):
            return Not(Iff(left, right))
    assert isinstance(formula, Quantified)
    assert not formula.is_proportional
    variable, body, number = formula.variable, formula.body, formula.number or 0

    def at_least(count: int, scope: Formula = body) -> Formula:
        return Quantified(Quantifier.AT_LEAST, variable, None, scope, count)

    return {
        Quantifier.ALL: Not(at_least(1, Not(body))),
        Quantifier.SOME: at_least(1),
        Quantifier.MORE_THAN: at_least(number + 1),
        Quantifier.AT_MOST: Not(at_least(number + 1)),
        Quantifier.FEWER_THAN: Not(at_least(number)),
        Quantifier.EXACTLY: And((at_least(number), Not(at_least(number + 1)))),
    }[formula.kind]


def _parts(node: Node) -> tuple[Node, ...]:
    if isinstance(node, AtLeastNode | AllButNode):
        return (node.body,)
    return node.parts if isinstance(node, JunctionNode) else ()


def _nodes(node: Node) -> Iterator[Node]:
    yield node
    for part in _parts(node):
        yield from _nodes(part)


def _depth(node: Node) -> int:
    return isinstance(node, AtLeastNode | AllButNode) + max(map(_depth, _parts(node)), default=0)


def _width(node: Node) -> int:
    """Counts the literals of the shortest clause."""
    widths = list(map(_width, _parts(node))) or [1]
    return (
        sum(widths) if isinstance(node, JunctionNode) and not node.is_conjunction else min(widths)
    )


def _skolem_symbols(node: Node, is_under_universal: bool) -> tuple[int, int]:
    is_inner = is_under_universal or isinstance(node, AllButNode)
    needs = [_skolem_symbols(part, is_inner) for part in _parts(node)]
    constants, functions = sum(each[0] for each in needs), sum(each[1] for each in needs)
    if isinstance(node, AtLeastNode):
        own = (0, 1) if is_under_universal else (1, 0)
        return node.count * (constants + own[0]), node.count * (functions + own[1])
    return constants, functions


@lru_cache(maxsize=2**16)
def holds_of_two(skeleton: Skeleton, extensions: tuple[int, ...]) -> bool:
    """Evaluates a skeleton on the individuals 0 and 1, with every name for the first.

    Each literal's extension is a set of bits: bit x for one place, and bit 2x + y for two.
    """

    def holds(node: Node, values: tuple[int, ...]) -> bool:
        if isinstance(node, JunctionNode):
            truths = (holds(part, values) for part in node.parts)
            return all(truths) if node.is_conjunction else any(truths)
        if isinstance(node, AtLeastNode | AllButNode):
            met = holds(node.body, (*values, 0)) + holds(node.body, (*values, 1))
            return met >= (node.count if isinstance(node, AtLeastNode) else 2 - node.count)
        first, last = values[node.terms[0]], values[node.terms[-1]]
        if isinstance(node, IdentityNode):
            return (first == last) == node.is_equal
        return bool(extensions[node.number] >> (2 * first * (len(node.terms) - 1) + last) & 1)

    return holds(skeleton.root, (0,) * skeleton.names)
