"""Builds a world step by step: start with no facts, and mend one false statement at a time.

A known model guides each choice. Facts are only taken from it, so the mending ends, in a model.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from fragc.english.writing.glossary import spoken
from fragc.errors import listed
from fragc.evidence.deciding.nodes import (
    ClosedFormula,
    Junction,
    Node,
    Quantification,
    SignedAtom,
    conjuncts_of,
    junction,
    negated,
)
from fragc.evidence.deciding.small_models import Assignment, GroundAtom, SmallModel, members
from fragc.evidence.writing import NamedFact, fact_sentences, world_text
from fragc.logic.formulas import Quantifier

from .counting_arguments import has_count
from .phrases import Phrasebook, number_word, quotes, sentence


class KnownWorld(NamedTuple):
    """`constants` has the position of each person whom the problem names."""

    model: SmallModel
    constants: Mapping[str, int]


class WorldBuilder:
    def __init__(self, guide: KnownWorld, phrases: Phrasebook) -> None:
        self._guide, self._constants = guide
        self._phrases = phrases
        self._people = self._guide.people
        self._built = SmallModel(self._people, ())

    def lines(self, statements: Sequence[ClosedFormula], citations: Sequence[str]) -> list[str]:
        size, names = len(self._people), listed(map(spoken, self._people))
        people = f"{number_word(size)} {'people' if size > 1 else 'person'}"
        lines = [f"Take {people}, {names}, and start with no facts."]
        while True:
            cited = zip(statements, citations, strict=True)
            false = (
                (s.node, c) for s, c in cited if not self._built.holds(s.node, self._constants)
            )
            if (first := next(false, None)) is None:
                return lines
            lines.append(self._mend(*first))

    def world(self, arities: Mapping[str, int]) -> str:
        facts = [self._named(atom) for atom in self._built.facts]
        return world_text(self._people, facts, arities, self._phrases.glossary)

    def _named(self, atom: GroundAtom) -> NamedFact:
        return atom[0], *[self._people[at] for at in atom[1]]

    def _mend(self, node: Node, citation: str) -> str:
        if has_count(node):
            added = self._add(self._missing(node, self._constants))
            return sentence(f"{citation} is not yet met, so add that {added}")
        instance, assignment = self._false_instance(node, self._constants)
        options: Sequence[Node] = [instance]
        if isinstance(instance, Junction) and not instance.is_conjunction:
            options = instance.parts
        # A denial that fails is a fact that has been added, and facts are never taken back.
        causes = [each for each in options if isinstance(each, SignedAtom) and not each.positive]
        need = junction(False, [each for each in options if each not in causes])
        added = self._add(self._missing(need, assignment))
        mentions = {term: spoken(self._people[at]) for term, at in assignment.items()}
        said = self._phrases.clause(need, mentions)
        step = (
            f"{citation} is not yet met"
            if quotes(citation, said)
            else f"{citation} requires that {said}"
        )
        if causes:
            cause = self._phrases.clause(junction(True, list(map(negated, causes))), mentions)
            step = f"{cause}, so {step}"
        is_forced = all(isinstance(each, SignedAtom) for each in conjuncts_of(need))
        if is_forced and not quotes(citation, said):
            return f"{sentence(step)} Add that."
        return f"{sentence(step)} To meet it, add that {added}."

    def _add(self, missing: list[GroundAtom]) -> str:
        """Adds the facts, and says them. Making the models anew renews their budget of steps."""
        self._built = SmallModel(self._people, [*self._built.facts, *missing])
        self._guide = SmallModel(self._people, self._guide.facts)
        added = [(True, self._named(atom)) for atom in dict.fromkeys(missing)]
        return listed(fact_sentences(added, self._phrases.glossary))

    def _false_instance(self, node: Node, assignment: Assignment) -> tuple[Node, Assignment]:
        """Narrows a false conjunction or universal down to one case in which it fails."""
        if isinstance(node, Junction) and node.is_conjunction:
            false = next(part for part in node.parts if not self._built.holds(part, assignment))
            return self._false_instance(false, assignment)
        if not (isinstance(node, Quantification) and node.kind is Quantifier.ALL):
            return node, assignment
        case = junction(False, [*map(negated, conjuncts_of(node.restrictor)), node.scope])
        failing = self._built.everyone ^ self._built.satisfiers(case, node.variable, assignment)
        return self._false_instance(case, {**assignment, node.variable: next(members(failing))})

    def _missing(self, node: Node, assignment: Assignment) -> list[GroundAtom]:
        """Facts of the guide that bring a node that holds there closer to holding here."""
        if self._built.holds(node, assignment):
            return []
        if isinstance(node, SignedAtom):
            return [(node.predicate, tuple(assignment[term] for term in node.arguments))]
        if isinstance(node, Junction):
            true = [part for part in node.parts if self._guide.holds(part, assignment)]
            ways = [self._missing(part, assignment) for part in true]
        else:
            conditions = conjuncts_of(node.restrictor)
            if node.kind is Quantifier.ALL:
                case = junction(False, [*map(negated, conditions), node.scope])
            else:
                case = junction(True, [*conditions, node.scope])
            people = members(self._guide.satisfiers(case, node.variable, assignment))
            ways = [self._missing(case, {**assignment, node.variable: each}) for each in people]
        needs_all = (
            node.is_conjunction if isinstance(node, Junction) else node.kind is Quantifier.ALL
        )
        return [atom for way in ways for atom in way] if needs_all else min(ways, key=len)
