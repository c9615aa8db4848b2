"""A meta is (subject, predicate, object), each a concept or a meta. A concept is text."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from fragc import limits
from fragc.errors import FragcError, quoted, require_text
from fragc.logic.printing.outlines import Outline

_BARE = r'[^\s(),"\[\]]+(?: +[^\s(),"\[\]]+)*'
_TOKEN = re.compile(rf'"(?:[^"\\]|\\.)*"|{_BARE}|\S')
_is_bare = re.compile(_BARE).fullmatch
_CLOSERS = {"(": ")", "[": "]"}


class Meta(NamedTuple):
    subject: Part
    predicate: Part
    object: Part

    def __str__(self) -> str:
        return f"({', '.join(map(written, self))})"


Part = Meta | str


def written(part: Part) -> str:
    if isinstance(part, Meta) or (_is_bare(part) and part.isprintable()):
        return str(part)
    return json.dumps(part, ensure_ascii=not part.isprintable())


def parse_meta(text: str) -> Meta:
    """From `(Jack, love, Rose)`, or from JSON's `["Jack", "love", "Rose"]`."""
    require_text("meta", text, limits.FORMULA_CHARACTERS)
    tokens = _TOKEN.finditer(text.replace("\ufeff", " "))

    def take(expected: str) -> re.Match[str]:
        token = next(tokens, None)
        if token is None:
            raise FragcError(f"expected {expected}, but the meta ends", text, len(text.rstrip()))
        return token

    def part(depth: int) -> Part:
        token = take("a concept or a meta")
        if token[0] not in _CLOSERS and depth:
            return _concept(token, text)
        if token[0] not in _CLOSERS:
            raise FragcError("a meta is like (Jack, love, Rose)", text, token.start())
        if depth >= limits.FORMULA_DEPTH:
            limit = f"the limit of {limits.FORMULA_DEPTH} levels"
            raise FragcError(f"the meta is nested deeper than {limit}", text, token.start())
        parts = []
        for mark in (",", ",", _CLOSERS[token[0]]):
            parts.append(part(depth + 1))
            if (found := take(f'"{mark}"'))[0] != mark:
                message = f'a meta has three parts: expected "{mark}", but found {quoted(found[0])}'
                raise FragcError(message, text, found.start())
        return Meta(*parts)

    meta = part(0)
    for extra in tokens:
        raise FragcError(f"{quoted(extra[0])} follows the end of the meta", text, extra.start())
    assert isinstance(meta, Meta)
    return meta


def _concept(token: re.Match[str], text: str) -> str:
    try:
        concept = " ".join(token[0].split()) if _is_bare(token[0]) else json.loads(token[0])
    except ValueError:
        concept = ""
    if not concept.strip():
        raise FragcError(f"expected a concept, but found {quoted(token[0])}", text, token.start())
    return str(concept)


def checked(given: Any) -> Meta:
    """A meta from its text, or from nested tuples or lists."""
    if isinstance(given, str):
        return parse_meta(given)
    room = iter(range(limits.FORMULA_CHARACTERS))

    def part(each: Any, depth: int) -> Any:
        if depth > limits.FORMULA_DEPTH or next(room, None) is None:
            raise FragcError("the meta is over the limits of size and nesting")
        if isinstance(each, tuple | list) and len(each) == 3:
            return Meta(*(part(inner, depth + 1) for inner in each))
        if depth and (type(each) is int or (isinstance(each, str) and each.strip())):
            return str(each)
        raise FragcError(f"a meta has three parts, each text or a meta; found {quoted(each)}")

    meta: Meta = part(given, 0)
    return meta


def parts_in(part: Part) -> Iterator[Part]:
    """Itself and all within it, in reading order."""
    yield part
    for each in part if isinstance(part, Meta) else ():
        yield from parts_in(each)


def depth_of(part: Part) -> int:
    return 1 + max(map(depth_of, part)) if isinstance(part, Meta) else 0


def mapped(part: Part, change: Callable[[str], str]) -> Part:
    return (
        Meta(*(mapped(each, change) for each in part)) if isinstance(part, Meta) else change(part)
    )


def outline_of(part: Part, role: str = "") -> Outline:
    if not isinstance(part, Meta):
        return Outline(f"{role}: {written(part)}")
    return Outline(role or "meta", tuple(map(outline_of, part, Meta._fields)))
