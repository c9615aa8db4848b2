"""The words that prose is written with: the sense of each predicate, and its forms."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import takewhile

from fragc.english.semantics.constructions.past_tense import PAST
from fragc.english.semantics.discourse.records import VagueCount
from fragc.english.semantics.discourse.referents import HUMAN, NEUTER, genders_of
from fragc.english.semantics.discourse.senses import INNER, OBJECT, SUBJECT, Sense
from fragc.english.words.entries import Form
from fragc.english.words.lexicon import Lexicon
from fragc.english.words.word_classes import NO_OBJECT, ONE_OBJECT, PRESENT, Predicate
from fragc.logic.parts_of_speech import PartOfSpeech

from .glossary import Glossary
from .likeliest_senses import sense_of, written_in

_PARTS = {
    PartOfSpeech.NOUN: "noun",
    PartOfSpeech.ADJECTIVE: "adjective",
    PartOfSpeech.INTRANSITIVE: "verb",
}
_FRAMES = {(SUBJECT,): NO_OBJECT, (SUBJECT, OBJECT): ONE_OBJECT}


def is_set(symbol: str) -> bool:
    """Whether it is the predicate of "the judges"."""
    return symbol.startswith("the_")


def is_letter(symbol: str, arity: int) -> bool:
    """Whether it is the "P" of "if P then Q"."""
    return arity == 0 and len(symbol) == 1 and symbol.isupper()


def follows_be(sense: Sense) -> bool:
    return sense.part != "verb" or sense.form.passive or sense.form.progressive


def _is_sayable(sense: Sense) -> bool:
    """In a phrase kept whole, a word that stands for an argument has lost its own form."""
    words = {word for each in sense.wholes for word in each.words.split("_")}
    return INNER not in sense.roles and sense.part != "clause" and not words & {"self", "own"}


class ProseGlossary(Glossary):
    """`senses` and `claims` are what a problem gave its predicates. `joint` joins a compound."""

    def __init__(
        self,
        parts: Mapping[str, PartOfSpeech] | None = None,
        lexicon: Lexicon | None = None,
        senses: Mapping[str, Sense] | None = None,
        claims: Mapping[str, VagueCount] | None = None,
        joint: str = " ",
    ) -> None:
        super().__init__(parts, lexicon)
        self.senses, self.claims, self._joint = senses or {}, claims or {}, joint
        # In prose, "is a person" is a predicate.
        self.general_noun = "thing"

    def sense(self, symbol: str, arity: int) -> Sense | None:
        known = self.senses.get(symbol)
        if known and len(known.roles) == arity:
            return known if _is_sayable(known) else None
        if is_set(symbol) or symbol in self.claims:
            return None
        part = _PARTS.get(self.parts.get(symbol, PartOfSpeech.TRANSITIVE), "") * (arity == 1)
        found = sense_of(symbol, arity, self.lexicon, part)
        found = found or (sense_of(symbol, arity, self.lexicon) if part else None)
        return found if found and _is_sayable(found) else None

    def head_words(self, symbol: str, sense: Sense) -> str:
        """The predicate's own word, with the words of a noun or an adjective that go before it."""
        word = written_in(symbol, sense, self.lexicon).replace("_", "-")
        if sense.part == "verb":
            return word
        if sense.part == "preposition":
            return word.replace("-", " ")
        if sense.part == "noun":
            before = [self.lexicon.as_written(e).replace("_", "-") for e in sense.modifiers]
            return self._joint.join([*before, word])
        word = f"as {word}" if sense.part == "equative" else word
        return " ".join([*(each.replace("_", " ") for each in sense.modifiers), word])

    def predicate(self, symbol: str, arity: int) -> Predicate | None:
        """The symbol as a word, if it stands wherever a word of the fragments can."""
        sense = self.sense(symbol, arity)
        if sense is None or sense.form.modal or sense.wholes or sense.standard:
            return None
        tense = PAST if sense.form.past else PRESENT
        if sense.part == "verb" and (
            sense.modifiers or (sense.form.passive and sense.form.progressive)
        ):
            return None
        if follows_be(sense):
            return Predicate(self.head_words(symbol, sense), None, tense) if arity == 1 else None
        frame = _FRAMES.get(sense.roles)
        return Predicate(sense.lemma, frame, tense) if frame else None

    def may_be_noun(self, symbol: str) -> bool:
        sense = self.sense(symbol, 1)
        return sense is not None and sense.part == "noun"

    def is_adjective(self, symbol: str) -> bool:
        sense = self.sense(symbol, 1)
        return sense is not None and sense.part != "noun" and follows_be(sense)

    def inflect(self, lemma: str, part: str, form: Form) -> str:
        before, space, last = lemma.rpartition(" ")
        return (
            before + space + super().inflect(last.replace("-", "_"), part, form).replace("_", "-")
        )

    def pronoun(self, noun_or_name: str) -> str:
        first, *rest = noun_or_name.split()
        # The head of "the woman with a knife" is the word before its first small one.
        words = [first, *takewhile(lambda word: not self._opens_phrase(word), rest)]
        is_name = noun_or_name[0].isupper() and "'" not in noun_or_name
        head = noun_or_name if is_name else words[-1]
        found = self.lexicon.pronoun_for(head)
        is_thing = not is_name and self._is_thing(head)
        return "it" if found == "them" and is_thing else found

    def relative_pronoun(self, noun: str) -> str:
        is_human = genders_of(noun.split()[-1], self.lexicon) <= HUMAN
        return "who" if is_human else super().relative_pronoun(noun)

    def _opens_phrase(self, word: str) -> bool:
        return bool(self.lexicon.features(word) & {"PREPOSITION", "WHO"})

    def _is_thing(self, noun: str) -> bool:
        genders = genders_of(noun, self.lexicon)
        return genders >= NEUTER and bool(self.lexicon.lemma_parts(noun))


def in_prose_words(glossary: Glossary) -> ProseGlossary:
    if isinstance(glossary, ProseGlossary):
        return glossary
    return ProseGlossary(glossary.parts, glossary.lexicon)
