"""The people and the facts that a reply states."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import product

from fragc import limits
from fragc.evidence.faults import InvalidEvidence

# Stands for each person in "Ann warns everyone" and "No one is a judge".
EVERYONE = "*"
# The value, the predicate and the names of its arguments in lower case.
StatedAtom = tuple[bool, str, tuple[str, ...]]


@dataclass
class StatedFacts:
    """`has_other_words` says that something was said in words that the problem does not have."""

    people: dict[str, None] = field(default_factory=dict)
    atoms: dict[StatedAtom, None] = field(default_factory=dict)
    has_other_words: bool = False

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

    def include(self, other: StatedFacts) -> None:
        self.name(other.people)
        self.atoms |= other.atoms
        self.has_other_words |= other.has_other_words
