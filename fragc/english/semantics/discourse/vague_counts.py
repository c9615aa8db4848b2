"""Quantifiers that first-order logic cannot state: most, many, few, and very large numbers."""

from __future__ import annotations

from fragc.logic.formulas import Atom, Constant, Equals, Formula, Term, Variable, symbol_for
from fragc.logic.traversal import free_variables, subformulas, substitute, symbols_in

from .records import HOLDER, Discourse, VagueCount


def vague_atom(
    discourse: Discourse,
    kind: str,
    variable: Variable,
    restrictor: Formula,
    scope: Formula,
    number: int | None = None,
) -> Atom:
    """The atom for the quantified formula. Its names and free variables are the arguments."""
    free = (free_variables(restrictor) | free_variables(scope)) - {variable}
    atoms = (each for part in (scope, restrictor) for each in subformulas(part))
    terms = (term for atom in atoms for term in _terms_of(atom))
    arguments = tuple(dict.fromkeys(e for e in terms if e in free or isinstance(e, Constant)))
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


def _terms_of(formula: Formula) -> tuple[Term, ...]:
    if isinstance(formula, Equals):
        return formula.left, formula.right
    return formula.arguments if isinstance(formula, Atom) else ()
