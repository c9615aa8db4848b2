"""What each level of the task "translate" asks."""

from __future__ import annotations

from typing import NamedTuple

from fragc.datasets.tasks.level_sentences.styles import Feature, SentenceStyle


class TranslationLevel(NamedTuple):
    """`distractors` counts the key's unused symbols.

    With `converses`, a relation's line may read "W(x,y): y warns x".
    """

    style: SentenceStyle
    distractors: int
    converses: bool = False


_FROM_2 = Feature.VERBS | Feature.NAMES | Feature.RELATIVES | Feature.ATTRIBUTES | Feature.NOT_EVERY
_FROM_3 = _FROM_2 | Feature.EVERYONE | Feature.ONLY
_FROM_4 = _FROM_3 | Feature.PRONOUNS | Feature.REFLEXIVES | Feature.OBJECT_RELATIVES
_FROM_5 = _FROM_4 | Feature.COORDINATION | Feature.CONDITIONALS | Feature.NAMED_CLAUSES
_FROM_6 = _FROM_5 | Feature.IDENTITY
_FROM_8 = _FROM_6 | Feature.COUNTS | Feature.DONKEY_PRONOUNS

LEVELS = {
    1: TranslationLevel(SentenceStyle(1, 0, (1, 1), (2, 2), Feature.NONE), 0),
    2: TranslationLevel(SentenceStyle(1, 0, (1, 1), (3, 4), _FROM_2), 0),
    3: TranslationLevel(SentenceStyle(2, 0, (1, 1), (3, 5), _FROM_3), 1),
    4: TranslationLevel(SentenceStyle(2, 1, (1, 1), (4, 7), _FROM_4), 1),
    5: TranslationLevel(SentenceStyle(2, 1, (1, 2), (6, 9), _FROM_5), 2),
    6: TranslationLevel(SentenceStyle(3, 1, (1, 2), (7, 11), _FROM_6), 2),
    7: TranslationLevel(SentenceStyle(3, 2, (1, 2), (10, 13), _FROM_6), 3),
    8: TranslationLevel(SentenceStyle(4, 2, (1, 2), (12, 16), _FROM_8), 3, converses=True),
    9: TranslationLevel(SentenceStyle(4, 2, (2, 3), (16, 20), _FROM_8), 4, converses=True),
    10: TranslationLevel(SentenceStyle(5, 3, (2, 3), (20, 25), _FROM_8), 4, converses=True),
}
