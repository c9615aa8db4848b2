"""Finds the lemma or name behind each word of a text. It does not parse, so any text will do."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from fragc.english.words.lexicon import bundled
from fragc.english.words.tokens import WORD

_LEXICON = bundled()
_CLOSED = frozenset(
    {*_LEXICON.words_with("closed"), *_LEXICON.words_with("general"), "group", "case", "had"}
)
_DETERMINERS = frozenset({"EVERY", "SOME", "A", "NO", "ANY"})
_STARTS_OBJECT = _DETERMINERS | {"PRONOUN"}
# The article "A" never comes before these words, so there "A" is a name.
_AFTER_LETTER = (".", ",", "is", "are", "and", "or", "then")
_AFTER_PLURAL = ("are", "do", "who", "that", "which")


class _Occurrence(NamedTuple):
    """One occurrence of a word, with the word before it and the two after it."""

    before: str
    word: str
    after: str
    then: str

    @property
    def is_open(self) -> bool:
        # "Seven" and "An" can be names.
        is_name = self.before != "." and self.word[1:].islower() and self.word.istitle()
        is_name |= self.word == "A" and (self.is_determined or self.after in _AFTER_LETTER)
        return (is_name or self.word.lower() not in _CLOSED) and any(map(str.isalpha, self.word))

    @property
    def is_determined(self) -> bool:
        return bool(_LEXICON.features(self.before.lower()) & _DETERMINERS)

    @property
    def has_object(self) -> bool:
        return bool(_LEXICON.features(self.after) & _STARTS_OBJECT) or self.after[:1].isupper()


def lemmas_in(texts: Sequence[str]) -> list[list[str | None]]:
    """Returns the lemma or name of each word of each text, and None for a function word.

    A capitalised word is a name, unless it is capitalised only because it starts a sentence.
    """
    uses = [list(_uses_in(text)) for text in texts]
    content = {use for own in uses for use in own if use.is_open}
    common = {use.word for use in content if use.word.islower()}
    lemmas = {use: _stem(use, common) for use in content}
    shared = {lemma for use, lemma in lemmas.items() if use.word in common}
    names = {
        use.word
        for use, lemma in lemmas.items()
        if use.word not in common and not (lemma in shared and _opens_bare_plural(use))
    }
    spelt = {use: _singular(use, names, shared) for use in content if use.word in names}
    return [[spelt.get(use) or lemmas.get(use) for use in own] for own in uses]


def _singular(use: _Occurrence, names: Container[str], common: Container[str]) -> str:
    """Reduces "Greeks" to "Greek" if the texts also have "a Greek".

    The names "Williams" and "William" stay distinct.
    """
    is_bare = use.before == "are" or (use.before, use.after) == (".", "are")
    if use.is_determined or is_bare:
        found = _LEXICON.stems(use.word.lower(), "noun")
        for stem in (*found.likely, *found.unlikely):
            if stem.capitalize() in names or stem in common:
                return stem if stem in common else stem.capitalize()
    return use.word


def _uses_in(text: str) -> Iterator[_Occurrence]:
    words = WORD.findall(text)
    padded = [*words, ".", "."]
    return map(_Occurrence, [".", *words], words, padded[1:], padded[2:])


def _opens_bare_plural(use: _Occurrence) -> bool:
    """Tells whether the word starts a bare plural subject.

    It does in "Hunters sing" and "Red things are round", but not in "Hunter sings" or "Red is a
    dog".
    """
    lower, after = use.word.lower(), use.after
    if use.before != "." or _LEXICON.has(use.word, "name") or after in ("is", "does"):
        return False
    found = _LEXICON.stems(lower, "noun")
    if lower.endswith("s") or not found.may_be_lemma:
        return True
    if _LEXICON.is_adjective(lower):
        goes_on = use.then in _AFTER_PLURAL or (
            use.then.islower() and not any(map(str.isupper, _LEXICON.features(use.then)))
        )
        return after != "and" and goes_on
    return bool(found.likely) and after.islower() and after != "and" and not after.endswith("s")


def _stem(use: _Occurrence, present: Container[str]) -> str:
    """Finds a word's lemma.

    "Wumpuses" is a plural if "wumpus" is present; otherwise the dictionary decides.
    """
    word = use.word.lower()
    parts: tuple[str, ...] = ("noun", "verb")
    if (
        use.has_object
        and _LEXICON.stems(word, "verb").known
        and _LEXICON.stems(word, "verb").likely
    ):
        parts = ("verb",)  # "Leaves every leaf".
    for part in parts:
        found = _LEXICON.stems(word, part)
        stems = (*found.likely, *found.unlikely)
        if sure := [each for each in stems if each in present]:
            return sure[0]
    found = _LEXICON.stems(word, parts[0])
    return word if found.may_be_lemma or not found.likely else found.likely[0]
