"""A piece of the input, possibly rewritten, whose errors still point at the original text."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from fragc.errors import FragcError


class Excerpt(NamedTuple):
    """`offsets` has the place in `whole` of each character of `text`, and of its end."""

    text: str
    whole: str
    offsets: Sequence[int]

    def part(self, start: int, end: int) -> Excerpt:
        return Excerpt(self.text[start:end], self.whole, self.offsets[start : end + 1])

    def stripped(self) -> Excerpt:
        start = len(self.text) - len(self.text.lstrip())
        return self.part(start, max(start, len(self.text.rstrip())))

    def error(self, message: str, at: int | None) -> FragcError:
        return FragcError(message, self.whole, self.offsets[at or 0])


def whole_of(text: str) -> Excerpt:
    return Excerpt(text, text, range(len(text) + 1))
