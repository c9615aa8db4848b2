"""Turns a recipe for the task "check" with a level into a plan, or says why it cannot be met."""

from __future__ import annotations

from fragc.datasets.plans import Plan, deciding_options, digest
from fragc.datasets.recipes import Recipe
from fragc.datasets.tasks.check.kernel_arrays import pack_words
from fragc.datasets.tasks.check.planning import require_whole_pairs
from fragc.datasets.tasks.check.rereading import Rereader
from fragc.datasets.tasks.level_sentences.planning import (
    notes_on_unknown_forms,
    require_no_fragment,
    word_pools,
)
from fragc.datasets.words import WordKind
from fragc.english.syntax.grammars import load_grammar
from fragc.errors import FragcError

from .source import LevelSource
from .table import LEVELS

# A shard has about this many pairs of individuals, which takes up to a second.
_SHARD_PAIRS, _SHARD_GROUPS = 100_000, 1024
# Twins that agree in every overlap differ in four individuals, and need room to choose them.
_LEAST_SIZE = 5


def plan_levels(recipe: Recipe, levels: tuple[int, int]) -> Plan:
    _require_possible_options(recipe, levels)
    needs = {level: _needs(recipe, level) for level in range(levels[0], levels[1] + 1)}
    pools = word_pools(recipe, needs)
    grammars = (load_grammar("full"),)
    options = deciding_options(recipe, sampler="twins", level=levels, domain=recipe.domain)
    options["fragments"] = [grammars[0].name]
    rereader = Rereader(grammars, recipe.negation, recipe.vocabulary)
    sources = {
        split: LevelSource(
            recipe,
            levels,
            pool,
            pack_words(pool.words),
            rereader,
            int(digest([options, split]), 16),
        )
        for split, pool in zip(recipe.splits, pools, strict=True)
    }
    is_read_back = recipe.verify is None or recipe.explanations or recipe.evidence
    groups = min(_SHARD_GROUPS, _SHARD_PAIRS // needs[levels[1]][WordKind.NAME] ** 2)
    groups = max(1, groups // 8) if is_read_back else groups
    notes = notes_on_unknown_forms(recipe.vocabulary)
    return Plan(recipe, options, sources, groups, min(groups, 100), notes)


def _needs(recipe: Recipe, level: int) -> list[int]:
    needs = [LEVELS[level].style.most_words(kind) for kind in WordKind]
    needs[WordKind.NAME] = (recipe.domain or LEVELS[level].domain)[1]
    return needs


def _require_possible_options(recipe: Recipe, levels: tuple[int, int]) -> None:
    require_no_fragment(recipe, "leave out one of the two")
    require_whole_pairs(recipe)
    if recipe.sampler != "twins":
        raise FragcError("the rows of a level are twins, so the paper's sampler takes no level")
    if recipe.predicates or recipe.coordinators[1]:
        option = "predicates" if recipe.predicates else "coordinators"
        raise FragcError(
            f'in the task "check" the level chooses the sentence and its {option}; leave out one of'
            " the two options"
        )
    least = _LEAST_SIZE if levels[1] > 1 else 2
    if recipe.domain and recipe.domain[0] < least:
        raise FragcError(
            f"twins of level {levels[1]} need {least} individuals or more, not {recipe.domain[0]}"
        )
