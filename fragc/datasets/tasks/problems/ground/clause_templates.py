"""Turns a skeleton into propositional clauses over a few individuals, in one of two ways.

No one finite encoding decides every first-order problem, so each answer has an encoding for which
it is sound. A model on a `ClosedDomain` is a real world. A clash among the instances on a
`SkolemDomain` is a real proof. A problem that gets neither is never used.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, combinations, product
from operator import itemgetter
from typing import NamedTuple

from .skeletons import (
    AllButNode,
    AtLeastNode,
    IdentityNode,
    JunctionNode,
    LiteralNode,
    Node,
    Skeleton,
)


class ClosedDomain(NamedTuple):
    """These different individuals, and no others. The first ones bear the names."""

    size: int


class SkolemDomain(NamedTuple):
    """Terms that may or may not be different individuals, and need not be all of them.

    The roots come first: the names, then the Skolem constants. Each root then has one term for each
    Skolem function. Functions are not nested.
    """

    roots: int
    functions: int

    @property
    def size(self) -> int:
        return self.roots * (1 + self.functions)

    def applied(self, function: int, root: int) -> int:
        return self.roots + root * self.functions + function

    def neighbours(self, term: int) -> list[int]:
        """The terms worth pairing with this one, in two nested universal quantifiers."""
        if term >= self.roots:
            return [(term - self.roots) // self.functions, term]
        return [*range(self.roots), *(self.applied(each, term) for each in range(self.functions))]


GroundDomain = ClosedDomain | SkolemDomain
# Clauses, whose members are places in a table of literals. No clauses are true, and [()] is false.
_Cnf = list[tuple[int, ...]]


class ClauseTemplate(NamedTuple):
    """Functions that each pick one clause out of a table of the solver's literals.

    The table has the negated selector, which switches the sentence off; each of the skeleton's
    literals on every tuple of individuals; if `has_identity`, identity and then its negation on
    every pair; and the auxiliary variables, followed by their negations in reverse.
    """

    clauses: tuple[Callable[[Sequence[int]], Sequence[int]], ...]
    has_identity: bool
    auxiliaries: int


@lru_cache(maxsize=8192)
def clause_template(
    skeleton: Skeleton,
    domain: GroundDomain,
    names: tuple[int, ...],
    first_witness: int,
    first_function: int,
) -> ClauseTemplate:
    grounder = _SkeletonGrounder(skeleton, domain, first_witness, first_function)
    clauses = [(0, *clause) for clause in grounder.clauses(skeleton.root, names, ())]
    # A getter of one item would give no tuple, so the selector alone is taken twice.
    getters = [itemgetter(*(each if each[1:] else each * 2)) for each in clauses + grounder.defined]
    return ClauseTemplate(tuple(getters), grounder.has_identity, grounder.auxiliaries)


class _SkeletonGrounder:
    def __init__(
        self, skeleton: Skeleton, domain: GroundDomain, first_witness: int, first_function: int
    ) -> None:
        self._domain, self._size = domain, domain.size
        self._first_witness, self._first_function = first_witness, first_function
        self._witnesses_of: Counter[int | None] = Counter()
        self.has_identity = isinstance(domain, SkolemDomain) and bool(
            skeleton.has_identity or skeleton.largest_count
        )
        arities = skeleton.arities + [2, 2] * self.has_identity
        self._starts = list(accumulate((self._size**each for each in arities), initial=1))
        self.auxiliaries = 0
        self.defined: _Cnf = []

    def clauses(self, node: Node, values: tuple[int, ...], universals: tuple[int, ...]) -> _Cnf:
        """`values` are those of the terms, and `universals` those of the universal variables."""
        if isinstance(node, LiteralNode):
            return [(self._cell(node.number, [values[term] for term in node.terms]),)]
        if isinstance(node, IdentityNode):
            return self._identity(values[node.terms[0]], values[node.terms[1]], node.is_equal)
        if isinstance(node, JunctionNode):
            parts = [self.clauses(part, values, universals) for part in node.parts]
            return [c for part in parts for c in part] if node.is_conjunction else self._any(parts)
        if isinstance(self._domain, ClosedDomain):
            spared = node.count if isinstance(node, AllButNode) else self._size - node.count
            return self._all_but(spared, range(self._size), node.body, values, ())
        if isinstance(node, AtLeastNode):
            return self._witnessed(self._domain, node, values, universals)
        terms = self._domain.neighbours(universals[-1]) if universals else range(self._size)
        return self._all_but(node.count, terms, node.body, values, universals)

    def _cell(self, block: int, individuals: Sequence[int]) -> int:
        row = individuals[0] * self._size if len(individuals) == 2 else 0
        return self._starts[block] + row + individuals[-1]

    def _identity(self, left: int, right: int, is_equal: bool) -> _Cnf:
        """Between Skolem terms, identity is an atom without axioms, which only loses proofs."""
        if left == right or isinstance(self._domain, ClosedDomain):
            return [] if (left == right) == is_equal else [()]
        return [(self._cell(-3 if is_equal else -2, sorted((left, right))),)]

    def _all_but(
        self,
        spared: int,
        terms: Sequence[int],
        body: Node,
        values: tuple[int, ...],
        universals: tuple[int, ...],
    ) -> _Cnf:
        """Of any `spared` + 1 terms, one meets the body, or two are the same individual."""
        if spared < 0:
            return [()]
        bodies = {each: self.clauses(body, (*values, each), (*universals, each)) for each in terms}
        if not spared:
            return [clause for each in bodies.values() for clause in each]
        named = {term: self._as_one_clause(each) for term, each in bodies.items() if each}
        return [
            clause
            for chosen in self._subsets(list(named), spared + 1)
            for clause in self._any(
                [named[term] for term in chosen]
                + [self._identity(left, right, True) for left, right in combinations(chosen, 2)]
            )
        ]

    def _subsets(self, terms: Sequence[int], size: int) -> Iterable[Sequence[int]]:
        """Only the consecutive witnesses of one count are known to differ, so runs are enough."""
        if isinstance(self._domain, ClosedDomain):
            return combinations(terms, size)
        return [terms[at : at + size] for at in range(len(terms) - size + 1)]

    def _witnessed(
        self,
        domain: SkolemDomain,
        node: AtLeastNode,
        values: tuple[int, ...],
        universals: tuple[int, ...],
    ) -> _Cnf:
        """Gives an existential new terms. Where the domain has none, it is taken to be true."""
        owner = universals[0] if universals else None
        if len(universals) > 1 or (owner is not None and owner >= domain.roots):
            return []
        numbers = range(self._witnesses_of[owner], self._witnesses_of[owner] + node.count)
        self._witnesses_of[owner] += node.count
        terms = [
            self._first_witness + number
            if owner is None
            else domain.applied(self._first_function + number, owner)
            for number in numbers
        ]
        parts = [self.clauses(node.body, (*values, term), universals) for term in terms]
        parts += [self._identity(left, right, False) for left, right in combinations(terms, 2)]
        return [clause for part in parts for clause in part]

    def _any(self, parts: Sequence[_Cnf]) -> _Cnf:
        """A disjunction. It is distributed over one conjunction, and any others are named."""
        if not all(parts):
            return []
        if sum(len(part) > 1 for part in parts) > 1:
            parts = list(map(self._as_one_clause, parts))
        return [sum(choice, ()) for choice in product(*parts)]

    def _as_one_clause(self, clauses: _Cnf) -> _Cnf:
        if len(clauses) == 1:
            return clauses
        self.auxiliaries += 1
        self.defined += [(-self.auxiliaries, *clause) for clause in clauses]
        return [(self._starts[-1] + self.auxiliaries - 1,)]
