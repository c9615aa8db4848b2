"""Whether sentences follow from others, can hold together, or say the same."""

from __future__ import annotations

from collections.abc import Iterable

from fragc.english.reading.problems.problem import Language, Part, Problem, as_hypothesis
from fragc.english.writing.notes import RULES
from fragc.logic.formulas import Formula
from fragc.proving.questions import (
    ENTAILMENT,
    EQUIVALENCE,
    SATISFIABILITY,
    Question,
    QuestionOptions,
    answer,
)
from fragc.proving.verdicts import Verdict

from .compiling import GrammarFile, VocabularyFile, grammar_from, warn_of_other_readings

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
) -> Verdict:
    """Its `label` is "entailment", "contradiction", "neutral", "inconsistent" or "unknown".

    Text is English, or with `formula` it is formulas. `explain` adds a proof or two worlds.
    """
    parts = [Part(premises, "the premises"), as_hypothesis(Part(hypothesis, "the hypothesis"))]
    language = Language((grammar_from(None, grammar, vocabulary),), negation, bool(formula))
    question_options = QuestionOptions(bool(existential_import), bool(unique_names), timeout)
    return _ask(ENTAILMENT, Problem(parts, language), question_options, explain)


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
) -> Verdict:
    """Its `label` is "satisfiable", "unsatisfiable" or "unknown". Options are as for `entail`."""
    language = Language((grammar_from(None, grammar, vocabulary),), negation, bool(formula))
    question_options = QuestionOptions(bool(existential_import), bool(unique_names), timeout)
    return _ask(
        SATISFIABILITY,
        Problem([Part(premises, "the premises")], language),
        question_options,
        explain,
    )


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
) -> Verdict:
    """Its `label` says what `a` is to `b`: "equivalent", "stronger", "weaker" or "unrelated".

    It may also be "unknown", or "cannot grade" if the symbols of the two sides cannot be matched.
    Each side is English or a formula.
    """
    language = Language((grammar_from(None, grammar, vocabulary),), negation, None)
    question_options = QuestionOptions(bool(existential_import), bool(unique_names), timeout)
    problem = Problem([Part(a, "A"), Part(b, "B")], language, two_authors=True)
    return _ask(EQUIVALENCE, problem, question_options, explain)


def _ask(
    question: Question, problem: Problem, question_options: QuestionOptions, explain: bool
) -> Verdict:
    for statement in problem.statements:
        if statement.analysis is not None:
            warn_of_other_readings(statement.analysis)
    # Answering for each other reading would take several times as long as the question.
    return answer(question, problem, question_options, explain, () if explain else RULES)
