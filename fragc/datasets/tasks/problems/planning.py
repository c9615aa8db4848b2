"""Turns a recipe for "entail", "sat" or "solve" into a plan."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence

from fragc.datasets.plans import Plan, SplitSource, deciding_options, digest, word_lists_for
from fragc.datasets.recipes import Recipe
from fragc.datasets.tasks.level_sentences.planning import notes_on_unknown_forms
from fragc.datasets.words import WordKind
from fragc.errors import FragcError

from .levels.makers import LevelMaker
from .levels.pools import CLAUSES, NESTED, family_of
from .levels.profiles import PLAIN, PROFILES
from .source import GroupMaker, ProblemSource, has_evidence
from .wording import families_by_kind

# With fewer, there are too few different sentences to reach the phase transition.
FEWEST_PREDICATES = 6
_SHARD_GROUPS = 32

# From how many words of each kind a row can have, the makers of groups and notes on them.
MakersFor = Callable[[tuple[int, ...]], tuple[Sequence[GroupMaker], Sequence[str]]]


def plan_problems(
    recipe: Recipe, own: Mapping[str, object], words_needed: Sequence[int], makers_for: MakersFor
) -> Plan:
    """`own` has the options that decide the rows. Evidence only adds a column to them."""
    options = {"task": recipe.task, **deciding_options(recipe, **own)}
    word_lists = word_lists_for(recipe, words_needed)
    sources: dict[str, SplitSource] = {}
    notes = notes_on_unknown_forms(recipe.vocabulary)
    for place, split in enumerate(recipe.splits):
        words = families_by_kind(word_lists[place % len(word_lists)])
        makers, own_notes = makers_for(tuple(len(words[kind]) for kind in WordKind))
        notes += own_notes
        key = int(digest([options, split]), 16)
        sources[split] = ProblemSource(recipe, tuple(makers), words, key)
    options |= {"evidence": True} if has_evidence(recipe) else {}
    return Plan(recipe, options, sources, _SHARD_GROUPS, 1, list(dict.fromkeys(notes)))


def plan_levels(recipe: Recipe) -> Plan:
    """Plans problems at the phase transition: any of "sat" or "solve", or "entail" with a level."""
    predicates = recipe.predicates
    if predicates and predicates[0] < FEWEST_PREDICATES:
        raise FragcError(f'the task "{recipe.task}" needs {FEWEST_PREDICATES} predicates or more')
    levels = range(recipe.level[0], recipe.level[1] + 1) if recipe.level else [None]
    hardest = PROFILES[recipe.level[1]] if recipe.level else PLAIN
    most = predicates[1] if predicates else hardest.predicates

    def makers_for(supply: tuple[int, ...]) -> tuple[list[LevelMaker], list[str]]:
        makers = [LevelMaker(recipe.task, recipe.grammars, e, predicates, supply) for e in levels]
        for maker in makers:
            _require_words(maker, recipe)
        return makers, list(_notes_on_fragments(makers[-1]))

    own = {"level": recipe.level, "predicates": predicates}
    return plan_problems(recipe, own, [most, most // 3, 2, hardest.names], makers_for)


def _require_words(maker: LevelMaker, recipe: Recipe) -> None:
    kinds = maker.pools(maker.predicates and maker.predicates[1]).kinds
    holder = "a split's share of the vocabulary" if recipe.disjoint_words else "the vocabulary"
    for kind in WordKind:
        if kinds.count(kind) > maker.supply[kind]:
            less = "a lower level" if maker.level and not maker.predicates else "fewer predicates"
            raise FragcError(
                f"a row needs {kinds.count(kind)} unrelated {kind.plural}, but {holder} has"
                f" {maker.supply[kind]}; add words, or use {less}"
            )


def _notes_on_fragments(maker: LevelMaker) -> Iterator[str]:
    asked = PROFILES[maker.level] if maker.level else PLAIN
    pools = maker.pools(None)
    mix, plain = pools.profile.mix, (e for e in pools.rules.forms if not e.skeleton.largest_count)
    lacks = f'the fragment "{maker.fragment}" has no sentences'
    if asked.mix[CLAUSES] and CLAUSES not in map(family_of, plain):
        example = '"No judge who is happy is a poet"'
        yield f"{lacks} like {example}, so its problems need few case splits, if any"
    if asked.mix[NESTED] and not mix[NESTED]:
        yield f"{lacks} with two quantifiers, so no level nests them"
