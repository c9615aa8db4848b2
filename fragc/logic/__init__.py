"""Formulas and structures. The nodes listed here are public; the submodules are not."""

from .formulas import (
    And,
    Atom,
    Constant,
    Equals,
    Formula,
    Iff,
    Implies,
    Not,
    Or,
    Quantified,
    Quantifier,
    Variable,
    Xor,
)

__all__ = [
    "And",
    "Atom",
    "Constant",
    "Equals",
    "Formula",
    "Iff",
    "Implies",
    "Not",
    "Or",
    "Quantified",
    "Quantifier",
    "Variable",
    "Xor",
]
