"""Printers for theorem provers: TPTP and SMT-LIB."""

from __future__ import annotations

import re
from dataclasses import replace
from urllib.parse import quote

from .formulas import (
    And,
    Atom,
    Equals,
    Formula,
    Iff,
    Implies,
    Not,
    Or,
    Quantified,
    Quantifier,
    Term,
    Variable,
    Xor,
)
from .infix import Notation
from .signatures import signature_of
from .traversal import children, terms, with_usual_variables

_is_tptp_word = re.compile(r"[a-z][A-Za-z0-9_]*").fullmatch

SMT_OPERATORS: dict[type[Formula], str] = {
    Not: "not",
    And: "and",
    Or: "or",
    Xor: "xor",
    Implies: "=>",
    Iff: "=",
    Equals: "=",
}


def _tptp_symbol(symbol: str) -> str:
    # Both languages are ASCII only; percent-encoding keeps different symbols different.
    return symbol if _is_tptp_word(symbol) else f"'{quote(symbol)}'"


_TPTP = Notation(
    connectives={And: " & ", Or: " | ", Xor: " <~> ", Implies: " => ", Iff: " <=> "},
    quantifiers={Quantifier.ALL: "(![{}]: ({}))", Quantifier.SOME: "(?[{}]: ({}))"},
    negation="~ ",
    equals="({} = {})",
    differs="({} != {})",
    comma=",",
    predicate=_tptp_symbol,
    constant=_tptp_symbol,
    variable=str.upper,
)


def to_tptp(formula: Formula, name: str = "sentence", role: str = "axiom") -> str:
    predicates = signature_of(formula).predicates

    def constant(symbol: str) -> str:
        # TPTP has one namespace for predicates and constants.
        return f"'{quote(symbol)} (name)'" if symbol in predicates else _tptp_symbol(symbol)

    body = replace(_TPTP, constant=constant).write(with_usual_variables(formula), bracketed=True)
    return f"fof({name}, {role}, {body})."


def _smt_term(term: Term) -> str:
    return term.name if isinstance(term, Variable) else f"c_{quote(term.name)}"


def _smt_formula(formula: Formula) -> str:
    if isinstance(formula, Quantified):
        binder = "forall" if formula.kind is Quantifier.ALL else "exists"
        return f"({binder} (({formula.variable.name} Individual)) {_smt_formula(formula.body)})"
    if isinstance(formula, Atom):
        head = f"p_{quote(formula.predicate)}"
    else:
        head = SMT_OPERATORS[type(formula)]
    parts = [*map(_smt_term, terms(formula)), *map(_smt_formula, children(formula))]
    return f"({head} {' '.join(parts)})" if parts else head


def to_smtlib(formula: Formula) -> str:
    """A whole script. Every symbol gets a prefix: each solver has built-in names of its own."""
    signature = signature_of(formula)
    lines = ["(set-logic UF)", "(declare-sort Individual 0)"]
    lines += [
        f"(declare-fun p_{quote(predicate)} ({' '.join(['Individual'] * arity)}) Bool)"
        for predicate, arity in signature.predicates.items()
    ]
    lines += [f"(declare-const c_{quote(name)} Individual)" for name in signature.constants]
    lines += [f"(assert {_smt_formula(with_usual_variables(formula))})", "(check-sat)"]
    return "\n".join(lines)
