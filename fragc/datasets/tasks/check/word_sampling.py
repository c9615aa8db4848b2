"""Casting a row: which predicate or individual fills each slot, and which word each one gets."""

from __future__ import annotations

from numba import uint64

from fragc.checking.jit import inlined, subroutine
from fragc.datasets.tasks.rng import Bits, Table, below, between, bit, shuffle
from fragc.logic.structures import Words

from .kernel_arrays import (
    ADJECTIVE,
    BINDING,
    FIRST_PHRASING,
    KIND,
    MEANING,
    NAME,
    NOUN,
    ORDER,
    PHRASING,
    VERB,
    WORD,
    Lexicon,
    Meanings,
)

# Lines of the scratch table: by kind, the predicates there are and the slots there are; then items.
_COUNTS, _SLOTS, _ITEMS = range(3)
SCRATCH_LINES = 3


@inlined
def _kind_with_room(state: Words, counts: Table, limits: Table, first: int, last: int) -> int:
    """A random kind in this range whose count is under its limit, or -1."""
    chosen, seen = -1, 0
    for kind in range(first, last + 1):
        if counts[kind] < limits[kind]:
            seen += 1
            if below(state, seen) == 0:
                chosen = kind
    return chosen


@subroutine
def cast_predicates(
    meanings: Meanings,
    supply: Table,
    clauses: Table,
    predicates: Table,
    spared: int,
    last_kind: int,
    scratch: Table,
    state: Words,
) -> int:
    """Give every predicate a kind and every slot a predicate, sharing as few as there is room for.

    Returns how many the sentence may use, or -1 if its clauses need more than there are. If
    `spared` is a kind, the next predicate is one of that arity.
    """
    counts, slots = scratch[_COUNTS], scratch[_SLOTS]
    room = len(predicates) - (spared >= 0)
    for kind in range(NAME):
        counts[kind] = slots[kind] = 0
        for clause in clauses:
            need = meanings.needs[clause[MEANING], kind]
            counts[kind] = max(counts[kind], need)
            slots[kind] += need
        slots[kind] = min(slots[kind], supply[kind] - (spared == kind))
        room -= counts[kind]
        if room < 0 or counts[kind] > supply[kind]:
            return -1
    for _ in range(room):
        kind = _kind_with_room(state, counts, slots, NOUN, VERB)
        if kind < 0:
            break
        counts[kind] += 1
    used = 0
    for kind in range(NAME):
        _bind(meanings, clauses, kind, used, counts[kind], scratch[_ITEMS], state)
        for _ in range(counts[kind]):
            predicates[used, KIND] = kind
            used += 1
    for extra in range(used, len(predicates)):
        first, last = NOUN, last_kind
        if extra == used and spared >= 0:
            first, last = (VERB, VERB) if spared == VERB else (NOUN, ADJECTIVE)
        kind = _kind_with_room(state, counts, supply, first, last)
        if kind < 0:
            return -1
        predicates[extra, KIND] = kind
        counts[kind] += 1
    return used


@subroutine
def _bind(
    meanings: Meanings,
    clauses: Table,
    kind: int,
    first: int,
    count: int,
    items: Table,
    state: Words,
) -> None:
    """Deal out `count` numbers from `first` to the slots of one kind, none twice in a clause."""
    for at in range(count):
        items[at] = first + at
    dealt = count
    for clause in clauses:
        meaning = clause[MEANING]
        if dealt + meanings.needs[meaning, kind] > count:
            shuffle(state, items, count)
            dealt = 0
        for slot, own in enumerate(meanings.slot_kinds[meaning]):
            if own == kind:
                clause[BINDING + slot] = items[dealt]
                dealt += 1


@subroutine
def cast_individuals(
    meanings: Meanings, clauses: Table, size: int, scratch: Table, state: Words
) -> tuple[bool, Bits]:
    """Give every name's slot an individual. Returns whether there are enough, and the named set."""
    named = uint64(0)
    for clause in clauses:
        if meanings.needs[clause[MEANING], NAME] > size:
            return False, named
    _bind(meanings, clauses, NAME, 0, size, scratch[_ITEMS], state)
    for clause in clauses:
        for slot, kind in enumerate(meanings.slot_kinds[clause[MEANING]]):
            if kind == NAME:
                named |= bit(clause[BINDING + slot])
    return True, named


@subroutine
def choose_words(
    meanings: Meanings,
    lexicon: Lexicon,
    clauses: Table,
    predicates: Table,
    names: Table,
    scratch: Table,
    state: Words,
) -> None:
    """Unrelated words for the predicates, distinct names, phrasings, and the passage's order."""
    starts, families, order = lexicon.kind_starts, lexicon.families, scratch[_ITEMS]
    for at, predicate in enumerate(predicates):
        order[at] = at
        clash = True
        while clash:
            word = between(state, starts[predicate[KIND]], starts[predicate[KIND] + 1] - 1)
            predicate[WORD], clash = word, False
            for earlier in range(at):
                clash |= families[predicates[earlier, WORD]] == families[word]
    shuffle(state, order, len(predicates))
    for at, predicate in enumerate(predicates):
        predicate[ORDER] = order[at]
    for at in range(len(names)):
        clash = True
        while clash:
            names[at], clash = between(state, starts[NAME], starts[NAME + 1] - 1), False
            for earlier in range(at):
                clash |= families[names[earlier]] == families[names[at]]
    for clause in clauses:
        first = meanings.template_starts[clause[MEANING]] + FIRST_PHRASING
        clause[PHRASING] = between(state, first, meanings.template_starts[clause[MEANING] + 1] - 1)


@subroutine
def repeats_a_clause(meanings: Meanings, clauses: Table) -> bool:
    for at, clause in enumerate(clauses):
        for earlier in clauses[:at]:
            same = earlier[MEANING] == clause[MEANING]
            for slot, kind in enumerate(meanings.slot_kinds[clause[MEANING]]):
                same &= kind < 0 or earlier[BINDING + slot] == clause[BINDING + slot]
            if same:
                return True
    return False
