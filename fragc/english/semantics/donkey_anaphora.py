"""Binding a pronoun that stands outside the scope of the indefinite that it picks up.

"If someone sings then they dance" is first built as ∃v sing(v) → dance(v). The quantifier is then
lifted over the smallest part that holds both, and over a condition or a restrictor becomes ∀.
"""

from __future__ import annotations

from collections.abc import Container

from fragc.logic.formulas import (
    And,
    Formula,
    Iff,
    Implies,
    Or,
    Quantified,
    Quantifier,
    Term,
    Variable,
    conjoin,
    conjuncts,
    disjoin,
    quantify,
)
from fragc.logic.traversal import free_variables, map_children, subformulas


def bind_pronouns(
    formula: Formula, indefinites: Container[Term], generics: Container[Term]
) -> Formula:
    """A variable that cannot be lifted is left free.

    `generics` are subjects that open the sentence and may speak of all: "a dog", not "some dogs".
    """
    formula = map_children(formula, lambda part: bind_pronouns(part, indefinites, generics))
    for variable in sorted(free_variables(formula), key=lambda each: int(each.name[1:])):
        binders = [p for p in subformulas(formula) if getattr(p, "variable", None) == variable]
        if len(binders) == 1:
            general = _generalised(formula, variable) if variable in generics else None
            formula = general or (variable in indefinites and _lifted(formula, variable)) or formula
    return formula


def _generalised(formula: Formula, variable: Variable) -> Formula | None:
    match formula:
        case Implies(condition, Quantified(_, own, restrictor, scope)) if own == variable:
            # "A dog is happy if it barks".
            given = conjoin([*conjuncts(restrictor), condition])
            return Quantified(Quantifier.ALL, variable, given, scope)
        case Implies(Quantified(_, own, restrictor, scope), outcome) if own == variable:
            # "Every student passes only if he studies".
            given = conjoin([*conjuncts(restrictor), scope])
            return Quantified(Quantifier.ALL, variable, given, outcome)
        case Or((Quantified(_, own, restrictor, scope), *others)) if own == variable:
            # "Either an animal swims or it walks".
            return Quantified(Quantifier.ALL, variable, restrictor, disjoin([scope, *others]))
        case And((Quantified(Quantifier.ALL, own, restrictor, scope), *others)) if own == variable:
            # "Every judge sang because he was happy".
            return Quantified(Quantifier.ALL, variable, restrictor, conjoin([scope, *others]))
        case Iff(Quantified(_, own, restrictor, scope), other) if own == variable:
            return Quantified(Quantifier.ALL, variable, restrictor, Iff(scope, other))
    return None


def _lifted(formula: Formula, variable: Variable) -> Formula | None:
    match formula:
        case Implies(condition, outcome):
            opened = opened_at(condition, variable)
            return opened and Quantified(Quantifier.ALL, variable, opened, outcome)
        case Quantified(Quantifier.ALL, own, None, Quantified() as inner):
            lifted = _lifted(inner, variable)
            return lifted and Quantified(Quantifier.ALL, own, None, lifted)
        case Quantified(Quantifier.ALL, own, restrictor, scope) if restrictor is not None:
            lifted = (
                _lifted(Implies(restrictor, scope), variable)
                if opened_at(restrictor, variable)
                else None
            )
            return lifted and Quantified(Quantifier.ALL, own, None, lifted)
        case And():
            opened = opened_at(formula, variable)
            return opened and quantify(Quantifier.SOME, variable, opened)
        case Quantified(Quantifier.SOME, own):
            lifted = _lifted(formula.body, variable) if opened_at(formula.body, variable) else None
            return lifted and quantify(Quantifier.SOME, own, lifted)
    return None


def opened_at(formula: Formula, variable: Variable) -> Formula | None:
    """The formula without this existential, if only "and" and other existentials are above it."""
    if isinstance(formula, And):
        parts = list(formula.operands)
        for at, part in enumerate(parts):
            if opened := opened_at(part, variable):
                return conjoin([*parts[:at], opened, *parts[at + 1 :]])
    if isinstance(formula, Quantified) and formula.kind is Quantifier.SOME:
        if formula.variable == variable:
            return formula.body
        opened = opened_at(formula.body, variable)
        return opened and quantify(Quantifier.SOME, formula.variable, opened)
    return None
