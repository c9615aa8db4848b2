"""Refuses the words of a vocabulary that would make a sentence unreadable."""

from __future__ import annotations

import re
from collections.abc import Sequence

from fragc import limits
from fragc.english.words.entries import Form
from fragc.english.words.lexicon import Lexicon, bundled
from fragc.english.words.tokens import is_open_word
from fragc.errors import FragcError, listed, quoted

from .vocabulary_lexicons import WordFacts
from .words import Word, WordKind

_NAME_PART = re.compile(r"[^\W\d_]\w*(['-]\w+)*")


def require_readable(words: Sequence[Word], lexicon: Lexicon) -> None:
    """Checks the words that rows are made of. `lexicon` has their features."""
    owners = {word.lemma: word.lemma for word in words}
    for word in words:
        fault = _reason_to_refuse(word, lexicon)
        if fault:
            raise FragcError(
                f"{quoted(word.lemma)} cannot be among the {word.kind.plural}: {fault}"
            )
        if word.kind is WordKind.NAME:
            continue
        part, form = _inflecting_part(word), word.inflected.lower()
        readings = bundled().lemmas(form, part, True)
        for spelling in (form, *readings, *bundled().lemmas(word.lemma, part, None)):
            _claim(owners, spelling, word.lemma)


def require_distinct_forms(facts: WordFacts) -> None:
    """The lexicon keeps one lemma for each listed form, so a second would hide the first."""
    owners: dict[tuple[str, Form], dict[str, str]] = {}
    for lemma, part, form, spelling in facts.forms:
        _claim(owners.setdefault((part, form), {}), spelling, lemma)


def _claim(owners: dict[str, str], spelling: str, lemma: str) -> None:
    if owners.setdefault(spelling, lemma) != lemma:
        both = listed(map(quoted, (owners[spelling], lemma)))
        raise FragcError(f"{both} share a form, so a reader could not tell them apart")


def unknown_forms(words: Sequence[Word]) -> list[str]:
    """The plurals and "-s" forms whose lemma cannot be found without the vocabulary."""
    return [
        word.inflected
        for word in words
        if word.kind is not WordKind.NAME
        and word.lemma not in bundled().lemmas(word.inflected.lower(), _inflecting_part(word), True)
    ]


def _inflecting_part(word: Word) -> str:
    return "verb" if word.kind is WordKind.VERB else "noun"


def spelling_fault(spelling: str, is_name: bool = False) -> str | None:
    """Why this cannot be a noun, an adjective, a verb or a name, if it cannot."""
    for part in spelling.split():
        if len(part) == 1:
            return "a single letter has no forms"
        if len(part) > limits.WORD_CHARACTERS:
            return f"it is longer than the limit of {limits.WORD_CHARACTERS} characters"
        if not is_open_word(bundled(), part.lower()):
            return f"{quoted(part)} is a function word, or no word"
        if is_name and not (_NAME_PART.fullmatch(part) and part[0].isupper()):
            return "a name is made of capitalised words"
    return None


def lemma_fault(word: str, part: str) -> str | None:
    lemma = bundled().lemmas(word, part, False)[0]
    return None if lemma == word else f"a vocabulary lists lemmas, so write {quoted(lemma)}"


def _reason_to_refuse(word: Word, lexicon: Lexicon) -> str | None:
    is_name, is_verb = word.kind is WordKind.NAME, word.kind is WordKind.VERB
    for part in (*word.lemma.split(), *word.inflected.split()):
        if lexicon.has(part.lower(), "general"):
            return "it ranges over everything"
        if is_verb and lexicon.has(part.lower(), "modal"):
            return f"{quoted(part)} is a function word, or no word"
        if fault := spelling_fault(part, is_name):
            return fault
    if is_name:
        return None
    if is_verb and not bundled().is_infinitive(word.lemma):
        return "it is not the infinitive of a verb"
    if is_verb and (other := bundled().past_homograph_of(word.lemma)):
        return f"it is also the past tense of {quoted(other)}"
    return lemma_fault(word.lemma, _inflecting_part(word))
