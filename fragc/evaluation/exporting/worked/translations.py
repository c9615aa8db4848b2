"""Reasons out a translation: the symbols that are needed, and then each phrase, innermost first."""

from __future__ import annotations

from collections.abc import Iterator

from fragc.datasets.tasks.translate import keys
from fragc.english.syntax.grammars import load_grammar
from fragc.errors import listed
from fragc.evidence import rows
from fragc.evidence.deciding.nodes import VARIABLE_SIGN, closed_formula, node_of
from fragc.evidence.rows import RowColumns
from fragc.logic.formulas import And, Formula, Iff, Implies, Not, Or, Quantified, Quantifier, Xor
from fragc.logic.notation.reader import read_formula
from fragc.logic.printing.infix import UNICODE
from fragc.logic.traversal import children, free_variables, subformulas, symbols_in

from .phrases import Phrasebook, glossary_for

_CONNECTIVES: dict[type[Formula], str] = {
    And: "Both parts are claimed, so join them with ∧",
    Or: "One part is enough, so join them with ∨",
    Xor: "Just one part holds, so join them with ⊕",
    Implies: "One part is the condition of the other, so put it before →",
    Iff: "The parts stand or fall together, so join them with ↔",
    Not: "That is denied, so put ¬ before it",
}


def translation_lines(row: RowColumns) -> Iterator[str]:
    key = rows.required_cell(row, "key")
    in_symbols = read_formula(rows.required_cell(row, "label")).formula
    in_words = keys.in_words(in_symbols, key, load_grammar())
    used = symbols_in(in_symbols)
    entries = (line.partition(":") for line in key.splitlines())
    needed = [f'{s} for "{own.strip()}"' for s, _, own in entries if s.partition("(")[0] in used]
    yield f"The sentence needs {listed(needed)}."
    english = key.replace("\n", ". ") + "."
    phrases = Phrasebook(glossary_for(english, closed_formula(in_words).arities))
    yield from _steps(in_symbols, in_words, phrases, is_whole=True)


def _steps(
    in_symbols: Formula, in_words: Formula, phrases: Phrasebook, is_whole: bool = False
) -> Iterator[str]:
    """The two formulas have one structure. Inside a quantifier, only quantifiers get a step."""
    is_closed = not free_variables(in_symbols)
    if isinstance(in_symbols, Quantified) or is_closed or _has_quantifier(in_symbols):
        for pair in zip(children(in_symbols), children(in_words), strict=True):
            yield from _steps(*pair, phrases)
    written = UNICODE.write(in_symbols)
    if is_closed and type(in_symbols) in _CONNECTIVES:
        yield f"{_CONNECTIVES[type(in_symbols)]}: {written}."
    elif is_whole:
        yield f"For the whole sentence, {_method(in_symbols)}write {written}."
    elif is_closed or isinstance(in_symbols, Quantified):
        letters = {VARIABLE_SIGN + each.name: each.name for each in free_variables(in_symbols)}
        said = phrases.clause(node_of(in_words), letters)
        # A spelled-out count has no phrase of its own in the sentence.
        purpose = "Next" if " such that " in said else f'To say "{said}"'
        yield f"{purpose}, {_method(in_symbols)}write {written}."


def _has_quantifier(formula: Formula) -> bool:
    return any(isinstance(each, Quantified) for each in subformulas(formula))


def _method(formula: Formula) -> str:
    if not isinstance(formula, Quantified):
        return ""
    letter = formula.variable.name
    if formula.restrictor is None:
        return f"let {letter} range over everyone, and "
    condition = UNICODE.write(formula.restrictor)
    if formula.kind is Quantifier.ALL:
        return f"speak of every {letter} with {condition}, and "
    return f"{'count each' if formula.counts else 'ask for some'} {letter} with {condition}, and "
