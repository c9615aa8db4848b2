"""Deciding a clause in a world of up to 64 individuals, and planting facts that make it so.

A set of individuals is one word. A world has a line for each predicate: one word for a noun or an
adjective, and a word of objects for each subject of a verb.

A clause is a tree of quantifiers. Each has three conditions on its own variable (the noun, the
relative clause and the scope), and its value is a set of values of its parent's variable. Below
the second level it may also depend on the main subject, through a pronoun.
"""

from __future__ import annotations

from typing import NamedTuple

from numba import uint64

from ..checking.jit import inlined, subroutine
from ..logic.structures import Words
from .chance import Bits, Table, bit, everyone, has, one_of

# A node's fields. NOUN, RELATIVE and SCOPE each start a condition.
IS_UNIVERSAL, DEPTH, BY_MAIN, NOUN, RELATIVE, SCOPE = 0, 1, 2, 3, 7, 11
NODE_FIELDS = 15
# A condition's fields. WHICH is a predicate's slot or a child node, OTHER a verb's other argument.
KIND, WHICH, OTHER, NEGATED = range(4)
# The variable is: anyone, a MEMBER, a verb's SUBJECT or OBJECT, NAMED, or in a CHILD's value.
TRUE, MEMBER, SUBJECT, OBJECT, NAMED, CHILD = range(6)
# OTHER is one of these, or a name's slot.
PARENT, MAIN = -1, -2
# The sets kept for a node. A value is "firm" if it does not hinge on an empty restrictor.
HOLDS, FIRMLY_TRUE, FIRMLY_FALSE, WANTED_TRUE, WANTED_FALSE = range(5)
NODE_SETS = 5


class Clause(NamedTuple):
    """`binding` gives each slot its predicate or individual; `sets` is by node and main subject."""

    nodes: Table
    binding: Table
    size: int
    world: Words
    sets: Words


@inlined
def _other(clause: Clause, node: int, field: int, parent: int, main: int) -> int:
    other: int = clause.nodes[node, field + OTHER]
    return parent if other == PARENT else main if other == MAIN else clause.binding[other]


@inlined
def _condition(
    clause: Clause, node: int, field: int, parent: int, main: int
) -> tuple[Bits, Bits, Bits]:
    """Whom a condition holds of, of whom it is firmly true, and of whom firmly false."""
    kind, which = clause.nodes[node, field + KIND], clause.nodes[node, field + WHICH]
    world, domain = clause.world, everyone(clause.size)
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


@subroutine
def decide(clause: Clause) -> tuple[bool, bool]:
    """The clause's value, and whether that is firm."""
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
    clause: Clause, node: int, field: int, parent: int, main: int, members: Bits, value: bool
) -> None:
    """Give a condition this value for these individuals, or ask its child to."""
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


@subroutine
def plant(clause: Clause, value: bool, firmly: bool, state: Words) -> None:
    """Change few facts so that the clause, which was just decided, gets this value.

    No predicate stands twice in a clause, so no change undoes another.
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
                nouns = _condition(clause, node, NOUN, parent, main)[0]
                cases = nouns & _condition(clause, node, RELATIVE, parent, main)[0]
                scope = _condition(clause, node, SCOPE, parent, main)[0]
                agreeing = cases & (scope if wanted else ~scope)
                needs_one = wanted != bool(nodes[node, IS_UNIVERSAL])
                if needs_one or (firmly and not cases):
                    choices = agreeing or cases or nouns or everyone(size)
                    cases = one_of(state, choices, size)
                    _force(clause, node, NOUN, parent, main, cases, True)
                    _force(clause, node, RELATIVE, parent, main, cases, True)
                _force(clause, node, SCOPE, parent, main, cases, wanted)
