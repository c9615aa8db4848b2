"""Vacuous truth: a value that would not stand if "every" implied "some"."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from fragc.logic.formulas import (
    And,
    Atom,
    Formula,
    Iff,
    Implies,
    Not,
    Or,
    Quantified,
    Quantifier,
    Variable,
    Xor,
    conjoin,
    conjuncts,
    disjoin,
)
from fragc.logic.traversal import map_children, negate


def affirmative(formula: Formula) -> Formula:
    """Pushes negation inwards, until it stands only before atoms and "exactly"."""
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
    """Adds existential import: each asserted universal or count needs a non-empty restrictor.

    The formula must come from `affirmative`.
    """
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


def with_subjects(formula: Formula, is_empty: Callable[[str], bool]) -> Formula:
    """Returns an equivalent formula whose restrictors do not depend on the order of conjuncts.

    Nothing in ∃x(cat(x) ∧ dog(x)) says which predicate is the subject. Either may be, so an
    empty one is made the restrictor if there is any.
    """
    formula = map_children(formula, lambda part: with_subjects(part, is_empty))
    if not isinstance(formula, Quantified):
        return formula
    if formula.kind is Quantifier.ALL or formula.is_proportional:
        return formula
    parts = conjuncts(formula.body)
    # In ∃x∃y(cat(x) ∧ dog(y) ∧ chase(x, y)), cat(x) belongs with the first quantifier.
    outer = [part for part in parts if _variable_of(part) not in (None, formula.variable)]
    if formula.counts or len(outer) == len(parts):
        outer = []
    inner = [part for part in parts if part not in outer]
    return conjoin([*outer, _with_subject(formula, inner, is_empty)])


def _with_subject(
    formula: Quantified, parts: list[Formula], is_empty: Callable[[str], bool]
) -> Quantified:
    atoms = [p for p in parts if isinstance(p, Atom) and _variable_of(p) == formula.variable]
    if not atoms or len(parts) == 1:
        return replace(formula, restrictor=None, scope=conjoin(parts))
    subject = min(atoms, key=lambda atom: (not is_empty(atom.predicate), atom.predicate))
    at = parts.index(subject)
    return replace(formula, restrictor=subject, scope=conjoin(parts[:at] + parts[at + 1 :]))


def _variable_of(formula: Formula) -> Variable | None:
    """The x of a one-place atom such as cat(x)."""
    match formula:
        case Atom(_, (Variable() as variable,)):
            return variable
    return None
