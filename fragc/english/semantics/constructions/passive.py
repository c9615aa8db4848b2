"""The passive. "Bob is loved by Ida" is love(Ida, Bob), and "Bob is loved" is loved(Bob)."""

from __future__ import annotations

from collections.abc import Iterator

from fragc.english.semantics.postulates import implication
from fragc.english.words.entries import Form
from fragc.english.words.lexicon import Lexicon
from fragc.english.words.word_classes import (
    ONE_OBJECT,
    PROPERTY,
    Predicate,
    declare_form,
    symbol_of,
)
from fragc.logic.formulas import Atom, Term

from . import two_objects  # noqa: F401 (it declares DITRANSITIVE)
from .verb_phrases import verb_frame

declare_form("PARTICIPLE", "VERB", Form.PARTICIPLE)
declare_form("DITRANSITIVE_PARTICIPLE", "DITRANSITIVE", Form.PARTICIPLE)

verb_frame("passive", 'PARTICIPLE|Relation "by" NounPhrase -> Complement', (1, 0))
verb_frame(
    "passive_dative",
    'DITRANSITIVE_PARTICIPLE "to" NounPhrase "by" NounPhrase -> Complement',
    (1, 2, 0),
)
verb_frame(
    "passive_dative_agent_first",
    'DITRANSITIVE_PARTICIPLE "by" NounPhrase "to" NounPhrase -> Complement',
    (1, 0, 2),
)
verb_frame(
    "passive_double_object",
    'DITRANSITIVE_PARTICIPLE NounPhrase "by" NounPhrase -> Complement',
    (2, 1, 0),
)


@implication
def without_agent(verb: Predicate, arguments: tuple[Term, ...], lexicon: Lexicon) -> Iterator[Atom]:
    """Whoever is loved by someone is loved."""
    if verb.frame is ONE_OBJECT and verb.lemma.islower():
        participle = lexicon.inflect(verb.lemma, "verb", Form.PARTICIPLE)
        yield Atom(symbol_of(participle, PROPERTY, verb.tense), arguments[1:])
