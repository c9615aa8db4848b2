"""The evidence for a sentence's value in a passage: witnesses, or the facts that leave none.

A clause that one person settles is shown by that person's name. Any other is shown by a fact for
each person whom its subject describes. Who meets a restrictor is stated only if no one does.
A universal may also be shown from the other direction, by ruling out each who fails its scope.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence, Set
from functools import cached_property, lru_cache
from itertools import takewhile
from operator import eq
from typing import NamedTuple

import numpy as np

from fragc.english.reading.sentences import analyse
from fragc.english.reading.structures.passages import read_passage
from fragc.english.reading.vocabulary import Vocabulary
from fragc.english.syntax.grammars import load_grammar
from fragc.english.writing.glossary import Glossary
from fragc.errors import FragcError, quoted
from fragc.logic.formulas import Quantifier, symbol_for
from fragc.logic.structures import Structure, store_of

from .deciding.nodes import (
    IDENTITY,
    ClosedFormula,
    Junction,
    Node,
    Quantification,
    SignedAtom,
    closed_formula,
    conjuncts_of,
    junction,
    negated,
    parts_of,
)
from .deciding.small_models import Assignment, GroundAtom, SmallModel, count_holds, members
from .faults import InvalidEvidence
from .reading.word_forms import inflected_forms
from .rows import RowColumns, cell, hypothesis_of, label_of, required_cell

_read_passage = lru_cache(maxsize=64)(read_passage)


class CheckProof(NamedTuple):
    """Each witness is "Witness" or "Counterexample", with a person. Facts have their true value."""

    witnesses: list[tuple[str, int]]
    facts: Set[GroundAtom]


class CheckQuestion:
    """A row of the task "check". `truth` is its sentence if that is true, or else its negation."""

    def __init__(self, row: RowColumns, negation: str = "ordinary") -> None:
        self.label = label_of(row, ("true", "false")) == "true"
        self._structure = _read_passage(required_cell(row, "structure"))
        self.sentence = _sentence_of(row, self._structure, negation)
        # The passage's own word for each predicate of the sentence.
        self.words = {
            p: _word_for(p, self._structure, self.sentence) for p in self.sentence.arities
        }
        facts = [
            (own, places)
            for own, word in self.words.items()
            for places in _facts_of(self._structure, word)
        ]
        self.model = SmallModel(self._structure.domain, facts)
        self.names = {symbol_for(name): at for at, name in enumerate(self.model.people)}
        if unknown := [name for name in self.sentence.constants if name not in self.names]:
            raise FragcError(f"the passage has no one called {quoted(unknown[0])}")
        self.truth = self.sentence.node if self.label else negated(self.sentence.node)
        if not self.model.holds(self.truth, self.names):
            raise FragcError(f"the label is {self.label}, but the sentence is {not self.label}")

    @cached_property
    def glossary(self) -> Glossary:
        parts = store_of(self._structure).parts_of_speech
        return Glossary({own: parts[word] for own, word in self.words.items() if word in parts})

    def proof(self) -> CheckProof:
        """One valid piece of evidence, which names a witness wherever it can."""
        witnesses: list[tuple[str, int]] = []
        facts: set[GroundAtom] = set()
        for clause in self.deciding_clauses():
            if people := self.witnesses_of(clause):
                kind = "Witness" if self.label else "Counterexample"
                witnesses.append((kind, next(members(people))))
            else:
                facts.update(self._support(clause, self.names, is_thorough=False))
        return CheckProof(list(dict.fromkeys(witnesses)), facts)

    def deciding_clauses(self, is_thorough: bool = False) -> list[Node]:
        """True clauses that make `truth` true. With `is_thorough`, all that can take part."""

        def clauses(node: Node) -> Iterator[Node]:
            if isinstance(node, Junction):
                for part in self._true_parts(node, self.names, is_thorough):
                    yield from clauses(part)
            else:
                yield node

        return list(clauses(self.truth))

    def witnesses_of(self, node: Node, assignment: Assignment | None = None) -> int:
        """The people who make an existential true. Any other node has none."""
        if not (isinstance(node, Quantification) and node.kind is Quantifier.SOME):
            return 0
        own = assignment or self.names
        candidates = self.model.satisfiers(node.restrictor, node.variable, own)
        return candidates & self.model.satisfiers(node.scope, node.variable, own)

    def require_valid(
        self, named: Collection[int], stated: Mapping[GroundAtom, bool], particular: Set[GroundAtom]
    ) -> None:
        """Raises `InvalidEvidence` unless all is true, little is spare, and it suffices.

        `particular` has the facts that are stated one by one, and not of everyone or no one.
        """
        if any(value != (atom in self.model.facts) for atom, value in stated.items()):
            raise InvalidEvidence("a stated fact is false")
        clauses = self.deciding_clauses(is_thorough=True)
        settled = [mask for mask in map(self.witnesses_of, clauses) if mask]
        if not all(any(mask >> person & 1 for mask in settled) for person in named):
            raise InvalidEvidence("someone is named who is no witness or counterexample")
        if len(named) > len(settled):
            raise InvalidEvidence("more than one person is named for a clause")
        if particular:
            self._require_relevant(particular, clauses, self._has_denial(stated.keys()))
        if not self._is_settled(self.truth, sum(1 << each for each in named), stated.keys()):
            raise InvalidEvidence("the evidence does not settle the sentence")

    def _has_denial(self, stated: Set[GroundAtom]) -> bool:
        """Whether a fact is denied that the passage does not deny in so many words."""
        denied = {predicate for predicate, _ in stated - self.model.facts}
        return any(predicate in denied for predicate, _ in self.model.facts)

    def _require_relevant(
        self, stated: Set[GroundAtom], clauses: list[Node], has_denial: bool
    ) -> None:
        """A reply may always say who meets a restrictor, but it may not copy out the passage."""
        quantifiers = (each for each in parts_of(self.truth) if isinstance(each, Quantification))
        restrictors = (each.restrictor for each in quantifiers if each.restrictor is not None)
        described = {
            p.predicate for r in restrictors for p in parts_of(r) if isinstance(p, SignedAtom)
        }
        useful = {atom for each in clauses for atom in self._support(each, self.names, True)}
        if stated >= self.model.facts and not stated <= useful and not self._has_other_facts():
            raise InvalidEvidence("the evidence lists all the facts")
        # With two words, as in "no judge is tall", the two full lists are the natural proof.
        if has_denial and stated == self.model.facts and len(self.sentence.arities) > 2:
            raise InvalidEvidence('the passage is copied with "only" added')
        spare = {atom for atom in stated - useful if atom[0] not in described}
        if spare and has_denial:
            useful.update(atom for each in clauses for atom in self._converse(each, self.names))
            spare -= useful
        if not spare:
            return
        size, arities = len(self.model.people), self.sentence.arities
        possible = sum(size ** arities[each] for each in arities.keys() - described)
        idle = possible - sum(predicate not in described for predicate, _ in useful)
        needed = {
            atom
            for each in self.deciding_clauses()
            for atom in self._support(each, self.names, False)
        }
        if len(spare) > spare_facts_allowed(len(needed), idle):
            raise InvalidEvidence("facts are stated that play no part in settling the sentence")
        # The passage has a sentence for each property, and for each verb with each subject.
        left_out = {(predicate, places[:-1]) for predicate, places in self.model.facts - stated}
        copied = {(predicate, places[:-1]) for predicate, places in spare & self.model.facts}
        if copied - left_out and (stated & useful) <= self.model.facts:
            raise InvalidEvidence("a sentence of the passage is copied with its spare facts")

    def _has_other_facts(self) -> bool:
        others = self._structure.predicates.keys() - self.words.values()
        return any(map(self._structure.count, others))

    def _true_parts(self, node: Junction, assignment: Assignment, is_thorough: bool) -> list[Node]:
        parts = [part for part in node.parts if self.model.holds(part, assignment)]
        return parts if node.is_conjunction or is_thorough else parts[:1]

    def _support(
        self, node: Node, assignment: Assignment, is_thorough: bool
    ) -> Iterator[GroundAtom]:
        """The facts of one proof of a true node, or with `is_thorough` of all its proofs."""
        if isinstance(node, SignedAtom):
            if node.predicate != IDENTITY:
                yield node.predicate, tuple([assignment[term] for term in node.arguments])
        elif isinstance(node, Junction):
            for part in self._true_parts(node, assignment, is_thorough):
                yield from self._support(part, assignment, is_thorough)
        else:
            # A reply may also account for those whom only the noun describes.
            is_wider = is_thorough and node.kind is Quantifier.ALL and node.restrictor is not None
            for claim, own in self._cases(self._over_noun(node) if is_wider else node, assignment):
                yield from self._support(claim, own, is_thorough)
                if node.kind is Quantifier.SOME and not is_thorough:
                    return

    def _cases(self, node: Quantification, assignment: Assignment) -> list[tuple[Node, Assignment]]:
        """What is true of each person who bears on a true quantifier."""
        candidates = self.model.satisfiers(node.restrictor, node.variable, assignment)
        if not candidates:
            return self._cases(self._over_noun(node, is_empty=True), assignment)
        meeting = candidates & self.model.satisfiers(node.scope, node.variable, assignment)
        cases = [(node.scope, person) for person in members(meeting)]
        if node.counts:
            denial = negated(node.scope)
            cases += [(denial, person) for person in members(candidates ^ meeting)]
        return [(claim, {**assignment, node.variable: person}) for claim, person in cases]

    def _converse_cases(self, node: Node, assignment: Assignment) -> list[tuple[Node, Assignment]]:
        """Shows "no judge is tall" as "Cy is tall and no judge" for each who is tall."""
        if not (isinstance(node, Quantification) and node.kind is Quantifier.ALL):
            return []
        if node.restrictor is None or any(
            isinstance(each, Quantification) for each in parts_of(node.scope)
        ):
            return []
        failure = negated(node.scope)
        claim = junction(True, [failure, negated(node.restrictor)])
        failing = self.model.satisfiers(failure, node.variable, assignment)
        return [(claim, {**assignment, node.variable: person}) for person in members(failing)]

    def _converse(self, node: Node, assignment: Assignment) -> Iterator[GroundAtom]:
        """The facts that show the universals in a true node from the other direction."""
        if isinstance(node, Junction):
            for part in self._true_parts(node, assignment, is_thorough=True):
                yield from self._converse(part, assignment)
        elif isinstance(node, Quantification):
            for claim, own in self._converse_cases(node, assignment):
                yield from self._support(claim, own, is_thorough=True)
            for claim, own in self._cases(node, assignment):
                yield from self._converse(claim, own)

    def _over_noun(self, node: Quantification, is_empty: bool = False) -> Quantification:
        """Turns "every judge who is tall sings" into "every judge is not tall or sings".

        If no one meets a restrictor that is only a noun, the result is about everyone. A count
        that no one meets becomes the claim that no one does.
        """
        conditions = list(conjuncts_of(node.restrictor))
        noun = None
        if len(conditions) > 1 or not is_empty:
            noun = conditions.pop(position_of_noun(conditions, self.glossary) or 0)
        options = [*map(negated, conditions), *([] if node.counts else [node.scope])]
        return Quantification(
            Quantifier.ALL, node.variable, noun, junction(False, options), node.free
        )

    def _is_settled(self, node: Node, named: int, stated: Set[GroundAtom]) -> bool:
        if isinstance(node, Junction):
            settled = (self._is_settled(part, named, stated) for part in node.parts)
            return all(settled) if node.is_conjunction else any(settled)
        if not self.model.holds(node, self.names):
            return False
        return bool(named & self.witnesses_of(node)) or self._is_shown(node, self.names, stated)

    def _is_shown(self, node: Node, assignment: Assignment, stated: Set[GroundAtom]) -> bool:
        """Whether the stated facts prove a true node."""
        if isinstance(node, SignedAtom):
            return all(atom in stated for atom in self._support(node, assignment, False))
        if isinstance(node, Junction):
            parts = self._true_parts(node, assignment, is_thorough=True)
            shown = (self._is_shown(part, assignment, stated) for part in parts)
            return all(shown) if node.is_conjunction else any(shown)
        if self._is_shown_case_by_case(node, assignment, stated):
            return True
        cases = self._converse_cases(node, assignment)
        is_shown = bool(cases) and all(self._is_shown(claim, own, stated) for claim, own in cases)
        return is_shown and self._has_denial(stated)

    def _is_shown_case_by_case(
        self, node: Quantification, assignment: Assignment, stated: Set[GroundAtom]
    ) -> bool:
        size = self.model.satisfiers(node.restrictor, node.variable, assignment).bit_count()
        if not size:
            return self._is_shown(self._over_noun(node, is_empty=True), assignment, stated)
        cases = self._cases(node, assignment)
        known = [claim is node.scope for claim, own in cases if self._is_shown(claim, own, stated)]
        # The quantifier must hold whatever is the case with those who are not accounted for.
        possible = range(sum(known), size - known.count(False) + 1)
        return bool(known) and all(count_holds(node, each, size) for each in possible)


def spare_facts_allowed(needed: int, idle: int) -> int:
    """As many as a proof needs, up to a fifth of the facts that play no part, and always one."""
    return max(1, min(needed, idle // 5))


def position_of_noun(conditions: Sequence[Node], glossary: Glossary) -> int | None:
    """Which of a restrictor's conditions is its noun, if any is."""
    for at, each in enumerate(conditions):
        if not (isinstance(each, SignedAtom) and len(each.arguments) == 1):
            continue
        if not glossary.is_adjective(each.predicate):
            return at
    return None


def _sentence_of(row: RowColumns, structure: Structure, negation: str) -> ClosedFormula:
    """A count is read from the English, since its formula is spelled out or absent."""
    formula = cell(row, "formula")
    if formula is not None and " = " not in formula:
        return hypothesis_of(row)
    sentence, vocabulary = required_cell(row, "sentence"), Vocabulary.of(structure)
    try:
        return closed_formula(analyse(sentence, load_grammar(), negation, vocabulary).formula)
    except FragcError:
        if formula is None:
            raise
        return hypothesis_of(row)  # The sentence is in a user's grammar.


def _facts_of(structure: Structure, word: str) -> Iterator[tuple[int, ...]]:
    """As `FactStore.facts`, but it unpacks all rows at once, which suits a small structure."""
    arity, size = structure.predicates[word], len(structure.domain)
    if not arity:
        return store_of(structure).facts(word)
    octets = store_of(structure).rows(word).view(np.uint8)
    bits = np.unpackbits(octets, axis=1, count=size, bitorder="little").reshape((size,) * arity)
    return zip(*[axis.tolist() for axis in bits.nonzero()], strict=True)


def _word_for(predicate: str, structure: Structure, sentence: ClosedFormula) -> str:
    """Without a user's vocabulary, "cherubim" in a passage is not known as a form of "cherub"."""
    if predicate in structure.predicates:
        return predicate
    arity = sentence.arities[predicate]
    others = [
        word
        for word, own in structure.predicates.items()
        if own in (arity, None) and word not in sentence.arities
    ]
    for form in inflected_forms(predicate, arity):
        if form in others:
            return form
    shared = {word: sum(takewhile(bool, map(eq, word, predicate))) for word in others}
    closest = [word for word in others if shared[word] == max(shared.values()) > 0]
    if len(closest) != 1:
        raise FragcError(f"the passage has no form of the word {quoted(predicate)}")
    return closest[0]
