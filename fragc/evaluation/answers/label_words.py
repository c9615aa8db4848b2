"""The words that name a label in a reply, and which of them agree."""

from __future__ import annotations

import re
from collections import deque
from typing import NamedTuple

from fragc.evaluation.rows.labels import (
    CONTRADICTION,
    ENTAILMENT,
    FALSE,
    NEUTRAL,
    NO,
    SENSES,
    THREE_WAY,
    TRUE,
)


def one_of(phrases: str) -> str:
    """A pattern for any of these comma-separated phrases, as whole words."""
    longest_first = sorted(re.split(r",\s+", phrases.strip()), key=len, reverse=True)
    # Not \b, since Chinese and Japanese put no space next to an English word.
    return rf"(?<![a-z])(?:{'|'.join(longest_first)})(?![a-z])"


# The words that the prompts ask for. The others, like "no" and "valid", have many other uses.
ASKED_FOR = (TRUE, FALSE, *THREE_WAY)
YES_OR_NO = ("yes", "no")
_WORDS = [word.replace(" ", "[ -]") for word in SENSES if len(word) > 1 and word != "maybe"]
LABEL = rf"(?P<word>{one_of(', '.join(_WORDS))})(?!-\w)"
# Words that may stand before a label without weakening it: "is therefore vacuously true".
_ADVERB = one_of("""
    therefore, thus, hence, then, so, indeed, also, still, actually, in fact, clearly, definitely,
    certainly, necessarily, logically, vacuously, trivially, simply, just, directly, strictly
""")
ADVERBS = rf"(?:,? ?{_ADVERB},? ){{0,3}}"
_AGREEING = ({TRUE, ENTAILMENT}, {FALSE, NO, CONTRADICTION})
# Only a reply that is stuck in a loop has more labels or keys, and weighing each would be slow.
_MOST_MATCHES = 500


class StatedLabel(NamedTuple):
    """A place where a reply gives a label. `word` is a key of `SENSES`.

    A statement is firm if its form shows that it is about the whole question.
    """

    word: str
    start: int
    end: int
    is_firm: bool = True


def last_matches(pattern: re.Pattern[str], text: str) -> deque[re.Match[str]]:
    return deque(pattern.finditer(text), maxlen=_MOST_MATCHES)


def sense_of(word: str) -> str:
    return SENSES[word.replace("-", " ")]


def agree(first_sense: str, second_sense: str) -> bool:
    pair = {first_sense, second_sense}
    return len(pair) == 1 or any(pair <= each for each in _AGREEING)


def differ(first_word: str, second_word: str) -> bool:
    """Whether no reply can mean both. "Not entailment" goes with "neutral", so they do not."""
    first, second = sense_of(first_word), sense_of(second_word)
    return not agree(first, second) and {first, second} != {NO, NEUTRAL}


def are_rivals(first_word: str, second_word: str) -> bool:
    """Whether they are different answers to one task, which "true" and "neutral" are not."""
    first, second = (sense_of(word) in THREE_WAY for word in (first_word, second_word))
    return first == second and differ(first_word, second_word)
