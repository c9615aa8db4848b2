"""A small world whose sets of people are bit masks, and the value of a formula in it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence

from fragc import limits
from fragc.evidence.faults import InvalidEvidence
from fragc.logic.counting import COMPARISONS
from fragc.logic.formulas import Quantifier

from .nodes import IDENTITY, Junction, Node, Quantification, SignedAtom

# A predicate, and the positions of the people that it holds of.
GroundAtom = tuple[str, tuple[int, ...]]
# The position of the person that each constant and each bound variable stands for.
Assignment = Mapping[str, int]


def members(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def count_holds(node: Quantification, witnesses: int, candidates: int) -> bool:
    """Whether a quantifier is true if so many of those who meet its restrictor meet its scope."""
    if node.kind is Quantifier.ALL:
        return witnesses == candidates
    if node.kind is Quantifier.SOME:
        return witnesses > 0
    threshold = candidates if node.number is None else 2 * node.number
    return COMPARISONS[node.kind](2 * witnesses, threshold) == node.positive


class SmallModel:
    """A closed world. Evaluating raises `InvalidEvidence` once it has used up its steps."""

    def __init__(self, people: Sequence[str], facts: Iterable[GroundAtom]) -> None:
        self.people = people
        self.facts = frozenset(facts)
        self.everyone = (1 << len(people)) - 1
        self._steps_left = limits.EVIDENCE_STEPS
        # The keys are a predicate and its arguments, with None for the place that the mask is of.
        self._masks: dict[tuple[str | int | None, ...], int] = {}
        masks = self._masks
        for predicate, places in self.facts:
            for at, person in enumerate(places):
                key = (predicate, *places[:at], None, *places[at + 1 :])
                masks[key] = masks.get(key, 0) | 1 << person
        # Each entry keeps its node alive, so that no other node can take over its id.
        self._remembered: dict[tuple[object, ...], tuple[int, Node]] = {}

    def holds(self, node: Node, assignment: Assignment) -> bool:
        return self.satisfiers(node, "", assignment) != 0

    def satisfiers(self, node: Node | None, variable: str, assignment: Assignment) -> int:
        """The people who make the node true when they are the value of `variable`."""
        if node is None:
            return self.everyone
        self._steps_left -= 1
        if isinstance(node, SignedAtom):
            mask = self._of_atom(node, variable, assignment)
            return mask if node.positive else self.everyone ^ mask
        if isinstance(node, Junction):
            mask = self.everyone if node.is_conjunction else 0
            for part in node.parts:
                own = self.satisfiers(part, variable, assignment)
                mask = mask & own if node.is_conjunction else mask | own
            return mask
        key = (id(node), *[None if each == variable else assignment[each] for each in node.free])
        if key not in self._remembered:
            self._remembered[key] = self._of_quantifier(node, variable, assignment), node
        return self._remembered[key][0]

    def _of_atom(self, node: SignedAtom, variable: str, assignment: Assignment) -> int:
        if node.arguments == (variable,):
            return self._masks.get((node.predicate, None), 0)
        places = [None if each == variable else assignment[each] for each in node.arguments]
        if node.predicate == IDENTITY:
            left, right = places
            if left == right:
                return self.everyone
            return 0 if None not in places else 1 << (left or right or 0)
        gaps = places.count(None)
        if gaps == 1:
            return self._masks.get((node.predicate, *places), 0)
        if not gaps:
            return self.everyone if (node.predicate, tuple(places)) in self.facts else 0
        mask = 0
        for person in range(len(self.people)):
            own = tuple([person if each is None else each for each in places])
            mask |= ((node.predicate, own) in self.facts) << person
        return mask

    def _of_quantifier(self, node: Quantification, variable: str, assignment: Assignment) -> int:
        if self._steps_left < 0:
            raise InvalidEvidence("the world is too large to check within the limit")
        if variable not in node.free:
            return self.everyone if self._is_true(node, assignment) else 0
        own, mask = dict(assignment), 0
        for person in range(len(self.people)):
            own[variable] = person
            mask |= self._is_true(node, own) << person
        return mask

    def _is_true(self, node: Quantification, assignment: Assignment) -> bool:
        candidates = self.satisfiers(node.restrictor, node.variable, assignment)
        witnesses = candidates and candidates & self.satisfiers(
            node.scope, node.variable, assignment
        )
        return count_holds(node, witnesses.bit_count(), candidates.bit_count())
