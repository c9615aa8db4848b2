"""Records from CSV or TSV, as spreadsheets and scripts write them."""

from __future__ import annotations

import csv
import re
from collections import Counter
from collections.abc import Container, Iterator
from itertools import islice
from pathlib import Path

from fragc import limits
from fragc.errors import FragcError, quoted
from fragc.io.text_lines import open_text, require_utf8

from .records import Record, plain_name

_DELIMITERS = ",\t;|"
# How far down the header may be, below titles and empty rows.
_HEADER_LINES = 50
_opens_quote = re.compile(r'(^|\t) *"').search


class TextTable:
    """The header is the first line with the most `known` names, which also shows the separator."""

    def __init__(self, path: Path, known: Container[str]) -> None:
        csv.field_size_limit(max(csv.field_size_limit(), limits.ROW_CHARACTERS))
        self._path = path
        self.notes: list[str] = []
        with open_text(str(path)) as stream:
            head = [stream.readline(100_000) for _ in range(_HEADER_LINES)]
        self._skipped, self._delimiter = _find_header(head, known)
        header = require_utf8(head[self._skipped])
        self._has_quoting = (
            self._delimiter != "\t" or bool(_opens_quote(header)) or self._tsv_has_quoting()
        )

    def __iter__(self) -> Iterator[Record]:
        return (record for _, record in self.numbered())

    def numbered(self) -> Iterator[tuple[int, Record]]:
        """Each record with its first line."""
        return self._read(self._has_quoting)

    def _tsv_has_quoting(self) -> bool:
        """Spreadsheets put cells in quotes. In GLUE's files a quotation mark is only text.

        The wrong rule merges rows or breaks them, so the one that gives more whole rows is used.
        """
        lines = enumerate(self._lines(), self._skipped + 1)
        first = next((number for number, line in lines if _opens_quote(line)), None)
        if first is None:
            return True
        whole, broken = Counter[bool](), Counter[bool]()
        for rule in (True, False):
            for _, record in self._read(rule):
                (broken if record.fault else whole)[rule] += 1
        has_quoting = max((True, False), key=lambda rule: (whole[rule], -broken[rule]))
        if broken[has_quoting] or not broken[not has_quoting]:
            reading = (
                "as enclosing the cell, as spreadsheets write them, and not as part of its text"
                if has_quoting
                else "as part of the text, as in GLUE's files, so each line is one row"
            )
            self.notes.append(
                f"quotes that open a cell, first on line {first}, were read {reading}"
            )
        return has_quoting

    def _lines(self) -> Iterator[str]:
        with open_text(str(self._path)) as stream:
            yield from islice(stream, self._skipped, None)

    def _read(self, has_quoting: bool) -> Iterator[tuple[int, Record]]:
        reader = csv.reader(
            self._lines(),
            delimiter=self._delimiter,
            quoting=csv.QUOTE_MINIMAL if has_quoting else csv.QUOTE_NONE,
            skipinitialspace=True,
            strict=True,
        )
        header: list[str] = []
        while True:
            first = self._skipped + reader.line_num + 1
            try:
                cells = [cell.strip() for cell in next(reader)]
            except StopIteration:
                return
            except csv.Error as error:
                last = self._skipped + reader.line_num
                place = f"line {first}" if first == last else f"lines {first} to {last}"
                if not header:
                    raise FragcError(f"{place}: not valid CSV: {error}") from None
                yield first, Record(place, {}, f"not valid CSV: {error}; check its quotation marks")
                continue
            if not header:
                header = _checked(cells, first)
            elif any(cells) and cells != header:
                yield first, _record(f"line {first}", header, cells)


def _find_header(head: list[str], known: Container[str]) -> tuple[int, str]:
    def merit(choice: tuple[int, str]) -> tuple[int, bool, int]:
        cells = [plain_name(cell) for cell in head[choice[0]].split(choice[1])]
        return len({cell for cell in cells if cell in known}), sum(map(bool, cells)) > 1, -choice[0]

    lines = [at for at, line in enumerate(head) if line.strip()]
    return max(((at, each) for at in lines for each in _DELIMITERS), key=merit, default=(0, ","))


def _checked(header: list[str], line: int) -> list[str]:
    for name, count in Counter(filter(None, header)).items():
        if count > 1:
            raise FragcError(f"line {line}: the header has {quoted(name)} twice")
    return header


def _record(place: str, header: list[str], cells: list[str]) -> Record:
    named = max((at + 1 for at, name in enumerate(header) if name), default=0)
    if len(cells) < named or any(cells[len(header) :]):
        found = f"{len(cells)} cells" if len(cells) > 1 else f"only the cell {quoted(cells[0])}"
        return Record(place, {}, f"it has {found}, and the header has {len(header)}")
    try:
        require_utf8("".join(cells))
    except FragcError as error:
        return Record(place, {}, error.message)
    return Record(place, {name: cell for name, cell in zip(header, cells, strict=False) if name})
