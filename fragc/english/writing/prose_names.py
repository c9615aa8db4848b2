"""The words for a constant of prose: a name, a description, a possessive or a pronoun."""

from __future__ import annotations

from typing import NamedTuple

from fragc.english.words.lexicon import Lexicon
from fragc.english.words.numerals import value_in_prose


class Person(NamedTuple):
    subject: str
    object: str
    possessive: str
    reflexive: str


# By the subject form, which is also the constant of a pronoun with nothing to refer to.
PERSONS = {
    forms.split()[0]: Person(*forms.split())
    for forms in (
        "I me my myself",
        "you you your yourself",
        "we us our ourselves",
        "he him his himself",
        "she her her herself",
        "it it its itself",
        "they them their themselves",
    )
}
_DEMONSTRATIVES = ("this", "that", "these", "those")


def words_for(constant: str, lexicon: Lexicon) -> str | None:
    """None if no phrase would be read as the constant."""
    words = constant.split("_")
    if constant in PERSONS or constant in _DEMONSTRATIVES:
        return constant
    if "" in words:
        return None
    if words[0] == "the" and words[1:]:
        return _description(words[1:], lexicon)
    if constant[0].isupper():
        return " ".join("&" if word == "and" else word for word in words)
    if constant[0].isdigit() and words[1:2] == ["of"]:  # The 5th of May.
        return " ".join(["the", *words])
    is_unit = words[-1] == "o'clock" or lexicon.has(lexicon.lemmas(words[-1], "noun")[0], "unit")
    is_amount = constant[0].isdigit() or is_unit
    return " ".join(words) if is_amount and any(map(_is_number, words)) else None


def _is_number(word: str) -> bool:
    return word[0].isdigit() or value_in_prose(word) is not None


def _description(words: list[str], lexicon: Lexicon) -> str:
    """ "Ida's dog" is the_dog_of_Ida, and "my dog" is the_dog_of_I."""
    *own, owner = words
    if own[1:] and own[-1] == "of":
        owned = " ".join(own[:-1])
        if owner in PERSONS:
            return f"{PERSONS[owner].possessive} {owned}"
        if owner.istitle() and not any(lexicon.has(e, "closed") for e in own[:-1]):
            return f"{owner}'s {owned}"
    return " ".join(["the", *words])
