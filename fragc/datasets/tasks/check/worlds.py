"""Draws the facts of a row: by rejection sampling for a wanted label, or as a pair of twins."""

from __future__ import annotations

from typing import NamedTuple

from numba import uint64

from fragc.checking.jit import inlined, subroutine
from fragc.datasets.primitives.array_types import Bits, Ints
from fragc.datasets.primitives.bit_sets import bit, full_set, has
from fragc.datasets.primitives.rng import bits, shuffle
from fragc.logic.bit_rows import Words

from .clause_kernel import BoundClause, decide, plant
from .kernel_arrays import BINDING, KIND, MEANING, VERB, PackedMeanings

# Rounds of planting, since clauses that share predicates may undo each other.
_SWEEPS = 4
_RELABELLINGS = 6


class BoundSentence(NamedTuple):
    """A sentence whose slots are filled. It may use `predicates`, and `sets` is working space."""

    meanings: PackedMeanings
    clauses: Ints
    predicates: Ints
    is_or: bool
    size: int
    sets: Words


@inlined
def _lines(predicates: Ints, predicate: int, size: int) -> int:
    return size if predicates[predicate, KIND] == VERB else 1


@subroutine
def draw_facts(predicates: Ints, world: Words, size: int, state: Words) -> None:
    """Draws each fact with probability 0.5, or 0.75² for a verb, and leaves no predicate empty."""
    domain = full_set(size)
    for predicate in range(len(predicates)):
        stated = uint64(0)
        while not stated:
            for line in range(_lines(predicates, predicate, size)):
                members = bits(state)
                if predicates[predicate, KIND] == VERB:
                    members = (members | bits(state)) & (bits(state) | bits(state))
                world[predicate, line] = members & domain
                stated |= members & domain


@inlined
def _clause(sentence: BoundSentence, at: int, world: Words) -> BoundClause:
    meanings, own = sentence.meanings, sentence.clauses[at]
    first, end = meanings.node_starts[own[MEANING]], meanings.node_starts[own[MEANING] + 1]
    return BoundClause(
        meanings.nodes[first:end], own[BINDING:], sentence.size, world, sentence.sets
    )


@subroutine
def value_of(sentence: BoundSentence, world: Words) -> tuple[bool, bool]:
    """Returns the sentence's value, and whether that value is firm, as opposed to vacuous."""
    settled = firmly_settled = False
    all_firm = True
    for at in range(len(sentence.clauses)):
        value, firm = decide(_clause(sentence, at, world))
        # One true clause settles "or", and one false clause settles "and".
        settled |= value == sentence.is_or
        firmly_settled |= firm and value == sentence.is_or
        all_firm &= firm
    return settled == sentence.is_or, firmly_settled if settled else all_firm


@subroutine
def draw_labelled(
    sentence: BoundSentence,
    world: Words,
    label: bool,
    forbid_vacuous: bool,
    attempts: int,
    state: Words,
) -> tuple[bool, bool]:
    """Draws a world by rejection sampling, as in the paper's Algorithm 1.

    Returns whether it succeeded, and whether the value is firm.
    """
    for _ in range(attempts):
        draw_facts(sentence.predicates, world, sentence.size, state)
        value, firm = value_of(sentence, world)
        if value == label and (firm or not forbid_vacuous):
            return True, firm
    return False, False


@inlined
def _plant_all(
    sentence: BoundSentence, world: Words, pivot: int, forbid_vacuous: bool, state: Words
) -> tuple[bool, bool, bool]:
    """Flips the pivot clause's value, and plants the others so that the pivot decides the label.

    Returns whether that succeeded, the sentence's value, and whether it is firm.
    """
    turned = not decide(_clause(sentence, pivot, world))[0]
    plant(_clause(sentence, pivot, world), turned, forbid_vacuous, state)
    for _ in range(_SWEEPS):
        changed, is_firm = False, True
        for at in range(len(sentence.clauses)):
            clause = _clause(sentence, at, world)
            wanted = turned if at == pivot else not sentence.is_or
            value, firm = decide(clause)
            # If the pivot settles the sentence, the other clauses do not bear on its value.
            is_firm &= firm or (at != pivot and turned == sentence.is_or)
            if value != wanted or (forbid_vacuous and not firm):
                plant(clause, wanted, forbid_vacuous, state)
                changed = True
        if not changed:
            return _none_is_empty(sentence.predicates, world, sentence.size), turned, is_firm
    return False, False, False


@inlined
def _none_is_empty(predicates: Ints, world: Words, size: int) -> bool:
    for predicate in range(len(predicates)):
        stated = uint64(0)
        for line in range(_lines(predicates, predicate, size)):
            stated |= world[predicate, line]
        if not stated:
            return False
    return True


@subroutine
def _relabel(
    source: Words, target: Words, is_verb: bool, fixed: Bits, size: int, order: Ints, state: Words
) -> None:
    """Copies one predicate with its individuals permuted at random, except the `fixed` ones."""
    movable, count = order[size:], 0
    for individual in range(size):
        if not has(fixed, individual):
            movable[count] = individual
            count += 1
    shuffle(state, movable, count)
    for individual in range(size):
        order[individual] = individual
        if not has(fixed, individual):
            count -= 1
            order[individual] = movable[count]
    for line in range(size if is_verb else 1):
        members = uint64(0)
        for individual in range(size):
            members |= bit(order[individual]) * uint64(has(source[line], individual))
        target[order[line] if is_verb else 0] = members


@inlined
def _are_equal(one: Words, other: Words, lines: int) -> bool:
    differences = uint64(0)
    for line in range(lines):
        differences |= one[line] ^ other[line]
    return not differences


@inlined
def copy_line(source: Words, target: Words, size: int) -> None:
    for line in range(size):
        target[line] = source[line]


@subroutine
def draw_twins(
    sentence: BoundSentence,
    first: Words,
    second: Words,
    pivot: int,
    moved: int,
    fixed: Bits,
    forbid_vacuous: bool,
    attempts: int,
    order: Ints,
    state: Words,
) -> tuple[bool, bool, bool, bool]:
    """Draws two worlds with opposite values, which differ by relabelling the predicate `moved`.

    A random world gives the pivot clause its likely value. The first twin has the unlikely one
    planted, which rejection would never find in a large domain; relabelling soon undoes it.
    Returns whether there are twins, the first one's value, and whether each one's is firm.
    """
    size, is_verb = sentence.size, sentence.predicates[moved, KIND] == VERB
    for _ in range(attempts):
        draw_facts(sentence.predicates, first, size, state)
        planted, value, first_is_firm = _plant_all(sentence, first, pivot, forbid_vacuous, state)
        if not planted:
            continue
        for predicate in range(len(sentence.predicates)):
            copy_line(first[predicate], second[predicate], size)
        for _ in range(_RELABELLINGS):
            _relabel(first[moved], second[moved], is_verb, fixed, size, order, state)
            if _are_equal(first[moved], second[moved], size if is_verb else 1):
                continue
            other, firm = value_of(sentence, second)
            if other != value and (firm or not forbid_vacuous):
                return True, value, first_is_firm, firm
    return False, False, False, False
