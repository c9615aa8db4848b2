"""Vacuous truth: a value that would not stand if "every" implied "some"."""

from __future__ import annotations

from ..logic.formulas import (
    And,
    Formula,
    Iff,
    Implies,
    Not,
    Or,
    Quantified,
    Quantifier,
    Xor,
    conjoin,
    disjoin,
)
from ..logic.traversal import map_children, negate


def affirmative(formula: Formula) -> Formula:
    """The same claim, with negation only before atoms and "exactly"."""
    if not isinstance(formula, Not):
        return map_children(formula, affirmative)
    match formula.operand:
        case Not(operand):
            return affirmative(operand)
        case And(parts):
            return disjoin([affirmative(Not(part)) for part in parts])
        case Or(parts):
            return conjoin([affirmative(Not(part)) for part in parts])
        case Implies(left, right):
            return conjoin([affirmative(left), affirmative(Not(right))])
        case Iff(left, right):
            return Xor(affirmative(left), affirmative(right))
        case Xor(left, right):
            return Iff(affirmative(left), affirmative(right))
        case Quantified() as counted if counted.counts:
            return negate(map_children(counted, affirmative))
        case Quantified(kind, variable, restrictor, scope):
            dual = Quantifier.SOME if kind is Quantifier.ALL else Quantifier.ALL
            return Quantified(
                dual, variable, restrictor and affirmative(restrictor), affirmative(Not(scope))
            )
    return formula


def with_import(formula: Formula) -> Formula:
    """An affirmative formula, where each universal or count that it asserts needs a case."""
    match formula:
        case And() | Or() | Quantified(Quantifier.SOME):
            return map_children(formula, with_import)
        case Implies(left, right):
            return Implies(left, with_import(right))
        case Quantified() as counted if counted.counts:
            return _with_case(counted, formula)
        case Not(Quantified() as counted):
            return _with_case(counted, formula)
        case Quantified(kind, variable, restrictor, scope):
            universal = Quantified(kind, variable, restrictor, with_import(scope))
            return _with_case(universal, universal)
    return formula


def _with_case(quantified: Quantified, claim: Formula) -> Formula:
    if quantified.restrictor is None:
        return claim
    return And(
        (Quantified(Quantifier.SOME, quantified.variable, None, quantified.restrictor), claim)
    )
