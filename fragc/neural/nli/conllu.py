"""Reading a tree from CoNLL-U."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from fragc.english.words import dictionary
from fragc.errors import FragcError, quoted

from .conversion import OWN_LABELS, convert
from .penn_tags import Annotation, is_penn, penn_tag
from .trees import Node, Token, tree_of

_COLUMNS = 10
_EMPTY = "_"
_CONTRACTED = {"n't": "not", "n’t": "not", "ca": "can", "wo": "will"}


class _ConlluWord(NamedTuple):
    """`start` is the position of its sentence's first word."""

    line: int
    start: int
    token: Token
    annotation: Annotation


def read_conllu(text: str) -> Node:
    words = list(_words(text))
    if not words:
        raise FragcError("there is no word in it")
    for line, start, token, _ in words:
        if token.head is not None and (
            token.head >= len(words) or words[token.head].start != start
        ):
            raise FragcError(f"line {line}: its sentence has no word {token.head - start + 1}")
    tokens = [word.token for word in words]
    tree_of(tokens)  # Refuses a cycle, which the steps below could hide or get lost in.
    _give_penn_tags(words, tokens)
    if any(token.relation in OWN_LABELS for token in tokens):
        convert(tokens)
    return tree_of(tokens)


def _rows(text: str) -> Iterator[tuple[int, list[str]]]:
    for number, line in enumerate(re.split(r"\r\n|\r|\n", text.removeprefix("\ufeff")), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        cells = [cell.strip() for cell in line.lstrip().split("\t" if "\t" in line else None)]
        while len(cells) > _COLUMNS and not cells[-1]:
            cells.pop()
        if len(cells) != _COLUMNS:
            raise FragcError(f"line {number}: CoNLL-U has {_COLUMNS} columns, not {len(cells)}")
        yield number, [cell or _EMPTY for cell in cells]


def _words(text: str) -> Iterator[_ConlluWord]:
    count, start, glued_until, is_glued = 0, 0, 0, False
    for number, cells in _rows(text):
        own, form, lemma, part, tag, features, head, relation, _, rest = cells
        first, dash, last = own.partition("-")
        if re.fullmatch(r"\d+\.[1-9]\d*", own):  # An empty node, which is no word of the text.
            continue
        if not all(each.isdecimal() and len(each) < 9 for each in (first, last if dash else head)):
            raise FragcError(f"line {number}: the id and the head must be whole numbers")
        start = count if int(first) == 1 else start
        if dash:
            glued_until = start + int(last)
            continue
        if int(own) != count - start + 1:
            raise FragcError(f"line {number}: expected the id {count - start + 1}, not {own}")
        if form == _EMPTY and (lemma != _EMPTY or part.upper() not in ("PUNCT", "SYM", _EMPTY)):
            raise FragcError(f"line {number}: the FORM column is empty")
        if relation == _EMPTY:
            raise FragcError(f"line {number}: {quoted(form)} has no relation")
        annotation = Annotation(part.upper().strip(_EMPTY), _features(features))
        above = start + int(head) - 1 if int(head) else None
        lemma = _lemma_of(form, annotation.part, tag) if lemma == _EMPTY else lemma
        token = Token(form, lemma, tag.upper(), above, relation.lower(), is_glued)
        yield _ConlluWord(number, start, token, annotation)
        count += 1
        is_glued = "spaceafter=no" in rest.lower() or count < glued_until


def _features(column: str) -> dict[str, str]:
    pairs = (each.partition("=") for each in column.split("|"))
    return {name: value for name, _, value in pairs}


def _lemma_of(form: str, part: str, tag: str) -> str:
    """For an empty LEMMA column. The rules look for "not", "do" and "be" by lemma."""
    word = form.lower()
    if part in ("VERB", "AUX") or tag.startswith("VB"):
        lemmas = dictionary.lemmas(word).get("VERB")
    elif part == "NOUN" or tag == "NNS":
        lemmas = dictionary.lemmas(word).get("NOUN")
    else:
        lemmas = None
    return _CONTRACTED.get(word) or (lemmas[0] if lemmas else form)


def _give_penn_tags(words: list[_ConlluWord], tokens: list[Token]) -> None:
    """Other tag sets use some of Penn's names in other senses, so one foreign tag voids all."""
    foreign = next((token.tag for token in tokens if not is_penn(token.tag)), None)
    lack = f"XPOS has {quoted(foreign)}, which is no Penn tag" if foreign else "its XPOS is empty"
    for at, (line, _, token, annotation) in enumerate(words):
        if foreign or token.tag == _EMPTY:
            try:
                token.tag = penn_tag(tokens, at, annotation)
            except FragcError as error:
                message = f"cannot tag {quoted(token.form)}: {lack}, and {error.message}"
                raise FragcError(f"line {line}: {message}") from None
