"""The words that a text is written with: their parts of speech and their forms."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache

from fragc.english.words.entries import Form
from fragc.english.words.lexicon import Lexicon, bundled
from fragc.english.words.spelling import article_for
from fragc.english.words.word_classes import Predicate, predicates_for
from fragc.logic.parts_of_speech import PartOfSpeech


def spoken(constant: str) -> str:
    """A constant's words, where they would read back as it: "Mary Jane", "the bald eagle"."""
    parts = constant.split("_")
    is_definite = parts[0] == "the" and all(part.islower() for part in parts)
    is_name = all(part.istitle() and part != "A" for part in parts)
    return " ".join(parts) if is_definite or is_name else constant


class Glossary:
    """`parts` has the parts of speech that a problem gave its predicates. They beat the lexicon."""

    def __init__(
        self, parts: Mapping[str, PartOfSpeech] | None = None, lexicon: Lexicon | None = None
    ) -> None:
        self.parts, self.lexicon = parts or {}, lexicon or bundled()
        # The noun that restricts nothing.
        self.general_noun = "person"

    def predicate(self, symbol: str, arity: int) -> Predicate | None:
        """The symbol as a word with a frame and a tense, if it is one."""
        return _predicate(symbol, arity, self.parts.get(symbol), self.lexicon)

    def declares(self, symbol: str) -> bool:
        """Whether the symbol is given as one word, so that it is never taken apart as prose."""
        return False

    def may_be_noun(self, symbol: str) -> bool:
        word, part = self.predicate(symbol, 1), self.parts.get(symbol)
        if part or word is None or word.frame:
            return part is PartOfSpeech.NOUN
        return self.lexicon.may_be_noun(word.lemma)

    def is_adjective(self, symbol: str) -> bool:
        word, part = self.predicate(symbol, 1), self.parts.get(symbol)
        if part or word is None or word.frame:
            return part is PartOfSpeech.ADJECTIVE
        return self.lexicon.is_adjective(word.lemma)

    def inflect(self, lemma: str, part: str, form: Form) -> str:
        word = self.lexicon.inflect(lemma, part, form)
        return word if part == "verb" else self.lexicon.as_written(word)

    def article(self, lemma: str) -> str:
        return article_for(lemma)

    def pronoun(self, noun_or_name: str) -> str:
        return self.lexicon.pronoun_for(noun_or_name.removeprefix("the "))

    def relative_pronoun(self, noun: str) -> str:
        return "who" if self.pronoun(noun) in ("him", "her") else "that"


@lru_cache(maxsize=65_536)
def _predicate(
    symbol: str, arity: int, part: PartOfSpeech | None, lexicon: Lexicon
) -> Predicate | None:
    found = predicates_for(symbol, arity)
    if len(found) < 2:
        return found[0] if found else None
    is_verb = part.is_verb if part else lexicon.is_intransitive(symbol)
    return next(each for each in found if bool(each.frame) == is_verb)
