"""The rows of a batch that is CSV or TSV, each as the JSON object that a line would hold."""

from __future__ import annotations

import json
from collections.abc import Container, Iterator
from pathlib import Path

from fragc.errors import FragcError
from fragc.evaluation.rows.cells import list_in_cell
from fragc.io.records import Record, plain_name
from fragc.io.tables import TableReader

from .output import note


def table_rows(path: Path, columns: Container[str]) -> Iterator[tuple[int, str | FragcError]]:
    table = TableReader.from_file(path, columns)
    for message in table.notes:
        note(f"{path}: {message}")
    for row in table.rows():
        yield row.first_line, _row_text(table.record(row))


def _row_text(record: Record) -> str | FragcError:
    if record.fault is not None:
        return FragcError(record.fault)
    fields = dict(record.fields)
    try:
        fields |= {
            n: list_in_cell(fields[n]) for n in fields if plain_name(n).startswith("premise")
        }
    except FragcError as error:
        return error
    return json.dumps(fields, ensure_ascii=False)
