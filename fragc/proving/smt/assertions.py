"""Writes a formula as an SMT-LIB assertion, with counts in a form that Z3 can decide."""

from __future__ import annotations

from fragc.logic.counting import bounds_of, counts, require_expandable
from fragc.logic.formulas import And, Formula, Iff, Implies, Not, Or, Quantified, Quantifier, Xor
from fragc.logic.printing.solver_formats import smt_formula
from fragc.logic.traversal import with_usual_variables

# Witnesses are put in the order of this function, or Z3 would try each of their permutations.
# Any model can be given such an order, so that changes no answer.
ORDER = "(declare-fun order (Individual) Int)"
_UNORDERED = 4


def assertion(formula: Formula, value: bool) -> str:
    """Returns the command that gives the formula this value.

    Refuses "most" and too large counts.
    """
    if counts(formula):
        require_expandable(formula)
    return f"(assert {_signed(with_usual_variables(formula), value)})"


def _signed(formula: Formula, value: bool) -> str:
    """Negation is moved inside every count, so that its witnesses are always existential."""
    if not counts(formula):
        return smt_formula(formula) if value else f"(not {smt_formula(formula)})"
    match formula:
        case Not(operand):
            return _signed(operand, not value)
        case And(parts) | Or(parts):
            operator = "and" if isinstance(formula, And) == value else "or"
            return f"({operator} {' '.join(_signed(part, value) for part in parts)})"
        case Implies(left, right):
            return _signed(Or((Not(left), right)), value)
        case Iff(left, right) | Xor(left, right):
            right = right if isinstance(formula, Iff) == value else Not(right)
            return _signed(And((Implies(left, right), Implies(right, left))), True)
    assert isinstance(formula, Quantified)
    if not formula.counts:
        binder = "forall" if (formula.kind is Quantifier.ALL) == value else "exists"
        return f"({binder} (({formula.variable.name} Individual)) {_signed(formula.body, value)})"
    reached, missed = bounds_of(formula)
    sides = [] if reached is None else [(_at_least if value else _fewer_than)(formula, reached)]
    sides += [] if missed is None else [(_fewer_than if value else _at_least)(formula, missed)]
    return f"({'and' if value else 'or'} {' '.join(sides)})"


def _at_least(formula: Quantified, number: int) -> str:
    if number == 0:
        return "true"
    variable, body = formula.variable.name, _signed(formula.body, True)
    witnesses = [f"{variable}_{at}" for at in range(number)]
    cases = " ".join(f"(let (({variable} {witness})) {body})" for witness in witnesses)
    apart = f"(distinct {' '.join(witnesses)})" if number > 1 else "true"
    return _exist(witnesses, "<", f"(and {apart} {cases})")


def _fewer_than(formula: Quantified, number: int) -> str:
    if number == 0:
        return "false"
    variable = formula.variable.name
    witnesses = [f"{variable}_{at}" for at in range(number - 1)]
    among = " ".join(f"(= {variable} {witness})" for witness in witnesses)
    claim = f"(forall (({variable} Individual)) (or {_signed(formula.body, False)} {among}))"
    return _exist(witnesses, "<=", claim) if witnesses else claim


def _exist(witnesses: list[str], comparison: str, claim: str) -> str:
    if len(witnesses) > _UNORDERED:
        claim = f"(and ({comparison} {' '.join(f'(order {each})' for each in witnesses)}) {claim})"
    return f"(exists ({''.join(f'({each} Individual)' for each in witnesses)}) {claim})"
