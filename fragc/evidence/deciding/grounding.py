"""Decides first-order statements with a SAT solver, over a domain that grows only when it must.

An instance of ∃ is a *demand*. A demand is met by someone already there, or is given a new witness.
If the clauses hold with every demand met, they describe a finite model. If they fail however the
other demands are met, the statements have no model, as the witnesses are Skolem constants.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pysat.solvers import Minisat22

from fragc import limits
from fragc.logic.formulas import Quantifier

from .nodes import IDENTITY, ClosedFormula, Junction, Node, Quantification, SignedAtom
from .small_models import Assignment, GroundAtom

# Literals of the solver. What is required under a guard must hold unless one of them is true.
Guard = tuple[int, ...]


class _OutOfClauses(Exception):
    pass


class Subformula(NamedTuple):
    """A node or its negation, under an assignment. `source` is the index of its statement."""

    node: Node
    sign: bool
    assignment: Assignment
    source: int


@dataclass(slots=True)
class Demand:
    """The variable `unmet` is true if the demand holds and no one `offered` so far meets it."""

    variable: int
    claim: Subformula
    unmet: int
    offered: int = 0
    witness: int | None = None


class LazyGrounding:
    """The ground clauses of some statements, any subset of which can be tested.

    Identity is taken for an ordinary symmetric and reflexive relation, so with identity only the
    answer False can be trusted. Counts are not supported.
    """

    def __init__(self, statements: Sequence[ClosedFormula]) -> None:
        self._solver = Minisat22()
        # Variable i + 1 switches statement i on.
        self._variables = len(statements)
        self.clauses: list[tuple[Guard, int]] = []
        self.atoms: dict[GroundAtom, int] = {}
        self.subformulas: dict[int, Subformula] = {}
        self.demands: dict[tuple[object, ...], Demand] = {}
        self.constants = list(dict.fromkeys(name for each in statements for name in each.constants))
        # For each person, the guard that holds if there is no such person after all.
        self._absences: list[Guard] = [()] * len(self.constants)
        self._universals: list[tuple[Subformula, Guard]] = []
        self._statements = statements
        self._is_started = self._is_spent = False

    def is_satisfiable(self, chosen: Iterable[int]) -> bool | None:
        """Whether the statements at these indices have a model, or None if the budget runs out."""
        if self._is_spent:
            return None
        try:
            if not self._is_started:
                self._start()
            return self._search([at + 1 for at in chosen])
        except _OutOfClauses:
            self._is_spent = True
            return None

    def last_model(self) -> tuple[list[int], list[GroundAtom]]:
        """The people and the facts of the model that the last test found."""
        true = set(self._solver.get_model())
        people = [at for at, own in enumerate(self._absences) if true.isdisjoint(own)]
        facts = [atom for atom, variable in self.atoms.items() if variable in true]
        return people, [atom for atom in facts if set(people).issuperset(atom[1])]

    def _start(self) -> None:
        self._is_started = True
        names = {name: at for at, name in enumerate(self.constants)}
        for at, statement in enumerate(self._statements):
            node = statement.node
            if isinstance(node, Quantification) and node.kind is Quantifier.SOME:
                demand = self._demand(Subformula(node, True, names, at), (-at - 1,))
                self._add_witness(demand, ())
            else:
                self._require(node, True, (-at - 1,), names, at)
        if not self._absences:
            self._add_person(())

    def _search(self, switches: list[int]) -> bool | None:
        while True:
            waiting = {d.unmet: d for d in self.demands.values() if d.witness is None}
            answer = self._solve(switches + [-unmet for unmet in waiting])
            if answer is not False:
                return answer
            core = self._solver.get_core() or ()
            blocked = [waiting[-each] for each in core if -each in waiting]
            if not blocked:
                return False
            if behind := [each for each in blocked if each.offered < len(self._absences)]:
                for demand in behind:
                    self._offer_everyone(demand)
            elif (answer := self._solve(switches)) is not True:
                return answer
            else:
                oldest = min(blocked, key=lambda demand: demand.variable)
                self._add_witness(oldest, (-oldest.variable,))

    def _solve(self, assumptions: list[int]) -> bool | None:
        if self._solver.accum_stats()["propagations"] > limits.EVIDENCE_PROPAGATIONS:
            return None
        self._solver.prop_budget(limits.EVIDENCE_PROPAGATIONS)
        answer: bool | None = self._solver.solve_limited(assumptions)
        return answer

    def _new_variable(self) -> int:
        self._variables += 1
        return self._variables

    def _add_clause(self, clause: Guard, source: int) -> None:
        if len(self.clauses) >= limits.EVIDENCE_CLAUSES:
            raise _OutOfClauses
        self.clauses.append((clause, source))
        self._solver.add_clause(clause)

    def _require(
        self, node: Node, sign: bool, guard: Guard, assignment: Assignment, source: int
    ) -> None:
        if isinstance(node, Quantification):
            claim = Subformula(node, sign, assignment, source)
            if (node.kind is Quantifier.ALL) == sign:
                self._universals.append((claim, guard))
                for person in range(len(self._absences)):
                    self._instantiate(claim, guard, person)
            else:
                self._demand(claim, guard)
        elif isinstance(node, Junction) and node.is_conjunction == sign:
            for part in node.parts:
                self._require(part, sign, guard, assignment, source)
        else:
            self._require_one_of([(node, sign)], guard, assignment, source)

    def _require_one_of(
        self, options: list[tuple[Node, bool]], guard: Guard, assignment: Assignment, source: int
    ) -> None:
        clause, compounds = list(guard), []
        for node, sign in options:
            if isinstance(node, SignedAtom):
                places = tuple([assignment[term] for term in node.arguments])
                if node.predicate == IDENTITY:
                    if places[0] == places[1]:
                        if node.positive == sign:
                            return
                        continue
                    places = tuple(sorted(places))
                atom = node.predicate, places
                variable = self.atoms.get(atom) or self.atoms.setdefault(atom, self._new_variable())
                clause.append(variable if node.positive == sign else -variable)
            elif isinstance(node, Junction) and node.is_conjunction != sign:
                options += [(part, sign) for part in node.parts]
            else:
                compounds.append((node, sign))
        if len(compounds) == 1:
            self._require(*compounds[0], tuple(clause), assignment, source)
            return
        for node, sign in compounds:
            clause.append(variable := self._new_variable())
            self.subformulas[variable] = Subformula(node, sign, assignment, source)
            self._require(node, sign, (-variable,), assignment, source)
        self._add_clause(tuple(clause), source)

    def _instantiate(self, universal: Subformula, guard: Guard, person: int) -> None:
        node, sign, assignment, source = universal
        assert isinstance(node, Quantification)
        options = [(node.scope, sign)]
        if node.restrictor is not None:
            options.insert(0, (node.restrictor, False))
        own = {**assignment, node.variable: person}
        self._require_one_of(options, guard + self._absences[person], own, source)

    def _demand(self, claim: Subformula, guard: Guard) -> Demand:
        node = claim.node
        assert isinstance(node, Quantification)
        key = (id(node), claim.sign, claim.source, *[claim.assignment[v] for v in node.free])
        if key not in self.demands:
            variable = self._new_variable()
            self.demands[key] = Demand(variable, claim, unmet=variable)
            self.subformulas[variable] = claim
        self._add_clause((*guard, self.demands[key].variable), claim.source)
        return self.demands[key]

    def _meet(self, demand: Demand, person: int, guard: Guard) -> None:
        node, sign, assignment, source = demand.claim
        assert isinstance(node, Quantification)
        own = {**assignment, node.variable: person}
        if node.restrictor is not None:
            self._require(node.restrictor, True, guard, own, source)
        self._require(node.scope, sign, guard, own, source)

    def _offer_everyone(self, demand: Demand) -> None:
        """The clauses that this adds only help to find a model, and are in no refutation."""
        clause = [-demand.unmet]
        for person in range(demand.offered, len(self._absences)):
            clause.append(choice := self._new_variable())
            for absence in self._absences[person]:
                self._add_clause((-choice, -absence), demand.claim.source)
            self._meet(demand, person, (-choice,))
        demand.offered, demand.unmet = len(self._absences), self._new_variable()
        self._add_clause((*clause, demand.unmet), demand.claim.source)

    def _add_witness(self, demand: Demand, absence: Guard) -> None:
        demand.witness = len(self._absences)
        self._add_person(absence)
        self._meet(demand, demand.witness, (-demand.variable,))

    def _add_person(self, absence: Guard) -> None:
        self._absences.append(absence)
        # A universal that one of these instances adds is given every person when it is added.
        for universal, guard in self._universals[:]:
            self._instantiate(universal, guard, len(self._absences) - 1)
