"""A fast path for the formulas of generated rows, which are in fragc's own nltk or Unicode form.

A reward is computed for rows that it has never seen, and one row may have a hundred formulas. The
full reader would take most of the time. A property test holds the two equal.
"""

from __future__ import annotations

import re

from fragc.logic.formulas import Quantifier
from fragc.logic.notation.reader import read_formula
from fragc.logic.printing.escapes import looks_like_variable

from .nodes import (
    IDENTITY,
    VARIABLE_SIGN,
    ClosedFormula,
    Node,
    Quantification,
    SignedAtom,
    closed_formula,
    junction,
    negated,
    variables_in,
)

_WORD = r"(?!(?:not|Not|NOT|all|exists)\b)[A-Za-z][A-Za-z0-9]*+(?:_[A-Za-z0-9]++)*+"
# A token is a quantifier with its variable, a signed atom, an equation, or a sign.
_TOKEN = re.compile(
    rf"""\ ?(?:
        (all\ |exists\ |[∀∃]) ([u-z]\d?) \.?(?=[(∀∃¬]|(?<=\.))
      | ([-¬]?) ({_WORD}) \( ({_WORD}(?:,\ ?{_WORD})*+) \)
      | ({_WORD}) \ ([=≠]) \ ({_WORD})
      | (<?->|.)
    )""",
    re.VERBOSE | re.DOTALL,
)
_CONNECTIVES = {"&": "∧", "∧": "∧", "|": "∨", "∨": "∨", "->": "→", "→": "→", "<->": "↔", "↔": "↔"}
_END = ("",) * 9
# With more brackets a formula could be too deep, which is for the full reader to say.
_MOST_TOKENS = 300


class _NotAsPrinted(Exception):
    pass


def read_closed_formula(text: str) -> ClosedFormula:
    """Reads a formula in any notation."""
    return read_printed(text) or closed_formula(read_formula(text).formula)


def read_printed(text: str) -> ClosedFormula | None:
    """Returns None for any text that it is not sure of."""
    # Each ↔ doubles what is inside it, and only the full route counts that growth.
    if text.count("↔") + text.count("<->") > 2:
        return None
    tokens = _TOKEN.findall(text)
    try:
        return _PrintedFormulaParser(tokens).statement() if len(tokens) <= _MOST_TOKENS else None
    except (_NotAsPrinted, RecursionError):
        return None


class _PrintedFormulaParser:
    def __init__(self, tokens: list[tuple[str, ...]]) -> None:
        self._tokens = [_END, *reversed(tokens)]
        self._arities: dict[str, int] = {}
        self._constants: dict[str, None] = {}
        self._has_identity = False

    def statement(self) -> ClosedFormula:
        node = _joined(*self._chain((), closer=""))
        if self._tokens:
            raise _NotAsPrinted
        return ClosedFormula(node, self._arities, tuple(self._constants), self._has_identity)

    def _chain(self, bound: tuple[str, ...], closer: str) -> tuple[str | None, list[Node]]:
        """Operands that are joined by one connective, which is how the printers group them."""
        connective, operands = None, [self._operand(bound)]
        while (token := self._tokens.pop())[-1] in _CONNECTIVES:
            if connective in ("→", "↔") or connective not in (None, _CONNECTIVES[token[-1]]):
                raise _NotAsPrinted
            connective = _CONNECTIVES[token[-1]]
            operands.append(self._operand(bound))
        if token[-1] != closer or (not closer and token is not _END):
            raise _NotAsPrinted
        return connective, operands

    def _operand(self, bound: tuple[str, ...]) -> Node:
        token = self._tokens.pop()
        quantifier, variable, minus, predicate, arguments, left, relation, right, sign = token
        if predicate:
            terms: tuple[str, ...]
            if arguments in bound:
                terms = (VARIABLE_SIGN + arguments,)
            else:
                terms = tuple([self._term(each.strip(), bound) for each in arguments.split(",")])
            if self._arities.setdefault(predicate, len(terms)) != len(terms):
                raise _NotAsPrinted
            return SignedAtom(not minus, predicate, terms)
        if sign in ("-", "¬"):
            return negated(self._operand(bound))
        if sign == "(":
            return _joined(*self._chain(bound, ")"))
        if relation:
            self._has_identity = True
            sides = self._term(left, bound), self._term(right, bound)
            return SignedAtom(relation == "=", IDENTITY, sides)
        if not quantifier:
            raise _NotAsPrinted
        kind = Quantifier.ALL if quantifier in ("all ", "∀") else Quantifier.SOME
        return self._quantification(kind, variable, (*bound, variable))

    def _quantification(self, kind: Quantifier, name: str, bound: tuple[str, ...]) -> Node:
        if self._tokens[-1][-1] == "(":
            self._tokens.pop()
            connective, operands = self._chain(bound, ")")
        else:
            connective, operands = None, [self._operand(bound)]
        restrictor, scope = None, operands[-1]
        if connective == ("→" if kind is Quantifier.ALL else "∧"):
            restrictor = junction(True, operands[:-1])
        else:
            scope = _joined(connective, operands)
        variable = VARIABLE_SIGN + name
        free = (variables_in(restrictor) | variables_in(scope)) - {variable} if bound[1:] else ()
        return Quantification(kind, variable, restrictor, scope, tuple(sorted(free)))

    def _term(self, name: str, bound: tuple[str, ...]) -> str:
        if name in bound:
            return VARIABLE_SIGN + name
        if looks_like_variable(name):
            raise _NotAsPrinted
        self._constants[name] = None
        return name


def _joined(connective: str | None, operands: list[Node]) -> Node:
    if connective is None:
        return operands[0]
    if connective == "→":
        return junction(False, [negated(operands[0]), operands[1]])
    if connective == "↔":
        denials = list(map(negated, operands))
        return junction(False, [junction(True, operands), junction(True, denials)])
    return junction(connective == "∧", operands)
