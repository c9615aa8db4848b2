"""What a sentence of a passage states, whichever grammar read it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fragc.english.reading.uses import Use
from fragc.english.words.lexicon import Lexicon
from fragc.english.words.tokens import is_open_word
from fragc.errors import FragcError
from fragc.logic.formulas import And, Atom, Equals, Formula, Not, Or, Quantified, Quantifier
from fragc.logic.notes import Note
from fragc.logic.traversal import negate

_HINT = (
    'A passage states facts about names, like "Alan is a judge." or "Alan loves Talia and Tony."'
)


class Fact(NamedTuple):
    """Each argument is some names, or in a denial, a variable that stands for anyone."""

    use: Use
    arguments: tuple[tuple[str, ...] | str, ...]
    denied: bool = False
    capitalised: str | None = None  # The word as written, if a capital may make it a name.


class FactSentence(NamedTuple):
    names: Sequence[str]  # In the order of the text.
    facts: Sequence[Fact] = ()
    roster: Sequence[str] = ()  # Those who are listed as the people of the group.
    # Each name that alone has a plural verb, and whether that verb is "are".
    plural_subjects: Sequence[tuple[str, bool]] = ()
    notes: Sequence[Note] = ()
    # Each description that only one individual should fit, with the facts that it states of it.
    described: Sequence[tuple[str, Sequence[Fact]]] = ()


class PassageStyle(NamedTuple):
    """What the whole passage shows about how to read each sentence."""

    lexicon: Lexicon
    is_caseless: bool = False
    # Names of the opening list that might be read otherwise: "Seven", "An", "Mary Jane".
    odd_names: frozenset[str] = frozenset()
    ignore_tense: bool = False

    def is_name(self, word: str) -> bool:
        if word in self.odd_names or word == "I":
            return True
        lexicon, lower = self.lexicon, word.lower()
        if not (self.is_caseless and is_open_word(lexicon, lower)):
            return False
        return lexicon.has(word.title(), "name") or not lexicon.parts_of_speech(lower)


class NotPlainFact(FragcError):
    def __init__(self, cause: str, text: str | None, offset: int = 0) -> None:
        super().__init__(f"not a plain fact: {cause.removesuffix('.')}. {_HINT}", text, offset)


class Unclear(FragcError):
    """The sentence has two parses."""


def unclear(first: Formula, second: Formula, text: str) -> Unclear:
    readings = f"{str(first)[:200]} or {str(second)[:200]}"
    return Unclear(f"it is unclear whether this means {readings}; use shorter sentences", text)


def literals_of(
    formula: Formula, is_general: bool = False
) -> Iterator[tuple[Formula, bool] | None]:
    """Each atom, with whether it is denied. None stands for a part that is no plain fact."""
    match formula:
        case And(parts):
            yield from (each for part in parts for each in literals_of(part, is_general))
        case Not(Or(parts)):
            yield from literals_of(And(tuple(map(negate, parts))), is_general)
        case Quantified(Quantifier.ALL, _, None, scope):  # "No one warns anyone".
            yield from literals_of(scope, True)
        case Not(Atom() as atom):
            yield atom, True
        case Atom() | Equals() if not is_general:
            yield formula, False
        case _:
            yield None


def why_not(formula: Formula) -> str:
    if isinstance(formula, Not):
        return 'after a denial "and" is unclear; use "or", or two sentences'
    return f"it means {str(formula)[:200]}"
