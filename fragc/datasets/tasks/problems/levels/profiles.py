"""What each level is made of, and how hard its proofs must be."""

from __future__ import annotations

from typing import NamedTuple

from fragc.datasets.tasks.problems.solvers import Hardness


class SentenceMix(NamedTuple):
    """The weight of each family of sentences."""

    # Every judge is a poet.
    links: int
    # No judge who is happy is a poet.
    clauses: int
    # Every judge who warns Alan is a poet.
    relations: int
    # Every judge who warns some juror is a poet.
    nested: int


class LevelProfile(NamedTuple):
    """`predicates` includes the verbs. Each name has `facts` premises like "Alan is a judge"."""

    predicates: int
    # Distractors are dropped until there are about this many premises.
    premises: int
    verbs: int
    names: int
    facts: int
    # How many Skolem constants and functions the existential quantifiers may use between them.
    witnesses: int
    functions: int
    mix: SentenceMix
    least: Hardness


PROFILES = {
    1: LevelProfile(8, 7, 0, 1, 2, 0, 0, SentenceMix(1, 0, 0, 0), Hardness(3, 0, 1)),
    2: LevelProfile(8, 12, 0, 1, 2, 1, 0, SentenceMix(1, 1, 0, 0), Hardness(5, 0, 1)),
    3: LevelProfile(9, 18, 0, 1, 2, 1, 0, SentenceMix(1, 2, 0, 0), Hardness(6, 1, 1)),
    4: LevelProfile(10, 26, 1, 1, 2, 1, 0, SentenceMix(3, 12, 2, 1), Hardness(8, 1, 1)),
    5: LevelProfile(11, 35, 1, 1, 2, 1, 1, SentenceMix(2, 12, 2, 1), Hardness(10, 2, 1)),
    6: LevelProfile(12, 45, 1, 1, 2, 1, 1, SentenceMix(1, 12, 1, 2), Hardness(13, 3, 1)),
    7: LevelProfile(14, 56, 1, 2, 2, 1, 1, SentenceMix(0, 12, 1, 3), Hardness(16, 4, 2)),
    8: LevelProfile(16, 68, 2, 2, 2, 1, 1, SentenceMix(0, 12, 1, 4), Hardness(19, 5, 2)),
    9: LevelProfile(18, 82, 2, 2, 2, 1, 2, SentenceMix(0, 12, 1, 4), Hardness(22, 6, 2)),
    10: LevelProfile(20, 100, 2, 2, 2, 1, 2, SentenceMix(0, 12, 1, 4), Hardness(26, 8, 2)),
}
# Without a level, a problem is random 3-SAT in English, with no demand beyond a real proof.
PLAIN = LevelProfile(10, 60, 0, 1, 2, 0, 0, SentenceMix(0, 1, 0, 0), Hardness(4, 0, 0))
