"""Formula to sentence. Every sentence is parsed again before it is returned."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product

from fragc import limits
from fragc.errors import FragcError, listed, quoted
from fragc.logic.formulas import And, Formula, Or, conjoin, disjoin
from fragc.logic.signatures import places, signature_of
from fragc.logic.traversal import normal_form, subformulas, with_usual_variables

from . import morphology
from .function_words import GENERAL_NOUNS
from .grammars import WIDER, Grammar
from .lexer import classes_of
from .phrasing import Glossary, NoPhrase, Phrasing, as_written, is_infinitive
from .reading import analyse
from .wide_phrasing import Style
from .wide_sentences import WideSentences

_STYLES = [
    Style(conditional, definite, things, plural)
    for plural, things, definite, conditional in product((False, True), repeat=4)
]


def verbalize(formula: Formula, grammar: Grammar, glossary: Glossary | None = None) -> str:
    """A sentence with one reading, which parses to the formula's normal form."""
    _require_words(formula)
    formula = with_usual_variables(normal_form(formula))
    where = f'the fragment "{grammar.name}"' if grammar.name != "full" else "the fragments"
    reasons: list[str] = []
    tried = set()
    for say in _ways_to_say(formula, grammar, glossary):
        try:
            text = say(formula)
        except NoPhrase as error:
            reasons.append(f"is outside {where}: {error.message}")
            continue
        sentence = text[0].upper() + text[1:]
        if sentence not in tried:
            tried.add(sentence)
            fault = _fault(sentence, formula, grammar, where)
            if fault is None:
                return sentence
            reasons.insert(len(tried) - 1, fault)
    raise FragcError(f"the formula {reasons[-1 if grammar.is_earley and not tried else 0]}")


def _ways_to_say(
    formula: Formula, grammar: Grammar, glossary: Glossary | None
) -> Iterator[Callable[[Formula], str]]:
    """A sentence of the five fragments is preferred, so that a wider grammar does not change it."""
    yield partial(_plain_sentence, Phrasing(glossary=glossary))
    is_five = grammar.is_bundled and grammar.name not in WIDER
    if not is_five and sum(1 for _ in subformulas(formula)) <= 2 * limits.EARLEY_WORDS:
        yield from (WideSentences(style, glossary=glossary).sentence for style in _STYLES)
    elif not is_five:
        yield _too_long


def _too_long(_: Formula) -> str:
    raise NoPhrase(f"its sentence would pass the limit of {limits.EARLEY_WORDS} words")


def _fault(sentence: str, formula: Formula, grammar: Grammar, where: str) -> str | None:
    shown = f'"{_shortened(sentence)}"'
    try:
        analysis = analyse(sentence, grammar)
    except FragcError as error:
        return f"is outside {where}: it would be {shown}, which does not parse: {error.message}"
    if analysis.formula != formula:
        read_back = _shortened(str(analysis.formula))
        return f"has no faithful sentence: {shown} would read back as {read_back}"
    if analysis.ambiguous or analysis.shape.generic:
        return f"has no faithful sentence: {shown} would have a second reading"
    return None


def _shortened(text: str) -> str:
    return text if len(text) <= 200 else text[:200] + "..."


def _plain_sentence(phrasing: Phrasing, formula: Formula) -> str:
    clauses: tuple[Formula, ...] = (formula,)
    coordinator = ""
    if isinstance(formula, And | Or):
        joined = (conjoin if isinstance(formula, And) else disjoin)(formula.operands)
        assert isinstance(joined, And | Or)
        if any(isinstance(part, And | Or) for part in joined.operands):
            raise NoPhrase('it mixes "and" with "or", whose grouping a sentence would not show')
        clauses, coordinator = joined.operands, " and " if isinstance(joined, And) else " or "
    return coordinator.join(map(phrasing.clause, clauses))


def _require_words(formula: Formula) -> None:
    signature = signature_of(formula)
    for name in signature.constants:
        if not (name[0].isupper() or name.startswith("the_")):
            raise FragcError(
                f"the constant {quoted(name)} would not read back: a name starts with a capital"
            )
    for predicate, arity in signature.predicates.items():
        if arity not in (1, 2):
            reason = f"{quoted(predicate)} has {places(arity)}, not one or two"
            raise FragcError(f"the formula is outside the fragments: {reason}")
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
        elif arity == 2 and not is_infinitive(predicate):
            reason = "it is not the infinitive of a verb"
        else:
            continue
        raise FragcError(f"the predicate {quoted(predicate)} would not read back: {reason}")
