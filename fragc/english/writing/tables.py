"""Writing a structure as a CSV table. Every table is read again before it is returned."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from fragc.english.reading.structures.tables import read_table
from fragc.errors import FragcError
from fragc.io.tables import write_csv
from fragc.logic.structure_tables import (
    ARGUMENT_COLUMNS,
    NO_ARGUMENTS,
    PART_COLUMN,
    PREDICATE_COLUMN,
)
from fragc.logic.structures import Structure, store_of


def write_table(structure: Structure) -> str:
    """Has the columns subject, predicate and object, and further ones only if they are needed."""
    parts = store_of(structure).parts_of_speech
    entries = list(_entries(structure))
    width = max(2, *(len(names) for _, names in entries))

    def row(predicate: str, names: Sequence[str], part: str) -> list[str]:
        subject, *objects = [*names, *[""] * (width - len(names))]
        cells = [subject, predicate, *objects]
        return [*cells, part] if parts else cells

    header = row(PREDICATE_COLUMN, ARGUMENT_COLUMNS[:width], PART_COLUMN)
    rows = [row(predicate, names, parts.get(predicate, "")) for predicate, names in entries]
    table = write_csv([header, *rows]).removesuffix("\n")
    _require_faithful(table, structure)
    return table


def _entries(structure: Structure) -> Iterator[tuple[str, Sequence[str]]]:
    """Yields each row's predicate, and the cells of its arguments."""
    facts = {predicate: list(structure.facts(predicate)) for predicate in structure.predicates}
    # A reader takes the domain in order of first mention, so the facts alone may not give it.
    mentioned = dict.fromkeys(name for own in facts.values() for fact in own for name in fact)
    if tuple(mentioned) != structure.domain:
        yield from (("", [name]) for name in structure.domain)
    for predicate, own in facts.items():
        yield from ((predicate, fact or [NO_ARGUMENTS]) for fact in own)
        if not own:
            yield predicate, []


def _require_faithful(table: str, structure: Structure) -> None:
    """A predicate may come back as its lemma, as "Actors" does, but with the same facts."""
    try:
        read_back = read_table(table)
    except FragcError as error:
        raise _refusal(f"it would not read back ({error.message})") from None
    if read_back.domain != structure.domain:
        raise _refusal("its names would not read back")
    if _extensions(read_back) != _extensions(structure):
        raise _refusal("some of its predicates would read back as forms of one word")


def _extensions(structure: Structure) -> list[list[tuple[int, ...]]]:
    store = store_of(structure)
    return sorted(list(store.facts(predicate)) for predicate in store.arities)


def _refusal(cause: str) -> FragcError:
    return FragcError(f"the structure cannot be written as a table: {cause}; write it as JSON")
