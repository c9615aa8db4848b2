"""Lowering a clause to the tree of quantifiers that the clause kernel walks."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from fragc.logic.formulas import (
    Atom,
    Constant,
    Equals,
    Formula,
    Quantified,
    Quantifier,
    Term,
    conjuncts,
)
from fragc.logic.traversal import free_variables, split_sign, terms

from . import clause_kernel as op

_TRUE = (op.TRUE, 0, 0, 0)
_OUTCOMES = {
    Quantifier.AT_LEAST: op.AS_MANY | op.MORE,
    Quantifier.AT_MOST: op.AS_MANY | op.FEWER,
    Quantifier.MORE_THAN: op.MORE,
    Quantifier.FEWER_THAN: op.FEWER,
    Quantifier.EXACTLY: op.AS_MANY,
}


def obstacle_to_lowering(formula: Formula) -> str | None:
    """Says what a clause has that the kernel cannot plant in a world, if it has any such thing."""
    return next(_obstacles(formula, ()), None)


def _obstacles(formula: Formula, bound: Sequence[Term]) -> Iterator[str]:
    part = split_sign(formula)[0]
    if isinstance(part, Quantified):
        noun, *relatives = conjuncts(part.restrictor) or [part]
        if terms(split_sign(noun)[0]) != (part.variable,):
            yield "a quantifier with no noun of its own"
        if len(relatives) > 1:
            yield "several conditions on one noun"
        for each in (*relatives, part.scope):
            yield from _obstacles(each, (*bound, part.variable))
    elif not isinstance(part, Atom):
        yield "an identity" if isinstance(part, Equals) else "a connective"
    elif len(set(part.arguments)) < len(part.arguments):
        yield "a verb whose subject is its object"
    elif bound and (bound[-1] not in part.arguments or {*bound[1:-2]} & {*part.arguments}):
        yield "a verb that skips the nearest noun"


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
