"""From text to its analysis, under any grammar."""

from __future__ import annotations

from collections.abc import Container, Iterator
from typing import NamedTuple

from fragc import limits
from fragc.errors import FragcError, require_choice, require_text

from .analysis import Analysis, UnknownName
from .diagnostics import adjective_over_list, explain_failure, misspelt_function_word
from .grammars import BUNDLED, WIDER, Grammar, NoParse, load_grammar
from .lexer import Tokens
from .referents import possible_links
from .shapes import NEGATIONS, Parse, parses_of, shape_of
from .syntax import WordError
from .vocabulary import Vocabulary
from .word_classes import rank_classes


class _Request(NamedTuple):
    tokens: Tokens
    narrow: bool
    vocabulary: Vocabulary | None
    allow_unknown: bool
    settled: Container[str] | None


def analyse(
    text: str,
    grammar: Grammar,
    negation: str = "ordinary",
    vocabulary: Vocabulary | None = None,
    allow_unknown: bool = False,
    settled: Container[str] | None = None,
) -> Analysis:
    """With a vocabulary, symbols are that structure's. `settled` are the problem's sure lemmas."""
    require_text("sentence", text, limits.SENTENCE_CHARACTERS)
    if negation not in NEGATIONS:
        require_choice("negation", negation, NEGATIONS)
    tokens = Tokens(text, vocabulary)
    request = _Request(tokens, negation == "narrow", vocabulary, allow_unknown, settled)
    failures: list[tuple[Grammar, NoParse | WordError]] = []
    guessed = None
    # The five fragments go first, so that "full" changes neither their meaning nor their speed.
    for each in (load_grammar("all"), grammar) if grammar.extends_all else (grammar,):
        try:
            analysis = _under(each, request)
        except (NoParse, WordError) as failure:
            failures.append((each, failure))
            continue
        if not (analysis.may_be_bare_plural and each is not grammar):
            return analysis
        guessed = analysis
    if guessed is not None:
        return guessed
    raise _error(request, grammar, failures)


def _under(grammar: Grammar, request: _Request) -> Analysis:
    tokens = request.tokens
    if not grammar.is_earley:
        shape = shape_of(grammar, grammar.classes(tokens.words, tokens.classes), request.narrow)
        return Analysis(tokens, shape, *request[2:])
    if len(tokens.words) > limits.EARLEY_WORDS:
        limit = f"{limits.EARLEY_WORDS} words, the limit outside the five fragments"
        raise WordError(limits.EARLEY_WORDS, f"the sentence is longer than {limit}")
    ranked = rank_classes(grammar, tokens, request.vocabulary)
    failures: list[NoParse | WordError] = []
    slipped: list[Analysis] = []
    for classes in dict.fromkeys(zip(*ranked, strict=True)):
        parses = parses_of(grammar, classes)
        if isinstance(parses, NoParse):
            failures.append(NoParse(parses.position, parses.expected))
            continue
        found = list(_analyses(parses, request, failures))
        if clean := [each for each in found if not each.slips]:
            costs = [
                sum(
                    kind not in word.likely
                    for kind, word in zip(each.shape.terminals, ranked, strict=True)
                )
                for each in clean
            ]
            least = min(costs)
            return _first_of(
                [each for each, cost in zip(clean, costs, strict=True) if cost == least]
            )
        slipped = slipped or found
    if slipped:
        fewest = min(len(each.slips) for each in slipped)
        return _first_of([each for each in slipped if len(each.slips) == fewest])
    # A parse that took the structure's name for a noun is the least likely to show the cause.
    known = request.vocabulary
    failure = min(
        (each for each in failures if isinstance(each, WordError)),
        key=lambda each: bool(known and known.has_name(tokens.words[each.position])),
        default=failures[-1],
    )
    if isinstance(failure, NoParse):
        grammar.trees(classes, failing_at=failure.position)
    raise failure


def _analyses(
    parses: list[Parse], request: _Request, failures: list[NoParse | WordError]
) -> Iterator[Analysis]:
    for parse in parses:
        try:
            choices = possible_links(parse.groups, request.tokens.lowered)
        except WordError as error:
            failures.append(error)
            continue
        for links in choices:
            try:
                analysis = Analysis(
                    request.tokens, parse.shape(request.narrow, links), *request[2:]
                )
                analysis.refuse_unsafe_slips()
            except WordError as error:
                failures.append(error)
            else:
                yield analysis


def _first_of(analyses: list[Analysis]) -> Analysis:
    first, seen = analyses[0], {analyses[0].formula}
    for other in analyses[1:]:
        if other.formula not in seen:
            seen.add(other.formula)
            kind = "pronoun" if other.shape.parse is first.shape.parse else "parse"
            first.rivals.append((kind, other.formula))
    return first


def _error(
    request: _Request, grammar: Grammar, failures: list[tuple[Grammar, NoParse | WordError]]
) -> FragcError:
    tokens, (_, last) = request.tokens, failures[-1]
    holder = None if grammar.extends_all else _smallest_fragment(request, grammar)
    simplest, first = failures[0]
    is_unread = holder is None and isinstance(first, NoParse)
    if is_unread and (typo := misspelt_function_word(simplest, tokens, first.position)):
        return typo
    if holder is None and (unclear := adjective_over_list(tokens)):
        return unclear
    if isinstance(last, WordError) and holder is None and not isinstance(first, UnknownName):
        return tokens.error(last.position, last.message)
    if isinstance(first, WordError):
        outside = "" if holder is None else f'; the fragment "{holder}" reads this sentence'
        return tokens.error(first.position, first.message + outside)
    assert isinstance(last, NoParse)
    return explain_failure(grammar, tokens, last, holder)


def _smallest_fragment(request: _Request, skipped: Grammar | None = None) -> str | None:
    for name in BUNDLED:
        grammar = load_grammar(name)
        try:
            if grammar is not skipped and _under(grammar, request._replace(allow_unknown=True)):
                return name
        except (NoParse, WordError):
            continue
    return None


def fragment_of(analysis: Analysis) -> str:
    """The smallest bundled fragment that reads the sentence this way, or its grammar's name."""
    grammar = analysis.shape.parse.grammar
    if not grammar.is_bundled:
        return grammar.name
    request = _Request(analysis.tokens, False, None, False, None)
    if not grammar.is_earley:
        return (grammar.name == "all" and _smallest_fragment(request)) or grammar.name
    for name in WIDER:
        try:
            other = _under(load_grammar(name), request)
        except (NoParse, WordError):
            continue
        if other.shape.terminals.count("NAME") == analysis.shape.terminals.count("NAME"):
            return name
    return grammar.name
