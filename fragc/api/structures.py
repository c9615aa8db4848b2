"""Reading a structure, and writing one as text."""

from __future__ import annotations

import os

from fragc.english.reading.structures import files
from fragc.english.writing.passages import glossary_of, write_passage
from fragc.english.writing.tables import write_table
from fragc.errors import FragcError, require_choice
from fragc.logic.structure_json import write_json_structure
from fragc.logic.structures import Structure

from .compiling import VocabularyFile, lexicon_from, warn

_FORMATS = ("english", "json", "csv")


def read_structure(
    source: str | os.PathLike[str], *, vocabulary: VocabularyFile = None, ignore_tense: bool = False
) -> Structure:
    """Read English, JSON or a table. A `str` is the text itself; a `Path` names a file.

    Issues an `AmbiguityWarning` where a passage has a word that may be read wrongly. With
    `ignore_tense`, "sang" and "will sing" in a passage are "sings".
    """
    return files.read_structure(
        source, lexicon_from(vocabulary), lambda note: warn([note.message]), bool(ignore_tense)
    )


def require_structure(structure: object) -> Structure:
    if not isinstance(structure, Structure):
        hint = "; fragc.read_structure reads one from text" if isinstance(structure, str) else ""
        raise FragcError(f"expected a Structure, not {type(structure).__name__}{hint}")
    return structure


def format_structure(
    structure: Structure, format: str = "english", *, vocabulary: VocabularyFile = None
) -> str:
    """The structure as "english", "json" or "csv". `read_structure` reads each of them back."""
    require_choice("format", format, _FORMATS)
    structure, lexicon = require_structure(structure), lexicon_from(vocabulary)
    if format == "english":
        return write_passage(structure, glossary_of(structure, lexicon))
    return write_json_structure(structure) if format == "json" else write_table(structure)
