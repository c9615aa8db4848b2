"""A data set as rows of a passage, a claim and a label, whatever its columns are called."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple

from fragc.errors import FragcError, listed, quoted
from fragc.io.records import Record, plain_name
from fragc.io.text_lines import require_utf8

from .cells import list_in_cell
from .columns import KNOWN_NAMES, TASK_ROLES, roles_in
from .labels import Label, Scale, label_text
from .row_files import Given, RecordSource

DEFAULT_SPLIT = "train"
_ROWS_THAT_SHOW_COLUMNS = 200
# So that free text in the wrong column cannot fill the memory.
_DISTINCT_VALUES = 1000


class Row(NamedTuple):
    """`number` counts from 0 over all splits. With a `fault`, the rest may be blank."""

    number: int
    place: str
    split: str
    id: str
    pair: str | None
    passage: str = ""
    claim: str = ""
    formula: str | None = None
    label: Label | None = None
    fault: str | None = None


class LabelledRows:
    """The rows of a data set, with their columns' roles and their labels' meanings settled.

    All rows are read once at the start, since what "False" means depends on the other labels.
    """

    def __init__(
        self,
        given: Given,
        columns: Mapping[str, str] | None = None,
        labels: Mapping[str, str] | None = None,
        *,
        needs_labels: bool = True,
    ) -> None:
        columns = columns or {}
        self.source = RecordSource(
            given, KNOWN_NAMES | {plain_name(str(n)) for n in columns.values()}
        )
        self.name = self.source.name
        self.names = column_names(self.source)
        self._needs_labels = needs_labels
        try:
            self.task, self.columns = roles_in(self.names, columns)
            if needs_labels and "label" not in self.columns:
                raise FragcError(
                    "no column holds the label; name one with --column label=NAME. The columns"
                    f" are {listed(map(quoted, self.names[:40]))}"
                )
            self.splits, self.label_counts = self._survey()
            # The names of the label's classes. Parts of one data set may order them differently.
            self.class_names = self.source.class_names.get(self.columns.get("label", ""), set())
            self.scale = Scale(self.task, self.label_counts, labels or {}, self.class_names)
        except FragcError as error:
            raise error.within(error.source or self.name) from None

    @property
    def notes(self) -> list[str]:
        """What was assumed in reading the rows."""
        return [*self.source.notes, *self.scale.notes_on("labels", self.label_counts)]

    def _survey(self) -> tuple[Counter[str], Counter[str]]:
        splits: Counter[str] = Counter()
        labels: Counter[str] = Counter()
        for record in self.source:
            splits[self._split(record)] += 1
            if len(splits) > _DISTINCT_VALUES:
                raise FragcError(f"there are over {_DISTINCT_VALUES:,} splits, the limit")
            text = label_text(self._value(record, "label")) if self._needs_labels else ""
            if text and (text in labels or len(labels) < _DISTINCT_VALUES):
                labels[text] += 1
        return splits, labels

    def choose_split(self, split: str | None, usual: str) -> str:
        if split is None and len(self.splits) == 1:
            return next(iter(self.splits))
        if (split or usual) not in self.splits:
            raise FragcError(
                f"there is no split {quoted(split or usual)}; choose"
                f" {listed(map(quoted, list(self.splits)[:20]), 'or')} with --split"
            ).within(self.name)
        return split or usual

    def __iter__(self) -> Iterator[Row]:
        return (self._row(number, record) for number, record in enumerate(self.source))

    def sound(self, split: str | None = None) -> Iterator[tuple[Row, Mapping[str, Any]]]:
        """Each row of a split or of all, with its fields. A bad row is an error."""
        for number, record in enumerate(self.source):
            if split in (None, self._split(record)) or (record.fault and "split" in self.columns):
                row = self._row(number, record)
                if row.fault is not None:
                    raise FragcError(f"{row.place}: {row.fault}").within(self.name)
                yield row, record.fields

    def _value(self, record: Record, role: str) -> Any:
        return field(record.fields, self.columns[role]) if role in self.columns else None

    def _split(self, record: Record) -> str:
        return id_text(self._value(record, "split")) or record.split or DEFAULT_SPLIT

    def _row(self, number: int, record: Record) -> Row:
        own, pair = (id_text(self._value(record, role)) for role in ("id", "pair_id"))
        row = Row(number, record.place, self._split(record), own or str(number), pair or None)
        if record.fault is not None:
            return row._replace(fault=record.fault)
        try:
            passage, claim = (_text(self._value(record, r), r) for r in TASK_ROLES[self.task])
            formula = self._value(record, "formula")
            formula = json.dumps(formula, default=str) if isinstance(formula, dict) else formula
            row = Row(*row[:5], passage, claim, id_text(formula) or None)
            if not self._needs_labels:
                return row
            return row._replace(label=self.scale.read(self._value(record, "label")))
        except FragcError as error:
            return row._replace(fault=error.message)


def column_names(source: RecordSource) -> list[str]:
    records = list(islice(source, _ROWS_THAT_SHOW_COLUMNS))
    if not records:
        raise FragcError("there are no rows in it").within(source.name)
    if all(record.fault for record in records):
        raise FragcError(f"{records[0].place}: {records[0].fault}").within(source.name)
    # Where rows spell a name differently, the first spelling stands for the others.
    names: dict[str, str] = {}
    for record in records:
        seen = set(names.values())
        for name in record.fields:
            if isinstance(name, str) and plain_name(name) not in seen:
                names[name] = plain_name(name)
    return list(names)


def field(fields: Mapping[str, Any], name: str) -> Any:
    if name in fields:
        return fields[name]
    wanted = plain_name(name)
    return next((value for key, value in fields.items() if plain_name(str(key)) == wanted), None)


def id_text(value: object) -> str:
    """7, 7.0 and "7" are one id, since each format gives another of them."""
    if value is None or value != value:
        return ""
    text = str(int(value) if isinstance(value, float) and value.is_integer() else value)
    return text.strip().encode(errors="replace").decode()


def _text(value: object, role: str) -> str:
    value = list_in_cell(value)
    if isinstance(value, dict) and value:
        value = json.dumps(value, ensure_ascii=False, default=str)
    if isinstance(value, list) and all(isinstance(each, str) for each in value):
        value = "\n".join(value)
    if not isinstance(value, str | None):
        raise FragcError(f"its {role} must be text, not {quoted(value)}")
    if value is None or not value.strip():
        raise FragcError(f"it has no {role}")
    return require_utf8(value.strip())
