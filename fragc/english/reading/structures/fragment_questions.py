"""What postulates say of a sentence that the fragments have read in a structure's symbols."""

from __future__ import annotations

from fragc.english.reading.analysis import Analysis
from fragc.logic.signatures import signature_of

from .definitions import Asked, Definitions, Stance
from .predicate_index import PredicateIndex
from .symbol_senses import Spelt, senses_of


def is_on_stated_outcome(message: str) -> bool:
    """Whether a guess says that "seen" is stated, though "see" would make it true of more."""
    return "only where it is stated" in message


def has_stated_outcome(analysis: Analysis) -> bool:
    return any(is_on_stated_outcome(message) for _, message in analysis.caveats)


def definitions_for(
    analysis: Analysis, index: PredicateIndex, stance: Stance
) -> Definitions | None:
    """None if no other predicate or name bears on the sentence's words, as is usual."""
    if not (has_stated_outcome(analysis) or any(map(index.bears_on, analysis.lemmas.values()))):
        return None
    asked = {}
    for symbol, arity in signature_of(analysis.formula).predicates.items():
        if symbol in index.vocabulary.arities:
            asked[symbol] = Asked([e for e in index.senses(symbol) if e.arity == arity], symbol)
        else:
            senses = senses_of(symbol, arity, None, index.lexicon)
            asked[symbol] = Asked([Spelt(each, symbol) for each in senses], None)
    return Definitions(asked, index, stance)
