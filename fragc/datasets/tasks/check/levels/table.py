"""What each level of the task "check" asks."""

from __future__ import annotations

from typing import NamedTuple

from fragc.datasets.tasks.level_sentences.styles import Feature, SentenceStyle


class CheckingLevel(NamedTuple):
    """`domain` is a range of sizes, and `distractors` counts the predicates that go unused."""

    style: SentenceStyle
    domain: tuple[int, int]
    distractors: int


_FROM_2 = Feature.VERBS | Feature.NAMES | Feature.RELATIVES
_FROM_4 = _FROM_2 | Feature.PRONOUNS | Feature.ATTRIBUTES
_FROM_5 = _FROM_4 | Feature.OBJECT_RELATIVES
_FROM_6 = _FROM_5 | Feature.COORDINATION

LEVELS = {
    1: CheckingLevel(SentenceStyle(1, 0, (1, 1), (2, 2), Feature.NONE), (3, 4), 1),
    2: CheckingLevel(SentenceStyle(1, 0, (1, 1), (3, 4), _FROM_2), (5, 5), 1),
    3: CheckingLevel(SentenceStyle(2, 0, (1, 1), (3, 4), _FROM_2), (5, 6), 2),
    4: CheckingLevel(SentenceStyle(2, 1, (1, 1), (4, 6), _FROM_4), (7, 8), 2),
    5: CheckingLevel(SentenceStyle(3, 1, (1, 1), (5, 8), _FROM_5), (8, 9), 2),
    6: CheckingLevel(SentenceStyle(3, 2, (1, 1), (8, 11), _FROM_6), (10, 11), 3),
    7: CheckingLevel(SentenceStyle(4, 2, (1, 1), (10, 14), _FROM_6), (12, 13), 3),
    8: CheckingLevel(SentenceStyle(4, 2, (2, 2), (14, 18), _FROM_6), (14, 15), 3),
    9: CheckingLevel(SentenceStyle(5, 3, (2, 2), (17, 21), _FROM_6), (16, 18), 4),
    10: CheckingLevel(SentenceStyle(6, 3, (2, 2), (20, 25), _FROM_6), (20, 22), 4),
}
