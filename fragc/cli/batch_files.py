"""The entries of a batch file: its lines, the items of a JSON array, or the rows of a table."""

from __future__ import annotations

import json
from collections.abc import Container, Iterator
from pathlib import Path

from fragc import limits
from fragc.errors import FragcError
from fragc.io.json_text import decode_json_sequence, opens_json_document
from fragc.io.text_lines import lines_of, open_text, require_utf8

from .output import note

# An entry's number, with its text or the reason why it has none. A row's text is a JSON object.
Entry = tuple[int, str | FragcError]

_LINE_CHARACTERS = max(limits.SENTENCE_CHARACTERS, limits.FORMULA_CHARACTERS)


def entries_in(file: str, columns: Container[str] | None) -> Iterator[Entry]:
    name = "stdin" if file == "-" else file
    try:
        if columns is not None and Path(file).suffix.lower() in (".csv", ".tsv"):
            from .batch_tables import table_rows  # Commands that read no table start sooner.

            yield from table_rows(Path(file), columns)
            return
        with open_text(file) as stream:
            if opens_json_document(stream):
                yield from _json_items(require_utf8(stream.read()))
            else:
                yield from lines_of(stream, _LINE_CHARACTERS)
    except FragcError as error:
        raise error.within(name) from None


def _json_items(text: str) -> Iterator[Entry]:
    items: list[object] = []
    for value in decode_json_sequence(text):
        items += value if isinstance(value, list) else [value]
    if len(items) > 1:
        note('the input is not JSON Lines, so "line" is the number of an item, from 1')
    for number, item in enumerate(items, 1):
        yield number, json.dumps(item, ensure_ascii=False)
