"""Lowering a clause to the tree of quantifiers that the clause kernel walks."""

from __future__ import annotations

from collections.abc import Sequence

from fragc.english.phrasing import split_sign
from fragc.logic.formulas import Atom, Constant, Formula, Quantified, Quantifier, Term, conjuncts
from fragc.logic.traversal import free_variables

from . import clause_kernel as op

_TRUE = (op.TRUE, 0, 0, 0)
_OUTCOMES = {
    Quantifier.AT_LEAST: op.AS_MANY | op.MORE,
    Quantifier.AT_MOST: op.AS_MANY | op.FEWER,
    Quantifier.MORE_THAN: op.MORE,
    Quantifier.FEWER_THAN: op.FEWER,
    Quantifier.EXACTLY: op.AS_MANY,
}


def lower_clause(formula: Formula) -> list[list[int]]:
    """Returns a node for each quantifier, inner ones first. The symbols must be slot numbers."""
    nodes: list[list[int]] = []
    atom = split_sign(formula)[0]
    if isinstance(atom, Quantified):
        _lower_condition(formula, (), nodes)
        return nodes
    # "Alan is happy" is "someone who is Alan is happy".
    assert isinstance(atom, Atom)
    subject = atom.arguments[0]
    named = (op.NAMED, 0, int(subject.name), 0)
    return [[0, 0, 0, 0, 0, *named, *_TRUE, *_lower_condition(formula, (subject,), nodes)]]


def _lower_quantifier(
    formula: Quantified, negated: bool, above: Sequence[Term], nodes: list[list[int]]
) -> int:
    assert formula.counts or not negated, "negation is pushed through ∀ and ∃"
    bound = (*above, formula.variable)
    noun, *relative = [
        _lower_condition(each, bound, nodes) for each in conjuncts(formula.restrictor)
    ]
    assert len(relative) <= 1, "a noun has one relative clause at most"
    scope = _lower_condition(formula.scope, bound, nodes)
    by_main = len(above) > 1 and above[0] in free_variables(formula)
    head = [formula.kind is Quantifier.ALL, len(above), by_main]
    outcomes = _OUTCOMES.get(formula.kind, 0) ^ negated * (op.FEWER | op.AS_MANY | op.MORE)
    head += [outcomes, op.HALF if formula.number is None else formula.number]
    nodes.append([*head, *noun, *(relative[0] if relative else _TRUE), *scope])
    return len(nodes) - 1


def _lower_condition(
    formula: Formula, bound: Sequence[Term], nodes: list[list[int]]
) -> tuple[int, ...]:
    """Lowers a condition on the innermost variable of `bound`."""
    atom, negated = split_sign(formula)
    if isinstance(atom, Quantified):
        return op.CHILD, _lower_quantifier(atom, negated, bound, nodes), 0, 0
    assert isinstance(atom, Atom)
    slot = int(atom.predicate)
    if len(atom.arguments) == 1:
        return op.MEMBER, slot, 0, negated
    first, second = atom.arguments
    kind, other = (op.SUBJECT, second) if first == bound[-1] else (op.OBJECT, first)
    if isinstance(other, Constant):
        return kind, slot, int(other.name), negated
    assert other in (bound[0], bound[-2]), "a verb links a noun to the last, or to the main subject"
    return kind, slot, op.PARENT if other == bound[-2] else op.MAIN, negated
