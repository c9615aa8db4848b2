"""Turns a recipe for the task "translate" into a plan, or says why its rows cannot be drawn."""

from __future__ import annotations

from fragc import limits
from fragc.datasets.plans import Plan, deciding_options, digest
from fragc.datasets.recipes import Recipe
from fragc.datasets.tasks.level_sentences.planning import (
    notes_on_unknown_forms,
    require_no_fragment,
    word_pools,
)
from fragc.datasets.words import WordKind
from fragc.errors import FragcError

from .levels import LEVELS
from .source import TranslationSource

# A shard takes about a second at most, whether or not all its rows are verified.
_SHARD_ROWS, _VERIFIED_SHARD_ROWS, _REPLACEMENT_ROWS = 500, 100, 200


def plan_translation(recipe: Recipe) -> Plan:
    require_no_fragment(recipe, "choose the sentences with a level")
    if recipe.explanations:
        raise FragcError('the task "translate" has no explanations: its label is the whole answer')
    levels = recipe.level or (1, limits.LEVELS)
    needs = {
        level: [LEVELS[level].style.most_words(kind) for kind in WordKind]
        for level in range(levels[0], levels[1] + 1)
    }
    options = deciding_options(recipe, task=recipe.task, level=levels)
    options["fragments"] = ["full"]
    sources = {
        split: TranslationSource(recipe, levels, pool, int(digest([options, split]), 16))
        for split, pool in zip(recipe.splits, word_pools(recipe, needs), strict=True)
    }
    rows = _VERIFIED_SHARD_ROWS if recipe.verify is None else _SHARD_ROWS
    notes = notes_on_unknown_forms(recipe.vocabulary)
    return Plan(recipe, options, sources, rows, _REPLACEMENT_ROWS, notes)
