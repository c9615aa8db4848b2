"""The two samplers. Each draws a *unit*: two rows with one main clause and opposite labels.

A unit's random numbers depend on its own key alone, so any worker can draw any unit.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numba import uint64

from fragc.checking.jit import inlined, kernel, subroutine
from fragc.datasets.tasks.rng import Table, below, between, mix
from fragc.logic.structures import Words

from . import word_sampling as casting
from .clause_kernel import NODE_SETS
from .kernel_arrays import (
    BINDING,
    CLAUSES,
    IS_OR,
    LABEL,
    MEANING,
    NAME,
    PREDICATES,
    SIZE,
    VACUOUS,
    Lexicon,
    Meanings,
    Rows,
    blank_rows,
)
from .worlds import Sentence, copy_line, draw_facts, draw_labelled, draw_twins

# What is known of each meaning: the range of its fragment's meanings, the last kind of predicate
# that the fragment uses, its least size, and its least size with the named individuals fixed.
FIRST_PEER, LAST_PEER, LAST_KIND, LEAST_SIZE, LEAST_FIXED_SIZE = range(5)
_TWIN_ATTEMPTS, PAPER_ATTEMPTS = 4, 256
# Clauses may contradict each other, so those after the first are drawn again this often.
_ROUNDS_PER_SENTENCE = 16


class Settings(NamedTuple):
    """Ranges are inclusive. A unit is given up after `rounds` castings."""

    twins: bool
    firmly: bool
    sizes: tuple[int, int]
    predicates: tuple[int, int]
    coordinators: tuple[int, int]
    rounds: int


class _Draw(NamedTuple):
    settings: Settings
    meanings: Meanings
    reach: Table
    lexicon: Lexicon
    rows: Rows
    sets: Words
    scratch: Table
    state: Words


def draw_units(
    settings: Settings,
    meanings: Meanings,
    reach: Table,
    lexicon: Lexicon,
    mains: Table,
    keys: Words,
) -> tuple[Rows, int]:
    """A unit for each main clause and key, and how many were drawn before one was given up."""
    size, predicates = settings.sizes[1], settings.predicates[1]
    clauses, slots = settings.coordinators[1] + 1, meanings.slot_kinds.shape[1]
    rows = blank_rows(2 * len(mains), size, predicates, clauses, slots)
    sets = np.zeros((slots, size, NODE_SETS), np.uint64)
    scratch = np.zeros((casting.SCRATCH_LINES, 2 * size + predicates + NAME), np.int32)
    draw = _Draw(settings, meanings, reach, lexicon, rows, sets, scratch, np.zeros(1, np.uint64))
    return rows, _draw_units(draw, mains, keys)


@kernel
def _draw_units(draw: _Draw, mains: Table, keys: Words) -> int:
    twins = draw.settings.twins
    for unit in range(len(mains)):
        draw.state[0] = mix(keys[unit])
        first = below(draw.state, 2)
        for turn in range(1 if twins else 2):
            if not _draw(draw, 2 * unit + (first ^ turn), mains[unit], bool(turn)):
                return unit
    return len(mains)


@inlined
def _draw_settings(draw: _Draw, header: Table, main: int, least_size: int) -> None:
    settings, state, needs = draw.settings, draw.state, draw.meanings.needs[main]
    size = between(state, max(settings.sizes[0], least_size), settings.sizes[1])
    need = needs[:NAME].sum() + (size < draw.reach[main, LEAST_FIXED_SIZE])
    low, high = settings.predicates
    header[SIZE], header[PREDICATES] = size, between(state, min(max(low, need), high), high)
    header[CLAUSES] = 1 + between(state, *settings.coordinators)
    header[IS_OR] = header[CLAUSES] > 1 and below(state, 2) == 1


@inlined
def _draw_clauses(draw: _Draw, clauses: Table, main: int, size: int) -> None:
    place = below(draw.state, len(clauses))
    for at, clause in enumerate(clauses):
        peer = -1
        while peer < 0 or (draw.meanings.largest_numbers[peer] >= max(size, 2)):
            peer = between(draw.state, draw.reach[main, FIRST_PEER], draw.reach[main, LAST_PEER])
        clause[MEANING] = main if at == place else peer


@subroutine
def _draw(draw: _Draw, row: int, main: int, label: bool) -> bool:
    """Fill a row and its twin, or with the paper's sampler this row alone, with this label."""
    settings, meanings, rows, state = draw.settings, draw.meanings, draw.rows, draw.state
    header, world = rows.headers[row], rows.worlds[row]
    _draw_settings(draw, header, main, draw.reach[main, LEAST_SIZE])
    for turn in range(settings.rounds):
        if turn and header[SIZE] == 1:
            # With one individual and no empty predicate, a sentence has only one of the labels.
            _draw_settings(draw, header, main, 2)
        size, clauses = header[SIZE], rows.clauses[row, : header[CLAUSES]]
        predicates = rows.predicates[row, : header[PREDICATES]]
        if turn % _ROUNDS_PER_SENTENCE == 0:
            _draw_clauses(draw, clauses, main, size)
        enough, named = casting.cast_individuals(meanings, clauses, size, draw.scratch, state)
        pivot = below(state, len(clauses))
        slot = _predicate_slot(meanings, clauses[pivot, MEANING], state)
        mirrored = size < draw.reach[clauses[pivot, MEANING], LEAST_FIXED_SIZE] or (
            settings.twins
            and len(clauses) > 1
            and named != 0
            and turn >= _ROUNDS_PER_SENTENCE // 2
            and turn % 2 == 1
        )
        spared = meanings.slot_kinds[clauses[pivot, MEANING], slot] if mirrored else -1
        last_kind = draw.reach[main, LAST_KIND]
        used = casting.cast_predicates(
            meanings,
            draw.lexicon.supply,
            clauses,
            predicates,
            spared,
            last_kind,
            draw.scratch,
            state,
        )
        if used < 0 and header[PREDICATES] < settings.predicates[1]:
            header[PREDICATES] += 1
        if used < 0 or not enough or casting.repeats_a_clause(meanings, clauses):
            continue
        sentence = Sentence(
            meanings, clauses, predicates[:used], bool(header[IS_OR]), size, draw.sets
        )
        twin, moved = rows.worlds[row ^ 1], clauses[pivot, BINDING + slot]
        if settings.twins:
            fixed = uint64(0) if mirrored else named
            found, label, firm, twin_is_firm = draw_twins(
                sentence, world, twin, pivot, moved, fixed, settings.firmly, _TWIN_ATTEMPTS,
                draw.scratch[0], state,
            )  # fmt: skip
        else:
            found, firm = draw_labelled(
                sentence, world, label, settings.firmly, PAPER_ATTEMPTS, state
            )
        if not found:
            continue
        draw_facts(predicates[used:], world[used:], size, state)
        names = rows.names[row, :size]
        casting.choose_words(
            meanings, draw.lexicon, clauses, predicates, names, draw.scratch, state
        )
        if settings.twins:
            _copy_to_twin(rows, row, used)
            if mirrored:
                # A spare predicate makes the opposite move, so each name keeps its fact count.
                copy_line(twin[moved], world[used], size)
                copy_line(world[moved], twin[used], size)
            rows.headers[row ^ 1, LABEL] = not label
            rows.headers[row ^ 1, VACUOUS] = not twin_is_firm
        header[LABEL], header[VACUOUS] = label, not firm
        return True
    return False


@inlined
def _predicate_slot(meanings: Meanings, meaning: int, state: Words) -> int:
    kinds = meanings.slot_kinds[meaning]
    while True:
        slot = below(state, len(kinds))
        if 0 <= kinds[slot] < NAME:
            return slot


@inlined
def _copy_table(source: Table, target: Table) -> None:
    for line in range(source.shape[0]):
        for field in range(source.shape[1]):
            target[line, field] = source[line, field]


@inlined
def _copy_to_twin(rows: Rows, row: int, used: int) -> None:
    twin, size = row ^ 1, rows.headers[row, SIZE]
    _copy_table(rows.headers[row : row + 1], rows.headers[twin : twin + 1])
    _copy_table(rows.names[row : row + 1], rows.names[twin : twin + 1])
    _copy_table(rows.clauses[row], rows.clauses[twin])
    _copy_table(rows.predicates[row], rows.predicates[twin])
    for predicate in range(used, rows.headers[row, PREDICATES]):
        copy_line(rows.worlds[row, predicate], rows.worlds[twin, predicate], size)
