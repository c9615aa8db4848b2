"""Has the SAT solver confirm the labels of a triplet of chains. The builder is not trusted."""

from __future__ import annotations

import random
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from fragc.datasets.tasks.problems.forms import FilledForm
from fragc.datasets.tasks.problems.ground.clause_templates import SkolemDomain
from fragc.datasets.tasks.problems.groups import DeadEnd, LabelledPremises, ProblemGroup, nouns_of
from fragc.datasets.tasks.problems.solvers import Hardness, WorldFinder, hardness_of
from fragc.datasets.words import WordKind

_SMALLEST_WORLD = 3


class ChainRow(NamedTuple):
    argument: list[FilledForm]
    decoys: list[FilledForm]


def world_size(names: int, sentences: Iterable[FilledForm]) -> int:
    largest_count = max(each.form.skeleton.largest_count for each in sentences)
    return max(_SMALLEST_WORLD, names, largest_count + 1)


def labelled_triplet(
    kinds: Mapping[int, WordKind],
    hypothesis: FilledForm,
    rows: Sequence[ChainRow],
    distractors: Sequence[FilledForm],
    rng: random.Random,
) -> ProblemGroup:
    """The first row should entail the hypothesis, the next contradict it, and another neither."""
    names = sum(kind is WordKind.NAME for kind in kinds.values())
    finder = WorldFinder(world_size(names, [hypothesis, *distractors]), nouns_of(kinds))
    denial = hypothesis._replace(form=hypothesis.form.negation)
    problems = []
    decided = ("entailment", rows[0], denial), ("contradiction", rows[1], hypothesis)
    for label, (argument, decoys), goal in decided:
        others = [*decoys, *distractors]
        is_consistent = finder.allows(finder.selectors([*argument, *others]))
        if not (is_consistent and finder.needs_each(argument, [*others, goal])):
            raise DeadEnd
        premises = _shuffled([*argument, *others], rng)
        core = sorted(map(premises.index, argument))
        problems.append(LabelledPremises(label, premises, _proved(argument, goal, names), core))
    # One row's evidence must not serve for another.
    if problems[0].core == problems[1].core and len(problems[0].core) < len(problems[0].premises):
        raise DeadEnd
    for argument, decoys in rows[2:]:
        premises = _shuffled([*argument, *decoys, *distractors], rng)
        where_true = finder.world([*premises, hypothesis])
        if where_true and (where_false := finder.world([*premises, denial])):
            hardness, worlds = rng.choice(problems).hardness, (where_true, where_false)
            problems.append(LabelledPremises("neutral", premises, hardness, worlds=worlds))
            rng.shuffle(problems)
            return ProblemGroup(kinds, hypothesis, problems)
    raise DeadEnd


def _shuffled(premises: list[FilledForm], rng: random.Random) -> list[FilledForm]:
    meanings = {(each.form.skeleton, each.form.literals, each.symbols) for each in premises}
    if len(meanings) < len(premises):
        raise DeadEnd
    rng.shuffle(premises)
    return premises


def _proved(argument: Sequence[FilledForm], goal: FilledForm, names: int) -> Hardness:
    roots, functions, sentences = names, 0, []
    for each in (*argument, goal):
        sentences.append(FilledForm(each.form, each.symbols, roots, functions))
        roots += each.form.skeleton.witnesses
        functions += each.form.skeleton.functions
    hardness = hardness_of(sentences[:-1], sentences[-1:], SkolemDomain(max(1, roots), functions))
    if hardness is None:
        raise DeadEnd
    return hardness
