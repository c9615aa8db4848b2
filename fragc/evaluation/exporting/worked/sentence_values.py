"""Reasons out a sentence's value in a passage, from its innermost noun phrase outwards."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from fragc.errors import listed
from fragc.evidence.deciding.nodes import (
    Junction,
    Node,
    Quantification,
    SignedAtom,
    conjuncts_of,
    junction,
    negated,
    parts_of,
    variables_in,
)
from fragc.evidence.deciding.small_models import Assignment, members
from fragc.evidence.witnesses import CheckQuestion, position_of_noun
from fragc.logic.formulas import Quantifier

from .phrases import Mentions, Phrasebook, number_word, sentence


class SentenceReasoner:
    def __init__(self, question: CheckQuestion) -> None:
        self._question, self._model = question, question.model
        self._phrases = Phrasebook(question.glossary)
        # The noun phrases whose members the reply has listed.
        self._listed: set[str] = set()

    def lines(self) -> Iterator[str]:
        names = self._question.names
        for clause in self._question.deciding_clauses():
            if isinstance(clause, SignedAtom):
                yield sentence(f"by the passage, {self._phrases.clause(clause, {})}")
                continue
            assert isinstance(clause, Quantification)
            yield from self._listings(clause)
            cases = " ".join(map(sentence, self._cases(clause, names)))
            yield f"{cases} {sentence(f'so {self._phrases.clause(clause, {})}')}"

    def _listings(self, node: Node) -> Iterator[str]:
        """Lists who meets each restrictor, as far as that does not depend on anyone else."""
        quantifiers = [each for each in parts_of(node) if isinstance(each, Quantification)]
        for each in reversed(quantifiers):
            conditions = list(conjuncts_of(each.restrictor))
            fixed = [own for own in conditions if variables_in(own) <= {each.variable}]
            at = position_of_noun(fixed, self._phrases.glossary)
            noun = [] if at is None else [fixed[at]]
            steps = [*self._listing(noun, each.variable)] if noun else []
            if others := [own for own in fixed if own not in noun]:
                steps += self._sorting(noun, junction(True, others), each.variable)
                steps += self._listing(fixed, each.variable)
            if steps:
                yield " ".join(map(sentence, steps))

    def _meeting(
        self, conditions: Sequence[Node], variable: str, assignment: Assignment
    ) -> list[int]:
        whole = junction(True, list(conditions)) if conditions else None
        return list(members(self._model.satisfiers(whole, variable, assignment)))

    def _listing(self, conditions: Sequence[Node], variable: str) -> Iterator[str]:
        text = self._who_meets(conditions, variable, self._question.names)
        if text not in self._listed:
            self._listed.add(text)
            yield text

    def _who_meets(self, conditions: Sequence[Node], variable: str, assignment: Assignment) -> str:
        people = self._meeting(conditions, variable, assignment)
        mentions = self._mentions(assignment)
        nominal = self._phrases.nominal(conditions, variable, mentions, len(people) > 1)
        if not people:
            return f"there is no {nominal}"
        names = listed([self._model.people[each] for each in people])
        return f"the {nominal} are {names}" if people[1:] else f"the only {nominal} is {names}"

    def _sorting(self, noun: Sequence[Node], condition: Node, variable: str) -> Iterator[str]:
        """Goes through the members of a noun, and says of each why it meets a condition or not."""
        for person in self._meeting(noun, variable, self._question.names):
            own = {**self._question.names, variable: person}
            yield self._reason(self._as_true(condition, own), own)

    def _as_true(self, node: Node, assignment: Assignment) -> Node:
        return node if self._model.holds(node, assignment) else negated(node)

    def _mentions(self, assignment: Assignment) -> Mentions:
        return {term: self._model.people[person] for term, person in assignment.items()}

    def _reason(self, node: Node, assignment: Assignment) -> str:
        """The facts that make a true node true."""
        if isinstance(node, Quantification):
            return "; ".join(self._cases(node, assignment))
        if isinstance(node, Junction) and not node.is_conjunction:
            true = next(part for part in node.parts if self._model.holds(part, assignment))
            return self._reason(true, assignment)
        if all(isinstance(each, SignedAtom) for each in conjuncts_of(node)):
            return self._phrases.clause(node, self._mentions(assignment))
        return ", and ".join(self._reason(part, assignment) for part in conjuncts_of(node))

    def _cases(self, node: Quantification, assignment: Assignment) -> Iterator[str]:
        conditions = conjuncts_of(node.restrictor)
        people = self._meeting(conditions, node.variable, assignment)
        cases: list[Assignment] = [{**assignment, node.variable: person} for person in people]
        true = [own for own in cases if self._model.holds(node.scope, own)]
        if node.kind is Quantifier.SOME:
            # What ties the witness to someone else is in no listing, so it is said here.
            ties = [each for each in conditions if variables_in(each) - {node.variable}]
            yield self._reason(junction(True, [*ties, node.scope]), true[0])
            return
        if not people or variables_in(node.restrictor) - {node.variable}:
            yield self._who_meets(conditions, node.variable, assignment)
        false = [own for own in cases if own not in true]
        yield from self._alike(node.scope, node.variable, true)
        yield from self._alike(negated(node.scope), node.variable, false)
        if node.counts and people:
            counted = self._phrases.predicate(
                node.scope, node.variable, self._mentions(assignment), len(true) != 1
            )
            amount = number_word(len(true)) if true else "none"
            yield f"of these {number_word(len(people))}, {amount} {counted}"

    def _alike(self, claim: Node, variable: str, cases: list[Assignment]) -> Iterator[str]:
        """Says a claim of several people, in one clause if it is a plain fact."""
        if not (
            cases[1:] and isinstance(claim, SignedAtom) and claim.arguments.count(variable) == 1
        ):
            yield from (self._reason(claim, each) for each in cases)
            return
        names = [self._model.people[each[variable]] for each in cases]
        mentions = self._mentions(cases[0])
        if claim.arguments[0] == variable:
            yield f"{listed(names)} {self._phrases.predicate(claim, variable, mentions, True)}"
        else:
            objects = listed(names, "and" if claim.positive else "or")
            yield self._phrases.clause(claim, {**mentions, variable: objects})
