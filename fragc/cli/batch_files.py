"""The entries of a batch file: its lines, the items of a JSON array, or the rows of a table."""

from __future__ import annotations

import json
import re
from collections.abc import Container, Iterator
from io import BufferedReader, TextIOWrapper
from pathlib import Path
from typing import cast

from fragc import limits
from fragc.errors import FragcError
from fragc.io.json_text import decode_json_sequence
from fragc.io.text_lines import lines_of, open_text, require_utf8

from .output import note

# An entry's number, with its text or the reason why it has none. A row's text is a JSON object.
Entry = tuple[int, str | FragcError]

_LINE_CHARACTERS = max(limits.SENTENCE_CHARACTERS, limits.FORMULA_CHARACTERS)
# A formula may open with "[" or "[{" too, but then no quotation mark follows.
_opens_document = re.compile(
    rb"""(\xef\xbb\xbf)? \s* (
        \[ \s* \{ \s* "        # an array of objects
      | \[ \s* [{\]]? \s* \Z   # an empty one, or as much of one as a pipe has delivered
      | \{ \s*? \n \s* "       # an object that is spread over lines
    )""",
    re.VERBOSE,
).match


def entries_in(file: str, columns: Container[str] | None) -> Iterator[Entry]:
    name = "stdin" if file == "-" else file
    try:
        if columns is not None and Path(file).suffix.lower() in (".csv", ".tsv"):
            from .batch_tables import table_rows  # Commands that read no table start sooner.

            yield from table_rows(Path(file), columns)
            return
        with open_text(file) as stream:
            start = cast(BufferedReader, cast(TextIOWrapper, stream).buffer).peek()
            if _opens_document(start):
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
