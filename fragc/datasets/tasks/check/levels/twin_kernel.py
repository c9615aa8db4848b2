"""Draws two worlds that give a nested sentence opposite values, and agree in every overlap.

A sentence is a table of nodes, inner ones first, in which no predicate stands twice. Each node is
a condition on the variable y of the nearest quantifier, and perhaps on the variable x of the one
above. Its value is a set of y for each x, and a set is the bits of one machine word.

A world has a line for each word: one set for a noun, an adjective or a name, and for a verb a set
of y for each x. Whether x or y is the verb's subject makes no difference here.
"""

from __future__ import annotations

from typing import NamedTuple

from numba import uint64

from fragc.checking.jit import inlined, kernel, subroutine
from fragc.datasets.primitives.array_types import Bits, Ints
from fragc.datasets.primitives.bit_sets import bit, count_members, full_set, has
from fragc.datasets.primitives.rng import below, bits, random_member
from fragc.datasets.tasks.check.kernel_arrays import NAME, VERB
from fragc.logic.bit_rows import Words

# A node's fields. LEFT and RIGHT are its parts, but a WORD has its line of the world in LEFT.
# QUANTIFIER is the nearest SOME above it, or NOWHERE.
KIND, LEFT, RIGHT, NEGATED, QUANTIFIER = range(5)
WORD, BOTH, SOME = range(3)
NOWHERE = -1
# From this size a verb holds of a quarter of the pairs, and not half, to keep passages short.
_SPARSE_SIZE = 8
_PLANTINGS, _SWEEPS, _MOVES = 6, 24, 48


class TwinSearch(NamedTuple):
    """A sentence, two worlds to fill, and working space.

    `kinds` has each line's kind of word. The first `used` are the sentence's.
    """

    nodes: Ints
    kinds: Ints
    used: int
    size: int
    first: Words
    second: Words
    values: Words
    masks: Words
    state: Words


@inlined
def _rows(search: TwinSearch, line: int) -> int:
    return search.size if search.kinds[line] == VERB else 1


@subroutine
def _evaluate_node(search: TwinSearch, world: Words, node: int) -> bool:
    """Fills in a node's value. Returns False if it has a restrictor that is empty for some x."""
    nodes, values, size = search.nodes, search.values, search.size
    kind, left, right = nodes[node, KIND], nodes[node, LEFT], nodes[node, RIGHT]
    members, has_cases = uint64(0), True
    if kind == SOME:
        for x in range(size):
            members |= bit(x) * uint64((values[left, x] & values[right, x]) != 0)
            has_cases &= values[left, x] != 0
    complement = full_set(size) * uint64(nodes[node, NEGATED])
    for x in range(size):
        if kind == WORD:
            members = world[left, x if search.kinds[left] == VERB else 0]
        elif kind == BOTH:
            members = values[left, x] & values[right, x]
        values[node, x] = members ^ complement
    return has_cases


@subroutine
def _value(search: TwinSearch, world: Words) -> int:
    """Returns 1 for true and 0 for false, or -1 if the value may be vacuous."""
    for node in range(len(search.nodes)):
        if not _evaluate_node(search, world, node):
            return -1
    return 1 if search.values[len(search.nodes) - 1, 0] else 0


@inlined
def _random_set(search: TwinSearch, line: int) -> Bits:
    members = bits(search.state) & full_set(search.size)
    if search.kinds[line] == VERB and search.size >= _SPARSE_SIZE:
        members &= bits(search.state)
    return members


@subroutine
def _draw_line(search: TwinSearch, line: int) -> None:
    stated = uint64(0)
    while not stated and search.kinds[line] != NAME:
        for x in range(_rows(search, line)):
            search.first[line, x] = _random_set(search, line)
            stated |= search.first[line, x]


@subroutine
def _plant(search: TwinSearch, node: int) -> None:
    """Draws a quantifier's own words so that each x has one witness or none, by the toss of a coin.

    In a random world nearly every x would have several, and the value could be guessed. Inside
    another quantifier the verbs are redrawn to this end, and outside the nouns and adjectives.
    """
    nodes, values, world, size = search.nodes, search.values, search.first, search.size
    restrictor, scope = nodes[node, LEFT], nodes[node, RIGHT]
    is_inner = nodes[node, QUANTIFIER] != NOWHERE
    subjects, wanted = size if is_inner else 1, bits(search.state)
    for part in range(node):
        if nodes[part, QUANTIFIER] == node and nodes[part, KIND] == WORD:
            _draw_line(search, nodes[part, LEFT])
    for sweep in range(_SWEEPS + 1):
        for part in range(node):
            if nodes[part, QUANTIFIER] == node and nodes[part, KIND] != SOME:
                _evaluate_node(search, world, part)
        unsettled = uint64(0)
        for x in range(subjects):
            # The mask has each y whose facts are to be drawn again.
            mask = values[restrictor, x] & values[scope, x]
            if not values[restrictor, x] or (has(wanted, x) and not mask):
                mask = full_set(size)
            elif has(wanted, x):
                mask ^= random_member(search.state, mask, size)
            search.masks[x] = mask
            unsettled |= mask
        if not unsettled or sweep == _SWEEPS:
            return
        for part in range(node):
            line = nodes[part, LEFT]
            if nodes[part, QUANTIFIER] != node or nodes[part, KIND] != WORD:
                continue
            if search.kinds[line] != NAME and (search.kinds[line] == VERB) == is_inner:
                for x in range(subjects):
                    world[line, x] ^= search.masks[x] & _random_set(search, line)


@subroutine
def _draw_world(search: TwinSearch) -> int:
    """Plants every quantifier, if possible with two cases or more. Returns as `_value` does."""
    nodes = search.nodes
    for node in range(len(nodes)):
        if nodes[node, KIND] != SOME:
            continue
        restrictor = nodes[node, LEFT]
        is_name = nodes[restrictor, KIND] == WORD and search.kinds[nodes[restrictor, LEFT]] == NAME
        for _ in range(_PLANTINGS):
            _plant(search, node)
            if is_name or count_members(search.values[restrictor, 0]) > 1:
                break
        if not _evaluate_node(search, search.first, node):
            return -1
    for line in range(len(search.kinds)):
        if line >= search.used:
            _draw_line(search, line)
        for x in range(_rows(search, line)):
            search.second[line, x] = search.first[line, x]
    return _value(search, search.first)


@inlined
def _switch(lines: Words, a: int, b: int, c: int, d: int) -> None:
    """Turns the pairs (a, b) and (c, d) into (a, d) and (c, b), or back."""
    lines[a] ^= bit(b) | bit(d)
    lines[c] ^= bit(b) | bit(d)


@subroutine
def _even_out(
    search: TwinSearch, line: int, a: int, b: int, c: int, d: int, is_converse: bool
) -> None:
    """Changes a verb in both worlds, until it has as many of the new pairs as of the old."""
    while True:
        surplus, chosen = 0, below(search.state, 4)
        for corner in range(4):
            x, y = (a, c)[corner // 2], (b, d)[corner % 2]
            sign = 1 if corner == 0 or corner == 3 else -1
            surplus += sign * has(
                search.first[line, y if is_converse else x], x if is_converse else y
            )
        if not surplus:
            return
        x, y = (a, c)[chosen // 2], (b, d)[chosen % 2]
        row, column = (y, x) if is_converse else (x, y)
        search.first[line, row] ^= bit(column)
        search.second[line, row] ^= bit(column)


@subroutine
def _switch_pairs(search: TwinSearch, value: int, verb: int, noun: int) -> bool:
    """Looks for two members of the noun who turn the value by exchanging partners in the verb.

    Everyone keeps their number of facts on each side of the verb, so its overlap with any class
    stays. Its overlaps with the other verbs, and with every verb's converse, are then mended.
    """
    lines, members, size = search.second[verb], search.first[noun, 0], search.size
    if count_members(members) < 2:
        return False
    for _ in range(_MOVES):
        a = _position(random_member(search.state, members, size))
        c = _position(random_member(search.state, members ^ bit(a), size))
        others = ~(bit(a) | bit(c))
        own, theirs = lines[a] & ~lines[c] & others, lines[c] & ~lines[a] & others
        if not (own and theirs):
            continue
        b = _position(random_member(search.state, own, size))
        d = _position(random_member(search.state, theirs, size))
        _switch(lines, a, b, c, d)
        if _value(search, search.second) == 1 - value:
            for line in range(len(search.kinds)):
                if search.kinds[line] == VERB:
                    _even_out(search, line, a, b, c, d, True)
                    if line != verb:
                        _even_out(search, line, a, b, c, d, False)
            return True
        _switch(lines, a, b, c, d)
    return False


@inlined
def _position(single: Bits) -> int:
    return count_members(single - uint64(1))


@subroutine
def _move_members(search: TwinSearch, value: int) -> bool:
    """For a sentence with no verb: gives one class other members, but as many.

    With more than two classes, its overlap with each of the others stays too.
    """
    line = below(search.state, search.used)
    old = search.first[line, 0]
    for _ in range(_MOVES):
        new = _random_set(search, line)
        is_alike = count_members(new) == count_members(old)
        for other in range(search.used if search.used > 2 else 0):
            theirs = search.first[other, 0]
            is_alike &= other == line or count_members(new & theirs) == count_members(old & theirs)
        search.second[line, 0] = new
        if is_alike and _value(search, search.second) == 1 - value:
            return True
    return False


@inlined
def _none_is_empty(search: TwinSearch) -> bool:
    for line in range(len(search.kinds)):
        stated = uint64(0)
        for x in range(_rows(search, line)):
            stated |= search.first[line, x]
        if not stated:
            return False
    return True


@kernel
def draw_twins(search: TwinSearch, verb: int, noun: int, rounds: int) -> int:
    """Fills both worlds, whose names must be there already. Returns the first one's value, or -1.

    They differ in `verb`, whose x are of the class `noun`, or in a class if `verb` is NOWHERE.
    """
    for _ in range(rounds):
        value = _draw_world(search)
        if value < 0:
            continue
        if verb == NOWHERE:
            is_found = _move_members(search, value)
        else:
            is_found = _switch_pairs(search, value, verb, noun)
        if is_found and _none_is_empty(search):
            # Mending the overlaps may have changed either value.
            value = _value(search, search.first)
            if value >= 0 and _value(search, search.second) == 1 - value:
                return value
    return -1
