"""English to formulas, and formulas to text."""

from __future__ import annotations

import os
import sys
import warnings
from collections.abc import Callable

from fragc.english.reading.analysis import Analysis
from fragc.english.reading.prose.sentence import ProseAnalysis, read_sentence
from fragc.english.syntax.grammars import Grammar, load_grammar
from fragc.english.words.lexicon import Lexicon
from fragc.english.writing.notes import RULES
from fragc.errors import AmbiguityWarning, require_choice
from fragc.logic.formulas import Formula
from fragc.logic.printing.infix import to_latex, to_nltk, to_unicode
from fragc.logic.printing.json_format import to_json
from fragc.logic.printing.solver_formats import to_smtlib, to_tptp
from fragc.logic.signatures import signature_of

GrammarFile = str | os.PathLike[str] | None
VocabularyFile = str | os.PathLike[str] | None


def lexicon_from(vocabulary: VocabularyFile) -> Lexicon | None:
    """The lexicon of a user's vocabulary. None stands for the bundled one."""
    if vocabulary is None:
        return None
    # Imported here so that a command without a vocabulary starts without it.
    from fragc.datasets.vocabulary_files import read_vocabulary

    return read_vocabulary(vocabulary).lexicon


def grammar_from(fragment: str | None, grammar: GrammarFile, vocabulary: VocabularyFile) -> Grammar:
    return load_grammar(fragment, grammar, lexicon_from(vocabulary))


def _to_meta(formula: Formula) -> str:
    from fragc.meta import from_formula

    return str(from_formula(formula))


PRINTERS: dict[str, Callable[[Formula], str]] = {
    "unicode": to_unicode,
    "nltk": to_nltk,
    "tptp": to_tptp,
    "smtlib": to_smtlib,
    "latex": to_latex,
    "json": to_json,
    "meta": _to_meta,
}
_PACKAGE = os.path.dirname(os.path.dirname(__file__))


def parse(
    text: str,
    negation: str = "ordinary",
    *,
    fragment: str | None = None,
    grammar: GrammarFile = None,
    strict: bool = False,
    vocabulary: VocabularyFile = None,
    ignore_tense: bool = False,
) -> Formula:
    """The formula of a sentence. Issues an `AmbiguityWarning` if it has another reading.

    `negation` is "ordinary" or "narrow". `strict` refuses slips of agreement. `grammar` is a
    .lark file to use in place of a bundled fragment, and `vocabulary` is a .toml file of words.
    With `ignore_tense`, "sang" and "will sing" are "sings".
    """
    language = grammar_from(fragment, grammar, vocabulary)
    analysis = read_sentence(text, language, negation, bool(ignore_tense))
    if strict:
        analysis.refuse_slips()
    warn_of_other_readings(analysis)
    return analysis.formula


def warn_of_other_readings(analysis: Analysis | ProseAnalysis) -> None:
    """Each rule's message is always the same, so Python shows it once for a whole batch."""
    messages = [on_rule(kind) for kind in analysis.other_kinds]
    if messages := messages + [note.message for note in analysis.guesses]:
        warn(messages)


def on_rule(kind: str) -> str:
    return f"{RULES[kind][0]}; the sentence has another reading"


def warn(messages: list[str]) -> None:
    """Each warning points at the caller's own line."""
    depth, frame = 1, sys._getframe()  # noqa: SLF001
    while frame.f_back and frame.f_code.co_filename.startswith(_PACKAGE + os.sep):
        depth, frame = depth + 1, frame.f_back
    for message in messages:
        warnings.warn(message, AmbiguityWarning, stacklevel=depth)


def parse_formula(text: str) -> Formula:
    """Read a closed formula in any common notation.

    Issues an `AmbiguityWarning` where another convention would read it differently.
    """
    # Imported here so that `fragc parse` starts without it.
    from fragc.logic.notation.reader import read_formula

    formula, _, notes = read_formula(text)
    warn([note.message for note in notes])
    return formula


def format_formula(formula: Formula, format: str = "unicode") -> str:
    """The formula as unicode, nltk, tptp, smtlib, latex, json or meta."""
    require_choice("format", format, PRINTERS)
    signature_of(formula)
    return PRINTERS[format](formula)


def verbalize(
    formula: Formula,
    *,
    fragment: str | None = None,
    grammar: GrammarFile = None,
    vocabulary: VocabularyFile = None,
) -> str:
    """A grammatical sentence that parses back to the formula, with one reading if any has."""
    from fragc.english.writing import verbalizer

    return verbalizer.verbalize(formula, grammar_from(fragment, grammar, vocabulary))
