"""Turns a recipe for the task "entail" into a plan."""

from __future__ import annotations

from fragc.datasets.plans import Plan, SplitSource, deciding_options, digest, word_lists_for
from fragc.datasets.recipes import Recipe
from fragc.datasets.words import WordKind
from fragc.errors import FragcError

from .patterns import patterns_of
from .source import ProblemSource

_DEFAULT_PREMISES, _DEFAULT_NEEDED = 6, (2, 3)
_SHARD_GROUPS = 32


def plan_entailment(recipe: Recipe) -> Plan:
    premises, needed = _problem_sizes(recipe.premises, recipe.needed)
    options = {"task": "entail", **deciding_options(recipe, premises=premises, needed=needed)}
    patterns = tuple(map(patterns_of, recipe.grammars))
    word_lists = word_lists_for(recipe, [4 * needed[1]] * len(WordKind))
    sources: dict[str, SplitSource] = {}
    for place, split in enumerate(recipe.splits):
        words, key = word_lists[place % len(word_lists)], int(digest([options, split]), 16)
        sources[split] = ProblemSource(recipe, premises, needed, patterns, words, key)
    return Plan(recipe, options, sources, _SHARD_GROUPS, replacement_groups=1, notes=[])


def _problem_sizes(
    premises: tuple[int, int] | None, needed: tuple[int, int] | None
) -> tuple[tuple[int, int], tuple[int, int]]:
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
