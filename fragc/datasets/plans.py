"""From a recipe to the tables that every shard is drawn from, or to the reason why not."""

from __future__ import annotations

import hashlib
import json
import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from fragc.english.grammars import Grammar
from fragc.english.reading import analyse
from fragc.errors import FragcError, listed, quoted

from .recipes import Recipe
from .running.shards import Source
from .tasks.catalogue import LARGEST_NUMBER, Meaning, example_of, meanings_of
from .tasks.check.feasibility import NEVER, Trials
from .tasks.check.kernel_arrays import Lexicon, Meanings, pack_meanings, pack_words
from .tasks.check.rendering import passage_bytes
from .tasks.check.rereading import Rereader
from .tasks.check.sampling import (
    FIRST_PEER,
    LAST_KIND,
    LAST_PEER,
    LEAST_FIXED_SIZE,
    LEAST_SIZE,
    Settings,
)
from .tasks.check.source import WorldSource
from .tasks.entail.patterns import patterns_of
from .tasks.entail.source import ProblemSource
from .tasks.rng import Table
from .words import Kind, Word, divide, supply

_DOMAIN, _PREDICATES = (2, 4), (4, 8)
# Castings before a unit is given up: some seconds of work, and far more than any trial takes.
_TWIN_ROUNDS, _PAPER_ROUNDS = 50_000, 25_000
_SHARD_UNITS, _SHARD_BYTES = 8192, 2**27
_REPLACEMENT_UNITS, _PROBLEM_UNITS = 800, 32
_JOINTS = ((", and ", ", or "), (" and ", " or "))


@dataclass(frozen=True)
class Plan:
    """`options` are all that decide the rows. `notes` say what the request had to go without."""

    recipe: Recipe
    options: dict[str, object]
    sources: Mapping[str, Source]
    shard_units: int
    # How many units to draw at a time in place of duplicates.
    replacement_units: int
    notes: list[str]


def make_plan(recipe: Recipe) -> Plan:
    return (_entailment_plan if recipe.task == "entail" else _checking_plan)(recipe)


def _entailment_plan(recipe: Recipe) -> Plan:
    options = {"task": "entail", **_options(recipe, premises=recipe.premises, needed=recipe.needed)}
    patterns = tuple(map(patterns_of, recipe.grammars))
    word_lists = _word_lists(recipe, [4 * recipe.needed[1]] * len(Kind))
    sources: dict[str, Source] = {}
    for place, split in enumerate(recipe.splits):
        words, key = word_lists[place % len(word_lists)], int(_digest([options, split]), 16)
        sources[split] = ProblemSource(recipe, patterns, words, key)
    return Plan(recipe, options, sources, _PROBLEM_UNITS, 1, [])


def _checking_plan(recipe: Recipe) -> Plan:
    largest = min((recipe.domain or _DOMAIN)[1] - 1, LARGEST_NUMBER)
    by_fragment = [meanings_of(grammar, largest) for grammar in recipe.grammars]
    catalogue = [meaning for own in by_fragment for meaning in own]
    meanings, templates = pack_meanings(catalogue)
    reach = _blank_reach(by_fragment)
    word_lists = _word_lists(recipe, _row_needs(recipe, meanings))
    settings = _settings(recipe, meanings, reach, word_lists)
    joints = _joints(recipe.grammars, catalogue[0]) if settings.coordinators[1] else _JOINTS[0]
    options = _options(
        recipe,
        sampler=recipe.sampler,
        domain=settings.sizes,
        predicates=settings.predicates,
        coordinators=settings.coordinators,
        vacuous=recipe.vacuous,
    )
    rereader = Rereader(recipe.grammars, recipe.negation, recipe.vocabulary)
    sources: dict[str, WorldSource] = {}
    notes = []
    for place, split in enumerate(recipe.splits):
        if place < len(word_lists):
            lexicon, own_reach = pack_words(word_lists[place]), reach.copy()
            notes += _measure(settings, meanings, own_reach, lexicon, catalogue)
        key = _digest([options, split])
        sources[split] = WorldSource(
            settings,
            meanings,
            templates,
            own_reach,
            lexicon,
            _schedule(own_reach, key),
            int(key, 16),
            joints,
            rereader,
            recipe.explanations,
        )
    if recipe.vocabulary.unknown_forms:
        forms = listed(map(quoted, recipe.vocabulary.unknown_forms[:5]))
        notes.append(f"only this vocabulary knows the forms {forms}; other commands will not")
    lexicons = [source.lexicon for source in sources.values()]
    units = _shard_units(recipe, settings, lexicons)
    replacements = min(units, _REPLACEMENT_UNITS)
    return Plan(recipe, options, sources, units, replacements, list(dict.fromkeys(notes)))


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]


def _options(recipe: Recipe, **own: object) -> dict[str, object]:
    grammar, vocabulary = recipe.grammars[0], recipe.vocabulary
    return {
        "fragments": [each.name for each in recipe.grammars],
        "seed": recipe.seed,
        **{name: list(value) if isinstance(value, tuple) else value for name, value in own.items()},
        "disjoint_words": recipe.disjoint_words,
        "vocabulary": "bundled" if vocabulary.is_bundled else _digest(vocabulary.words),
        "grammar": "bundled" if grammar.is_bundled else _digest(list(grammar.rules.values())),
    }


def _blank_reach(by_fragment: Sequence[Sequence[Meaning]]) -> Table:
    reach = np.zeros((sum(map(len, by_fragment)), LEAST_FIXED_SIZE + 1), np.int32)
    first = 0
    for own in by_fragment:
        lines = reach[first : first + len(own)]
        lines[:, FIRST_PEER], lines[:, LAST_PEER] = first, first + len(own) - 1
        has_verbs = any(Kind.VERB in meaning.slots for meaning in own)
        lines[:, LAST_KIND] = Kind.VERB if has_verbs else Kind.ADJECTIVE
        first += len(own)
    return reach


def _row_needs(recipe: Recipe, meanings: Meanings) -> list[int]:
    most = (recipe.predicates or _PREDICATES)[1]
    needs = [max(most, int(need)) for need in meanings.needs.max(axis=0)]
    needs[Kind.NAME] = (recipe.domain or _DOMAIN)[1]
    return needs


def _word_lists(recipe: Recipe, needs: Sequence[int]) -> list[Sequence[Word]]:
    """One list for every split, or one for each. A small split still gets what a row `needs`."""
    words = recipe.vocabulary.words
    if not recipe.disjoint_words:
        return [words]
    shares = [rows or 0 for rows in recipe.splits.values()]
    return list(divide(words, shares, needs, recipe.seed))


def _settings(
    recipe: Recipe, meanings: Meanings, reach: Table, word_lists: Sequence[Sequence[Word]]
) -> Settings:
    supplies = np.array(list(map(supply, word_lists)))
    holder = "a split's share of the vocabulary" if recipe.disjoint_words else "the vocabulary"

    def require(what: str, need: int, have: int, advice: str = "") -> None:
        if have < need:
            raise FragcError(f"a row may need {need} {what}, but {holder} has {have}{advice}")

    for kind in Kind:
        what = kind.plural if kind is Kind.NAME else f"unrelated {kind.plural}"
        require(what, int(meanings.needs[:, kind].max()), int(supplies[:, kind].min()))
    names = int(supplies[:, Kind.NAME].min())
    words = int(supplies[:, : reach[:, LAST_KIND].min() + 1].sum(axis=1).min())
    need = int(meanings.needs[:, : Kind.NAME].sum(axis=1).max())
    sizes = recipe.domain or (2, max(2, min(_DOMAIN[1], names)))
    most = max(need, min(_PREDICATES[1], words))
    predicates = recipe.predicates or (min(_PREDICATES[0], most), most)
    require("names", sizes[1], names, "; add names, or use a smaller domain")
    if predicates[1] < need:
        raise FragcError(
            f"some sentences need {need} predicates, since none stands twice in a clause; allow"
            f" {need} or more, not {predicates[1]}"
        )
    if recipe.predicates:
        require("unrelated words", predicates[1], words, "; add words, or use fewer predicates")
    twins = recipe.sampler == "twins"
    rounds = _TWIN_ROUNDS if twins else _PAPER_ROUNDS
    return Settings(twins, not recipe.vacuous, sizes, predicates, recipe.coordinators, rounds)


def _measure(
    settings: Settings,
    meanings: Meanings,
    reach: Table,
    lexicon: Lexicon,
    catalogue: Sequence[Meaning],
) -> list[str]:
    """Fill in `reach`. Refuses a size that is too large, and notes shapes that cannot appear."""
    trials = Trials(settings, meanings, reach, lexicon)
    trials.measure()
    size = settings.sizes[1]
    drawable = np.flatnonzero(reach[:, LEAST_SIZE] != NEVER).astype(np.int32)
    missing = np.flatnonzero(reach[:, LEAST_SIZE] == NEVER)
    outcome = "twins" if settings.twins else "rows with both labels"
    outcome = f"{outcome} that are not vacuous" if settings.firmly else outcome
    failure = trials.first_failure(drawable, size)
    if failure < len(drawable):
        advice = (
            ""
            if settings.twins
            else " by rejection sampling; use the twins sampler, or a smaller domain"
        )
        raise FragcError(
            f"among {size} individuals, no {outcome} can be found for sentences like"
            f' "{example_of(catalogue[drawable[failure]])}"{advice}'
        )
    if not len(missing):
        return []
    example = example_of(catalogue[missing[0]])
    lack = (
        f'{len(missing):,} of {len(catalogue):,} shapes, like "{example}",'
        f" have no {outcome} with up to {size} individuals and {settings.predicates[1]} predicates"
        " from this vocabulary"
    )
    if set(reach[drawable, FIRST_PEER]) != set(reach[:, FIRST_PEER]):
        raise FragcError(f"{lack}, which leaves a fragment with none")
    return [f"{lack}, and are left out"]


def _schedule(reach: Table, key: str) -> tuple[Table, ...]:
    """For each fragment, the order in which its meanings take turns."""
    chance = random.Random(key)
    drawable = np.flatnonzero(reach[:, LEAST_SIZE] != NEVER)
    fragments = [
        drawable[reach[drawable, FIRST_PEER] == at] for at in np.unique(reach[:, FIRST_PEER])
    ]
    return tuple(
        np.array(sorted(own, key=lambda _: chance.random()), np.int32) for own in fragments
    )


def _joints(grammars: Sequence[Grammar], meaning: Meaning) -> tuple[str, str]:
    """How to join clauses. A comma keeps "Al loves Bo, and Cy ..." from misleading a reader."""
    clause = example_of(meaning)
    for joints in _JOINTS:
        try:
            for joint in joints:
                analyse(joint.join([clause] * 3), grammars[0])
        except FragcError:
            continue
        return joints
    raise FragcError(
        f'the fragment "{grammars[0].name}" does not join clauses with both "and" and "or"; start'
        ' its grammar with "start: sentence{clause}", or use no coordinators'
    )


def _shard_units(recipe: Recipe, settings: Settings, lexicons: Sequence[Lexicon]) -> int:
    """Units that fit in memory and take a second or so at most. Rows do not depend on this."""
    size = settings.sizes[1]
    longest = max(passage_bytes(lexicon, size, settings.predicates[1]) for lexicon in lexicons)
    effort = (1 + settings.coordinators[1]) ** 2 * (1 if settings.twins else max(1, size - 3))
    if recipe.verify is None or recipe.explanations:
        effort = max(effort, 16, size**2 // 2)
    return max(1, min(_SHARD_UNITS // effort, _SHARD_BYTES // (2 * longest)))
