"""Whether sentences follow from others, can hold together, or say the same."""

from __future__ import annotations

from collections.abc import Iterable

from fragc.english.reading.problems.problem import Problem
from fragc.english.reading.problems.statements import Language, Part, ProseUse, as_hypothesis
from fragc.english.writing.notes import RULES
from fragc.logic.formulas import Formula
from fragc.proving.question_kinds import (
    ENTAILMENT,
    EQUIVALENCE,
    SATISFIABILITY,
    Question,
    QuestionOptions,
)
from fragc.proving.questions import answer
from fragc.proving.verdicts import Verdict

from .compiling import GrammarFile, VocabularyFile, grammar_from, on_rule, warn

Given = str | Formula


def entail(
    premises: Given | Iterable[Given],
    hypothesis: Given,
    existential_import: bool = False,
    *,
    unique_names: bool = False,
    formula: bool = False,
    explain: bool = False,
    timeout: float = 10,
    negation: str = "ordinary",
    grammar: GrammarFile = None,
    vocabulary: VocabularyFile = None,
    ignore_tense: bool = False,
    background: Given | Iterable[Given] | None = None,
    skip_unreadable: bool = False,
) -> Verdict:
    """Its `label` is "entailment", "contradiction", "neutral", "inconsistent" or "unknown".

    Text is English, or with `formula` it is formulas. `explain` adds a proof or two worlds.
    `background` holds further sentences, such as facts about the world. With `skip_unreadable`,
    a premise that cannot be read is left out if the others prove the answer.
    """
    given = Part(premises, "the premises", skips_unreadable=bool(skip_unreadable))
    parts = [given, as_hypothesis(Part(hypothesis, "the hypothesis"))]
    language = _language(grammar, vocabulary, negation, bool(formula), ignore_tense)
    question_options = QuestionOptions(bool(existential_import), bool(unique_names), timeout)
    return _ask(ENTAILMENT, parts, background, language, question_options, explain)


def sat(
    premises: Given | Iterable[Given],
    *,
    existential_import: bool = False,
    unique_names: bool = False,
    formula: bool = False,
    explain: bool = False,
    timeout: float = 10,
    negation: str = "ordinary",
    grammar: GrammarFile = None,
    vocabulary: VocabularyFile = None,
    ignore_tense: bool = False,
    background: Given | Iterable[Given] | None = None,
    skip_unreadable: bool = False,
) -> Verdict:
    """Its `label` is "satisfiable", "unsatisfiable" or "unknown". Options are as for `entail`."""
    parts = [Part(premises, "the premises", skips_unreadable=bool(skip_unreadable))]
    language = _language(grammar, vocabulary, negation, bool(formula), ignore_tense)
    question_options = QuestionOptions(bool(existential_import), bool(unique_names), timeout)
    return _ask(SATISFIABILITY, parts, background, language, question_options, explain)


def equiv(
    a: Given,
    b: Given,
    *,
    existential_import: bool = False,
    unique_names: bool = False,
    explain: bool = False,
    timeout: float = 10,
    negation: str = "ordinary",
    grammar: GrammarFile = None,
    vocabulary: VocabularyFile = None,
    ignore_tense: bool = False,
    background: Given | Iterable[Given] | None = None,
) -> Verdict:
    """Its `label` says what `a` is to `b`: "equivalent", "stronger", "weaker" or "unrelated".

    It may also be "unknown", or "cannot grade" if the symbols of the two sides cannot be matched.
    Each side is English or a formula.
    """
    parts = [Part(a, "A"), Part(b, "B")]
    language = _language(grammar, vocabulary, negation, None, ignore_tense)
    question_options = QuestionOptions(bool(existential_import), bool(unique_names), timeout)
    return _ask(EQUIVALENCE, parts, background, language, question_options, explain)


def _language(
    grammar: GrammarFile,
    vocabulary: VocabularyFile,
    negation: str,
    formulas: bool | None,
    ignore_tense: bool,
) -> Language:
    grammars = (grammar_from(None, grammar, vocabulary),)
    return Language(grammars, negation, formulas, ProseUse.IF_IT_MATTERS, bool(ignore_tense))


def _ask(
    question: Question,
    parts: list[Part],
    background: Given | Iterable[Given] | None,
    language: Language,
    question_options: QuestionOptions,
    explain: bool,
) -> Verdict:
    known = None if background is None else Part(background, "the background")
    problem = Problem(parts, language, len(question.goals), known)
    verdict = answer(question, problem, question_options, explain)
    notes = verdict._notes  # noqa: SLF001
    guesses = [message for kind, message in notes if kind == "word"]
    warn([on_rule(kind) for kind, _ in notes if kind in RULES] + guesses)
    return verdict
