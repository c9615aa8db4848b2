"""Removing what people and language models put around a formula."""

from __future__ import annotations

import re

from fragc.logic.notes import Note

from .excerpts import Excerpt

_PAIRS = (
    ("```", "```"),
    ("``", "``"),
    ("`", "`"),
    ("$$", "$$"),
    ("$", "$"),
    ("\\[", "\\]"),
    ("\\(", "\\)"),
    ("**", "**"),
    ("*", "*"),
    ('"', '"'),
    ("“", "”"),
    ("'", "'"),
)
_TAG = re.compile(r"<(\w{2,30})>")
_JSON_FIELD = re.compile(r'\{\s*"(?i:formula|fol|answer|translation)"\s*:\s*"([^"]*)"\s*\}')
_FENCED = r"```[\w+-]*[ \t\r]*\n(?P<code>.*?)```"
_DISPLAYED = r"^[ \t]*(?:\$\$(?P<dollars>.*?)\$\$|\\\[(?P<brackets>.*?)\\\])[ \t\r.]*$"
_BLOCK = re.compile(f"{_FENCED}|{_DISPLAYED}", re.DOTALL | re.MULTILINE)
_MOST_BLOCK_MARKS = 8

_NUMBER = r"\(?P?\d{1,5}[.):]\s"
_BULLET = r"(?:[*•>&]|-(?=\s+[`$*]))\s|&"
_LEADING = re.compile(f"{_NUMBER}|{_BULLET}")
# "FOL:", "**Answer:**", or "The formula is" before markup.
_LABEL = re.compile(
    r"[#*\s]*(?P<words>(?:[\w'’,! -]|\(FOL\)){1,100}?)\**(?::\**|(?<=is) (?=[`$*\\]))"
)
_NAMES_A_FORMULA = re.compile(
    r"\b(?:fol|formula|logic|answer|translat|symboli[sz]|formali[sz]|output|result|premise"
    r"|conclusion|hypothesis|expression|representation|form\b|latex|tptp|nltk)",
    re.IGNORECASE,
)
# With such a word, what looks like a label may be part of the formula, or may deny it.
_LOGICAL_WORD = re.compile(
    r"\b(?:not|negat\w+|false|wrong|incorrect|if|unless|and|or|implies|all|forall|exists?|some)\b",
    re.IGNORECASE,
)
_GLOSS = re.compile(r"\s(?://|[#—–])\s+\w+\s+\w.*|\s:::.*")
_ENDINGS = re.compile(r"(?:<\|\w+\|>|</s>|\\\\|[.,;。])\Z")
_ENDING_CHARACTERS = 40
_MOST_LAYERS = 20


def only_block(excerpt: Excerpt) -> tuple[Excerpt, list[Note]]:
    """The inside of a reply's one code block or displayed formula, if it has just one."""
    _, is_closed, answer = excerpt.text.rpartition("</think>")
    if is_closed:
        excerpt = excerpt.part(len(excerpt.text) - len(answer), len(excerpt.text))
    marks = sum(map(excerpt.text.count, ("```", "$$", "\\[")))
    blocks = list(_BLOCK.finditer(excerpt.text)) if 0 < marks <= _MOST_BLOCK_MARKS else []
    if len(blocks) != 1:
        return excerpt, []
    (block,) = blocks
    outside = f"{excerpt.text[: block.start()]} {excerpt.text[block.end() :]}".strip()
    notes = []
    if outside and _label_end(outside) != len(outside):
        notes.append(Note("prose", "only the block is read, and not the text around it"))
    return excerpt.part(*block.span(block.lastgroup or 0)), notes


def unwrapped(excerpt: Excerpt) -> Excerpt:
    """Removes labels, markup and punctuation, so that "FOL: **`P(a)`**." becomes "P(a)"."""
    for _ in range(_MOST_LAYERS):
        excerpt = excerpt.stripped()
        inside = _inside_one_layer(excerpt.text)
        if inside is None:
            break
        excerpt = excerpt.part(*inside)
    return excerpt


def _inside_one_layer(text: str) -> tuple[int, int] | None:
    tag = _TAG.match(text)
    for opener, closer in [(tag[0], f"</{tag[1]}>")] if tag else _PAIRS:
        # In "$P$ or $Q$" the first and the last sign are no pair.
        is_wrapped = text.startswith(opener) and text.endswith(closer)
        if is_wrapped and text.find(closer, len(opener)) == len(text) - len(closer):
            return len(opener), len(text) - len(closer)
    if field := _JSON_FIELD.fullmatch(text):
        return field.span(1)
    if leading := _LEADING.match(text):
        return leading.end(), len(text)
    if label_end := _label_end(text):
        return label_end, len(text)
    ending = _ENDINGS.search(text, max(0, len(text) - _ENDING_CHARACTERS))
    if ending := ending or ("\n" not in text and _GLOSS.search(text)) or None:
        return 0, ending.start()
    return None


def _label_end(text: str) -> int:
    label = _LABEL.match(text)
    if label and _NAMES_A_FORMULA.search(label["words"]):
        return 0 if _LOGICAL_WORD.search(label["words"]) else label.end()
    return 0
