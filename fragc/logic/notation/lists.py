"""Dividing a list of formulas, as people type one."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from fragc.logic.notes import Note

from .excerpts import Excerpt

# A backslash takes the next character with it, since "\;" is only a space in LaTeX.
_MARK = re.compile(r"/\\|\\[\\;]|[()\[\]{};\n]")
_CONNECTIVE = (
    r"[∧∨⊕→↔⊃≡⇒⇔⟶⟷⟹⟺|]|[-=]>|/\\|\\/"
    r"|\\(?:land|lor|wedge|vee|to|implies|iff|(?i:(?:left)?rightarrow))\b"
)
_ENDS_IN_CONNECTIVE = re.compile(rf"(?:{_CONNECTIVE}|&)\s*\Z")
_STARTS_WITH_CONNECTIVE = re.compile(rf"[ \t]*+(?:{_CONNECTIVE}|&(?![^\n]*\\))")
_ONLY_MARKUP = re.compile(r"```[\w+-]*|\$\$|\\[\[\]]|\\(?:begin|end)\{[a-z*]+\}|\\\\|")
_DASH = re.compile(r"-\s+(?![\s`$*])")
_LONGEST_CONNECTIVE = 24


def formula_lines(excerpt: Excerpt) -> tuple[list[Excerpt], list[Note]]:
    """A semicolon or a line break ends a formula, except in brackets or beside a connective."""
    ends = [-1, *_ends(excerpt.text), len(excerpt.text)]
    lines = [excerpt.part(start + 1, end).stripped() for start, end in pairwise(ends)]
    lines = [line for line in lines if not _ONLY_MARKUP.fullmatch(line.text)]
    dashed = [_DASH.match(line.text) is not None for line in lines]
    if not any(dashed):
        return lines, []
    # Whoever can type ∀ or \forall does not use a hyphen for "not".
    if len(lines) > 1 and all(dashed) and re.search(r"[∀∃¬∧∨→↔~\\]", excerpt.text):
        note = 'the "-" before each formula is read as a bullet, and not as "not"'
        return [line.part(1, len(line.text)) for line in lines], [Note("dash", note)]
    return lines, [Note("dash", 'a "-" before a formula is read as "not", and not as a bullet')]


def _ends(text: str) -> Iterator[int]:
    depth = 0
    for mark in _MARK.finditer(text):
        sign, at = mark[0], mark.start()
        depth += (sign in "([{") - (sign in ")]}")
        if depth > 0 or sign not in ";\n":
            continue
        depth = 0
        goes_on = sign == "\n" and (
            _ENDS_IN_CONNECTIVE.search(text, max(0, at - _LONGEST_CONNECTIVE), at)
            or _STARTS_WITH_CONNECTIVE.match(text, at + 1)
        )
        if not goes_on:
            yield at
