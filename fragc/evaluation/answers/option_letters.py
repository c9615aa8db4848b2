"""Finds the letter of the option that a reply chooses, as in "The correct option is: B"."""

from __future__ import annotations

import re

from .markup import plain_text
from .reasoning import without_reasoning

# The letter must end its clause, since "a" is also a word and "A or B" chooses nothing.
_LETTER = r"(?:option |choice )?[(\[]?([a-h])[)\]]?(?:[.!](?=\s|\Z)|(?=\n|\Z))"
_ONLY_LETTER = re.compile(_LETTER)
_CHOSEN = re.compile(rf"\b(?:answer|option|choice)(?: is:?| ?:)\s?{_LETTER}")
_REJECTED = ("wrong ", "incorrect ")


def option_letter(text: str) -> str | None:
    """The letter in lower case. A reply that chooses two different ones chooses none."""
    said = plain_text(without_reasoning(text) or "").strip()
    if alone := _ONLY_LETTER.fullmatch(said):
        return alone[1]
    chosen = [
        each for each in _CHOSEN.finditer(said) if not said.endswith(_REJECTED, 0, each.start())
    ]
    letters = {each[1] for each in chosen}
    return letters.pop() if len(letters) == 1 else None
