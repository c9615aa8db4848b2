"""The label of a pair, from its entailment tableau and its contradiction tableau."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from typing import cast

from fragc import limits
from fragc.evaluation.rows.labels import CONTRADICTION, ENTAILMENT, NEUTRAL
from fragc.proving.tableaux.engine import OutOfBudget
from fragc.proving.tableaux.steps import Step

from .closing import Opinion, Pair, TableauOutcome, question, tableau
from .entries import Entry, Expansion, about_the_same_thing, are_unrelated
from .trees import Node

MODES = ("default", "paper")
ERROR, UNKNOWN = "error", "unknown"
Ask = Callable[[Iterable[Pair]], Mapping[Pair, Opinion]]
Opinions = Mapping[Pair, Opinion]


@dataclass
class Inference:
    """`basis` is "syntax", "tableau" or "model". `sizes` count each tableau's possible entries."""

    label: str
    alone: Opinion
    basis: str
    reason: str
    decomposed: bool
    tableaux: dict[str, TableauOutcome] = field(default_factory=dict)
    sizes: dict[str, int] = field(default_factory=dict)


class Case:
    """A pair, taken apart as far as the rules go. Nothing here calls the model."""

    def __init__(self, texts: Pair, trees: Sequence[Node], mode: str) -> None:
        self.texts, self._trees, self._is_careful = texts, trees, mode == "default"
        self._hypotheses: dict[str, Expansion] = {}
        self._pairs: dict[str, list[tuple[Entry, Entry]]] = {}
        # Pairs of the premise's own parts. The paper compares none.
        self._inner: list[tuple[Entry, Entry]] = []
        self._is_too_large, self.decomposed = False, True
        try:
            self._expand(trees)
        except OutOfBudget:
            self._is_too_large, self._pairs, self._inner = True, {}, []

    def _expand(self, trees: Sequence[Node]) -> None:
        self._premise = Expansion(Entry.of(True, trees[0], self.texts[0]), self._is_careful)
        for name, value in ((ENTAILMENT, False), (CONTRADICTION, True)):
            root = Entry.of(value, trees[1], self.texts[1])
            self._hypotheses[name] = Expansion(root, self._is_careful)
        self.decomposed = any(len(e.moves) > 1 for e in (self._premise, *self._hypotheses.values()))
        self._by_syntax = {
            name: tableau(self._premise, own, {}) for name, own in self._hypotheses.items()
        }
        if self._is_careful and (self._closed(self._by_syntax) or not self.decomposed):
            return
        for name, own in self._hypotheses.items():
            pairs = product(self._premise.leaves, own.leaves)
            self._pairs[name] = self._comparable(p for p in pairs if not self._is_vacuous(*p, own))
        if self._is_careful:
            self._inner = self._comparable(self._premise.facts_and_cases())
        if len(self.questions()) > limits.NLI_QUESTIONS:
            raise OutOfBudget

    def _is_vacuous(self, given: Entry, claimed: Entry, hypothesis: Expansion) -> bool:
        """A model's word that a fact rules out a condition would prove any "if" that has it."""
        is_fact = given not in self._premise.optional
        return self._is_careful and is_fact and claimed in hypothesis.supposed

    def _comparable(self, pairs: Iterable[tuple[Entry, Entry]]) -> list[tuple[Entry, Entry]]:
        return [
            pair
            for pair in pairs
            if question(*pair) and (not self._is_careful or about_the_same_thing(*pair))
        ]

    def questions(self) -> set[Pair]:
        asked = (question(*pair) for own in (*self._pairs.values(), self._inner) for pair in own)
        return {self.texts, *(each[0] for each in asked if each)}

    @staticmethod
    def _closed(tableaux: Mapping[str, TableauOutcome]) -> list[str]:
        return [name for name, outcome in tableaux.items() if outcome.steps]

    def decide(self, opinions: Opinions) -> Inference:
        alone = opinions[self.texts]
        try:
            if not self._is_too_large:
                return self._decide(alone, opinions)
        except OutOfBudget:
            pass
        label = alone.label if self._is_careful else UNKNOWN
        bounds = f"{limits.NLI_ENTRIES} entries a sentence and {limits.NLI_QUESTIONS} model calls"
        return Inference(
            label, alone, "model", f"the tableau would pass its bounds of {bounds}", True
        )

    def _decide(self, alone: Opinion, opinions: Opinions) -> Inference:
        clashes = {name: _clashes(self._pairs.get(name, ()), opinions) for name in self._hypotheses}
        inner = _clashes(self._inner, opinions)
        tableaux = {
            name: found
            if found.steps or not (clashes[name] or inner)
            else tableau(self._premise, self._hypotheses[name], inner | clashes[name])
            for name, found in self._by_syntax.items()
        }
        sizes = {n: len(self._premise.moves | own.moves) for n, own in self._hypotheses.items()}
        closed = self._closed(tableaux)
        if len(closed) == 1:
            label, reason = closed[0], f"the {closed[0]} tableau closes"
            basis = "tableau" if tableaux[label].uses_model else "syntax"
        else:
            label, basis = ERROR if closed else NEUTRAL, "tableau"
            reason = "both tableaux close" if closed else "neither tableau closes"
        found = Inference(label, alone, basis, reason, self.decomposed, tableaux, sizes)
        return self._weighed(found, closed, clashes) if self._is_careful else found

    def _weighed(
        self,
        found: Inference,
        closed: list[str],
        clashes: Mapping[str, Iterable[tuple[Entry, Entry]]],
    ) -> Inference:
        """A model judges a whole pair better than its parts, except in reasoning by cases."""
        alone, reason = found.alone, found.reason if self.decomposed else "no rule applies"
        if len(closed) == 1:
            steps = found.tableaux[found.label].steps or []
            if found.basis == "syntax" or found.label == alone.label or _outweighs(steps, alone):
                return found
            reason += ", but only on the model's word about parts"
        if not closed and (connective := self._hinge(clashes, alone)):
            reason += f', and the premise bears on the hypothesis only under its "{connective}"'
            return replace(found, reason=reason)
        if not closed and alone.label == CONTRADICTION and self._is_undenied_conditional(clashes):
            reason += ', and the premise denies nothing under the hypothesis\'s "if"'
            return replace(found, reason=reason)
        if alone.label == CONTRADICTION and are_unrelated(*self._trees):
            reason += ", and the sentences are about different individuals"
            return replace(found, label=NEUTRAL, basis="tableau", reason=reason)
        return replace(found, label=alone.label, basis="model", reason=reason)

    def _is_undenied_conditional(
        self, clashes: Mapping[str, Iterable[tuple[Entry, Entry]]]
    ) -> bool:
        """Models compare the premise with a hypothesis's condition as if it were asserted."""
        hypothesis = self._hypotheses[ENTAILMENT]
        move = hypothesis.moves[hypothesis.root]
        is_conditional = move is not None and move.rule == "false if"
        return is_conditional and not (clashes[CONTRADICTION] or self._premise.may_hide_steps())

    def _hinge(
        self, clashes: Mapping[str, Iterable[tuple[Entry, Entry]]], alone: Opinion
    ) -> str | None:
        """The premise's connective of which one branch closes and another does not."""
        if self._premise.may_hide_steps():
            return None
        closing = {first for own in clashes.values() for first, _ in own}
        found = {
            connective
            for entry, connective in self._premise.optional.items()
            if entry in closing or any(entry.opposite in e.moves for e in self._hypotheses.values())
        }
        if found == {"and"}:
            return "not … and"
        # "Or" often just rephrases, so it only ever withdraws an entailment.
        return "if" if "if" in found else "or" if found and alone.label == ENTAILMENT else None


def _clashes(
    pairs: Iterable[tuple[Entry, Entry]], opinions: Opinions
) -> dict[tuple[Entry, Entry], Opinion]:
    asked = {pair: question(*pair) for pair in pairs}
    return {p: opinions[q[0]] for p, q in asked.items() if q and opinions[q[0]].label == q[1]}


def _outweighs(steps: Sequence[Step], alone: Opinion) -> bool:
    rules = {step.rule.partition(" (")[0] for step in steps}
    closures = [step.closure for step in steps if step.closure]
    least = min(cast(float, each.get("confidence", 1)) for each in closures)
    return bool(rules & {"true if", "false if"}) or (
        "true or" in rules and least > alone.confidence
    )


def infer(cases: Sequence[Case], ask: Ask) -> list[Inference]:
    """All the cases' questions go to the model together."""
    opinions = ask(pair for case in cases for pair in sorted(case.questions()))
    return [case.decide(opinions) for case in cases]
