"""Answers that point into a list of options, as "B" does into ["A) True", "B) False"]."""

from __future__ import annotations

import ast
import re
import warnings
from collections.abc import Iterable, Mapping
from string import ascii_lowercase
from typing import Any, NamedTuple

from fragc.errors import FragcError, listed, quoted
from fragc.evaluation.rows.cells import list_in_cell
from fragc.evaluation.rows.labels import SENSES, label_text
from fragc.io.records import plain_name

_LIST_COLUMNS = ("options", "choices", "answer_choices", "answer_options", "candidates")
# "A", "option_a", "Choice 2"
_ONE_OPTION = re.compile(r"(?:(?:option|choice|answer)_?)?([a-h])|(?:option|choice)_?(\d)")
# "A) ", "(a) ", "[1] ", "A. ", "A: ", "A - "
_MARKER = r"[(\[]?(?P<key>[A-Ha-h\d])(?:[)\]]\s*|[.:]\s+|\s-\s)"
_MARKED = re.compile(rf"{_MARKER}(?P<text>\S.*)", re.DOTALL)
_MARKER_IN_TEXT = re.compile(rf"(?<![^\s,;|]){_MARKER}")
# "B", "(b)", "B.", "Option B"
_BARE_KEY = re.compile(r"(?:(?:option|choice)[ _]?)?[(\[]?([a-h]|\d+)[)\]]?")
_SEPARATOR = re.compile(r"[,;|/\n]")
_HEADING = re.compile(r"\b(?:answer )?(?:options|choices)\s?:\s*\Z", re.IGNORECASE)
_LONGEST_PRINTED_OBJECT = 2000


class Option(NamedTuple):
    """`key` is the option's letter or number, in lower case."""

    key: str
    text: str


Options = tuple[Option, ...]


class OptionColumns:
    """The one column that lists a row's options, or else the columns that hold one each."""

    def __init__(self, names: Iterable[str]) -> None:
        plain = {name: plain_name(name) for name in names}
        self._list = next((name for name, own in plain.items() if own in _LIST_COLUMNS), None)
        found = {name: _ONE_OPTION.fullmatch(own) for name, own in plain.items()}
        singles = {name: each[1] or each[2] for name, each in found.items() if each}
        self._singles = singles if len(singles) > 1 else {}

    def options_in(self, fields: Mapping[str, Any]) -> Options:
        if self._list is not None:
            return _options_in_cell(fields.get(self._list))
        if not self._singles:
            return ()
        return _keyed((key, fields.get(name)) for name, key in self._singles.items())


def are_labels(options: Options) -> bool:
    """Whether at least two of the options are words such as True and Unknown."""
    return bool(options) and sum(label_text(each.text) in SENSES for each in options) > 1


def split_off_options(text: str) -> tuple[str, Options]:
    """Splits "Al sings. A) True B) False" into the text before the options, and the options."""
    markers = list(_MARKER_IN_TEXT.finditer(text))
    keys = "".join(marker["key"].lower() for marker in markers)
    start = max(keys.rfind("ab"), keys.rfind("12"))
    if start < 0:
        return text, ()
    markers = markers[start:]
    ends = [marker.start() for marker in markers[1:]] + [len(text)]
    options = tuple(
        Option(marker["key"].lower(), text[marker.end() : end].strip(" \t\r\n,;|"))
        for marker, end in zip(markers, ends, strict=True)
    )
    return _HEADING.sub("", text[: markers[0].start()]).strip(), options


def _options_in_cell(cell: object) -> Options:
    cell = _object_in_cell(list_in_cell(cell))
    if isinstance(cell, str):
        return split_off_options(cell)[1] or _listed(_SEPARATOR.split(cell.strip("[]")))
    if isinstance(cell, list | tuple):
        return _listed(cell)
    if not isinstance(cell, Mapping):
        return ()
    # Hugging Face stores a list of objects as an object of lists.
    keys, texts = cell.get("label"), cell.get("text")
    if isinstance(keys, list) and isinstance(texts, list):
        return _keyed(zip(keys, texts, strict=False))
    return _keyed(cell.items())


def _object_in_cell(cell: object) -> object:
    """The dictionary that was printed into a table's cell, or else the cell."""
    if isinstance(cell, str) and cell.startswith("{") and len(cell) < _LONGEST_PRINTED_OBJECT:
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.literal_eval(cell)
        except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
            return cell
    return cell


def _listed(items: Iterable[object]) -> Options:
    """Options with no key of their own are lettered in order."""
    pairs: list[tuple[object, object]] = []
    for letter, item in zip(ascii_lowercase, items, strict=False):
        if isinstance(item, Mapping):
            pairs.append((item.get("label", letter), item.get("text")))
        elif marked := _MARKED.fullmatch(str(item).strip()):
            pairs.append((marked["key"], marked["text"]))
        else:
            pairs.append((letter, item))
    return _keyed(pairs)


def _keyed(pairs: Iterable[tuple[object, object]]) -> Options:
    options = []
    for key, value in pairs:
        if label_text(value):
            text = str(value).strip()
            marked = _MARKED.fullmatch(text)
            options.append(Option(_key_in(key) or str(key), marked["text"] if marked else text))
    return tuple(options)


def _key_in(answer: object) -> str | None:
    found = _BARE_KEY.fullmatch(label_text(answer))
    return found[1] if found else None


def position_in(answer: object, options: Options) -> int | None:
    """The number that an answer gives, if it can only be a position among the options."""
    key = _key_in(answer) if are_labels(options) else None
    if key is None or not key.isdecimal() or any(each.key.isdecimal() for each in options):
        return None
    return int(key)


def first_position(answers: Iterable[tuple[int, int]]) -> int:
    """Whether positions count from 0 or 1. Each of `answers` comes with its number of options."""
    pairs = set(answers)
    fitting = [first for first in (0, 1) if all(first <= at < first + count for at, count in pairs)]
    if len(fitting) != 1:
        numbers = sorted({at for at, _ in pairs})
        raise FragcError(
            f"the answers ({listed(map(str, numbers[:8]))}) do not show whether the options count"
            f" from 0 or from 1; say what each means, like --label {numbers[0]}=true"
        )
    return fitting[0]


def chosen_option(answer: object, options: Options, first: int | None) -> str | None:
    """The text of the option that an answer points to, or None if the answer is no pointer.

    Positions count from `first`. If that is None, a number is not taken for a position.
    """
    by_key = dict(options)
    if isinstance(answer, str) and (marked := _MARKED.fullmatch(answer.strip())):
        listed_text = by_key.get(marked["key"].lower(), marked["text"])
        if label_text(listed_text) != label_text(marked["text"]):
            raise FragcError(
                f"its answer is {quoted(answer)}, but that option is {quoted(listed_text)}"
            )
        return listed_text
    position = position_in(answer, options)
    if position is not None and first is not None and 0 <= position - first < len(options):
        return options[position - first].text
    return by_key.get(_key_in(answer) or "") if options else None
