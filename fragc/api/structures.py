"""Writing a structure as text."""

from __future__ import annotations

from fragc.english.passage_writer import write_passage
from fragc.english.table_writer import write_table
from fragc.errors import FragcError, require_choice
from fragc.logic.structure_json import write_json_structure
from fragc.logic.structures import Structure

_WRITERS = {"english": write_passage, "json": write_json_structure, "csv": write_table}


def require_structure(structure: object) -> Structure:
    if not isinstance(structure, Structure):
        hint = "; fragc.read_structure reads one from text" if isinstance(structure, str) else ""
        raise FragcError(f"expected a Structure, not {type(structure).__name__}{hint}")
    return structure


def format_structure(structure: Structure, format: str = "english") -> str:
    """The structure as "english", "json" or "csv". `read_structure` reads each of them back."""
    require_choice("format", format, _WRITERS)
    return _WRITERS[format](require_structure(structure))
