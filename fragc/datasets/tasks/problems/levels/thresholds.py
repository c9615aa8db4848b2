"""Grows random premises up to the phase transition, and swaps two words to step back across it.

Premises are added until one would make a clash: the critical premise. That finds the transition for
any mix of sentences, with no table of ratios. If the clash is too easy to prove, one of its
premises is taken out and the growth goes on. Swapping a word between the critical premise and
another then undoes the clash, and changes no count.
"""

from __future__ import annotations

import math
import random
from collections import deque
from collections.abc import Container, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from fragc.datasets.tasks.problems.forms import FilledForm
from fragc.datasets.tasks.problems.groups import DeadEnd, nouns_of
from fragc.datasets.tasks.problems.solvers import Hardness, Refuter, WorldFinder, hardness_of
from fragc.datasets.words import WordKind

from .pools import FormPools
from .sampling import HIDDEN_PEOPLE, SentenceSampler

# A problem has at least this many times the premises of its core.
_PREMISES_PER_CORE = 1.5
_DRAWS_PER_PREDICATE = 15
_SWAPS_TRIED = 12
_NEW_PARTNERS = 30

# The sentences with which the premises are to clash: the hypothesis, its denial, or none.
Goal = Sequence[FilledForm]
# Each of two premises, and what it becomes.
WordSwap = dict[FilledForm, FilledForm]


class CriticalPremise(NamedTuple):
    """A premise that makes the others clash with a goal. It is in the minimal `core`."""

    premise: FilledForm
    core: Sequence[FilledForm]
    hardness: Hardness


class ThresholdSearch:
    """Finds `premises` that allow every goal, and for each goal a premise that rules it out."""

    def __init__(
        self,
        pools: FormPools,
        sampler: SentenceSampler,
        goals: Sequence[Goal],
        least: Hardness,
        rng: random.Random,
    ) -> None:
        self._pools, self._sampler, self._least, self._rng = pools, sampler, least, rng
        facts = list(sampler.facts())
        self._pending = deque([*facts, *sampler.existentials()])
        # These are never taken out: the facts, and the cores that have been found.
        self._kept = set(facts)
        # These words are never swapped, or a glance at the premises that have them would help.
        self._fixed = {symbol for each in chain(facts, *goals) for symbol in each.symbols}
        self._refuter = Refuter(sampler.domain)
        self._goals = goals
        self._goal_selectors = [self._refuter.selectors(goal) for goal in goals]
        self._premises: dict[int, FilledForm] = {}
        self._found: dict[int, CriticalPremise] = {}
        self._grow()
        self.critical = [self._found[at] for at in range(len(goals))]
        nouns = nouns_of(dict(enumerate(pools.kinds)))
        self.finder = WorldFinder(sampler.domain.roots + HIDDEN_PEOPLE, nouns)
        # A long search leaves many distractors, which would make a low level tedious.
        self._trim(max(pools.profile.premises - len(goals), self._fewest_premises()))
        self._make_room_for_worlds()
        self._mention_every_predicate()

    @property
    def premises(self) -> list[FilledForm]:
        return list(self._premises.values())

    def _grow(self) -> None:
        predicates = self._pools.profile.predicates
        step = max(2, predicates // 3)
        for _ in range(_DRAWS_PER_PREDICATE * predicates // step):
            self._pending += [self._sampler.rule() for _ in range(step)]
            while self._pending:
                self._advance()
                if len(self._found) == len(self._goals) and self._is_large_enough():
                    return
            # Without this, rules that play no part would use up the sentences that there are.
            self._trim(2 * self._pools.profile.premises)
        raise DeadEnd

    def _fewest_premises(self) -> int:
        """Not counting the critical ones."""
        longest = max(len(each.core) for each in self._found.values())
        return math.ceil(_PREMISES_PER_CORE * longest) - len(self._goals)

    def _is_large_enough(self) -> bool:
        return len(self._premises) >= self._fewest_premises()

    def _trim(self, most: int) -> None:
        if len(self._premises) <= most:
            return
        free = [each for each, premise in self._premises.items() if premise not in self._kept]
        for each in self._rng.sample(free, min(len(free), len(self._premises) - most)):
            self._sampler.forget(self._premises.pop(each))

    def _advance(self) -> None:
        """Takes the pending sentences, up to the first that would rule out a goal."""
        batch = self._refuter.selectors(self._pending)
        ruled_out = None
        for at, goal in enumerate(self._goal_selectors):
            while (clash := self._refuter.clash([*goal, *self._premises, *batch])) is not None:
                places = [place for place, each in enumerate(batch) if each in clash]
                if not places:
                    raise DeadEnd
                ruled_out, batch = (at, clash), batch[: places[-1]]
        self._premises |= {selector: self._pending.popleft() for selector in batch}
        if ruled_out is None:
            return
        at, clash = ruled_out
        involved = [selector for selector in self._premises if selector in clash]
        if at not in self._found and (found := self._critical(self._pending[0], at, involved)):
            self._found[at] = found
            self._kept.update(found.core)
            self._pending.popleft()
        elif at in self._found or not self._take_out_one_of(involved):
            self._sampler.forget(self._pending.popleft())

    def _critical(
        self, premise: FilledForm, at: int, involved: Sequence[int]
    ) -> CriticalPremise | None:
        """A premise will do if its proof is hard enough, and it rules out no other goal."""
        refuter, least, goal = self._refuter, self._least, self._goal_selectors[at]
        if len(involved) + 1 < least.proof_size or self._fixed.issuperset(premise.symbols):
            return None
        if not self._is_deep(premise, at, involved):
            return None
        own = refuter.selectors([premise])
        others = (each for each in self._goal_selectors if each is not goal)
        if not all(refuter.allows([*each, *own, *self._premises]) for each in others):
            return None
        needed = refuter.minimal(involved, goal + own)
        if len(needed) + 1 < least.proof_size or not self._is_deep(premise, at, needed):
            return None
        core = [premise, *(self._premises[each] for each in needed)]
        hardness = hardness_of(core, self._goals[at], self._sampler.domain)
        if hardness is None or hardness.case_splits < least.case_splits:
            return None
        return CriticalPremise(premise, core, hardness)

    def _is_deep(self, premise: FilledForm, at: int, selectors: Sequence[int]) -> bool:
        sentences = premise, *self._goals[at], *(self._premises[each] for each in selectors)
        return any(each.form.skeleton.depth >= self._least.quantifier_depth for each in sentences)

    def _take_out_one_of(self, selectors: Sequence[int]) -> bool:
        free = [each for each in selectors if self._premises[each] not in self._kept]
        if free:
            self._sampler.forget(self._premises.pop(self._rng.choice(free)))
        return bool(free)

    def _make_room_for_worlds(self) -> None:
        """Takes out premises that leave a noun empty, or that only a large world could satisfy."""
        for goal in self._goals:
            selectors = dict(zip(self.finder.selectors(self.premises), self._premises, strict=True))
            own = self.finder.selectors(goal)
            while (clash := self.finder.clash([*own, *selectors])) is not None:
                if not self._take_out_one_of([selectors[e] for e in selectors if e in clash]):
                    raise DeadEnd
                selectors = {key: e for key, e in selectors.items() if e in self._premises}
        if not self._is_large_enough():
            raise DeadEnd

    def _mention_every_predicate(self) -> None:
        mentioned = {symbol for each in self._premises.values() for symbol in each.symbols}
        for symbol, kind in enumerate(self._pools.kinds):
            if symbol not in mentioned and kind is not WordKind.NAME:
                rule = self._sampler.rule(including=symbol)
                self._premises[self._refuter.selectors([rule])[0]] = rule
                mentioned.update(rule.symbols)

    def swaps(self, premise: FilledForm, spared: Container[FilledForm]) -> Iterator[WordSwap]:
        """Yields swaps that undo the premise's clash, and leave the spared premises as they are.

        Where no premise makes a partner, a new one does, which must then be added to every row.
        """
        premises = self.premises
        partners = [each for each in premises if each not in spared]
        self._rng.shuffle(partners)
        possible = (
            swap
            for partner in chain(partners, self._new_partners())
            for swap in self._between(premise, partner)
        )
        for swap in islice(possible, _SWAPS_TRIED):
            changed = [*(each for each in premises if each not in swap), *swap.values()]
            selectors = self._refuter.selectors(changed)
            if all(self._refuter.allows(goal + selectors) for goal in self._goal_selectors):
                yield swap

    def _new_partners(self) -> Iterator[FilledForm]:
        for _ in range(_NEW_PARTNERS):
            partner = self._sampler.rule()
            yield partner
            self._sampler.forget(partner)

    def _between(self, first: FilledForm, second: FilledForm) -> Iterator[WordSwap]:
        classes = first.form.slot_classes
        for other_slot, other_class in enumerate(second.form.slot_classes):
            for slot in (at for at, each in enumerate(classes) if each == other_class):
                own, other = first.symbols[slot], second.symbols[other_slot]
                if own in second.symbols or other in first.symbols:
                    continue
                if own in self._fixed or other in self._fixed:
                    continue
                changed = first.with_symbol(slot, other), second.with_symbol(other_slot, own)
                if all(map(self._sampler.is_new_and_admissible, changed)):
                    yield {first: changed[0], second: changed[1]}
