"""A formula as it was written: parsed, but with its words and its grouping not yet settled."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NamedTuple

from lark import Token

from fragc.logic.formulas import Quantifier

from .excerpts import Excerpt


class Binder(NamedTuple):
    """A quantifier with its variables. `separator` is the dot, colon or comma after them.

    `is_letter` is set for Carnap's A, E, @ and 3.
    """

    kind: Quantifier
    variables: tuple[str, ...]
    at: int
    number: int | None = None
    separator: Token | None = None
    is_letter: bool = False

    @property
    def counts(self) -> bool:
        return self.kind not in (Quantifier.ALL, Quantifier.SOME)


class Negation(NamedTuple):
    at: int


class WrittenAtom(NamedTuple):
    """`arguments` is None for a bare word, which is a sentence letter or a compact atom."""

    word: Token
    arguments: tuple[Token, ...] | None


class Equation(NamedTuple):
    left: Token
    right: Token
    is_denied: bool


class Restricted(NamedTuple):
    """The "(A; B)" that follows a count."""

    restrictor: Chain
    scope: Chain


@dataclass
class ChainOperand:
    """What stands between two connectives: any quantifiers and negations, then their core."""

    prefixes: list[Binder | Negation]
    core: WrittenAtom | Equation | Restricted | Chain | bool


class Chain(NamedTuple):
    """Operands with a connective between each two, as in "A ∧ B → C"."""

    operands: list[ChainOperand]
    connectives: list[Token]


@dataclass
class WrittenFormula:
    """`operands` lists the operands at every depth. `role` is a TPTP role, such as "axiom"."""

    chain: Chain
    operands: list[ChainOperand]
    excerpt: Excerpt
    dialect: Literal["common", "fof", "cnf"] = "common"
    role: Token | None = None

    @property
    def binders(self) -> list[Binder]:
        prefixes = (prefix for operand in self.operands for prefix in operand.prefixes)
        return [prefix for prefix in prefixes if isinstance(prefix, Binder)]

    @property
    def atoms(self) -> list[WrittenAtom]:
        return [each.core for each in self.operands if isinstance(each.core, WrittenAtom)]

    @property
    def terms(self) -> set[str]:
        """The words in brackets and in equations."""
        equations = (each.core for each in self.operands if isinstance(each.core, Equation))
        lists = [*(each.arguments or () for each in self.atoms), *(e[:2] for e in equations)]
        return {str(term) for terms in lists for term in terms}
