"""Grows an argument backwards from its conclusion, and breaks it without changing its words.

Nothing here is trusted: Z3 decides what follows from the premises.
"""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from fragc.datasets.words import WordKind
from fragc.logic.formulas import (
    Atom,
    Constant,
    Formula,
    Iff,
    Implies,
    Not,
    Quantified,
    Quantifier,
    Xor,
    conjoin,
    conjuncts,
    variable_at,
)
from fragc.logic.signatures import signature_of
from fragc.logic.traversal import (
    children,
    map_children,
    normal_form,
    rename_symbols,
    split_sign,
    substitute,
    terms,
)

from .patterns import Pattern

_TRIES = 12
_NEGATIVE_LINKS = 0.25


class DeadEnd(Exception):
    """This random attempt has failed, and another may succeed."""


class ArgumentTools(NamedTuple):
    """What building an argument needs. `new_word` gives a symbol that the problem has not used."""

    rng: random.Random
    new_word: Callable[[WordKind], str]
    kind_of: Callable[[str], WordKind]
    can_say: Callable[[Formula], bool]
    rules: Sequence[Pattern]


def is_rule(formula: Formula) -> bool:
    """Tells whether the formula is a universal rule, with literals as conditions and conclusion."""
    if not (isinstance(formula, Quantified) and formula.kind is Quantifier.ALL):
        return False
    literals = [split_sign(each)[0] for each in (*conjuncts(formula.restrictor), formula.scope)]
    return len(literals) > 1 and all(
        isinstance(each, Atom)
        and each.arguments[0] == formula.variable
        and all(isinstance(other, Constant) for other in each.arguments[1:])
        for each in literals
    )


def argument_for(conclusion: Formula, length: int, tools: ArgumentTools) -> list[Formula]:
    """Returns `length` premises that together entail the conclusion."""
    premises, rng = [conclusion], tools.rng
    while len(premises) < length:
        for _ in range(_TRIES):
            at = rng.randrange(len(premises))
            room = length - len(premises)
            reasons = _by_rule(premises[at], room, tools) or _by_monotonicity(premises[at], tools)
            if reasons and all(map(tools.can_say, reasons)):
                premises[at : at + 1] = reasons
                break
        else:
            raise DeadEnd
    return premises


def invalid_variant(premises: Sequence[Formula], tools: ArgumentTools) -> list[Formula]:
    """Makes an argument invalid, by swapping a rule's conclusion with one of its conditions.

    If there is only one premise, one of its words is changed instead.
    """
    rng = tools.rng
    for at in rng.sample(range(len(premises)), len(premises)):
        premise = premises[at]
        if len(premises) == 1:
            signature = signature_of(premise)
            symbols = {each: each for each in (*signature.predicates, *signature.constants)}
            old = rng.choice(list(signature.predicates))
            symbols[old] = tools.new_word(tools.kind_of(old))
            changed = rename_symbols(premise, symbols, symbols)
        elif is_rule(premise):
            assert isinstance(premise, Quantified)
            conditions = conjuncts(premise.restrictor)
            place = rng.randrange(len(conditions))
            outcome, conditions[place] = conditions[place], premise.scope
            changed = Quantified(Quantifier.ALL, premise.variable, conjoin(conditions), outcome)
        else:
            continue
        if tools.can_say(changed):
            return [*premises[:at], changed, *premises[at + 1 :]]
    raise DeadEnd


def _by_rule(fact: Formula, room: int, tools: ArgumentTools) -> list[Formula] | None:
    """Derives a fact about a name by modus ponens. Returns a rule and the facts that it needs."""
    atom, negated = split_sign(fact)
    if not (isinstance(atom, Atom) and tools.rules):
        return None
    for pattern in tools.rng.choices(tools.rules, k=_TRIES):
        assert isinstance(pattern.formula, Quantified)
        outcome, is_negated = split_sign(pattern.formula.scope)
        assert isinstance(outcome, Atom)
        is_fit = pattern.slots[int(outcome.predicate)] is tools.kind_of(atom.predicate)
        if is_fit and is_negated == negated and len(conjuncts(pattern.formula.restrictor)) <= room:
            names = {a.name: b.name for a, b in zip(terms(outcome), terms(atom), strict=True)}
            given = {outcome.predicate: atom.predicate, **names}
            slots = enumerate(pattern.slots)
            rule = pattern.filled([given.get(str(at)) or tools.new_word(k) for at, k in slots])
            assert isinstance(rule, Quantified)
            conditions = conjuncts(rule.restrictor)
            return [rule, *(substitute(c, rule.variable, atom.arguments[0]) for c in conditions)]
    return None


def _by_monotonicity(claim: Formula, tools: ArgumentTools) -> list[Formula] | None:
    """Derives a claim by monotonicity.

    Returns the claim with one word replaced, and an "Every A is a B" premise that links the two
    words.
    """
    directions: dict[str, set[bool]] = {}
    for predicate, is_upward in _polarities(claim, True):
        directions.setdefault(predicate, set()).add(is_upward)
    monotone = [predicate for predicate, own in directions.items() if len(own) == 1]
    if not monotone:
        return None
    old = tools.rng.choice(monotone)
    new = tools.new_word(tools.kind_of(old))
    is_negative = tools.rng.random() < _NEGATIVE_LINKS

    def replaced(part: Formula) -> Formula:
        if isinstance(part, Atom) and part.predicate == old:
            return Not(Atom(new, part.arguments)) if is_negative else Atom(new, part.arguments)
        return map_children(part, replaced)

    x = variable_at(0)
    sides = replaced(Atom(old, (x,))), Atom(old, (x,))
    narrower, wider = sides if True in directions[old] else sides[::-1]
    return [normal_form(replaced(claim)), Quantified(Quantifier.ALL, x, narrower, wider)]


def _polarities(formula: Formula, upward: bool) -> Iterator[tuple[str, bool]]:
    """Yields each use of a one-place predicate, and whether its position is upward monotone."""
    if isinstance(formula, Atom) and len(formula.arguments) == 1:
        yield formula.predicate, upward
    kind = formula.kind if isinstance(formula, Quantified) else None
    parts = children(formula)
    for at, part in enumerate(parts):
        is_condition = at < len(parts) - 1 and (kind is Quantifier.ALL or type(formula) is Implies)
        is_reversed = kind in (Quantifier.AT_MOST, Quantifier.FEWER_THAN) or type(formula) is Not
        yield from _polarities(part, upward != (is_condition or is_reversed))
        if kind is Quantifier.EXACTLY or isinstance(formula, Iff | Xor):
            yield from _polarities(part, not upward)
