"""Splitting a sentence into words, and the classes that each word may take."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache

from fragc import limits
from fragc.errors import FragcError
from fragc.logic.formulas import symbol_for

from .function_words import GENERAL_NOUNS, MODALS, RESERVED, TERMINALS
from .vocabulary import Vocabulary

# Marks a noun that restricts nothing. It is no terminal, but it changes the sentence's shape.
GENERAL = "general"

Classes = tuple[str, ...]

WORD = re.compile(r"(?i:non-(?=\w)|(?:is|are|does|do)(?=n't\b))|\w+(?:['-]\w+)*|\S")
# After these words "'s" is "is". After a name it could be a possessive, so it is refused there.
_WORD_OR_CONTRACTED = re.compile(
    r"(?i:(?:it|s?he|there|that|who|\w+(?:one|body|thing))(?='s\b)|they(?='re\b)|(?<=\w)'(?:s|re)\b)|"
    + WORD.pattern
)
_TYPOGRAPHY = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "‐": "-", "‑": "-"})  # noqa: RUF001
_CONTRACTION = re.compile(r".*'(s|t|re|ll|d|ve|m)")
_LETTER = re.compile(r"[A-Z]s?")
# The full stop leads, since a pattern that starts with a literal is searched for quickly.
_TITLE_STOP = re.compile(r"\.(?:(?<=\b(?:Dr|Mr|Ms|Mx)\.)|(?<=\bMrs\.)|(?<=\bProf\.))(?= *\w)")
_PLURAL_LETTER = re.compile(
    r"(?:(?:\b(?:are|not|all|some|no|any)|n't)\s+|non-)Ms\b|\b[B-HJ-LN-TV-Z]s\b"
)


def tidy(text: str) -> str:
    """One spelling for each accent, apostrophe and hyphen."""
    if text.isascii():
        return text
    return unicodedata.normalize("NFKC", text.removeprefix("\ufeff")).translate(_TYPOGRAPHY)


def without_title_stops(text: str) -> str:
    """The stop in "Dr. Smith" ends no sentence, but that in "All Ps are Ms." does."""
    if not _TITLE_STOP.search(text):
        return text
    kept = ("Ms.",) if _PLURAL_LETTER.search(text) else ()
    return _TITLE_STOP.sub(lambda stop: "." if text.endswith(kept, 0, stop.end()) else " ", text)


def is_open_word(word: str) -> bool:
    """Whether a lower-case token may be a noun, an adjective, a verb or a name."""
    return (
        word not in TERMINALS
        and word not in RESERVED
        and len(word) <= limits.WORD_CHARACTERS
        and any(map(str.isalpha, word))
        and not _CONTRACTION.fullmatch(word)
    )


@lru_cache(maxsize=65_536)
def classes_of(word: str) -> Classes:
    lower = word.lower()
    closed = (TERMINALS[lower],) if lower in TERMINALS else ()
    if _LETTER.fullmatch(word) and word not in ("Is", "Us"):
        return *closed, "NOUN", "PROPERTY", *(() if word in ("I", "As") else ("NAME",))
    if closed:
        return closed
    if lower in GENERAL_NOUNS:
        return "NOUN", "PROPERTY", GENERAL
    if not is_open_word(lower):
        return ()
    if word[0].isupper():
        return "NOUN", "PROPERTY", "NAME"
    return ("NOUN", "PROPERTY") if lower in MODALS else ("NOUN", "PROPERTY", "VERB")


@lru_cache(maxsize=65_536)
def _lowered(word: str) -> str:
    return symbol_for(word.lower()) if word[-1].isalnum() or word[-1] in "_-" else word


class Tokens:
    """The words of a sentence, and the classes that each may take."""

    def __init__(self, text: str, vocabulary: Vocabulary | None = None) -> None:
        self.text = text = without_title_stops(tidy(text))
        self._pattern = _WORD_OR_CONTRACTED if "'" in text else WORD
        words = self.words = self._pattern.findall(text)
        self._skipped = 0
        if not (words and words[-1].isalpha()):
            self._strip_punctuation()
        classes = self.classes = list(map(classes_of, words))
        self._joined: list[int] = []
        caseless = text.isupper() or text.istitle()
        if caseless:
            self._allow_capitalised_verbs()
        if vocabulary is not None:
            for index, word in enumerate(words):
                if "NAME" not in classes[index] and vocabulary.has_name(word):
                    classes[index] += ("NAME",)
        if not (caseless or text[1:].islower()):
            self._join_names()
        self.lowered = list(map(_lowered, words))

    def _strip_punctuation(self) -> None:
        words = self.words
        while words and words[-1] in ".!":
            words.pop()
        if len(words) > 2 and words[0] == words[-1] and words[0] in "\"'":
            words[:] = words[1 : -2 if words[-2] in ".!" else -1]
            self._skipped = 1

    def _allow_capitalised_verbs(self) -> None:
        for index, word in enumerate(self.words):
            if "VERB" in classes_of(word.lower()):
                self.classes[index] += ("VERB",)

    def _join_names(self) -> None:
        """Capitalised words in a row are one name: "Mary Jane"."""
        words, classes = self.words, self.classes
        joins = [
            "NAME" in kinds and word[0].isupper() and word != "A"
            for word, kinds in zip(words, classes, strict=True)
        ]
        for index in range(len(words) - 1, 0, -1):
            if joins[index] and joins[index - 1]:
                words[index - 1 : index + 1] = [f"{words[index - 1]} {words[index]}"]
                classes[index - 1 : index + 1] = [("NAME",)]
                self._joined.append(index)

    def offset(self, index: int) -> int:
        """Where word `index` starts. Found only for errors, so that reading stays fast."""
        spans = [match.span() for match in self._pattern.finditer(self.text)][self._skipped :]
        if index >= len(self.words):
            last = len(self.words) + len(self._joined) - 1
            return spans[last][1] if last >= 0 else 0
        joined = set(self._joined)
        return [span[0] for at, span in enumerate(spans) if at not in joined][index]

    def error(self, index: int, message: str) -> FragcError:
        return FragcError(message, self.text, self.offset(index))
