"""The checks that a recipe must pass before a level's sentences are drawn for it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from fragc.datasets.plans import word_lists_for
from fragc.datasets.primitives.array_types import Indices
from fragc.datasets.recipes import Recipe
from fragc.datasets.vocabulary_checks import unknown_forms
from fragc.datasets.vocabulary_files import WordList
from fragc.datasets.words import WordKind
from fragc.english.syntax.grammars import FRAGMENTS
from fragc.errors import FragcError, listed, quoted

from .wording import WordPool


def levels_of(groups: Indices, levels: tuple[int, int]) -> Indices:
    """Groups take the levels of the range in turn."""
    return levels[0] + groups % (levels[1] - levels[0] + 1)


def require_no_fragment(recipe: Recipe, advice: str) -> None:
    """Accepts the default, and "full", which holds every level's sentences."""
    names = tuple(grammar.name for grammar in recipe.grammars)
    if not recipe.grammars[0].is_bundled or names not in (tuple(FRAGMENTS), ("full",)):
        option = "fragment" if recipe.grammars[0].is_bundled else "grammar"
        raise FragcError(
            f'in the task "{recipe.task}" the level chooses the constructions, so a {option} cannot'
            f" be given too; {advice}"
        )


def notes_on_unknown_forms(vocabulary: WordList) -> list[str]:
    if vocabulary.is_bundled or not (unknown := unknown_forms(vocabulary.words)):
        return []
    forms = listed(map(quoted, unknown[:5]))
    advice = "pass --vocabulary to any command that reads these rows"
    return [f"only this vocabulary knows the forms {forms}; {advice}"]


def word_pools(recipe: Recipe, needs: Mapping[int, Sequence[int]]) -> list[WordPool]:
    """Returns each split's words. `needs` has, for each level, the most words of each kind."""
    most = [max(own[kind] for own in needs.values()) for kind in WordKind]
    pools = list(map(WordPool, word_lists_for(recipe, most)))
    holder = "a split's share of the vocabulary" if recipe.disjoint_words else "the vocabulary"
    for level, own in needs.items():
        for kind in WordKind:
            have = min(pool.supply[kind] for pool in pools)
            if have < own[kind]:
                what = kind.plural if kind is WordKind.NAME else f"unrelated {kind.plural}"
                advice = "add words, or use a lower level" if level > 1 else "add words"
                raise FragcError(
                    f"a row of level {level} may need {own[kind]} {what}, but {holder} has {have};"
                    f" {advice}"
                )
    return pools if recipe.disjoint_words else pools * len(recipe.splits)
