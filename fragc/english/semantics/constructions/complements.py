"""The verb "be", and what follows it."""

from __future__ import annotations

from fragc.english.semantics.meanings import Noun, NounPhrase, VerbPhrase, verb_phrase_for
from fragc.english.syntax.declarations import construction
from fragc.english.syntax.trees import Leaf
from fragc.logic.formulas import Equals

from .noun_phrases import restrictor_of


@construction("is_a", "A Noun VerbPhrase? -> Complement")
def is_a(noun: Noun, relative: VerbPhrase | None = None) -> VerbPhrase:
    return verb_phrase_for(
        lambda term, context: restrictor_of(noun, relative, term, context) or Equals(term, term)
    )


@construction("property", "PROPERTY -> Complement")
def has_property(word: Leaf) -> VerbPhrase:
    return is_a(Noun(word.position))


@construction("non_property", "NON PROPERTY -> Complement")
def lacks_property(word: Leaf) -> VerbPhrase:
    return is_a(Noun(word.position, negated=True))


@construction("identity", "NounPhrase -> Complement")
def identity(other: NounPhrase) -> VerbPhrase:
    return verb_phrase_for(
        lambda term, context: other.over(lambda it, _: Equals(term, it), context)
    )


@construction("copula", "BE Complement -> VerbPhrase")
def copula(complement: VerbPhrase) -> VerbPhrase:
    return complement


@construction("negated_complement", "NOT Complement -> Complement")
@construction("negated_copula", "BE NOT Complement -> VerbPhrase")
def negated(complement: VerbPhrase) -> VerbPhrase:
    return complement.negation()
