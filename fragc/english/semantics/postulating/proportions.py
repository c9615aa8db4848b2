"""What is known of "most", "many", "few" and large numbers: which way they allow an inference."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

from fragc import limits
from fragc.english.semantics.discourse.records import HOLDER, Discourse, VagueCount
from fragc.logic.formulas import (
    Atom,
    Formula,
    Iff,
    Implies,
    Not,
    Quantified,
    Quantifier,
    Variable,
    conjoin,
    quantify,
)
from fragc.logic.traversal import substitute

from .records import MeaningPostulate, postulate

# These stay true if more things meet the scope, and each implies the next ones listed.
_RISING = {
    "almost_all": ("almost_all", "most", "half"),
    "most": ("most", "half"),
    "half": ("half",),
    "many": ("many",),
}
_FALLING = {"almost_no": ("almost_no", "few"), "few": ("few",)}
# These count, so they stay true if more things meet the noun as well.
_COUNTING = ("several", "at_least")


def proportions(discourse: Discourse) -> Iterator[MeaningPostulate]:
    counts = list(discourse.vague_counts.values())
    for own in counts:
        yield from _on_one(own)
    for first, second in product(counts, map(_renamed, counts)):
        if first.atom.predicate != second.atom.predicate or first.atom.arguments:
            yield from _on_two(first, second)


def _renamed(count: VagueCount) -> VagueCount:
    atom, _, restrictor, scope, _ = count
    renamed = tuple(Variable(f"q{old.name}") for old in atom.arguments)
    for old, new in zip(atom.arguments, renamed, strict=True):
        restrictor, scope = substitute(restrictor, old, new), substitute(scope, old, new)
    return count._replace(atom=Atom(atom.predicate, renamed), restrictor=restrictor, scope=scope)


def _said(count: VagueCount) -> str:
    return '"' + count.atom.predicate.replace("_", " ") + '"'


def _all(body: Formula) -> Formula:
    return quantify(Quantifier.ALL, HOLDER, body)


def _both(count: VagueCount) -> Formula:
    return conjoin([count.restrictor, count.scope])


def _on_one(own: VagueCount) -> Iterator[MeaningPostulate]:
    about, some = [own.atom.predicate], quantify(Quantifier.SOME, HOLDER, _both(own))
    if own.kind in (*_RISING, *_COUNTING):
        yield postulate(Implies(own.atom, some), True, f'{_said(own)} implies "some"', about)
    if own.kind == "at_least":
        few = min(own.number or 1, limits.SPELT_OUT_IN_PROSE // 4)
        least = Quantified(Quantifier.AT_LEAST, HOLDER, own.restrictor, own.scope, few)
        yield postulate(Implies(own.atom, least), True, f"{_said(own)} implies {few}", about)
    if own.kind in ("most", "half"):
        every = conjoin([some, _all(Implies(own.restrictor, own.scope))])
        yield postulate(Implies(every, own.atom), True, f'"all" implies {_said(own)}', about)


def _on_two(first: VagueCount, second: VagueCount) -> Iterator[MeaningPostulate]:
    about = [first.atom.predicate, second.atom.predicate]
    same = _all(Iff(first.restrictor, second.restrictor))
    wider, narrower = (
        _all(Implies(_both(a), _both(b))) for a, b in ((first, second), (second, first))
    )

    def implies(is_safe: bool, reason: str, *conditions: Formula) -> MeaningPostulate:
        text = f"{_said(first)} implies {_said(second)}, if {reason}"
        return postulate(
            Implies(conjoin([first.atom, *conditions]), second.atom), is_safe, text, about
        )

    is_counted = first.kind in (*_COUNTING, "many") and second.kind == "several"
    is_larger = first.kind == second.kind == "at_least" and (first.number or 0) >= (
        second.number or 0
    )
    if is_counted or is_larger:
        yield implies(True, "all that the first counts the second counts too", wider)
    elif second.kind in _RISING.get(first.kind, ()):
        yield implies(True, "the noun is the same, and the second says less", same, wider)
        if first.kind == "many":
            yield implies(False, "all that the first counts the second counts too", wider)
    elif second.kind in _FALLING.get(first.kind, ()):
        yield implies(True, "the noun is the same, and the second says more", same, narrower)
        yield implies(False, "all that the second counts the first counts too", narrower)
    elif first.kind == second.kind != "at_least":
        yield implies(True, "they count the same", same, wider, narrower)
    if first.kind == "most" and second.kind in ("most", "half"):
        shared = quantify(Quantifier.SOME, HOLDER, conjoin([_both(first), second.scope]))
        text = f"{_said(first)} and {_said(second)} overlap, if the noun is the same"
        yield postulate(
            Implies(conjoin([first.atom, second.atom, same]), shared), True, text, about
        )
    if first.kind in _FALLING and second.kind in ("many", "most", "almost_all"):
        text = f"{_said(first)} denies {_said(second)}, if they count the same"
        formula = Implies(conjoin([first.atom, same, narrower]), Not(second.atom))
        yield postulate(formula, False, text, about)
