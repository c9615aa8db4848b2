"""Writes out why statements with counts clash.

Spelled out with identity, a count gives a proof that no one could follow. People reason about
classes instead: they find which classes lie within which, and carry the count across.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import permutations

from fragc.errors import listed
from fragc.evidence.deciding.nodes import (
    IDENTITY,
    ClosedFormula,
    Node,
    Quantification,
    SignedAtom,
    negated,
    parts_of,
    variables_in,
    with_symbols,
)
from fragc.evidence.deciding.subsets import SubsetDecider
from fragc.logic.formulas import Quantifier

from .phrases import Phrasebook, sentence

_X = "?x"


def has_count(node: Node) -> bool:
    """Whether a count is spelled out in the node, which takes an identity of two variables."""
    identities = (
        p for p in parts_of(node) if isinstance(p, SignedAtom) and p.predicate == IDENTITY
    )
    return any(len(variables_in(each)) == 2 for each in identities)


def counting_lines(
    formulas: Sequence[ClosedFormula], citations: Sequence[str], phrases: Phrasebook
) -> Iterator[str]:
    """The formulas clash, and each is needed for that."""
    rules = [at for at, each in enumerate(formulas) if _is_about_classes(each)]
    claims = [at for at in range(len(formulas)) if at not in rules]
    words = dict.fromkeys(w for at in claims for w, n in formulas[at].arities.items() if n == 1)
    used: set[int] = set()
    for inclusion in _inclusions(list(words)):
        decider = SubsetDecider([*formulas, with_symbols(negated(inclusion))])
        if not decider.is_satisfiable([*rules, len(formulas)]):
            needed = decider.minimal_clash(rules, [len(formulas)])
            used.update(needed)
            grounds = listed([citations[at] for at in needed])
            yield sentence(f"by {grounds}, {phrases.clause(inclusion, {})}")
    if used:
        yield "Whoever is counted in a class is also counted in any class that includes it."
    others = [citations[at] for at in range(len(formulas)) if at not in used]
    yield f"So the numbers that {listed(others)} call for cannot all be met."


def _is_about_classes(formula: ClosedFormula) -> bool:
    node = formula.node
    is_universal = isinstance(node, Quantification) and node.kind is Quantifier.ALL
    return is_universal and not formula.has_identity and set(formula.arities.values()) == {1}


def _inclusions(words: Sequence[str]) -> Iterator[Quantification]:
    """Each way in which one class or its complement can lie within another, said once."""
    for first, second in permutations(words, 2):
        signs = [(True, True)] + [(True, False), (False, True)] * (first < second)
        for is_member, is_included in signs:
            restrictor = SignedAtom(is_member, first, (_X,))
            scope = SignedAtom(is_included, second, (_X,))
            yield Quantification(Quantifier.ALL, _X, restrictor, scope, ())
