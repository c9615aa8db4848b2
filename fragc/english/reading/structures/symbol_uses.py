"""A predicate of prose, as a use of one word, so that it is stated and looked up like any other."""

from __future__ import annotations

from fragc.english.reading.uses import Use
from fragc.english.semantics.discourse.senses import OBJECT, SUBJECT, Sense
from fragc.english.words.lexicon import Lexicon
from fragc.english.words.word_classes import (
    INTRANSITIVE,
    NOUN,
    PRESENT,
    PROPERTY,
    VERB,
    WORD_CLASSES,
)
from fragc.logic.parts_of_speech import PartOfSpeech
from fragc.logic.signatures import places


class SymbolUse(Use):
    """Its word is the whole symbol, which has no other forms."""

    def __init__(self, lexicon: Lexicon, sense: Sense, symbol: str) -> None:
        self.lexicon, self.sense, self.word = lexicon, sense, symbol
        self.arity, form = len(sense.roles), sense.form
        self._is_verb = sense.part == "verb" and not (form.progressive or form.passive)
        if self.arity > 1:
            self.word_class = VERB if self.arity == 2 else WORD_CLASSES["DITRANSITIVE"]
        elif self._is_verb:
            self.word_class = INTRANSITIVE
        else:
            self.word_class = NOUN if sense.part == "noun" else PROPERTY
        self.inflected, self.tense, self.may_be_past = False, PRESENT, False
        self.analyses, self.lemmas, self.likeliest = (), (symbol,), (symbol, symbol)

    def symbol(self, lemma: str) -> str:
        return lemma

    @property
    def role(self) -> str:
        return super().role if self.arity in (1, 2) else f"a predicate of {places(self.arity)}"

    def part_of_speech(self, lemma: str) -> PartOfSpeech | None:
        """A phrase such as can_sing or friend_of has none."""
        sense = self.sense
        if sense.wholes or sense.form.modal:
            return None
        if self._is_verb:
            parts = {
                (SUBJECT,): PartOfSpeech.INTRANSITIVE,
                (SUBJECT, OBJECT): PartOfSpeech.TRANSITIVE,
            }
            return None if sense.modifiers else parts.get(sense.roles)
        if self.arity != 1:
            return None
        return PartOfSpeech.NOUN if sense.part == "noun" else PartOfSpeech.ADJECTIVE
