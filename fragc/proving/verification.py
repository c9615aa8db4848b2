"""A second route to a formula's value: Z3, on the formula spelled out over the domain.

It starts from the formula tree and the listed facts, and shares no code with the kernels.
"""

from __future__ import annotations

from collections.abc import Mapping

from ..logic import limits
from ..logic.errors import UndecidedError, VerificationError
from ..logic.formulas import (
    Atom,
    Constant,
    Equals,
    Formula,
    Quantified,
    Quantifier,
    Term,
)
from ..logic.solver_formats import SMT_OPERATORS
from ..logic.structures import Structure
from ..logic.traversal import children, free_variables, terms
from .solver import is_satisfiable


def decide(structure: Structure, formula: Formula) -> bool:
    """The formula's value according to Z3. Its symbols must be the structure's own."""
    atoms = _ground_atoms(formula, len(structure.domain), 1)
    if atoms > limits.GROUND_ATOMS:
        raise UndecidedError(
            f"too large to verify: over {len(structure.domain):,} individuals the formula has more"
            f" than the {limits.GROUND_ATOMS:,} atoms that Z3 is given"
        )
    grounding = _Grounding(structure)
    claim = grounding.ground(formula, {})
    # The facts fix every atom, so the claim is satisfiable just when it is true.
    return is_satisfiable(f"{''.join(grounding.script)}(assert {claim})")


def verify(structure: Structure, formula: Formula, value: bool) -> None:
    if decide(structure, formula) != value:
        raise VerificationError(
            f"VERIFICATION FAILED: the kernel says {value} and Z3 says {not value} for {formula}."
            " This is a fault in fragc; trust neither answer"
        )


def _ground_atoms(formula: Formula, size: int, copies: int) -> int:
    if isinstance(formula, Quantified):
        copies = size ** (len(free_variables(formula)) + 1)
    return sum(_ground_atoms(child, size, copies) for child in children(formula)) or copies


class _Grounding:
    """Users' words never reach the script: every atom and quantifier is a numbered constant."""

    def __init__(self, structure: Structure) -> None:
        self.structure = structure
        self.script: list[str] = []
        self.names: dict[tuple[object, ...], str] = {}
        self.free: dict[int, list[Term]] = {}

    def ground(self, formula: Formula, bound: Mapping[Term, int]) -> str:
        if isinstance(formula, Atom | Equals):
            positions = self.structure._positions
            fact = [positions[t.name] if type(t) is Constant else bound[t] for t in terms(formula)]
            if isinstance(formula, Equals):
                return "(= {} {})".format(*fact)
            return self.atom(formula.predicate, fact)
        if isinstance(formula, Quantified):
            return self.quantifier(formula, bound)
        parts = " ".join([self.ground(child, bound) for child in children(formula)])
        return f"({SMT_OPERATORS[type(formula)]} {parts})"

    def atom(self, predicate: str, fact: list[int]) -> str:
        key = (predicate, *fact)
        if key not in self.names:
            name = self.names[key] = f"a{len(self.names)}"
            literal = name if self.structure._holds(predicate, fact) else f"(not {name})"
            self.script.append(f"(declare-const {name} Bool)(assert {literal})")
        return self.names[key]

    def quantifier(self, formula: Quantified, bound: Mapping[Term, int]) -> str:
        """Defined once for each value of its free variables, however often it is reached."""
        if id(formula) not in self.free:
            self.free[id(formula)] = list(free_variables(formula))
        key = (id(formula), *[bound[variable] for variable in self.free[id(formula)]])
        if key not in self.names:
            universal = formula.kind is Quantifier.ALL
            cases = []
            for position in range(len(self.structure.domain)):
                inner = {**bound, formula.variable: position}
                case = self.ground(formula.scope, inner)
                if formula.restrictor is not None:
                    restrictor = self.ground(formula.restrictor, inner)
                    case = f"({'=>' if universal else 'and'} {restrictor} {case})"
                cases.append(case)
            name = self.names[key] = f"q{len(self.names)}"
            body = f"({'and' if universal else 'or'} {' '.join(cases)})"
            self.script.append(f"(define-fun {name} () Bool {body})")
        return self.names[key]
