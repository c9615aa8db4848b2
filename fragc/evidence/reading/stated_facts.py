"""The people and the facts that a reply states."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice, product
from typing import NamedTuple

from fragc import limits
from fragc.evidence.faults import InvalidEvidence

from .fact_tokens import FactToken

# Stands for each person in "Ann warns everyone" and "No one is a judge".
EVERYONE = "*"
# The value, the predicate and the names of its arguments in lower case.
StatedAtom = tuple[bool, str, tuple[str, ...]]
# A predicate, its arguments with `EVERYONE` in one place, and the only people who fill that place.
CompleteList = tuple[str, tuple[str, ...], frozenset[str]]


class WorldRemark(NamedTuple):
    """Text that is not read as a fact. `subjects` are those whom it may go on about.

    An aside is set apart from the facts: by brackets, as a reason, or in a later paragraph.
    """

    tokens: list[FactToken]
    subjects: list[str]
    is_aside: bool


@dataclass
class StatedFacts:
    """`has_other_words` says that something was said in words that the problem does not have.

    `is_a_change` says that the facts are those in which a world differs from the first one.
    """

    people: dict[str, None] = field(default_factory=dict)
    atoms: dict[StatedAtom, None] = field(default_factory=dict)
    has_other_words: bool = False
    complete_lists: dict[CompleteList, None] = field(default_factory=dict)
    is_a_change: bool = False
    remarks: list[WorldRemark] = field(default_factory=list, compare=False)

    def name(self, people: Iterable[str]) -> None:
        for each in people:
            if each != EVERYONE:
                self.people[each] = None
        if len(self.people) > limits.EVIDENCE_INDIVIDUALS:
            raise InvalidEvidence(f"over {limits.EVIDENCE_INDIVIDUALS} people are named")

    def state(self, value: bool, predicate: str, places: Sequence[Sequence[str]]) -> None:
        """Adds a fact for each way of taking one name from each place."""
        for each in places:
            self.name(each)
        for arguments in product(*places):
            self.atoms[value, predicate, arguments] = None

    def atoms_after(self, count: int) -> list[StatedAtom]:
        """The facts that were stated since there were so many."""
        return list(islice(reversed(self.atoms), len(self.atoms) - count))[::-1]

    def include(self, other: StatedFacts) -> None:
        self.name(other.people)
        self.atoms |= other.atoms
        self.complete_lists |= other.complete_lists
        self.has_other_words |= other.has_other_words
