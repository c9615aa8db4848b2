"""Dividing a problem's text into sentences or formulas, as people type or save them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import TypeVar

from ..logic.errors import FragcError, quoted
from .lexer import tidy, without_title_stops
from .stops import LINE, SENTENCE, blaming_stops, doubtful_stops

Read = TypeVar("Read")

_NUMBER = r"(?:\(?P?\d{1,5}[.):]|(?i:premise|statement) ?\d{0,5}:)\s"
_COMMENT_OR_HEADING = r"^[ \t]*+(?:#.*|[\w ]+:[ \t\r]*)$"
_AROUND_FORMULAS = re.compile(rf"{_COMMENT_OR_HEADING}|^[ \t]*{_NUMBER}", re.MULTILINE)
_AROUND_SENTENCES = re.compile(
    rf"{_COMMENT_OR_HEADING}|(?:^[ \t]*|(?<=[.;!] ))(?:{_NUMBER}|[-*•] )", re.MULTILINE
)
_CONCLUDING = re.compile(r"\s*(?:(?:therefore|thus|hence|so)\b,?|conclusion:|∴)", re.IGNORECASE)
# Such a heading may govern the lines below it: "If Al sings:", "One of these is true:".
_GOVERNING_HEADING = re.compile(
    r"^(?=[\w \t]+:[ \t\r]*$)(?!.*true or false).*?\b(?:if|unless|when|whenever|either|neither"
    r"|or|not|none|false|(?:one|two|some|most) of)\b",
    re.IGNORECASE | re.MULTILINE,
)
_BRACKET_OR_BREAK = re.compile(r"[()\[\]{};\n]")
# No sentence has any of these signs, and none is a single word.
_FORMULA = re.compile(r"[()∀∃¬∧∨→↔⊕⇒⟷=≠&|~{]|->|^\W*\w+\s*$")


def looks_like_formula(text: str) -> bool:
    return _FORMULA.search(text) is not None


def without_therefore(text: str) -> str:
    found = _CONCLUDING.match(text)
    return _blank(found) + text[found.end() :] if found else text


def _blank(found: re.Match[str]) -> str:
    """Spaces in place of a match, so that an error still points at the right column."""
    return re.sub(".", " ", found[0])


def _without_headings(around: re.Pattern[str], text: str) -> str:
    if ":" in text and (heading := _GOVERNING_HEADING.search(text)):
        raise FragcError(
            "a heading is skipped, but this one may change what the lines below it mean; write"
            " whole sentences, or start it with #",
            text,
            heading.start(),
        )
    return around.sub(_blank, text)


def _read_at(text: str, start: int, end: int, read: Callable[[str], Read]) -> Read:
    try:
        return read(text[start:end].rstrip())
    except FragcError as error:
        raise FragcError(error.message, text, start + error.offset) from None


def sentences_in(
    text: str, read: Callable[[str], Read], note: Callable[[str], None]
) -> Iterator[Read]:
    text = _without_headings(_AROUND_SENTENCES, without_title_stops(tidy(text)))
    with blaming_stops(text):
        yield from _sentences(text, read)
    for _, advice in islice(doubtful_stops(text, lambda joined: _sentences(joined, read)), 1):
        note(f"a full stop is read as the end of a sentence; {advice}")


def _sentences(text: str, read: Callable[[str], Read]) -> Iterator[Read]:
    """A line break ends a sentence if every line is one; otherwise the text is just wrapped."""
    for sentence in SENTENCE.finditer(text):
        lines = list(LINE.finditer(text, *sentence.span()))
        try:
            yield from [_read_at(text, *line.span(), read) for line in lines]
            continue
        except FragcError as error:
            if len(lines) == 1:
                raise
            failure = error
        if lines[0][0].istitle() and lines[1][0][0].isupper():
            heading = f"{quoted(lines[0][0].strip())} looks like a heading; end it with a colon"
            raise FragcError(heading, text, sentence.start())
        try:
            yield _read_at(text, *sentence.span(), read)
        except FragcError as error:
            raise max(failure, error, key=lambda each: each.offset) from None


def formulas_in(text: str, read: Callable[[str], Read]) -> Iterator[Read]:
    """A semicolon or a line break ends a formula, except inside brackets."""
    text = _without_headings(_AROUND_FORMULAS, text.removeprefix("\ufeff"))
    start = depth = 0
    ends = []
    for mark in _BRACKET_OR_BREAK.finditer(text):
        depth += (mark[0] in "([{") - (mark[0] in ")]}")
        if mark[0] in ";\n" and depth <= 0:
            ends.append(mark.start())
            depth = 0
    for end in (*ends, len(text)):
        if first := LINE.search(text, start, end):
            yield _read_at(text, first.start(), end, read)
        start = end + 1
