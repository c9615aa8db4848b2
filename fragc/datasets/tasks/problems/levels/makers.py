"""Makes twins, triplets and single problems from a search for the phase transition."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from fragc.datasets.tasks.problems.forms import FilledForm
from fragc.datasets.tasks.problems.groups import DeadEnd, LabelledPremises, ProblemGroup
from fragc.datasets.tasks.problems.solvers import GroundWorld, Hardness, WorldFinder
from fragc.english.syntax.grammars import FRAGMENTS, Grammar

from .pools import FormPools, pools_for
from .profiles import PLAIN, PROFILES
from .sampling import SentenceSampler, has_trivial_world
from .thresholds import CriticalPremise, Goal, ThresholdSearch, WordSwap

# Some fragments cannot make a level's proofs. So after this many dead ends, less is demanded.
_PATIENCE = 20
_RELAXATION = 0.7
_SHORTEST_PROOF = 2
# The words of a hypothesis cannot be swapped, so "entail" has this many more predicates.
_FOR_THE_HYPOTHESIS = 2


class LevelMaker(NamedTuple):
    """`predicates` replaces the level's own number. `supply` counts the words of each kind."""

    task: str
    grammars: tuple[Grammar, ...]
    level: int | None
    predicates: tuple[int, int] | None
    supply: tuple[int, ...]

    @property
    def fragment(self) -> str:
        names = [each.name for each in self.grammars]
        return "all" if names == list(FRAGMENTS) else ",".join(names)

    def pools(self, predicates: int | None) -> FormPools:
        profile = PROFILES[self.level] if self.level else PLAIN
        if self.task == "entail":
            profile = profile._replace(predicates=profile.predicates + _FOR_THE_HYPOTHESIS)
        if predicates is not None:
            share = predicates / profile.predicates
            profile = profile._replace(
                predicates=predicates,
                premises=round(profile.premises * share),
                least=_scaled(profile.least, min(1, share)),
            )
        return pools_for(self.grammars, profile, self.supply)

    def attempts(self, rng: random.Random) -> Iterator[ProblemGroup | None]:
        pools = self.pools(rng.randint(*self.predicates) if self.predicates else None)
        for attempt in count():
            least = _scaled(pools.profile.least, _RELAXATION ** (attempt // _PATIENCE))
            try:
                if self.task == "entail":
                    yield _triplet(pools, least, rng)
                else:
                    yield _twins(pools, least, rng, self.task == "solve")
            except DeadEnd:
                yield None

    def advice(self) -> str:
        return "at this level or size; allow more predicates, or choose another fragment"


def _scaled(least: Hardness, share: float) -> Hardness:
    size, splits, depth = least
    return Hardness(
        max(_SHORTEST_PROOF, int(size * share)), int(splits * share), depth if share > 0.4 else 0
    )


def _world(finder: WorldFinder, sentences: Sequence[FilledForm]) -> GroundWorld | None:
    """A world is evidence, so it must not be one that can be written without reading."""
    return None if has_trivial_world(sentences) else finder.world(sentences)


def _shuffled(search: ThresholdSearch, swap: WordSwap, rng: random.Random) -> list[FilledForm]:
    """Every premise, before the swap. The rows of a group keep this one order."""
    premises = list(dict.fromkeys([*search.premises, *swap]))
    rng.shuffle(premises)
    return premises


def _swapped(premises: Sequence[FilledForm], swap: WordSwap) -> list[FilledForm]:
    changed = [swap.get(each, each) for each in premises]
    if len(set(changed)) < len(changed):
        raise DeadEnd
    return changed


def _refuted(
    label: str,
    premises: Sequence[FilledForm],
    critical: CriticalPremise,
    goal: Goal,
    finder: WorldFinder,
) -> LabelledPremises:
    # Where the refuter is incomplete, only worlds can show that the core is minimal.
    is_complete = all(e.form.skeleton.is_bernays_schonfinkel for e in (*critical.core, *goal))
    if not (is_complete or finder.needs_each(critical.core, goal)):
        raise DeadEnd
    core = set(critical.core)
    places = [at for at, each in enumerate(premises) if each in core]
    assert len(places) == len(core)
    return LabelledPremises(label, premises, critical.hardness, places)


def _twins(pools: FormPools, least: Hardness, rng: random.Random, only_one: bool) -> ProblemGroup:
    """With `only_one`, the twin that clashes is left out."""
    search = ThresholdSearch(pools, SentenceSampler(pools, rng), [[]], least, rng)
    (critical,), finder = search.critical, search.finder
    for swap in search.swaps(critical.premise, ()):
        premises = _shuffled(search, swap, rng)
        twin = _swapped(premises, swap)
        if world := _world(finder, twin):
            problems = [
                LabelledPremises("satisfiable", twin, critical.hardness, worlds=[world]),
                _refuted("unsatisfiable", premises, critical, [], finder),
            ]
            chosen = problems[:1] if only_one else rng.sample(problems, 2)
            return ProblemGroup(dict(enumerate(pools.kinds)), None, chosen)
    raise DeadEnd


def _triplet(pools: FormPools, least: Hardness, rng: random.Random) -> ProblemGroup:
    """One critical premise proves the hypothesis and one refutes it. A row keeps one, or neither.

    No word of the hypothesis is swapped, so each stands in the same places in all three rows.
    """
    sampler = SentenceSampler(pools, rng)
    hypothesis, denial = sampler.hypothesis()
    search = ThresholdSearch(pools, sampler, [[denial], [hypothesis]], least, rng)
    (proving, refuting), finder = search.critical, search.finder
    for unproved in search.swaps(proving.premise, set(refuting.core)):
        for unrefuted in search.swaps(refuting.premise, {*proving.core, *unproved}):
            both = unproved | unrefuted
            premises = _shuffled(search, both, rng)
            rows = [_swapped(premises, each) for each in (unrefuted, unproved, both)]
            if not all(finder.allows(finder.selectors(each)) for each in rows[:2]):
                break
            where_true = _world(finder, [*rows[2], hypothesis])
            if not (where_true and (where_false := _world(finder, [*rows[2], denial]))):
                continue
            hardness = rng.choice(search.critical).hardness
            problems = [
                _refuted("entailment", rows[0], proving, [denial], finder),
                _refuted("contradiction", rows[1], refuting, [hypothesis], finder),
                LabelledPremises("neutral", rows[2], hardness, worlds=[where_true, where_false]),
            ]
            rng.shuffle(problems)
            return ProblemGroup(dict(enumerate(pools.kinds)), hypothesis, problems)
    raise DeadEnd
