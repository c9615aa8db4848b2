"""Verbs with two objects. Both of their orders give one predicate: give_to(Ida, book, Tom)."""

from __future__ import annotations

from collections.abc import Iterator

from fragc.english.semantics.postulates import implication
from fragc.english.words.lexicon import Lexicon
from fragc.english.words.word_classes import VERB, Frame, Predicate, WordClass, declare, symbol_of
from fragc.logic.formulas import Atom, Term

from .verb_phrases import verb_frame

# Only a listed verb has this frame, since "owns a ticket to Paris" has one object.
TWO_OBJECTS = Frame("ditransitive", 3, "a verb with two objects", "_to", needs_listing=True)
declare(WordClass("DITRANSITIVE", "a verb", ("verb",), TWO_OBJECTS))

verb_frame("dative", 'DITRANSITIVE NounPhrase "to" NounPhrase -> VerbPhrase', (0, 1, 2))
verb_frame("double_object", "DITRANSITIVE NounPhrase NounPhrase -> VerbPhrase", (0, 2, 1))


@implication
def without_recipient(
    verb: Predicate, arguments: tuple[Term, ...], lexicon: Lexicon
) -> Iterator[Atom]:
    """Whoever gives something to someone gives it. "Pays Tom" leaves open which object is meant."""
    if verb.frame is TWO_OBJECTS and not lexicon.has(verb.lemma, "recipient-object"):
        yield Atom(symbol_of(verb.lemma, VERB, verb.tense), arguments[:2])
