"""Splitting a sentence of prose into words, clitics and punctuation."""

from __future__ import annotations

import re
from typing import NamedTuple

from .tokens import tidy

_TOKEN = re.compile(
    r"""
      (?:[A-Za-z]\.){2,}(?![A-Za-z]) | (?:[A-Z]\.)+[A-Z]\b     # U.S., a.m.
    | [$£€]?\d+(?:[.,:]\d+)+%? | [$£€\#]\d+ | \d+%              # 3.5, 1,000, $5, 50%
    | (?i: can(?=not\b) | \w+(?=n't\b) | n't\b )               # can|not, does|n't
    | (?i: '(?:s|re|ll|ve|d|m)\b )
    | (?i: non-(?=\w) | \b(?:is|are|was|were)_(?=\w) )
    | \w+ (?: (?:[-/&] | '(?!(?i:s|re|ll|ve|d|m)\b)) \w+ )* \+*
    | \S
    """,
    re.VERBOSE,
)
# What is left of a word once "n't" is taken off.
_FULL_FORMS = {"ca": "can", "wo": "will", "sha": "shall"}
_PLAIN_FORMS = {
    **dict.fromkeys(("-", "–", "—"), ","),
    **dict.fromkeys(("he/she", "she/he", "s/he"), "he"),
    **{f"{copula}_": copula for copula in ("is", "are", "was", "were")},
    "him/her": "him",
    "his/her": "his",
}
_CONNECTIVES = ("or", "and", "but")


class ProseToken(NamedTuple):
    text: str
    offset: int
    is_title: bool = False  # A quoted name, such as that of a book.


class ProseTokens(NamedTuple):
    text: str
    tokens: list[ProseToken]
    is_question: bool
    asides: list[str]  # What stood in brackets, and is left out.


def split_prose(text: str) -> ProseTokens:
    text = tidy(text)
    tokens = [ProseToken(found[0], found.start()) for found in _TOKEN.finditer(text)]
    marks = [token.text for token in tokens if token.text in "()"]
    if marks == ["(", ")"] and tokens[0].text == "(" and tokens[-1].text == ")":
        tokens = tokens[1:-1]
    tokens = _with_titles(_without_outer_quotes(tokens))
    is_question = False
    while tokens and tokens[-1].text in ".!?":
        is_question |= tokens.pop().text == "?"
    tokens, asides = _without_brackets(tokens)
    words: list[ProseToken] = []
    for at, token in enumerate(tokens):
        if token.text == "." and words and _is_shortened(words[-1].text):
            continue
        if at + 1 < len(tokens) and tokens[at + 1].text.lower() == "n't":
            token = token._replace(text=_FULL_FORMS.get(token.text.lower(), token.text))
        if token.text == ";" and any(e.text.lower() in _CONNECTIVES for e in tokens[at + 1 :][:1]):
            token = token._replace(text=",")
        words.append(token._replace(text=_PLAIN_FORMS.get(token.text.lower(), token.text)))
    while words and words[-1].text == ",":
        words.pop()
    return ProseTokens(text, words, is_question, asides)


def _is_shortened(word: str) -> bool:
    """A stop inside a sentence can follow only a title or an initial: "St. Paul"."""
    return word.lower() in SHORT_FORMS or (len(word) == 1 and word.isupper())


SHORT_FORMS = frozenset(
    "mr mrs ms mx dr prof st mt ft jr sr inc ltd co corp vs no capt col gen gov rev sen".split()
)


def _without_outer_quotes(tokens: list[ProseToken]) -> list[ProseToken]:
    marks = [at for at, token in enumerate(tokens) if token.text == '"']
    is_quoted = len(marks) == 2 and marks[0] == 0
    return tokens[1 : marks[1]] if is_quoted and _ends_at(tokens, marks[1]) else tokens


def _ends_at(tokens: list[ProseToken], position: int) -> bool:
    return all(token.text in ".!?" for token in tokens[position + 1 :])


def _with_titles(tokens: list[ProseToken]) -> list[ProseToken]:
    """The words between two quotation marks become one name."""
    marks = [at for at, token in enumerate(tokens) if token.text == '"']
    for start, end in reversed(list(zip(marks[::2], marks[1::2], strict=False))):
        inner = tokens[start + 1 : end]
        after = [inner.pop()] if inner and inner[-1].text in ".," else []
        if any(token.text[0].isalnum() for token in inner):
            title = ProseToken(" ".join(token.text for token in inner), tokens[start].offset, True)
            tokens = [*tokens[:start], title, *after, *tokens[end + 1 :]]
    return tokens


def _without_brackets(tokens: list[ProseToken]) -> tuple[list[ProseToken], list[str]]:
    """A bracket that goes on with the sentence, as "(or both)" does, is read like a comma."""
    kept: list[ProseToken] = []
    asides, start = [], None
    for token in tokens:
        if token.text == ")" and start is not None:
            inner = [each.text for each in kept[start + 1 :]]
            if inner and inner[0].lower() in _CONNECTIVES:
                kept[start] = kept[start]._replace(text=",")
            else:
                asides.append(" ".join(inner))
                del kept[start:]
            start = None
        else:
            start = len(kept) if token.text == "(" else start
            kept.append(token)
    return kept, asides
