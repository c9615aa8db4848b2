"""The lists that only prose has."""

from __future__ import annotations

from itertools import combinations
from typing import Any

from fragc.english.semantics.constructions.coordination import joined
from fragc.english.semantics.discourse.settings import setting_of
from fragc.english.semantics.meanings import Clause, Context, NounPhrase, VerbPhrase
from fragc.english.syntax.trees import Leaf, Phrase
from fragc.logic.formulas import Formula, Not, conjoin, disjoin

from . import prose_construction


@prose_construction("continued", "Same COPULA|SUPPORT? -> Same")
def continued(part: Any, *_: Leaf) -> Any:
    """The words around the phrase add nothing to it: "it is true that ..."."""
    return part


def _just_one(formulas: list[Formula]) -> Formula:
    pairs = (Not(conjoin(pair)) for pair in combinations(formulas, 2))
    return conjoin([disjoin(formulas), *pairs])


@prose_construction("exclusion", 'Same OR Same+ "but" NOT "both" -> Same')
def exclusion(*parts: Any) -> Any:
    return joined(_just_one, *parts)


@prose_construction("pair_or", "Same AND Same OR Same -> Same")
def pair_or(first: Any, second: Any, other: Any) -> Any:
    return joined(disjoin, joined(conjoin, first, second), other)


@prose_construction("alternatives", "Same OR Same+ -> Same", takes_phrase=True)
def alternatives(phrase: Phrase, *parts: Any) -> Any:
    words = [part.terminal for part in phrase.parts if isinstance(part, Leaf)]
    is_plain = words[0] != '"either"' or words[-1] == '"both"'
    return joined(disjoin, *parts) if is_plain else either_or(*parts)


@prose_construction("unmarked_alternatives", "Same OR Same -> Same")
def either_or(*parts: Any) -> Any:
    """It allows both, unless it is read as exclusive."""
    inclusive, exclusive = joined(disjoin, *parts), exclusion(*parts)

    def chosen(context: Context) -> Any:
        is_exclusive = setting_of(context).chooses("exclusive")
        return exclusive if is_exclusive else inclusive

    if isinstance(inclusive, Clause):
        return Clause(lambda context: chosen(context).formula(context))
    if isinstance(inclusive, NounPhrase):
        return inclusive._replace(over=lambda scope, context: chosen(context).over(scope, context))
    return VerbPhrase(lambda terms, context: chosen(context).relation(terms, context))
