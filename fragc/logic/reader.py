"""Reading a formula from its unicode, nltk or JSON form."""

from __future__ import annotations

import re
import unicodedata
from functools import cache
from pathlib import Path

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from . import limits
from .counting import SIGNS
from .errors import FragcError, listed, quoted, require_text
from .escapes import looks_like_variable, unescape
from .formulas import (
    Atom,
    Constant,
    Equals,
    Formula,
    Iff,
    Implies,
    Not,
    Quantified,
    Quantifier,
    Term,
    Variable,
    Xor,
    conjoin,
    disjoin,
    quantify,
)
from .json_format import from_json
from .signatures import TOO_DEEP, arity_clash, signature_of

GRAMMAR_FILE = Path(__file__).with_name("formula.lark")
_BRACKET = re.compile(r"[()\[\]]")
_TWO_SIDED: dict[str, type[Xor | Implies | Iff]] = {"xor": Xor, "implies": Implies, "iff": Iff}
_EXPECTED = {
    "_NOT": "a formula",
    "_AND": "a connective",
    "_COMMA": '","',
    "_CLOSE": '")"',
    "_CLOSE_SQUARE": '"]"',
    "$END": "the end",
}


def parse_formula(text: str) -> Formula:
    """Read a closed formula written in the unicode, nltk or json form."""
    require_text("formula", text, limits.FORMULA_CHARACTERS)
    text = unicodedata.normalize("NFC", text.removeprefix("\ufeff"))
    formula = from_json(text) if text.lstrip().startswith("{") else _from_infix(text)
    signature_of(formula)
    return formula


@cache
def _parser() -> Lark:
    return Lark(GRAMMAR_FILE.read_text(encoding="utf-8"), parser="lalr", maybe_placeholders=False)


def _from_infix(text: str) -> Formula:
    depth = 0
    for bracket in _BRACKET.finditer(text):
        depth += 1 if bracket[0] in "([" else -1
        if depth > limits.BRACKET_DEPTH:
            message = f"brackets are nested deeper than the limit of {limits.BRACKET_DEPTH}"
            raise FragcError(message, text, bracket.start())
    try:
        tree = _parser().parse(text)
    except UnexpectedCharacters as error:
        offset = error.pos_in_stream or 0
        message = f"{text[offset]!r} cannot appear in a formula"
        raise FragcError(message, text, offset) from None
    except UnexpectedToken as error:
        raise _syntax_error(text, error) from None
    return _Builder(text).formula(tree, frozenset(), 1)


def _syntax_error(text: str, error: UnexpectedToken) -> FragcError:
    accepted = error.accepts or error.expected
    expected = [name for terminal, name in _EXPECTED.items() if terminal in accepted]
    if "SYMBOL" in accepted and "_NOT" not in accepted:
        expected.append("a variable or a name")
    at_end = error.token.type == "$END"
    found = "the formula ends" if at_end else f"found {quoted(str(error.token))}"
    offset = len(text.rstrip()) if at_end else error.token.start_pos or 0
    message = f"expected {listed(expected or ['a formula'], 'or')}, but {found}"
    if error.token == "(" and "_COMMA" in accepted:
        message += "; an argument is a variable or a name, as there are no function symbols"
    return FragcError(message, text, offset)


def _counted(sign: str, variable: Variable, parts: list[Formula]) -> Formula:
    """`parts` are a body, or a restrictor and a scope."""
    sign = sign[1:].replace("!", "=1").replace(">=", "≥").replace("<=", "≤")
    kind = next(kind for kind, own in SIGNS.items() if own == sign[0])
    digits = sign[1:].strip()
    number = int(digits) if digits.isdecimal() else None
    if len(parts) == 2:
        return Quantified(kind, variable, parts[0], parts[1], number)
    return quantify(kind, variable, parts[0], number)


class _Builder:
    """Turns the parse tree into a formula, telling variables from constants by their binders."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.arities: dict[str, int] = {}

    def formula(self, tree: Tree[Token], bound: frozenset[str], depth: int) -> Formula:
        if depth > limits.BRACKET_DEPTH:
            raise FragcError(TOO_DEEP)
        words = [child for child in tree.children if isinstance(child, Token)]
        trees = [child for child in tree.children if isinstance(child, Tree)]
        if tree.data == "atom":
            return self.atom(words[0], tuple(self.term(word, bound) for word in words[1:]))
        if tree.data in ("equals", "differs"):
            equation = Equals(self.term(words[0], bound), self.term(words[2], bound))
            return equation if tree.data == "equals" else Not(equation)
        if tree.data == "quantified":
            names = [str(name) for name in words[1:] or trees[0].children]
            body = self.formula(trees[-1], bound.union(names), depth + len(names))
            for name in reversed(names):
                body = quantify(Quantifier[words[0].type], Variable(name), body)
            return body
        if tree.data == "counted":
            inner = [self.formula(child, bound | {str(words[1])}, depth + 1) for child in trees]
            return _counted(str(words[0]), Variable(str(words[1])), inner)
        parts = [self.formula(child, bound, depth + 1) for child in trees]
        if tree.data == "not":
            return Not(parts[0])
        if tree.data in _TWO_SIDED:
            return _TWO_SIDED[tree.data](*parts)
        return conjoin(parts) if tree.data == "and" else disjoin(parts)

    def atom(self, word: Token, arguments: tuple[Term, ...]) -> Atom:
        predicate = unescape(str(word))
        arity = self.arities.setdefault(predicate, len(arguments))
        if arity != len(arguments):
            message = arity_clash(predicate, arity, len(arguments))
            raise FragcError(message, self.text, word.start_pos or 0)
        return Atom(predicate, arguments)

    def term(self, word: Token, bound: frozenset[str]) -> Term:
        name = str(word)
        if name in bound:
            return Variable(name)
        if looks_like_variable(name):
            message = (
                f"the variable {quoted(name)} is free: no quantifier binds it here"
                " (a quantifier covers only the atom or brackets that follow it)"
            )
            raise FragcError(message, self.text, word.start_pos or 0)
        return Constant(unescape(name))
