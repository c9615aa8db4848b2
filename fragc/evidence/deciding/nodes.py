"""Formulas in negation normal form, as plain tuples that are quick to build and to walk.

A reward is computed for rows that it has never seen, so reading their formulas is most of its work.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from fragc import limits
from fragc.errors import FragcError
from fragc.logic import formulas
from fragc.logic.formulas import Formula, Quantifier
from fragc.logic.notation.reader import read_formula
from fragc.logic.printing.escapes import unescape

IDENTITY = "="
# A term is a constant's name, or a variable's name after this sign, which no symbol can hold.
VARIABLE_SIGN = "?"


class Literal(NamedTuple):
    positive: bool
    predicate: str
    arguments: tuple[str, ...]


class Junction(NamedTuple):
    is_conjunction: bool
    parts: tuple[Node, ...]


class Quantification(NamedTuple):
    """As `Quantified`, with its free variables. Only a count is ever not `positive`."""

    kind: Quantifier
    variable: str
    restrictor: Node | None
    scope: Node
    free: tuple[str, ...]
    number: int | None = None
    positive: bool = True

    @property
    def counts(self) -> bool:
        return self.kind is not Quantifier.ALL and self.kind is not Quantifier.SOME


Node = Literal | Junction | Quantification

_DUALS = {Quantifier.ALL: Quantifier.SOME, Quantifier.SOME: Quantifier.ALL}
# In the form that fragc prints, a predicate stands before a bracket and a name has a capital.
_IS_PRINTED_NLTK = re.compile(r"[\w .,()&|<>=-]++").fullmatch
_SYMBOL = re.compile(r"\b([a-z]\w++(?=\()|[A-Z][a-z]\w*+)", re.ASCII)


def node_of(formula: Formula) -> Node:
    """Raises `FragcError` if spelling out ↔ and ⊕ would make the formula too large."""
    size = 0

    def convert(part: Formula, positive: bool) -> Node:
        nonlocal size
        size += 1
        if size > limits.EVIDENCE_FORMULA_NODES:
            raise FragcError(f"the formula has over {limits.EVIDENCE_FORMULA_NODES:,} parts")
        match part:
            case formulas.Atom(predicate, arguments):
                return Literal(positive, predicate, tuple(map(_term, arguments)))
            case formulas.Equals(left, right):
                return Literal(positive, IDENTITY, (_term(left), _term(right)))
            case formulas.Not(operand):
                return convert(operand, not positive)
            case formulas.And(operands) | formulas.Or(operands):
                is_conjunction = isinstance(part, formulas.And) == positive
                return junction(is_conjunction, [convert(each, positive) for each in operands])
            case formulas.Implies(left, right):
                sides = [convert(left, not positive), convert(right, positive)]
                return junction(not positive, sides)
            case formulas.Iff(left, right) | formulas.Xor(left, right):
                agree = isinstance(part, formulas.Iff) == positive
                first = junction(True, [convert(left, True), convert(right, agree)])
                second = junction(True, [convert(left, False), convert(right, not agree)])
                return junction(False, [first, second])
        assert isinstance(part, formulas.Quantified)
        restrictor = part.restrictor and convert(part.restrictor, True)
        variable, scope = _term(part.variable), convert(part.scope, positive or part.counts)
        free = tuple(sorted((variables_in(scope) | variables_in(restrictor)) - {variable}))
        if part.counts:
            return Quantification(
                part.kind, variable, restrictor, scope, free, part.number, positive
            )
        kind = part.kind if positive else _DUALS[part.kind]
        return Quantification(kind, variable, restrictor, scope, free)

    return convert(formula, True)


def _term(term: formulas.Term) -> str:
    return VARIABLE_SIGN + term.name if isinstance(term, formulas.Variable) else term.name


def junction(is_conjunction: bool, parts: list[Node]) -> Node:
    """Joins the parts, and merges those that are joined in the same way."""
    flat: list[Node] = []
    for part in parts:
        if isinstance(part, Junction) and part.is_conjunction == is_conjunction:
            flat += part.parts
        else:
            flat.append(part)
    return flat[0] if len(flat) == 1 else Junction(is_conjunction, tuple(flat))


def conjuncts_of(node: Node | None) -> tuple[Node, ...]:
    if node is None:
        return ()
    return node.parts if isinstance(node, Junction) and node.is_conjunction else (node,)


def variables_in(node: Node | None) -> set[str]:
    """The free variables."""
    if node is None:
        return set()
    if isinstance(node, Literal):
        return {term for term in node.arguments if term[0] == VARIABLE_SIGN}
    if isinstance(node, Junction):
        return set().union(*map(variables_in, node.parts))
    return set(node.free)


def negated(node: Node) -> Node:
    if isinstance(node, Literal):
        return Literal(not node.positive, node.predicate, node.arguments)
    if isinstance(node, Junction):
        return Junction(not node.is_conjunction, tuple(map(negated, node.parts)))
    if node.counts:
        return node._replace(positive=not node.positive)
    return node._replace(kind=_DUALS[node.kind], scope=negated(node.scope))


def parts_of(node: Node) -> Iterator[Node]:
    """The node and everything in it, in reading order."""
    pending = [node]
    while pending:
        yield (current := pending.pop())
        if isinstance(current, Junction):
            pending += current.parts[::-1]
        elif isinstance(current, Quantification):
            pending.append(current.scope)
            if current.restrictor is not None:
                pending.append(current.restrictor)


class Statement(NamedTuple):
    """A closed formula with its symbols. `has_identity` is also set by a count."""

    node: Node
    arities: Mapping[str, int]
    constants: tuple[str, ...]
    has_identity: bool

    def negation(self) -> Statement:
        return self._replace(node=negated(self.node))


def statement_of(formula: Formula) -> Statement:
    node = node_of(formula)
    parts = list(parts_of(node))
    literals = [each for each in parts if isinstance(each, Literal)]
    arities = {each.predicate: len(each.arguments) for each in literals}
    terms = dict.fromkeys(term for each in literals for term in each.arguments)
    has_counts = any(isinstance(each, Quantification) and each.counts for each in parts)
    has_identity = arities.pop(IDENTITY, None) is not None or has_counts
    return Statement(node, arities, tuple(t for t in terms if t[0] != VARIABLE_SIGN), has_identity)


def read_statement(text: str) -> Statement:
    """Reads a formula of a row. Formulas that differ only in their symbols are parsed once."""
    if not (text.isascii() and _IS_PRINTED_NLTK(text)):
        return statement_of(read_formula(text).formula)
    pieces = _SYMBOL.split(text)
    blanks: dict[str, str] = {}
    for at in range(1, len(pieces), 2):
        symbol = pieces[at]
        if symbol not in blanks:
            blanks[symbol] = f"{'Name' if symbol[0].isupper() else 'word'}{len(blanks)}"
        pieces[at] = blanks[symbol]
    try:
        node, arities, constants, has_identity = _template("".join(pieces))
    except FragcError:
        # The error must quote the row's own text.
        return statement_of(read_formula(text).formula)
    symbols = {blank: unescape(s) if s[-1] == "_" else s for s, blank in blanks.items()}
    return Statement(
        _filled(node, symbols, bool(constants)),
        {symbols.get(blank, blank): arity for blank, arity in arities.items()},
        tuple([symbols.get(blank, blank) for blank in constants]),
        has_identity,
    )


@lru_cache(maxsize=16_384)
def _template(text: str) -> Statement:
    return statement_of(read_formula(text).formula)


def _filled(node: Node, symbols: Mapping[str, str], has_names: bool) -> Node:
    if isinstance(node, Literal):
        positive, predicate, arguments = node
        if has_names:
            arguments = tuple([symbols.get(term, term) for term in arguments])
        return Literal(positive, symbols.get(predicate, predicate), arguments)
    if isinstance(node, Junction):
        parts = tuple([_filled(part, symbols, has_names) for part in node.parts])
        return Junction(node.is_conjunction, parts)
    kind, variable, restrictor, scope, free, number, positive = node
    within = restrictor and _filled(restrictor, symbols, has_names)
    return Quantification(
        kind, variable, within, _filled(scope, symbols, has_names), free, number, positive
    )


def formula_of(node: Node) -> Formula:
    def term(name: str) -> formulas.Term:
        is_variable = name[0] == VARIABLE_SIGN
        return formulas.Variable(name[1:]) if is_variable else formulas.Constant(name)

    if isinstance(node, Junction):
        join = formulas.conjoin if node.is_conjunction else formulas.disjoin
        return join(map(formula_of, node.parts))
    formula: Formula
    if isinstance(node, Quantification):
        within = node.restrictor and formula_of(node.restrictor)
        variable = formulas.Variable(node.variable[1:])
        scope = formula_of(node.scope)
        formula = formulas.Quantified(node.kind, variable, within, scope, node.number)
    elif node.predicate == IDENTITY:
        formula = formulas.Equals(*map(term, node.arguments))
    else:
        formula = formulas.Atom(node.predicate, tuple(map(term, node.arguments)))
    return formula if node.positive else formulas.Not(formula)
