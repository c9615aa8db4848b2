"""Relative clauses, and the gaps in them."""

from __future__ import annotations

from fragc.english.semantics.discourse.senses import Modifier
from fragc.english.semantics.discourse.settings import afresh, changed, setting_of
from fragc.english.semantics.meanings import (
    Clause,
    Context,
    NounPhrase,
    Property,
    VerbPhrase,
    individual,
    verb_phrase_for,
)
from fragc.english.syntax.trees import Leaf, Phrase
from fragc.logic.formulas import Formula, Term

from . import ANY_VERB, prose_construction
from .complements import is_placed
from .descriptions import possessed_by
from .modifiers import PrepositionalPhrase, adding, adding_object, waiting
from .nouns import Nominal
from .verb_phrases import one_object, two_objects


def _over_gap(scope: Property, context: Context) -> Formula:
    gap = setting_of(context).gap
    assert gap is not None
    return scope(gap, context)


_GAP = NounPhrase(_over_gap, "name")


@prose_construction("with_gap", "WHO Clause -> VerbPhrase")
def with_gap(gapped: Clause) -> VerbPhrase:
    return verb_phrase_for(lambda term, context: gapped.formula(changed(context, gap=term)))


@prose_construction("gap_object", f"{ANY_VERB} -> VerbPhrase")
def gap_object(verb: Leaf) -> VerbPhrase:
    def modifier_of(_: tuple[Term, ...], context: Context) -> None:
        setting = setting_of(context)
        if setting.lemma(verb) == "do":
            setting.doubt('"do" is read as a verb of its own, not as standing for another')

    return adding(modifier_of)(one_object(verb, _GAP))


@prose_construction("gap_and_recipient", f"{ANY_VERB} NounPhrase -> VerbPhrase")
def gap_and_recipient(verb: Leaf, recipient: NounPhrase) -> VerbPhrase:
    return two_objects(verb, recipient, _GAP)


@prose_construction("stranded", "VerbPhrase PREPOSITION -> VerbPhrase")
def stranded(modified: VerbPhrase, preposition: Leaf) -> VerbPhrase:
    return adding_object(lambda context: setting_of(context).lemma(preposition), _GAP)(modified)


@prose_construction("pied_piped", 'Preposition? "which" Clause -> VerbPhrase', head="Clause")
def pied_piped(*parts: Phrase | Clause) -> VerbPhrase:
    """ "Where" and "when" are "in which"."""
    *preposition, said = parts
    assert isinstance(said, Clause)

    def holds(term: Term, context: Context) -> Formula:
        setting = setting_of(context)
        words = [setting.text(each, "_") for each in preposition if isinstance(each, Phrase)]
        if not words:
            setting.doubt('"where" and "when" are read as "in which"', only_if_neutral=True)
        return said.formula(
            waiting(afresh(context), Modifier(words[0] if words else "in", (term,)))
        )

    return verb_phrase_for(holds)


@prose_construction("whose", '"whose" Noun VerbPhrase -> VerbPhrase', takes_phrase=True)
def whose(phrase: Phrase, owned: Nominal, predicate: VerbPhrase) -> VerbPhrase:
    words = phrase.parts[1]
    assert isinstance(words, Phrase)
    return verb_phrase_for(
        lambda term, context: possessed_by(words, individual(term), owned).over(
            predicate.of, context
        )
    )


@prose_construction("placed_at_gap", "Preposition -> VerbPhrase")
def placed_at_gap(preposition: Phrase) -> VerbPhrase:
    return is_placed(PrepositionalPhrase(preposition, _GAP))
