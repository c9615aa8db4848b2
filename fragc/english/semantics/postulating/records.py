"""A meaning postulate, and the small steps of building one."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from fragc.logic.formulas import Formula, Quantifier, Variable, quantify
from fragc.logic.traversal import free_variables, symbols_in, with_usual_variables

X, Y, Z = map(Variable, "xyz")


class MeaningPostulate(NamedTuple):
    """A safe postulate is true on every reading, and a likely one on the usual reading."""

    formula: Formula
    is_safe: bool
    english: str
    # It is assumed only if a problem has all of these symbols.
    about: frozenset[str]
    # If there is one, it is assumed only if this formula follows from the other postulates.
    proviso: Formula | None = None


def closed(formula: Formula) -> Formula:
    """The formula said of everything that its free variables stand for."""
    for variable in sorted(free_variables(formula), key=lambda each: each.name, reverse=True):
        formula = quantify(Quantifier.ALL, variable, formula)
    return with_usual_variables(formula)


def postulate(
    formula: Formula, is_safe: bool, english: str, about: Sequence[str] | None = None
) -> MeaningPostulate:
    symbols = frozenset(symbols_in(formula) if about is None else about)
    is_variable = english[1] == " " and english[0] in "xyz"
    said = english if is_variable else english[0].upper() + english[1:]
    return MeaningPostulate(closed(formula), is_safe, said, symbols)
