"""Formula to sentence. Every sentence is parsed again before it is returned."""

from __future__ import annotations

from ..logic.errors import FragcError, listed, quoted
from ..logic.formulas import And, Formula, Or, conjoin, disjoin
from ..logic.signatures import signature_of
from ..logic.traversal import normal_form, with_usual_variables
from . import morphology
from .analysis import Analysis
from .function_words import GENERAL_NOUNS
from .grammars import Grammar
from .lexer import classes_of
from .phrasing import NoPhrase, Phrasing, as_written


def verbalize(formula: Formula, grammar: Grammar) -> str:
    """The sentence that parses to the formula's normal form, on either negation rule."""
    _require_words(formula)
    formula = with_usual_variables(normal_form(formula))
    try:
        sentence = _sentence(formula)
    except NoPhrase as error:
        raise FragcError(f"the formula is outside the fragments: {error.message}") from None
    try:
        read_back = Analysis(sentence, grammar).formula
    except FragcError as error:
        where = "the fragments" if grammar.name == "all" else f'the fragment "{grammar.name}"'
        raise FragcError(
            f'the formula is outside {where}: it would be "{_shortened(sentence)}",'
            f" which does not parse: {error.message}"
        ) from None
    if read_back != formula:
        raise FragcError(
            f'the formula has no faithful sentence: "{_shortened(sentence)}" would read back as'
            f" {_shortened(str(read_back))}"
        )
    return sentence


def _shortened(text: str) -> str:
    return text if len(text) <= 200 else text[:200] + "..."


def _sentence(formula: Formula) -> str:
    clauses: tuple[Formula, ...] = (formula,)
    coordinator = ""
    if isinstance(formula, And | Or):
        joined = (conjoin if isinstance(formula, And) else disjoin)(formula.operands)
        assert isinstance(joined, And | Or)
        if any(isinstance(part, And | Or) for part in joined.operands):
            raise NoPhrase('it mixes "and" with "or", whose grouping a sentence would not show')
        clauses, coordinator = joined.operands, " and " if isinstance(joined, And) else " or "
    text = coordinator.join(map(Phrasing().clause, clauses))
    return text[0].upper() + text[1:]


def _require_words(formula: Formula) -> None:
    signature = signature_of(formula)
    for name in signature.constants:
        if not name[0].isupper():
            raise FragcError(
                f"the constant {quoted(name)} would not read back: a name starts with a capital"
            )
    for predicate, arity in signature.predicates.items():
        if arity not in (1, 2):
            continue
        part: morphology.PartOfSpeech = "NOUN" if arity == 1 else "VERB"
        lemmas = morphology.lemma_candidates(predicate.lower(), part, False)
        written = as_written(predicate) if arity == 1 else predicate
        if predicate not in lemmas:
            reason = (
                f"predicates are lower-case lemmas, so write {listed(map(quoted, lemmas), 'or')}"
            )
        elif predicate in GENERAL_NOUNS:
            reason = "in a sentence that noun ranges over everything"
        elif part not in classes_of(written):
            reason = "it is a function word"
        else:
            continue
        raise FragcError(f"the predicate {quoted(predicate)} would not read back: {reason}")
