"""The one error root, and how an error points at its place."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Self

NOT_UTF8 = "this is not UTF-8 text; save it as UTF-8"

_EXCERPT_RADIUS = 60
_QUOTE_LENGTH = 40
_CONTROL = re.compile(
    r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]"  # C0 and C1, except tabs and line ends
    r"|\r(?!\n)"  # A return alone goes back over the line.
    r"|[\u2028\u2029]"  # Line and paragraph separators
    r"|[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]"  # These reorder the text around them.
)


class FragcError(Exception):
    """Root of every error that input can cause.

    `text` and `offset` locate the fault when it has a place; `source` names the file.
    """

    def __init__(self, message: str, text: str | None = None, offset: int = 0) -> None:
        super().__init__(message)
        self.message = message
        self.text = text
        self.offset = offset
        self.source: str | None = None

    def within(self, source: str) -> Self:
        self.source = source
        return self

    @property
    def summary(self) -> str:
        """The place and the cause, on one line."""
        place = [self.source] if self.source else []
        if self.text is not None:
            if self.source or "\n" in self.text.rstrip():
                line = self.text.count("\n", 0, self.offset) + 1
                place.append(f"line {line}")
            column = self.offset - self.text.rfind("\n", 0, self.offset)
            place.append(f"column {column}")
        return printable(f"{', '.join(place)}: {self.message}" if place else self.message)

    def __str__(self) -> str:
        if self.text is None:
            return self.summary
        before = self.text[max(0, self.offset - _EXCERPT_RADIUS - 1) : self.offset]
        before = before.rpartition("\n")[2]
        after = self.text[self.offset : self.offset + _EXCERPT_RADIUS + 1].partition("\n")[0]
        if len(before) > _EXCERPT_RADIUS:
            before = "..." + before
        if len(after) > _EXCERPT_RADIUS:
            after += "..."
        excerpt = printable((before + after).removesuffix("\r")).rstrip()
        return f"{self.summary}\n  {excerpt}\n  {' ' * len(printable(before))}^"


class UndecidedError(FragcError):
    """The question is well formed, but no answer was reached."""


class VerificationError(FragcError):
    """Two independent routes gave different answers, so neither is to be trusted."""


class AmbiguityWarning(UserWarning):
    """A sentence has another reading than the one that was used."""


def escape_controls(text: str) -> str:
    """Escapes what would drive a terminal. The escapes are JSON's, so JSON keeps its meaning."""
    return _CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def printable(text: str) -> str:
    """The text on one line, with control characters escaped and other invisible ones blank."""
    return "".join(each if each.isprintable() else " " for each in escape_controls(text))


def quoted(value: object) -> str:
    """Quote a piece of input, cut short so that a huge one cannot flood the message."""
    text = value if isinstance(value, str) else repr(value)
    if len(text) > _QUOTE_LENGTH:
        text = text[:_QUOTE_LENGTH] + "..."
    return f'"{text}"' if isinstance(value, str) else text


def listed(items: Iterable[str], conjunction: str = "and") -> str:
    *first, last = items
    return f"{', '.join(first)} {conjunction} {last}" if first else last


def suggestion(word: str, known: Iterable[str], cutoff: float = 0.7) -> str:
    """A "did you mean" to append to a message, or nothing when no word is close."""
    from difflib import get_close_matches

    spellings = {candidate.lower(): candidate for candidate in known if candidate != word}
    close = get_close_matches(word.lower(), spellings, n=1, cutoff=cutoff)
    return f'; did you mean "{spellings[close[0]]}"?' if close else ""


def missing_extra(feature: str, extra: str) -> FragcError:
    command = f'pip install ".[{extra}]"'
    return FragcError(f'{feature} needs the extra "{extra}": in a checkout of fragc, run {command}')


def require_choice(what: str, value: object, choices: Iterable[str]) -> None:
    options = list(choices)
    if value not in options:
        raise FragcError(f"unknown {what} {quoted(value)}: choose {listed(options, 'or')}")


def require_text(what: str, text: object, limit: int) -> None:
    """Refuse what is no text, empty or over `limit` characters, before any work is done on it."""
    if not isinstance(text, str):
        raise FragcError(f"the {what} must be text, not {type(text).__name__}")
    if len(text) > limit:
        raise FragcError(f"the {what} is longer than the limit of {limit:,} characters")
    if not text or text.isspace():
        raise FragcError(f"the {what} is empty")
