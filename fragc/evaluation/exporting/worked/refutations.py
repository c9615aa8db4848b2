"""Writes out why some statements cannot all be true, as deductions about named people."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fragc.english.writing.glossary import spoken
from fragc.errors import UndecidedError
from fragc.evidence.deciding.grounding import LazyGrounding, Subformula
from fragc.evidence.deciding.nodes import (
    ClosedFormula,
    Node,
    Quantification,
    SignedAtom,
    conjuncts_of,
    junction,
    negated,
    variables_in,
)
from fragc.evidence.deciding.small_models import Assignment
from fragc.evidence.writing import spare_names

from .ground_proofs import (
    ClauseRefuter,
    GroundClause,
    ProofStep,
    Supposition,
    UnitStep,
    needed_clauses,
)
from .phrases import Mentions, Phrasebook, quotes, sentence

ASSUMPTION = "the assumption"


class _SourcedClause(NamedTuple):
    """`witness` is set if the clause only spells out what that person was chosen to be."""

    literals: GroundClause
    source: int
    witness: int | None


class RefutationWriter:
    """`citations` says how each statement is referred to. No one is given a `taken` name."""

    def __init__(
        self,
        statements: Sequence[ClosedFormula],
        citations: Sequence[str],
        phrases: Phrasebook,
        taken: Sequence[str],
    ) -> None:
        self._citations, self._phrases = citations, phrases
        self._plain_assumptions = {
            at
            for at, each in enumerate(statements)
            if citations[at] == ASSUMPTION and isinstance(each.node, SignedAtom)
        }
        self._grounding = grounding = LazyGrounding(statements)
        if grounding.is_satisfiable(range(len(statements))) is not False:
            raise UndecidedError("no proof was found that can be written out step by step")
        self._demands = {each.variable: each for each in grounding.demands.values()}
        clauses = [self._sourced(clause, source) for clause, source in grounding.clauses]
        needed = [clauses[at] for at in needed_clauses([each.literals for each in clauses])]
        # Witnesses that are promised outright are named first, and then plain facts are stated.
        needed.sort(
            key=lambda c: (len(c.literals) > 1, self._demands.keys().isdisjoint(c.literals))
        )
        self._clauses = needed
        self._atoms = {variable: atom for atom, variable in grounding.atoms.items()}
        self._names = dict(enumerate(map(spoken, grounding.constants)))
        self._spare = spare_names(taken)
        self._strangers: list[str] = []

    def _sourced(self, clause: GroundClause, source: int) -> _SourcedClause:
        """A clause opens with the switch of its statement, or with the demand that it meets."""
        literals = tuple(dict.fromkeys(each for each in clause if each != -source - 1))
        demand = self._demands.get(-clause[0])
        return _SourcedClause(literals, source, demand.witness if demand else None)

    def lines(self) -> list[str]:
        clauses = [each.literals for each in self._clauses]
        steps = ClauseRefuter(clauses, self._grounding.subformulas).refutation()
        lines = list(self._lines(steps))
        return [f"Take anyone at all, and call them {each}." for each in self._strangers] + lines

    def _lines(self, steps: list[ProofStep]) -> Iterator[str]:
        for step in steps:
            if isinstance(step, Supposition):
                supposed = self._said(-step.literal)
                yield f"Suppose that {supposed}.{self._introduction(-step.literal)}"
                yield from self._lines(step.steps)
                has_others = any(isinstance(each, Supposition) for each in step.steps)
                which = f"the supposition that {supposed}" if has_others else "that supposition"
                yield f"So {which} fails, and {self._said(step.literal)}."
            elif not self._is_a_restatement(step):
                yield self._deduction(step)

    def _is_a_restatement(self, step: UnitStep) -> bool:
        """Whether the step gives a plain assumption, or what a witness was chosen to be."""
        literals, source, witness = self._clauses[step.clause]
        if abs(step.literal or 0) not in self._atoms:
            return False
        if witness is None:
            return len(literals) == 1 and source in self._plain_assumptions
        return len(literals) == 2

    def _deduction(self, step: UnitStep) -> str:
        literals, source, witness = self._clauses[step.clause]
        citation = self._citations[source]
        if witness is not None:
            citation = f"the choice of {self._names[witness]}"
        grounds = [-each for each in literals if each != step.literal]
        reasons = self._said(*[each for each in grounds if each not in self._demands])
        if step.literal is None:
            clash = f"{reasons}, which" if reasons else "that"
            return f"But {clash} contradicts {citation}."
        said = self._said(step.literal)
        claim = f"we are told that {said}" if quotes(citation, said) else f"by {citation}, {said}"
        deduction = sentence(f"{reasons}, so {claim}" if reasons else claim)
        return deduction + self._introduction(step.literal)

    def _introduction(self, literal: int) -> str:
        """Names the witness of an existential that has just been shown or supposed."""
        demand = self._demands.get(literal)
        if demand is None or demand.witness is None:
            return ""
        if demand.witness not in self._names:
            self._names[demand.witness] = next(self._spare)
        node = _asserted(demand.claim)
        assert isinstance(node, Quantification)
        others = {term: demand.claim.assignment[term] for term in node.free}
        mentions = self._mentions({**others, node.variable: demand.witness})
        body = self._phrases.clause(
            junction(True, [*conjuncts_of(node.restrictor), node.scope]), mentions
        )
        return f" Call such a person {self._names[demand.witness]}: {body}."

    def _said(self, *literals: int) -> str:
        """Says the literals. The plain facts about one person share a clause."""
        facts: dict[tuple[int, ...], list[Node]] = {}
        others = []
        for literal in literals:
            if abs(literal) in self._atoms:
                predicate, people = self._atoms[abs(literal)]
                own = SignedAtom(literal > 0, predicate, tuple(f"?{each}" for each in people))
                facts.setdefault(people[:1], []).append(own)
                self._mentions(dict(zip(own.arguments, people, strict=True)))
            else:
                claim = self._grounding.subformulas[abs(literal)]
                node = _asserted(claim) if literal > 0 else negated(_asserted(claim))
                mentions = self._mentions({v: claim.assignment[v] for v in variables_in(node)})
                others.append(self._phrases.clause(node, mentions))
        names = {f"?{person}": name for person, name in self._names.items()}
        clauses = [self._phrases.clause(junction(True, own), names) for own in facts.values()]
        return ", and ".join(clauses + others)

    def _mentions(self, assignment: Assignment) -> Mentions:
        for person in assignment.values():
            if person not in self._names:
                self._names[person] = next(self._spare)
                self._strangers.append(self._names[person])
        return {term: self._names[person] for term, person in assignment.items()}


def _asserted(claim: Subformula) -> Node:
    return claim.node if claim.sign else negated(claim.node)
