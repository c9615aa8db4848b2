"""Finds a short refutation of ground clauses that a person can follow: deductions and suppositions.

A clause that says what a subformula means is used only once that subformula is known to hold. So
the proof never speaks of a witness before it has shown that there is one.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Sequence
from typing import NamedTuple

from pysat.solvers import Minisat22

from fragc import limits
from fragc.errors import UndecidedError

GroundClause = tuple[int, ...]

# The literals that are tried out before each supposition, to find the one that settles the most.
_LOOKAHEAD = 12


class UnitStep(NamedTuple):
    """The clause at this index gives the literal. If that is None, the clause is violated."""

    literal: int | None
    clause: int


class Supposition(NamedTuple):
    """The steps refute the opposite of the literal, and so prove it."""

    literal: int
    steps: list[UnitStep | Supposition]
    rests_on: frozenset[int]


ProofStep = UnitStep | Supposition


def needed_clauses(clauses: Sequence[GroundClause]) -> list[int]:
    """The indices of a minimal unsatisfiable subset. Later clauses are dropped first."""
    first = 1 + max(abs(literal) for clause in clauses for literal in (*clause, 0))
    with Minisat22([[*clause, -(first + at)] for at, clause in enumerate(clauses)]) as solver:
        needed: list[int] = []
        left = list(range(first, first + len(clauses)))
        solver.solve(left)
        left = sorted(solver.get_core())
        while left:
            last = left.pop()
            if solver.solve(needed + left):
                needed.append(last)
            else:
                left = sorted(set(left).intersection(solver.get_core()))
    return sorted(each - first for each in needed)


class ClauseRefuter:
    """`subformulas` has the variables that stand for subformulas, and not for atoms."""

    def __init__(self, clauses: Sequence[GroundClause], subformulas: Container[int]) -> None:
        self._clauses, self._subformulas = clauses, subformulas
        self._rounds_left = limits.WORKED_SUPPOSITIONS

    def refutation(self) -> list[ProofStep]:
        return self._refute(set())[0]

    def _refute(self, known: set[int]) -> tuple[list[ProofStep], set[int]]:
        """The steps, and the known literals that they use."""
        known = set(known)
        steps: list[ProofStep] = []
        while not self._propagate(known, steps):
            self._rounds_left -= 1
            if self._rounds_left < 0:
                raise UndecidedError("its proof has too many cases to write out")
            supposed = self._best_supposition(known)
            inner, used = self._refute(known | {supposed})
            if supposed not in used:
                steps += inner
                break
            steps.append(Supposition(-supposed, inner, frozenset(used - {supposed})))
            known.add(-supposed)
        return self._pruned(steps)

    def _open_literals(self, clause: GroundClause, known: set[int]) -> list[int] | None:
        """None if the clause is satisfied, or waits for a subformula."""
        if not known.isdisjoint(clause):
            return None
        undecided = [literal for literal in clause if -literal not in known]
        return None if any(-each in self._subformulas for each in undecided) else undecided

    def _propagate(self, known: set[int], steps: list[ProofStep]) -> bool:
        """Adds all that follows with no supposition, and returns whether a clause is violated."""
        while True:
            size = len(known)
            for at, clause in enumerate(self._clauses):
                undecided = self._open_literals(clause, known)
                if undecided is None or len(undecided) > 1:
                    continue
                steps.append(UnitStep(undecided[0] if undecided else None, at))
                if not undecided:
                    return True
                known.add(undecided[0])
            if len(known) == size:
                return False

    def _best_supposition(self, known: set[int]) -> int:
        """One that fails at once if there is any, and else the one whose two cases settle most."""
        weights: Counter[int] = Counter()
        for clause in self._clauses:
            for literal in (undecided := self._open_literals(clause, known) or []):
                weights[abs(literal)] += 4 ** max(0, 4 - len(undecided))
        scores = {}
        for variable, _ in weights.most_common(_LOOKAHEAD):
            gains = []
            for literal in variable, -variable:
                steps: list[ProofStep] = []
                if self._propagate(known | {literal}, steps):
                    return literal
                gains.append(1 + len(steps))
            scores[variable] = gains[0] * gains[1]
        return max(scores, key=scores.__getitem__)

    def _pruned(self, steps: list[ProofStep]) -> tuple[list[ProofStep], set[int]]:
        needed: set[int] = set()
        kept: list[ProofStep] = []
        for step in reversed(steps):
            if step.literal is not None and step.literal not in needed:
                continue
            needed.discard(step.literal or 0)
            if isinstance(step, Supposition):
                needed |= step.rests_on
            else:
                needed |= {-each for each in self._clauses[step.clause] if each != step.literal}
            kept.append(step)
        return kept[::-1], needed
