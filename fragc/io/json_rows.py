"""Records from JSON Lines, or from one JSON document."""

from __future__ import annotations

import codecs
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import ijson

from fragc import limits
from fragc.errors import NOT_UTF8, FragcError

from .json_text import decode_json
from .records import Record, record_of
from .text_lines import lines_of, open_text, require_utf8

# Keys that wrap all the rows, and so name no split.
_WRAPPERS = ("data", "rows", "examples", "records", "items", "predictions")

KeyTest = Callable[[Collection[str]], bool]


def json_records(path: Path, is_one_row: KeyTest | None = None) -> Iterator[Record]:
    """Files of either form are found under either suffix, so the first lines decide the form.

    `is_one_row` tells from its keys whether an object with lists in it is a row, and not splits.
    """
    with open_text(str(path)) as stream:
        head = [line for _, line in islice(lines_of(stream, limits.ROW_CHARACTERS), 2)]
    if not head:
        return iter(())
    is_opener = head[0][0] == "[" or (head[0][0] == "{" and path.suffix.lower() != ".jsonl")
    if is_opener and (len(head) == 1 or not _is_json(head[0])):
        return _document(path, head[0][0] == "[", is_one_row)
    return _lines(path)


def _is_json(text: str) -> bool:
    try:
        decode_json(text)
    except FragcError:
        return False
    return True


def _lines(path: Path) -> Iterator[Record]:
    with open_text(str(path)) as stream:
        for number, line in lines_of(stream, limits.ROW_CHARACTERS):
            try:
                if len(line) > limits.ROW_CHARACTERS:
                    raise FragcError(
                        f"it is over the limit of {limits.ROW_CHARACTERS:,} characters"
                    )
                yield record_of(f"line {number}", decode_json(require_utf8(line)))
            except FragcError as error:
                yield Record(f"line {number}", {}, error.summary)


def _document(path: Path, is_list: bool, is_one_row: KeyTest | None) -> Iterator[Record]:
    number = 0
    try:
        for number, (split, row) in enumerate(_rows(path, is_list, is_one_row), 1):
            yield record_of(f"row {number}", row, split)
    except UnicodeDecodeError:
        raise FragcError(NOT_UTF8) from None
    except ijson.JSONError as error:
        cause = error.args[0] if isinstance(error.args[0], str) else NOT_UTF8
        raise FragcError(f"after row {number}: not valid JSON: {cause.splitlines()[0]}") from None


def _streamed(path: Path, read: Any, *prefix: str) -> Iterator[Any]:
    with path.open("rb") as file:
        file.seek(len(codecs.BOM_UTF8) * file.peek().startswith(codecs.BOM_UTF8))
        yield from read(file, *prefix, use_float=True)


def has_keys(path: Path, keys: set[str]) -> bool:
    """Whether the file opens with a JSON object that has these keys. It reads no further."""
    depth, missing = 0, set(keys)
    with suppress(ijson.JSONError, UnicodeDecodeError):
        for event, value in _streamed(path, ijson.basic_parse):
            depth += event.startswith("start") - event.startswith("end")
            if depth == 1 and event == "map_key":
                missing.discard(value)
            if depth == 0 or not missing:
                break
    return not missing


def _rows(
    path: Path, is_list: bool, is_one_row: KeyTest | None
) -> Iterator[tuple[str | None, object]]:
    streamed = partial(_streamed, path)
    _require_shallow(streamed(ijson.basic_parse))
    if is_list:
        yield from ((None, row) for row in streamed(ijson.items, "item"))
        return
    keys: list[str] = []
    lists: dict[str, None] = {}
    for prefix, event, value in streamed(ijson.parse):
        if event == "map_key" and not prefix:
            keys.append(value)
        elif event == "start_map" and prefix.endswith(".item") and prefix.count(".") == 1:
            lists[prefix] = None
    if is_one_row is not None and is_one_row(keys):
        yield None, dict(streamed(ijson.kvitems, ""))
        return
    for prefix in lists:
        key = prefix.partition(".")[0]
        split = None if key.lower() in _WRAPPERS else key
        yield from ((split, row) for row in streamed(ijson.items, prefix))
    if not lists:
        yield from ((None, row) for row in _keyed_rows(dict(streamed(ijson.kvitems, ""))))


def _require_shallow(events: Iterator[tuple[str, object]]) -> None:
    """ijson keeps a path for each level, which takes memory as the square of the depth."""
    depth = 0
    with suppress(ijson.JSONError):  # It is reported with its row, when that is reached.
        for event, _ in events:
            depth += event.startswith("start") - event.startswith("end")
            if depth > limits.JSON_DEPTH:
                raise FragcError(f"the JSON is nested deeper than the limit of {limits.JSON_DEPTH}")


def _keyed_rows(whole: dict[str, Any]) -> Iterator[object]:
    """Reads an object that holds columns (as pandas writes them), rows by their ids, or one row."""
    values = list(whole.values())
    if values and all(isinstance(each, list) for each in values):
        if len(set(map(len, values))) > 1:
            raise FragcError("its columns differ in length")
        yield from (dict(zip(whole, row, strict=True)) for row in zip(*values, strict=True))
    elif not values or not all(isinstance(each, dict) for each in values):
        yield whole
    elif all(key.isdigit() for each in values for key in each):
        for key in {key: None for each in values for key in each}:
            yield {name: column.get(key) for name, column in whole.items()}
    else:
        yield from ({"id": key, **row} for key, row in whole.items())
