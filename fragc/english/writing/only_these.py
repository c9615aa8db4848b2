"""Finding the "only" in "Ida visits only Rome", whose formula has two conjuncts."""

from __future__ import annotations

from collections.abc import Sequence

from fragc.logic.formulas import Atom, Equals, Formula, Or, Quantified, Quantifier, Term, regrouped
from fragc.logic.traversal import substitute


class OnlyThese(Quantified):
    """The universal "visits nothing but Rome", standing also for the fact "visits Rome"."""


def named_in(formula: Quantified) -> list[Term]:
    """Those of whom a universal says that no one else meets its restrictor."""
    options = formula.scope.operands if isinstance(formula.scope, Or) else [formula.scope]
    names = [e.right for e in options if isinstance(e, Equals) and e.left == formula.variable]
    return names if len(names) == len(options) else []


def with_only(parts: Sequence[Formula]) -> list[Formula]:
    """Each list of facts, with the universal that closes it, becomes one `OnlyThese`."""
    found: list[Formula] = []
    for part in parts:
        facts = _facts_closed_by(part)
        if isinstance(part, Quantified) and facts and found[-len(facts) :] == facts:
            own = regrouped(part)
            found[-len(facts) :] = [OnlyThese(own.kind, own.variable, own.restrictor, own.scope)]
        else:
            found.append(part)
    return found


def _facts_closed_by(formula: Formula) -> list[Formula]:
    if not (isinstance(formula, Quantified) and formula.kind is Quantifier.ALL):
        return []
    formula = regrouped(formula)
    verb, variable = formula.restrictor, formula.variable
    if not (isinstance(verb, Atom) and variable in verb.arguments[1:]):
        return []
    return [substitute(verb, variable, each) for each in named_in(formula)]
