"""Reading a structure from a table of subject, predicate and object."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice, zip_longest
from typing import NamedTuple

from fragc.errors import FragcError, listed, quoted
from fragc.logic.formulas import symbol_for
from fragc.logic.parts_of_speech import PartOfSpeech, read_part_of_speech
from fragc.logic.structures import Structure

from .fact_sheets import Statement, build_structure
from .lexer import tidy
from .vocabulary import Use

_COLUMNS = ("subject", "predicate", "object")
_PART_COLUMN = "part_of_speech"
_DELIMITERS = ",;\t|"
# How far down the header may be, below titles and empty rows.
_HEADER_LINES = 50
# What programs write for an empty cell. Taken as a name, one would add an individual.
_PLACEHOLDERS = frozenset({"NA", "N/A", "n/a", "#N/A", "NULL", "null", "None", "NaN", "nan", "\\N"})
# Cells that say more than one individual or one predicate can.
_NO_INDIVIDUAL = re.compile(
    r"(every|some|any|no)[ -]?(one|body|thing)|\w+sel(f|ves)|none|all|true|false|yes|no"
    r"|(every|all|some|no) .*|.*(,|;| and | or | & ).*",
    re.IGNORECASE,
)
_NO_PREDICATE = re.compile(r"(is|are|not|does|do|never|non)(n'?t)?([ -].*)?|an? .*", re.IGNORECASE)


class Header(NamedTuple):
    line: int
    delimiter: str
    cells: list[str]


def find_header(text: str) -> Header | None:
    head = text[: _HEADER_LINES * 1000].splitlines()[:_HEADER_LINES]
    for number, line in enumerate(head, 1):
        for delimiter in _DELIMITERS:
            cells = list(map(_title, line.split(delimiter)))
            if "subject" in cells and "predicate" in cells:
                return Header(number, delimiter, cells)
    return None


def _title(cell: str) -> str:
    title = cell.strip().strip("\"'").strip().lower()
    return _PART_COLUMN if symbol_for(title) == _PART_COLUMN else title


def read_table(text: str) -> Structure:
    text = tidy(text)
    header = find_header(text)
    if header is None:
        raise FragcError(f"a table needs the header {','.join(_COLUMNS)} above its facts")
    domain: dict[str, tuple[int, str, int]] = {}

    def individual(name: str, line: int) -> list[int]:
        if name in _PLACEHOLDERS or not any(map(str.isalnum, name)):
            raise _error(line, f"{quoted(name)} is no name; leave the cell empty if it means none")
        if symbol_for(name).casefold() not in domain and _NO_INDIVIDUAL.fullmatch(name):
            raise _error(line, f"{quoted(name)} is not one name; give each fact a row of its own")
        position, first, first_line = domain.setdefault(
            symbol_for(name).casefold(), (len(domain), name, line)
        )
        if first != name:
            message = f"{quoted(name)} is {quoted(first)} on line {first_line}; spell it one way"
            raise _error(line, message)
        return [position]

    statements = []
    declared = []
    parts = _parts_of_speech(text, header) if _PART_COLUMN in header.cells else {}
    parts_by_line: dict[int, PartOfSpeech] = {}
    for line, (subject, predicate, other, _) in _rows(text, header):
        arguments = tuple(individual(name, line) for name in (subject, other) if name)
        if other and not (subject and predicate):
            raise _error(line, "a row with an object needs a subject and a predicate")
        if predicate and not any(map(str.isalpha, predicate)):
            raise _error(line, f"{quoted(predicate)} cannot name a predicate")
        if _NO_PREDICATE.fullmatch(predicate):
            example = 'a row is like "Alan,actor," or "Alan,love,Talia"'
            raise _error(line, f"{quoted(predicate)} is no noun, adjective or verb; {example}")
        word = symbol_for(predicate.lower())
        if part := parts.get(word):
            parts_by_line[line] = part
            use = _use_as(word, part)
            statements.append(Statement(use, arguments or ((),) * use.arity, False, line))
        elif predicate and subject:
            use = Use(word, "VERB" if other else "NOUN", None)
            statements.append(Statement(use, arguments, False, line))
        elif predicate:
            declared.append(word)
    names = [name for _, name, _ in domain.values()]
    if not names:
        raise FragcError("the table has no facts below its header")
    return build_structure(names, statements, _error, parts_by_line.get, empty=declared)


def _use_as(word: str, part: PartOfSpeech) -> Use:
    if part.is_verb:
        return Use(word, "VERB", None, part is PartOfSpeech.INTRANSITIVE)
    return Use(word, "NOUN", None if part is PartOfSpeech.NOUN else False)


def _parts_of_speech(text: str, header: Header) -> dict[str, PartOfSpeech]:
    """A word's part of speech may be on any of its rows, and must fit them all."""
    rows = list(_rows(text, header))
    stated = {symbol_for(cells[1].lower()): cells[3] for _, cells in reversed(rows) if cells[3]}
    parts: dict[str, PartOfSpeech] = {}
    for line, (subject, predicate, other, written) in rows:
        if written and not predicate:
            raise _error(line, "a row with a part of speech needs a predicate")
        word = symbol_for(predicate.lower())
        if predicate and word in stated:
            arity = (2 if other else 1) if subject else None
            try:
                part = read_part_of_speech(predicate, written or stated[word], arity)
            except FragcError as error:
                raise _error(line, error.message) from None
            if parts.setdefault(word, part) is not part:
                message = f"{quoted(predicate)} is given both as {parts[word]} and as {part}"
                raise _error(line, message)
    return parts


def _rows(text: str, header: Header) -> Iterator[tuple[int, list[str]]]:
    columns = (*_COLUMNS, _PART_COLUMN)
    for column in columns:
        if header.cells.count(column) > 1:
            raise _error(header.line, f'the header has "{column}" twice')
    wanted = [header.cells.index(name) if name in header.cells else None for name in columns]
    lines = islice(io.StringIO(text, newline=None), header.line, None)
    reader = csv.reader(lines, delimiter=header.delimiter, skipinitialspace=True, strict=True)
    try:
        for row in reader:
            line = header.line + reader.line_num
            if any("\n" in cell and header.delimiter in cell for cell in row):
                raise _error(line, "a cell takes in several rows; check its quotation marks")
            cells = [" ".join(cell.split()) for cell in row]
            if not any(cells) or _repeats(header, cells):
                continue
            if len(cells) < 2:
                separator = repr(header.delimiter)
                raise _error(line, f"{quoted(cells[0])} is no fact: its row has no {separator}")
            _refuse_other_cells(line, cells, wanted, header)
            yield line, ["" if at is None or at >= len(cells) else cells[at] for at in wanted]
    except csv.Error as error:
        raise _error(header.line + reader.line_num, f"not valid CSV: {error}") from None


def _repeats(header: Header, cells: list[str]) -> bool:
    return all(
        _title(cell) == title for cell, title in zip_longest(cells, header.cells, fillvalue="")
    )


def _refuse_other_cells(
    line: int, cells: list[str], wanted: list[int | None], header: Header
) -> None:
    """Another column may say "false" or hold a third argument, so it cannot just be dropped."""
    for at, cell in enumerate(cells):
        title = header.cells[at] if at < len(header.cells) else ""
        is_row_number = at == 0 and title in ("", "id", "index", "#") and cell.isdigit()
        if cell and at not in wanted and not is_row_number:
            column = f"the column {quoted(title)}" if title else f"column {at + 1}"
            known = listed((*_COLUMNS, _PART_COLUMN))
            raise _error(line, f"{quoted(cell)} is in {column}; a table has only {known}")


def _error(line: int, message: str) -> FragcError:
    return FragcError(f"line {line}: {message}")
