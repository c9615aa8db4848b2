"""The words of one sentence of a passage, and a place among them."""

from __future__ import annotations

from functools import lru_cache
from itertools import islice

from fragc import limits
from fragc.errors import FragcError, quoted
from fragc.logic.formulas import symbol_for

from .function_words import GENERAL_NOUNS
from .lexer import WORD, is_open_word

END = ""


def word_offset(text: str, start: int, position: int) -> int:
    word = next(islice(WORD.finditer(text, start), position, None), None)
    return word.start() if word else len(text.rstrip())


def words_before(text: str, start: int, position: int) -> list[str]:
    """The last two words before a place in the sentence that begins at `start`, in lower case."""
    words = islice(WORD.finditer(text, start), max(0, position - 2), position)
    return [word[0].lower() for word in words]


class Names(dict[str, bool]):
    """Whether a word may be part of a name."""

    def __init__(self, caseless: bool) -> None:
        self.caseless = caseless

    def __missing__(self, word: str) -> bool:
        found = may_be_name(word, self.caseless)
        if len(self) < 65_536:
            self[word] = found
        return found


@lru_cache(maxsize=8)
def names_for(caseless: bool, odd_names: frozenset[str]) -> Names:
    names = Names(caseless)
    names.update(dict.fromkeys(odd_names, True))
    return names


@lru_cache(maxsize=65_536)
def may_be_name(word: str, caseless: bool) -> bool:
    lower = word.lower()
    if len(word) <= 1:
        return word.isupper() or (caseless and open_symbol(lower) is not None)
    return (caseless or word[0].isupper()) and is_open_word(lower) and lower not in GENERAL_NOUNS


@lru_cache(maxsize=65_536)
def open_symbol(lower: str) -> str | None:
    return symbol_for(lower) if is_open_word(lower) else None


class Cursor:
    def __init__(self, text: str, start: int, end: int) -> None:
        self.text, self.start = text, start
        if end - start > limits.FACT_CHARACTERS:
            limit = f"{limits.FACT_CHARACTERS:,} characters"
            raise FragcError(f"this sentence is longer than the limit of {limit}", text, start)
        # Padded, so that looking ahead needs no bounds check.
        self.words: list[str] = [*WORD.findall(text, start, end), END, END, END]
        self.lower = list(map(str.lower, self.words))
        self.at = 0

    def take(self, *words: str) -> bool:
        found = self.lower[self.at] in words
        self.at += found
        return found

    def take_separator(self) -> bool:
        return self.take(",") | self.take("and")

    def take_no_one(self) -> bool:
        if self.lower[self.at : self.at + 2] == ["no", "one"]:
            self.at += 2
            return True
        return self.take("nobody", "no-one", "nothing")

    def require(self, *words: str) -> str:
        if not self.take(*words):
            raise self.unexpected(" or ".join(f'"{word}"' for word in words))
        return self.lower[self.at - 1]

    def unexpected(self, expected: str) -> FragcError:
        word = self.words[self.at]
        if len(word) > limits.WORD_CHARACTERS:
            return self.error(f"this word is over the limit of {limits.WORD_CHARACTERS} characters")
        found = f"found {quoted(word)}" if word else "the sentence ends"
        return self.error(
            f"not a plain fact: expected {expected}, but {found}. A passage states facts about"
            ' capitalised names, like "Alan is a judge." or "Alan loves Talia and Tony."'
        )

    def error(self, message: str, position: int | None = None) -> FragcError:
        position = self.at if position is None else position
        if self.words[position]:
            return FragcError(message, self.text, word_offset(self.text, self.start, position))
        last = word_offset(self.text, self.start, position - 1)
        return FragcError(message, self.text, last + len(self.words[position - 1]))
