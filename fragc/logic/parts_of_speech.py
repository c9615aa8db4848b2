"""The part of speech of a predicate's word, where a structure's source gives it."""

from __future__ import annotations

from enum import StrEnum

from fragc.errors import FragcError, listed, quoted

from .signatures import places


class PartOfSpeech(StrEnum):
    """The values are the names that tables and JSON files use."""

    NOUN = "noun"
    ADJECTIVE = "adjective"
    INTRANSITIVE = "intransitive verb"
    TRANSITIVE = "transitive verb"

    @property
    def arity(self) -> int:
        return 2 if self is PartOfSpeech.TRANSITIVE else 1

    @property
    def is_verb(self) -> bool:
        return self in (PartOfSpeech.INTRANSITIVE, PartOfSpeech.TRANSITIVE)


def read_part_of_speech(predicate: str, written: object, arity: int | None) -> PartOfSpeech:
    """Reads a name from a file. `arity` is that of the predicate's facts, if it has any."""
    if arity not in (None, 1, 2):
        raise FragcError(
            f"{quoted(predicate)} has {places(arity or 0)}, so it takes no part of speech;"
            " leave that out"
        )
    name = " ".join(written.lower().split()) if isinstance(written, str) else None
    if name == "verb" and arity is not None:
        name = PartOfSpeech.INTRANSITIVE if arity == 1 else PartOfSpeech.TRANSITIVE
    part = next((each for each in PartOfSpeech if each == name), None)
    if part is None:
        choices = listed(map(quoted, map(str, PartOfSpeech)), "or")
        raise FragcError(
            f"the part of speech of {quoted(predicate)} must be {choices}, not {quoted(written)}"
        )
    if arity not in (None, part.arity):
        raise FragcError(f"{quoted(predicate)} has {places(arity or 0)}, which no {part} has")
    return part
