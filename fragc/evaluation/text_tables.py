"""Records from CSV or TSV, as spreadsheets and scripts write them."""

from __future__ import annotations

import csv
from collections import Counter
from collections.abc import Container, Iterator
from itertools import islice
from pathlib import Path

from ..logic import limits
from ..logic.errors import FragcError, quoted
from ..logic.text_lines import open_text, require_utf8
from .records import Record, plain_name

_DELIMITERS = ",\t;|"
# How far down the header may be, below titles and empty rows.
_HEADER_LINES = 50


def table_records(path: Path, known: Container[str]) -> Iterator[Record]:
    """The header is the first line with the most `known` names, which also shows the separator."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.ROW_CHARACTERS))
    with open_text(str(path)) as stream:
        head = [stream.readline(100_000) for _ in range(_HEADER_LINES)]
    if not "".join(head).strip():
        return
    skipped, delimiter = _find_header(head, known)
    require_utf8(head[skipped])
    with open_text(str(path)) as stream:
        lines = islice(stream, skipped, None)
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
        header: list[str] = []
        while True:
            first = skipped + reader.line_num + 1
            try:
                cells = [cell.strip() for cell in next(reader)]
            except StopIteration:
                return
            except csv.Error as error:
                last = skipped + reader.line_num
                place = f"line {first}" if first == last else f"lines {first} to {last}"
                if not header:
                    raise FragcError(f"{place}: not valid CSV: {error}") from None
                yield Record(place, {}, f"not valid CSV: {error}; check its quotation marks")
                continue
            if not header:
                header = _checked(cells, first)
            elif any(cells) and cells != header:
                yield _record(f"line {first}", header, cells)


def _find_header(head: list[str], known: Container[str]) -> tuple[int, str]:
    def merit(choice: tuple[int, str]) -> tuple[int, bool, int]:
        cells = [plain_name(cell) for cell in head[choice[0]].split(choice[1])]
        return len({cell for cell in cells if cell in known}), sum(map(bool, cells)) > 1, -choice[0]

    lines = [at for at, line in enumerate(head) if line.strip()]
    return max(((at, each) for at in lines for each in _DELIMITERS), key=merit)


def _checked(header: list[str], line: int) -> list[str]:
    for name, count in Counter(filter(None, header)).items():
        if count > 1:
            raise FragcError(f"line {line}: the header has {quoted(name)} twice")
    return header


def _record(place: str, header: list[str], cells: list[str]) -> Record:
    named = max((at + 1 for at, name in enumerate(header) if name), default=0)
    if len(cells) < named or any(cells[len(header) :]):
        return Record(place, {}, f"it has {len(cells)} cells, and the header has {len(header)}")
    try:
        require_utf8("".join(cells))
    except FragcError as error:
        return Record(place, {}, error.message)
    return Record(place, {name: cell for name, cell in zip(header, cells, strict=False) if name})
