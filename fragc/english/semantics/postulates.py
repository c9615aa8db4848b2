"""Meaning postulates: what a predicate implies about others, by the meaning of its words alone."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from fragc.english.words.lexicon import Lexicon
from fragc.english.words.word_classes import Predicate, predicates_for
from fragc.logic.formulas import (
    Atom,
    Formula,
    Implies,
    Quantifier,
    Term,
    Variable,
    disjoin,
    quantify,
    variable_at,
)
from fragc.logic.traversal import map_children, map_terms

# Given a fact about a word with these arguments, a rule yields the facts that follow.
ImplicationRule = Callable[[Predicate, tuple[Term, ...], Lexicon], Iterable[Atom]]
_RULES: list[ImplicationRule] = []


def implication(rule: ImplicationRule) -> ImplicationRule:
    """Declares a rule that is true on every reading."""
    _RULES.append(rule)
    return rule


class Postulate(NamedTuple):
    condition: Atom
    outcome: Atom

    @property
    def formula(self) -> Formula:
        formula: Formula = Implies(self.condition, self.outcome)
        for at in reversed(range(len(self.condition.arguments))):
            formula = quantify(Quantifier.ALL, variable_at(at), formula)
        return formula

    def condition_for(self, arguments: Sequence[Term]) -> Formula:
        """What makes the outcome true of these terms. Its other arguments may be anyone."""
        given = dict(zip(self.outcome.arguments, arguments, strict=True))
        others = {
            t: Variable(f"other_{t.name}") for t in self.condition.arguments if t not in given
        }
        formula = map_terms(self.condition, {**given, **others}.__getitem__)
        for variable in others.values():
            formula = quantify(Quantifier.SOME, variable, formula)
        return formula


@lru_cache(maxsize=4096)
def postulates_from(symbol: str, arity: int, lexicon: Lexicon) -> tuple[Postulate, ...]:
    """All that a predicate implies, in one step or several."""
    condition = Atom(symbol, tuple(map(variable_at, range(arity))))
    found = [condition]
    for atom in found:
        for word in predicates_for(atom.predicate, len(atom.arguments)):
            implied = (each for rule in _RULES for each in rule(word, atom.arguments, lexicon))
            found += [each for each in implied if each not in found]
    return tuple(Postulate(condition, outcome) for outcome in found[1:])


def with_definitions(formula: Formula, definitions: Mapping[str, Sequence[Postulate]]) -> Formula:
    """Each predicate that has postulates here is true just where one of them makes it so."""
    if isinstance(formula, Atom) and formula.predicate in definitions:
        own = definitions[formula.predicate]
        return disjoin(each.condition_for(formula.arguments) for each in own)
    return map_children(formula, lambda part: with_definitions(part, definitions))
