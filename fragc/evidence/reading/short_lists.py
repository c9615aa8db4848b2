"""Reads the two short kinds of evidence: a list of premise numbers, and the name of a witness."""

from __future__ import annotations

import re
from collections.abc import Mapping

from fragc.evidence.faults import InvalidEvidence

from .sections import SectionReading

_NUMBER = r"(?<![\w.])(?:[ps])?(\d{1,5}+)(?!\w)"
_RANGE = re.compile(rf"{_NUMBER}(?: ?(?:[-–]|to|through) ?[ps]?(\d{{1,5}}+))?", re.IGNORECASE)
# "2, 5 and 7", "{2; 5; 7}", "P2 + P5", "premises 2-4"
_NUMBER_LIST = re.compile(
    r"(?:[ps]?\d{1,5}+\b|[][(){},;&+ \t–-]|\b(?:premises?|sentences?|numbers?|and|to|through)\b)*+",
    re.IGNORECASE,
)
# A remark in brackets, such as the premise's own words. It may cite the listed premises.
_REMARK = re.compile(r"\((?!(?:or|maybe|perhaps|possibly)\b)[^()\n]{2,400}+\)", re.IGNORECASE)
# One premise on a line of its own: "- 2: Every judge ...", "1. Premise 5", "Premise 7".
_LIST_ITEM = re.compile(
    r"\s*+(?:[-•] |\d++[.)] (?=premise|sentence))?(?:premise |sentence |[ps(])?(\d{1,5}+)\b[^\n]*+",
    re.IGNORECASE,
)
_ALTERNATIVE = re.compile(
    r"/|\b(?:or|maybe|perhaps|possibly|alternatively|either)\b", re.IGNORECASE
)
_SENTENCE_END = re.compile(r"[.\n]|\b(?:because|since|as|who|which)\b|\Z", re.IGNORECASE)
_NEXT_GUESS = re.compile(
    r"[\W_]{0,8}+(?:or|alternatively|maybe|perhaps)\b[^\n.]{0,80}+", re.IGNORECASE
)
_DIGITS = re.compile(r"\d++")
_OTHER_LIST = re.compile(rf"(?:{_ALTERNATIVE.pattern})\W{{0,3}}+\d", re.IGNORECASE)
_LONGEST_RANGE = 1000
_WORD = re.compile(r"\w[\w'’-]*+")


def read_premise_numbers(body: str) -> SectionReading[frozenset[int]] | None:
    """Returns None if the text is no list of numbers. A choice of lists is invalid."""
    line, _, below = body.lstrip().partition("\n")
    start = len(body) - len(body.lstrip())
    if "\n" in body[:start] and (items := _list_items(body)) and len(items.content) > 1:
        return items
    remarks = [each for each in _REMARK.findall(line) if not _NUMBER_LIST.fullmatch(each)]
    line = _REMARK.sub(_blanked, line)
    listed = _NUMBER_LIST.match(line)
    assert listed is not None
    numbers: set[int] = set()
    for first, last in _RANGE.findall(listed[0]):
        # The dash of "5, 10 - 5 makes ..." opens a remark.
        numbers.update([int(first), int(last or first)])
        numbers.update(range(int(first), min(int(last or first), int(first) + _LONGEST_RANGE) + 1))
    if not numbers:
        return None
    rest = f"{line[listed.end() :]}\n{below[:200]}"
    end = _SENTENCE_END.search(rest)
    assert end is not None
    # After a colon comes the premise's own text, which may well hold an "or".
    aside = rest[: end.start()].partition(":")[0]
    guess = _NEXT_GUESS.match(rest, end.start())
    cited = _DIGITS.findall(" ".join([aside, *remarks]))
    is_choice = (
        _ALTERNATIVE.search(aside)
        or (guess and _DIGITS.search(guess[0]))
        or any(map(_OTHER_LIST.search, remarks))
    )
    if is_choice or not set(map(str, numbers)).issuperset(cited):
        raise InvalidEvidence("more than one list of premises is offered")
    return SectionReading(frozenset(numbers), start + len(line))


def _blanked(remark: re.Match[str]) -> str:
    """Brackets that hold only numbers are part of the list."""
    return remark[0] if _NUMBER_LIST.fullmatch(remark[0]) else " " * len(remark[0])


def _list_items(body: str) -> SectionReading[frozenset[int]] | None:
    numbers, end = set(), 0
    while item := _LIST_ITEM.match(body, end):
        numbers.add(int(item[1]))
        end = item.end()
    return SectionReading(frozenset(numbers), end) if numbers else None


def read_witness(body: str, people: Mapping[str, int]) -> SectionReading[int] | None:
    """The one person who is named first. `people` has the names in lower case.

    What is said about the person may name others: "Al, who warns Bo". A list of names is invalid.
    """
    line = body.lstrip().partition("\n")[0]
    words = _WORD.finditer(line[:400])
    first = next(words, None)
    # "x = Al" gives the value of a variable.
    if first and len(first[0]) == 1 and first[0].lower() not in people:
        first = next(words, None)
    if first is None or (person := people.get(first[0].lower())) is None:
        return None
    for word in (each[0].lower() for each in words):
        if people.get(word, person) != person:
            raise InvalidEvidence("more than one person is named for a clause")
        if word not in ("and", "also") and word not in people and not _ALTERNATIVE.match(word):
            break
    length = len(body) - len(body.lstrip()) + len(line)
    guess = _NEXT_GUESS.match(body, length)
    if guess and any(people.get(w.lower(), person) != person for w in _WORD.findall(guess[0])):
        raise InvalidEvidence("more than one person is named for a clause")
    return SectionReading(person, length)
