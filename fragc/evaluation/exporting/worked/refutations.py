"""Writes out why some statements cannot all be true, as deductions about named people."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from fragc.english.writing.glossary import spoken
from fragc.errors import UndecidedError, listed
from fragc.evidence.deciding.grounding import Grounding, Subformula
from fragc.evidence.deciding.nodes import (
    Literal,
    Node,
    Quantification,
    Statement,
    conjuncts_of,
    junction,
    negated,
    variables_in,
)
from fragc.evidence.deciding.small_models import Assignment
from fragc.evidence.writing import spare_names

from .ground_proofs import ClauseRefuter, Deduction, ProofStep, Supposition, needed_clauses
from .phrases import Mentions, Phrasebook, sentence


class RefutationWriter:
    """`citations` says how each statement is referred to. No one is given a `taken` name."""

    def __init__(
        self,
        statements: Sequence[Statement],
        citations: Sequence[str],
        phrases: Phrasebook,
        taken: Sequence[str],
    ) -> None:
        self._citations, self._phrases = citations, phrases
        self._grounding = grounding = Grounding(statements)
        if grounding.is_satisfiable(range(len(statements))) is not False:
            raise UndecidedError("no proof was found that can be written out step by step")
        # The first literal of a statement's own clause only switches the statement on.
        clauses = [
            (tuple(dict.fromkeys(each for each in clause if each != -source - 1)), source)
            for clause, source in grounding.clauses
        ]
        needed = [clauses[at] for at in needed_clauses([clause for clause, _ in clauses])]
        self._demands = {each.variable: each for each in grounding.demands.values()}
        # A witness that a statement promises outright is named before anything is said of it.
        needed.sort(key=lambda each: not (len(each[0]) == 1 and each[0][0] in self._demands))
        self._clauses, self._sources = zip(*needed, strict=True)
        self._atoms = {variable: atom for atom, variable in grounding.atoms.items()}
        self._names = dict(enumerate(map(spoken, grounding.constants)))
        self._spare = spare_names(taken)
        self._strangers: list[str] = []

    def lines(self) -> list[str]:
        steps = ClauseRefuter(self._clauses, self._grounding.subformulas).refutation()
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
            elif not self._restates_a_witness(step):
                yield self._deduction(step)

    def _restates_a_witness(self, step: Deduction) -> bool:
        """What a witness is chosen to be was said when it got its name."""
        clause = self._clauses[step.clause]
        demand = self._demands.get(-clause[0])
        if demand is None or len(clause) != 2 or abs(step.literal or 0) not in self._atoms:
            return False
        return self._sources[step.clause] == demand.claim.source

    def _deduction(self, step: Deduction) -> str:
        citation = self._citations[self._sources[step.clause]]
        grounds = [-each for each in self._clauses[step.clause] if each != step.literal]
        reasons = listed(
            [self._said(each) for each in grounds if each not in self._demands] or [""]
        )
        if step.literal is None:
            return sentence(
                f"but {reasons or 'that'}{', which' * bool(reasons)} contradicts {citation}"
            )
        claim = f"by {citation}, {self._said(step.literal)}"
        return sentence(f"{reasons}, so {claim}" if reasons else claim) + self._introduction(
            step.literal
        )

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

    def _said(self, literal: int) -> str:
        node: Node
        if abs(literal) in self._atoms:
            predicate, people = self._atoms[abs(literal)]
            assignment = {f"?{person}": person for person in people}
            node = Literal(True, predicate, tuple(f"?{person}" for person in people))
        else:
            claim = self._grounding.subformulas[abs(literal)]
            node = _asserted(claim)
            assignment = {term: claim.assignment[term] for term in variables_in(node)}
        return self._phrases.clause(
            node if literal > 0 else negated(node), self._mentions(assignment)
        )

    def _mentions(self, assignment: Assignment) -> Mentions:
        for person in assignment.values():
            if person not in self._names:
                self._names[person] = next(self._spare)
                self._strangers.append(self._names[person])
        return {term: self._names[person] for term, person in assignment.items()}


def _asserted(claim: Subformula) -> Node:
    return claim.node if claim.sign else negated(claim.node)
