"""Turns a recipe for the task "entail" into a plan."""

from __future__ import annotations

from collections.abc import Iterator

from fragc.datasets.plans import Plan
from fragc.datasets.recipes import Recipe
from fragc.datasets.tasks.problems.patterns import patterns_of
from fragc.datasets.tasks.problems.planning import plan_levels, plan_problems
from fragc.datasets.words import WordKind
from fragc.english.syntax.grammars import Grammar
from fragc.errors import FragcError

from .chains import BALANCING_PREMISES, ChainMaker

_DEFAULT_PREMISES, _DEFAULT_NEEDED = 6, (2, 3)

SizeRange = tuple[int, int]


def plan_entailment(recipe: Recipe) -> Plan:
    if recipe.level is not None:
        if recipe.premises or recipe.needed:
            raise FragcError("a level sets the number of premises; leave out premises and needed")
        return plan_levels(recipe)
    premises, needed = _problem_sizes(recipe.premises, recipe.needed)
    # The default leaves room for balance. A range that was asked for is kept.
    spare = BALANCING_PREMISES if recipe.needed is None else 0
    fewest_others = premises[0] - max(needed[0], min(needed[1], premises[0] - spare))
    if recipe.evidence and not fewest_others:
        raise FragcError(
            "with evidence, a problem must have more premises than it needs, or a list of them all"
            " would be right"
        )

    def makers_for(supply: tuple[int, ...]) -> tuple[list[ChainMaker], list[str]]:
        words = dict(zip(WordKind, supply, strict=True))
        makers = [
            ChainMaker(each, premises, needed, spare, _balancing(each, needed[1], supply), words)
            for each in recipe.grammars
        ]
        balancing = min(each.balancing for each in makers)
        return makers, list(_notes_on_leaks(fewest_others, balancing))

    own = {"premises": premises, "needed": needed}
    return plan_problems(recipe, own, [4 * needed[1]] * len(WordKind), makers_for)


def _problem_sizes(
    premises: SizeRange | None, needed: SizeRange | None
) -> tuple[SizeRange, SizeRange]:
    """Fills in the default ranges. If only one is given, the other's default moves to fit it."""
    low, high = needed or _DEFAULT_NEEDED
    if premises is None:
        count = max(_DEFAULT_PREMISES, 2 * high)
        return (count, count), (low, high)
    if needed is None:
        return premises, (min(low, premises[0]), min(high, premises[1]))
    if low > premises[0] or high > premises[1]:
        raise FragcError("a problem cannot need more premises than it has; lower needed")
    return premises, needed


def _balancing(grammar: Grammar, needed: int, supply: tuple[int, ...]) -> int:
    """Each link of the chain takes a new noun, and so does each premise that balances it."""
    in_hypothesis = min(max(1, each.slots.count(WordKind.NOUN)) for each in patterns_of(grammar))
    spare = supply[WordKind.NOUN] - in_hypothesis - max(1, needed - 1)
    return max(0, min(BALANCING_PREMISES, spare))


def _notes_on_leaks(fewest_others: int, balancing: int) -> Iterator[str]:
    """A proof with nothing beside it shows its label in the signs of its words."""
    leak = "counts of each predicate's signs can give labels away"
    if fewest_others < BALANCING_PREMISES - 1:
        yield f"{leak}, unless a problem has two premises more than it needs"
    elif balancing < BALANCING_PREMISES - 1:
        yield f"{leak}, since the vocabulary has too few nouns for decoys"
