"""Whether two formulas are equivalent.

A right translation mostly differs from the reference in its order and its scopes, or in one phrase.
A normal form shows the first at once, and for the second only that phrase goes to a solver.
"""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress

from fragc.evidence.faults import InvalidEvidence
from fragc.logic.formulas import Quantifier

from .nodes import (
    IDENTITY,
    VARIABLE_SIGN,
    ClosedFormula,
    Junction,
    Node,
    Quantification,
    SignedAtom,
    junction,
    negated,
    variables_in,
    with_symbols,
)
from .subsets import SubsetDecider


def are_equivalent(first: ClosedFormula, second: ClosedFormula) -> bool:
    """Raises `InvalidEvidence` if this cannot be decided within the limits."""
    wholes = [_sorted(_miniscoped(each.node), {}) for each in (first, second)]
    if wholes[0] == wholes[1]:
        return True
    parts = _differing_parts(*wholes)
    if parts != wholes:
        with suppress(InvalidEvidence):
            if _entail_each_other(*[_closed(each) for each in parts]):
                return True
    return _entail_each_other(*wholes)


def _entail_each_other(first: Node, second: Node) -> bool:
    pairs = (first, negated(second)), (second, negated(first))
    deciders = (SubsetDecider(list(map(with_symbols, pair))) for pair in pairs)
    return not any(each.is_satisfiable([0, 1]) for each in deciders)


def _miniscoped(node: Node) -> Node:
    """Moves each ∀ and ∃ as far inwards as it goes, with its restrictor put into its scope."""
    if isinstance(node, SignedAtom):
        return node
    if isinstance(node, Junction):
        return junction(node.is_conjunction, list(map(_miniscoped, node.parts)))
    if node.counts:
        within = node.restrictor and _miniscoped(node.restrictor)
        return node._replace(restrictor=within, scope=_miniscoped(node.scope))
    body = node.scope
    if node.restrictor is not None:
        is_existential = node.kind is Quantifier.SOME
        condition = node.restrictor if is_existential else negated(node.restrictor)
        body = junction(is_existential, [condition, body])
    return _bound(node.kind, node.variable, _miniscoped(body))


def _bound(kind: Quantifier, variable: str, body: Node) -> Node:
    free = variables_in(body)
    if variable not in free:
        return body
    if isinstance(body, Junction):
        if body.is_conjunction == (kind is Quantifier.ALL):
            return junction(body.is_conjunction, [_bound(kind, variable, p) for p in body.parts])
        inside = [part for part in body.parts if variable in variables_in(part)]
        if outside := [part for part in body.parts if part not in inside]:
            narrowed = _bound(kind, variable, junction(body.is_conjunction, inside))
            return junction(body.is_conjunction, [*outside, narrowed])
    return Quantification(kind, variable, None, body, tuple(sorted(free - {variable})))


def _sorted(node: Node, names: Mapping[str, str], depth: int = 0) -> Node:
    """Names each variable by its depth, and puts the parts of each junction in one order."""
    if isinstance(node, SignedAtom):
        arguments = [names.get(term, term) for term in node.arguments]
        is_symmetric = node.predicate == IDENTITY
        return node._replace(arguments=tuple(sorted(arguments) if is_symmetric else arguments))
    if isinstance(node, Junction):
        parts = {_sorted(part, names, depth) for part in node.parts}
        return junction(node.is_conjunction, sorted(parts, key=repr))
    inner = {**names, node.variable: f"{VARIABLE_SIGN}v{depth}"}
    free = (names.get(each, each) for each in node.free)
    return node._replace(
        variable=inner[node.variable],
        restrictor=node.restrictor and _sorted(node.restrictor, inner, depth + 1),
        scope=_sorted(node.scope, inner, depth + 1),
        free=tuple(sorted(each for each in free if each[0] == VARIABLE_SIGN)),
    )


def _differing_parts(first: Node, second: Node) -> list[Node]:
    """Strips what two sorted nodes share. If the rests are equivalent, so are the nodes."""
    if isinstance(first, Junction) and isinstance(second, Junction):
        own = [part for part in first.parts if part not in second.parts]
        other = [part for part in second.parts if part not in first.parts]
        is_alike = first.is_conjunction == second.is_conjunction
        if is_alike and own and other and len(own) < len(first.parts):
            return _differing_parts(*[junction(first.is_conjunction, e) for e in (own, other)])
    if isinstance(first, Quantification) and isinstance(second, Quantification):
        is_alike = first.kind is second.kind and not first.counts
        return _differing_parts(first.scope, second.scope) if is_alike else [first, second]
    return [first, second]


def _closed(node: Node) -> Node:
    """Puts a new constant for each free variable, which stands for any value of it."""
    return _sorted(node, {each: f"Any_{each[1:]}" for each in variables_in(node)})
