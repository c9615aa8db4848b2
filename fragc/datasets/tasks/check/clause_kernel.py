"""Evaluates a clause in a world of up to 64 individuals, and plants facts that give it a value.

A set of individuals is the bits of one machine word. A world has a line for each predicate: one
word for a noun or an adjective, and for a verb one word of objects for each subject.

A clause is a tree of quantifiers. Each has three conditions on its own variable (the noun, the
relative clause and the scope), and its value is a set of values of its parent's variable. Below the
second level it may also depend on the main subject, through a pronoun.
"""

from __future__ import annotations

from typing import NamedTuple

from numba import uint64

from fragc.checking.jit import inlined, subroutine
from fragc.datasets.primitives.array_types import Bits, Ints
from fragc.datasets.primitives.bit_sets import bit, count_members, full_set, has
from fragc.datasets.primitives.rng import random_member
from fragc.logic.bit_rows import Words

# A node's fields. NOUN, RELATIVE and SCOPE each start a condition.
IS_UNIVERSAL, DEPTH, BY_MAIN, OUTCOMES, NUMBER, NOUN, RELATIVE, SCOPE = 0, 1, 2, 3, 4, 5, 9, 13
NODE_FIELDS = 17
# A count holds on some OUTCOMES of comparing its witnesses with NUMBER, or with HALF of its cases.
FEWER, AS_MANY, MORE = 1, 2, 4
HALF = -1
# A condition's fields. WHICH is a predicate's slot or a child node, OTHER a verb's other argument.
KIND, WHICH, OTHER, NEGATED = range(4)
# The kinds of condition. TRUE holds of anyone. The others say that the variable is a MEMBER of a
# class, a verb's SUBJECT or OBJECT, a NAMED individual, or in the value of a CHILD node.
TRUE, MEMBER, SUBJECT, OBJECT, NAMED, CHILD = range(6)
# OTHER is one of these, or a name's slot.
PARENT, MAIN = -1, -2
# The sets kept for a node. A value is "firm" if it is not vacuous, that is, if it does not hinge on
# an empty restrictor.
HOLDS, FIRMLY_TRUE, FIRMLY_FALSE, WANTED_TRUE, WANTED_FALSE = range(5)
NODE_SETS = 5


class BoundClause(NamedTuple):
    """A clause in one world, with a predicate or an individual in `binding` for each slot.

    `sets` is working space, indexed by node and by main subject.
    """

    nodes: Ints
    binding: Ints
    size: int
    world: Words
    sets: Words


@inlined
def _other(clause: BoundClause, node: int, field: int, parent: int, main: int) -> int:
    other: int = clause.nodes[node, field + OTHER]
    return parent if other == PARENT else main if other == MAIN else clause.binding[other]


@inlined
def _condition(
    clause: BoundClause, node: int, field: int, parent: int, main: int
) -> tuple[Bits, Bits, Bits]:
    """Returns the individuals of whom a condition is true, firmly true, and firmly false."""
    kind, which = clause.nodes[node, field + KIND], clause.nodes[node, field + WHICH]
    world, domain = clause.world, full_set(clause.size)
    if kind == CHILD:
        sets = clause.sets[which, main * clause.nodes[which, BY_MAIN]]
        return sets[HOLDS], sets[FIRMLY_TRUE], sets[FIRMLY_FALSE]
    members = domain
    if kind == MEMBER:
        members = world[clause.binding[which], 0]
    elif kind != TRUE:
        other = _other(clause, node, field, parent, main)
        if kind == OBJECT:
            members = world[clause.binding[which], other]
        elif kind == NAMED:
            members = bit(other)
        else:
            members = uint64(0)
            objects = world[clause.binding[which]]
            for subject in range(clause.size):
                members |= (objects[subject] >> uint64(other) & uint64(1)) << uint64(subject)
    if clause.nodes[node, field + NEGATED]:
        members ^= domain
    return members, members, members ^ domain


@inlined
def _count_holds(nodes: Ints, node: int, witnesses: int, cases: int) -> bool:
    doubled = cases if nodes[node, NUMBER] == HALF else 2 * nodes[node, NUMBER]
    outcome = FEWER if 2 * witnesses < doubled else MORE if 2 * witnesses > doubled else AS_MANY
    return bool(nodes[node, OUTCOMES] & outcome)


@subroutine
def decide(clause: BoundClause) -> tuple[bool, bool]:
    """Returns the clause's value, and whether that value is firm."""
    nodes, size = clause.nodes, clause.size
    for node in range(len(nodes)):
        depth = nodes[node, DEPTH]
        for subject in range(size if nodes[node, BY_MAIN] else 1):
            holds = firmly_true = firmly_false = uint64(0)
            for parent in range(size if depth else 1):
                main = parent if depth == 1 else subject
                noun = _condition(clause, node, NOUN, parent, main)[0]
                relative, firm_relative, _ = _condition(clause, node, RELATIVE, parent, main)
                scope, true_scope, false_scope = _condition(clause, node, SCOPE, parent, main)
                cases, firm_cases = noun & relative, noun & firm_relative
                if nodes[node, IS_UNIVERSAL]:
                    value = (cases & ~scope) == 0
                    true = (cases != 0) & ((cases & ~true_scope) == 0)
                    false = (firm_cases & false_scope) != 0
                elif nodes[node, OUTCOMES]:
                    value = _count_holds(
                        nodes, node, count_members(cases & scope), count_members(cases)
                    )
                    true, false = value & (cases != 0), (not value) & (cases != 0)
                else:
                    value = (cases & scope) != 0
                    true = (firm_cases & true_scope) != 0
                    false = (cases != 0) & ((cases & ~false_scope) == 0)
                holds |= uint64(value) << uint64(parent)
                firmly_true |= uint64(true) << uint64(parent)
                firmly_false |= uint64(false) << uint64(parent)
            sets = clause.sets[node, subject]
            sets[HOLDS], sets[FIRMLY_TRUE], sets[FIRMLY_FALSE] = holds, firmly_true, firmly_false
            sets[WANTED_TRUE] = sets[WANTED_FALSE] = 0
    root = clause.sets[len(nodes) - 1, 0]
    return bool(root[HOLDS]), bool(root[FIRMLY_TRUE] | root[FIRMLY_FALSE])


@subroutine
def _force(
    clause: BoundClause, node: int, field: int, parent: int, main: int, members: Bits, value: bool
) -> None:
    """Gives a condition this value for these individuals, or asks its child node to do so."""
    kind, which = clause.nodes[node, field + KIND], clause.nodes[node, field + WHICH]
    if kind == CHILD:
        sets = clause.sets[which, main * clause.nodes[which, BY_MAIN]]
        sets[WANTED_TRUE if value else WANTED_FALSE] |= members
    elif kind != TRUE and kind != NAMED:
        stated = value != bool(clause.nodes[node, field + NEGATED])
        line = clause.world[clause.binding[which]]
        other = 0 if kind == MEMBER else _other(clause, node, field, parent, main)
        if kind != SUBJECT:
            line[other] = line[other] | members if stated else line[other] & ~members
            return
        for subject in range(clause.size):
            if has(members, subject):
                objects = line[subject]
                line[subject] = objects | bit(other) if stated else objects & ~bit(other)


@inlined
def _nearest_count(nodes: Ints, node: int, value: bool, witnesses: int, cases: int) -> int:
    """Returns the number nearest to `witnesses` that gives the count this value, or -1."""
    nearest = -1
    for number in range(cases + 1):
        is_nearer = nearest < 0 or abs(number - witnesses) < abs(nearest - witnesses)
        if is_nearer and _count_holds(nodes, node, number, cases) == value:
            nearest = number
    return nearest


@subroutine
def _plant_count(
    clause: BoundClause,
    node: int,
    parent: int,
    main: int,
    value: bool,
    forbid_vacuous: bool,
    state: Words,
) -> None:
    size, domain = clause.size, full_set(clause.size)
    cases = _condition(clause, node, NOUN, parent, main)[0]
    cases &= _condition(clause, node, RELATIVE, parent, main)[0]
    scope = _condition(clause, node, SCOPE, parent, main)[0]
    while True:
        target = _nearest_count(
            clause.nodes, node, value, count_members(cases & scope), count_members(cases)
        )
        if target >= 0 and (cases != 0 or not forbid_vacuous):
            break
        if cases == domain:
            return
        added = random_member(state, domain & ~cases, size)
        _force(clause, node, NOUN, parent, main, added, True)
        _force(clause, node, RELATIVE, parent, main, added, True)
        cases |= added
    witnesses = cases & scope
    while count_members(witnesses) != target:
        is_short = count_members(witnesses) < target
        witnesses ^= random_member(state, cases & ~witnesses if is_short else witnesses, size)
    _force(clause, node, SCOPE, parent, main, witnesses, True)
    _force(clause, node, SCOPE, parent, main, cases & ~witnesses, False)


@subroutine
def plant(clause: BoundClause, value: bool, forbid_vacuous: bool, state: Words) -> None:
    """Changes a few facts so that the clause gets this value. `decide` must have run just before.

    No predicate occurs twice in a clause, so no change undoes another, except where a count needs
    more cases.
    """
    nodes, size = clause.nodes, clause.size
    clause.sets[len(nodes) - 1, 0, WANTED_TRUE if value else WANTED_FALSE] = 1
    for node in range(len(nodes) - 1, -1, -1):
        depth = nodes[node, DEPTH]
        for subject in range(size if nodes[node, BY_MAIN] else 1):
            sets = clause.sets[node, subject]
            for parent in range(size if depth else 1):
                if not has(sets[WANTED_TRUE] | sets[WANTED_FALSE], parent):
                    continue
                wanted = has(sets[WANTED_TRUE], parent)
                main = parent if depth == 1 else subject
                if nodes[node, OUTCOMES]:
                    _plant_count(clause, node, parent, main, wanted, forbid_vacuous, state)
                    continue
                nouns = _condition(clause, node, NOUN, parent, main)[0]
                cases = nouns & _condition(clause, node, RELATIVE, parent, main)[0]
                scope = _condition(clause, node, SCOPE, parent, main)[0]
                agreeing = cases & (scope if wanted else ~scope)
                needs_one = wanted != bool(nodes[node, IS_UNIVERSAL])
                if needs_one or (forbid_vacuous and not cases):
                    choices = agreeing or cases or nouns or full_set(size)
                    cases = random_member(state, choices, size)
                    _force(clause, node, NOUN, parent, main, cases, True)
                    _force(clause, node, RELATIVE, parent, main, cases, True)
                _force(clause, node, SCOPE, parent, main, cases, wanted)
