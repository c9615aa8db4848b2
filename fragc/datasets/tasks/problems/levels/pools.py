"""Fits a level's profile to the chosen fragments and the vocabulary."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from fragc.datasets.tasks.problems.forms import SentenceForm, form_of
from fragc.datasets.tasks.problems.patterns import patterns_of
from fragc.datasets.tasks.problems.solvers import Hardness
from fragc.datasets.words import WordKind
from fragc.english.syntax.grammars import FRAGMENTS, Grammar, load_grammar

from .profiles import LevelProfile, SentenceMix

LINKS, CLAUSES, RELATIONS, NESTED = range(len(SentenceMix._fields))
# Larger counts would need worlds too large to write out.
_LARGEST_COUNT = 2
_COUNTING_SHARE = 0.25
_MOST_VERBS = 2
_FEWEST_NOUNS = 3


class WeightedForms(NamedTuple):
    forms: Sequence[SentenceForm]
    cumulative_weights: Sequence[float]


class FormPools(NamedTuple):
    """What the problems of one level are drawn from. `kinds` has the kind of each symbol.

    `rules` need no Skolem symbols, so a problem may have any number. `existentials` need some.
    """

    profile: LevelProfile
    kinds: Sequence[WordKind]
    facts: Sequence[SentenceForm]
    rules: WeightedForms
    existentials: WeightedForms
    hypotheses: WeightedForms


def family_of(form: SentenceForm) -> int:
    if form.skeleton.depth > 1:
        return NESTED
    if WordKind.VERB in form.pattern.slots:
        return RELATIONS
    return CLAUSES if len(form.literals) > 2 else LINKS


def _is_existential(form: SentenceForm) -> bool:
    return bool(form.skeleton.witnesses or form.skeleton.functions)


@lru_cache(maxsize=16)
def _usable_forms(grammars: tuple[Grammar, ...]) -> list[SentenceForm]:
    """A plain conjunction of facts is left out, since a few would fix every predicate."""
    patterns = {pattern: each for each in reversed(grammars) for pattern in patterns_of(each)}
    return [
        form
        for form in (form_of(pattern, grammar) for pattern, grammar in patterns.items())
        if (form.skeleton.width > 1 or _is_existential(form))
        and form.skeleton.largest_count <= _LARGEST_COUNT
        and not form.skeleton.has_identity
    ]


@lru_cache(maxsize=256)
def pools_for(
    grammars: tuple[Grammar, ...], profile: LevelProfile, supply: tuple[int, ...]
) -> FormPools:
    """`supply` says how many words of each kind a row can have. The result may need more."""
    syllogistic = load_grammar("syllogistic")
    own = _usable_forms(grammars)
    profile = _fitted(profile, own, [each.name for each in grammars] == list(FRAGMENTS), supply)
    forms = [
        form
        for form in _usable_forms((*grammars, syllogistic))
        if profile.mix[family_of(form)]
        and form.pattern.slots.count(WordKind.VERB) <= profile.verbs
        and len(form.names) <= profile.names
    ]
    rules = _weighted([each for each in forms if not _is_existential(each)], profile.mix)
    kinds = _symbol_kinds(profile, rules, supply)

    def fitting(candidates: Sequence[SentenceForm]) -> list[SentenceForm]:
        return [
            form
            for form in candidates
            if all(form.pattern.slots.count(kind) <= kinds.count(kind) for kind in WordKind)
        ]

    forms = fitting(forms)
    facts = [form_of(each, syllogistic) for each in patterns_of(syllogistic)]
    return FormPools(
        profile,
        kinds,
        fitting([each for each in facts if each.names]),
        _weighted([each for each in forms if not _is_existential(each)], profile.mix),
        _weighted(list(filter(_is_existential, forms)), profile.mix),
        _weighted([each for each in forms if not each.skeleton.largest_count], profile.mix),
    )


def _fitted(
    profile: LevelProfile, own: Sequence[SentenceForm], is_default: bool, supply: Sequence[int]
) -> LevelProfile:
    """Fragments that were chosen by name appear at every level, and links fill in for the rest."""
    families = {family_of(each) for each in own}
    least = 0 if is_default else max(1, sum(profile.mix) // 3)
    weights = [max(least, w) if at in families else 0 for at, w in enumerate(profile.mix)]
    if CLAUSES not in families:
        weights[LINKS] = max(weights[LINKS], 1, sum(weights[CLAUSES:]))
    verbs = [e.pattern.slots.count(WordKind.VERB) for e in own if weights[family_of(e)]]
    wanted = (
        profile.verbs if is_default else max(profile.verbs, min(filter(None, verbs), default=0))
    )
    size, splits, depth = profile.least
    if not any(each.skeleton.depth > 1 and not each.skeleton.largest_count for each in own):
        depth = min(depth, 1)
    if CLAUSES not in families:
        size, splits = min(size, 2 + profile.predicates // 3), 0
    return profile._replace(
        verbs=min(wanted, _MOST_VERBS, supply[WordKind.VERB]) if any(verbs) else 0,
        names=min(profile.names, max(1, supply[WordKind.NAME])),
        mix=SentenceMix(*weights),
        least=Hardness(size, splits, depth),
    )


def _weighted(forms: Sequence[SentenceForm], mix: SentenceMix) -> WeightedForms:
    """A family's weight is shared by its forms. Those that count are many, and seldom clash."""
    groups = [(family_of(each), bool(each.skeleton.largest_count)) for each in forms]
    sizes = Counter(groups)
    weights = [
        mix[family] * (_COUNTING_SHARE if counts else 1) / sizes[family, counts]
        for family, counts in groups
    ]
    return WeightedForms(forms, list(accumulate(weights)))


def _symbol_kinds(
    profile: LevelProfile, rules: WeightedForms, supply: Sequence[int]
) -> list[WordKind]:
    """Nouns and adjectives are as many as their slots, so that each word occurs about as often."""
    slots = dict.fromkeys(WordKind, 0.0)
    totals = rules.cumulative_weights
    for form, before, after in zip(rules.forms, [0, *totals], totals, strict=False):
        for kind in form.pattern.slots:
            slots[kind] += after - before
    unary = profile.predicates - profile.verbs
    share = slots[WordKind.ADJECTIVE] / (slots[WordKind.ADJECTIVE] + slots[WordKind.NOUN] or 1)
    adjectives = max(
        min(round(unary * share), unary - _FEWEST_NOUNS), unary - supply[WordKind.NOUN]
    )
    adjectives = max(0, min(adjectives, supply[WordKind.ADJECTIVE])) if share else 0
    return [
        *[WordKind.NAME] * profile.names,
        *[WordKind.NOUN] * (unary - adjectives),
        *[WordKind.ADJECTIVE] * adjectives,
        *[WordKind.VERB] * profile.verbs,
    ]
