"""A second route to a formula's value: Z3, on the formula spelled out over the domain.

It starts from the formula tree and the listed facts, and shares no code with the kernels.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from fragc import limits
from fragc.errors import UndecidedError, VerificationError
from fragc.logic.formulas import Atom, Constant, Equals, Formula, Quantified, Quantifier, Term
from fragc.logic.solver_formats import SMT_OPERATORS
from fragc.logic.structures import Structure
from fragc.logic.traversal import children, free_variables, terms

from .solver import is_satisfiable

_COMPARISONS = {
    Quantifier.AT_LEAST: ">=",
    Quantifier.AT_MOST: "<=",
    Quantifier.MORE_THAN: ">",
    Quantifier.FEWER_THAN: "<",
    Quantifier.EXACTLY: "=",
}


def decide(structure: Structure, formula: Formula) -> bool:
    """The formula's value according to Z3. Its symbols must be the structure's own."""
    atoms = ground_atoms(formula, len(structure.domain), 1)
    if atoms > limits.GROUND_ATOMS:
        raise UndecidedError(
            f"too large to verify: over {len(structure.domain):,} individuals the formula has more"
            f" than the {limits.GROUND_ATOMS:,} atoms that Z3 is given"
        )

    def atom(fact: tuple[Any, ...]) -> str:
        return "true" if structure._holds(fact[0], fact[1:]) else "false"

    grounding = Grounding(len(structure.domain), structure._positions, atom)
    claim = grounding.ground(formula, {})
    # The facts fix every atom, so the claim is satisfiable just when it is true.
    return is_satisfiable(f"(assert {grounding.closed(claim)})")


def verify(structure: Structure, formula: Formula, value: bool) -> None:
    if decide(structure, formula) != value:
        raise VerificationError(
            f"VERIFICATION FAILED: the kernel says {value} and Z3 says {not value} for {formula}."
            " This is a fault in fragc; trust neither answer"
        )


def ground_atoms(formula: Formula, size: int, copies: int) -> int:
    if isinstance(formula, Quantified):
        copies = size ** (len(free_variables(formula)) + 1)
    return sum(ground_atoms(child, size, copies) for child in children(formula)) or copies


class Grounding:
    """Users' words never reach the script: a quantifier is a numbered constant.

    `positions` has each name's individual, or a term for it. `atom` gives the term for
    a predicate followed by its arguments' positions.
    """

    def __init__(
        self, size: int, positions: Mapping[str, int | str], atom: Callable[[tuple[Any, ...]], str]
    ) -> None:
        self._size, self._positions, self._atom = size, positions, atom
        # A name and a term for each quantifier and value of its free variables, inner ones first.
        self.quantifiers: dict[tuple[int, ...], tuple[str, str]] = {}
        self._free: dict[int, list[Term]] = {}

    def ground(self, formula: Formula, bound: Mapping[Term, int]) -> str:
        if isinstance(formula, Atom | Equals):
            positions = self._positions
            fact = [positions[t.name] if type(t) is Constant else bound[t] for t in terms(formula)]
            if isinstance(formula, Equals):
                return "(= {} {})".format(*fact)
            return self._atom((formula.predicate, *fact))
        if isinstance(formula, Quantified):
            return self._quantifier(formula, bound)
        parts = " ".join([self.ground(child, bound) for child in children(formula)])
        return f"({SMT_OPERATORS[type(formula)]} {parts})"

    def closed(self, term: str) -> str:
        """A term from `ground`, inside the definitions of its quantifiers."""
        lets = "".join(f"(let (({name} {own}))" for name, own in self.quantifiers.values())
        return f"{lets} {term}{')' * len(self.quantifiers)}"

    def _quantifier(self, formula: Quantified, bound: Mapping[Term, int]) -> str:
        """Spelled out once for each value of its free variables, however often it is reached."""
        if id(formula) not in self._free:
            self._free[id(formula)] = list(free_variables(formula))
        key = (id(formula), *[bound[variable] for variable in self._free[id(formula)]])
        if key not in self.quantifiers:
            universal = formula.kind is Quantifier.ALL
            cases, restrictors = [], []
            for position in range(self._size):
                inner = {**bound, formula.variable: position}
                case, restrictor = self.ground(formula.scope, inner), "true"
                if formula.restrictor is not None:
                    restrictor = self.ground(formula.restrictor, inner)
                    case = f"({'=>' if universal else 'and'} {restrictor} {case})"
                cases.append(case)
                restrictors.append(restrictor)
            if formula.counts:
                doubled = _how_many(restrictors) if formula.number is None else 2 * formula.number
                term = f"({_COMPARISONS[formula.kind]} (* 2 {_how_many(cases)}) {doubled})"
            else:
                term = f"({'and' if universal else 'or'} {' '.join(cases)})"
            self.quantifiers[key] = f"q{len(self.quantifiers)}", term
        return self.quantifiers[key][0]


def _how_many(terms: list[str]) -> str:
    return f"(+ 0 {' '.join(f'(ite {term} 1 0)' for term in terms)})"
