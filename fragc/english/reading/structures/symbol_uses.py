"""A predicate of prose, as a use of one word, so that it is stated and looked up like any other."""

from __future__ import annotations

from functools import lru_cache

from fragc.english.reading.uses import Use, use_of
from fragc.english.semantics.discourse.records import Discourse
from fragc.english.semantics.discourse.senses import OBJECT, SUBJECT, Sense, symbol_of_sense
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

from .symbol_senses import Spelt, senses_of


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

    @property
    def lacks_object(self) -> bool:
        lemma, lexicon = self.sense.lemma, self.lexicon
        is_bare = (
            self._is_verb and self.arity == 1 and not (self.sense.modifiers or self.sense.wholes)
        )
        return is_bare and lexicon.has(lemma, "verb") and not lexicon.has(lemma, "intransitive")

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


def uses_in(discourse: Discourse) -> dict[str, SymbolUse]:
    """By symbol. A use's word lacks the mark that keeps read_2 apart from read in one sentence."""
    found = {}
    for sense, symbol in reversed(discourse.table.symbols.items()):
        plain = symbol_of_sense(sense, discourse.lexicon)
        is_marked = symbol in (f"{plain}_{len(sense.roles)}", f"{plain}_{sense.part}")
        found[symbol] = SymbolUse(discourse.lexicon, sense, plain if is_marked else symbol)
    return found


@lru_cache(maxsize=4096)
def without_tense(use: Use) -> Use:
    lexicon, (lemma, symbol) = use.lexicon, use.likeliest
    if isinstance(use, SymbolUse):
        return SymbolUse(lexicon, *Spelt(use.sense, symbol).without_tense(lexicon))
    if use.word_class is PROPERTY and lemma.endswith("ing"):  # "Al is singing".
        for sense in senses_of(symbol, 1, None, lexicon)[:1]:
            if sense.form.progressive:
                return SymbolUse(lexicon, *Spelt(sense, symbol).without_tense(lexicon))
    if use.tense is PRESENT:
        return use
    if use.word_class.frame is None:
        return use_of(lexicon, use.word, use.word_class, use.inflected)
    plain = next(each for each in WORD_CLASSES.values() if each.frame is use.word_class.frame)
    return use_of(lexicon, lemma, plain, False)
