"""Quantifiers that first-order logic cannot state: most, many, few, and very large numbers."""

from __future__ import annotations

from fragc.logic.formulas import Atom, Formula, Term, Variable, symbol_for
from fragc.logic.traversal import free_variables, substitute, symbols_in

from .records import HOLDER, Discourse, VagueCount


def vague_atom(
    discourse: Discourse,
    kind: str,
    variable: Variable,
    restrictor: Formula,
    scope: Formula,
    number: int | None = None,
) -> Atom:
    """The atom that stands for the quantified formula. Its free variables are the arguments."""
    free = (free_variables(restrictor) | free_variables(scope)) - {variable}
    arguments: tuple[Term, ...] = tuple(sorted(free, key=lambda each: int(each.name[1:])))
    parameters = tuple(Variable(f"p{at}") for at in range(len(arguments)))
    for old, new in zip((variable, *arguments), (HOLDER, *parameters), strict=True):
        restrictor, scope = substitute(restrictor, old, new), substitute(scope, old, new)
    key = kind, number, restrictor, scope
    if key not in discourse.vague_counts:
        words = [kind, *[str(number)] * (number is not None)]
        words += [*symbols_in(restrictor), *symbols_in(scope)]
        atom = Atom(discourse.new_symbol(symbol_for("_".join(words))), parameters)
        discourse.vague_counts[key] = VagueCount(atom, kind, restrictor, scope, number)
    return Atom(discourse.vague_counts[key].atom.predicate, arguments)
