"""Reads one row back, recomputes its label, and lists what is wrong with it."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

from fragc.checking.evaluation import evaluate
from fragc.checking.explanations import explain, explain_formula
from fragc.checking.reference import holds
from fragc.english.reading.analysis import Analysis
from fragc.english.reading.problems.problem import Problem
from fragc.english.reading.problems.statements import Language, Part, as_hypothesis
from fragc.english.reading.sentences import analyse
from fragc.english.reading.structures.files import read_structure
from fragc.english.reading.vocabulary import Vocabulary
from fragc.english.syntax.grammars import Grammar
from fragc.english.writing.passages import glossary_of
from fragc.errors import FragcError, UndecidedError, VerificationError
from fragc.evaluation.rows.columns import TRANSLATION
from fragc.evaluation.rows.labelled_rows import Row
from fragc.evaluation.rows.labels import INCONSISTENT, Label, Scale
from fragc.logic.formulas import Formula, Quantified
from fragc.logic.notation.detection import looks_like_formula
from fragc.logic.notation.reader import read_formula
from fragc.logic.notes import Note
from fragc.logic.structures import Structure
from fragc.logic.traversal import children
from fragc.proving.question_kinds import ENTAILMENT, QuestionOptions
from fragc.proving.questions import answer, label_on
from fragc.proving.verdicts import UNKNOWN, Verdict
from fragc.proving.verification import verify

from .formula_column import FormulaColumn
from .sentence_templates import FORMULA, argument_template, clause_templates
from .shortcut_features import fact_counts

# Each combination of the sentences' readings is a question for Z3.
_READINGS_TRIED = 64
# With so few assignments, lowering a formula for the kernel takes longer than plain evaluation.
_FEW_ASSIGNMENTS = 36


class AuditSettings(NamedTuple):
    """How rows are read.

    If `formulas` is None, each text's symbols show whether it is a formula.
    """

    task: str
    scale: Scale
    grammar: Grammar
    negation: str
    formulas: bool | None
    allow_unknown: bool
    options: QuestionOptions


class Finding(NamedTuple):
    kind: str
    explanation: str
    details: Mapping[str, object]


@dataclass
class Judgement:
    """What was found in one row.

    `remarks` are counted for the summary's notes. `counts` are a baseline's features, if wanted.
    """

    templates: tuple[str, ...] = ()
    findings: list[Finding] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    counts: list[float] | None = None


class Judge:
    def __init__(self, settings: AuditSettings) -> None:
        self._settings = settings
        self._language = Language((settings.grammar,), settings.negation, settings.formulas)
        self._formulas = FormulaColumn(self._language, settings.options.timeout)

    def __call__(self, row: Row, with_counts: bool) -> Judgement:
        found = Judgement()
        with _noting_failure(found, "unreadable"):
            if row.fault is not None:
                raise FragcError(row.fault)
            if self._settings.task == "check":
                self._check(row, found, with_counts)
            elif self._settings.task == TRANSLATION:
                self._translation(row, found)
            else:
                self._entail(row, found)
        return found

    def _translation(self, row: Row, found: Judgement) -> None:
        with _located("the sentence"):
            analysis = analyse(row.claim, self._settings.grammar, self._settings.negation)
        found.templates = clause_templates(analysis.shape)
        self._compare_formula(row, analysis, _other_readings(analysis), found)

    def _check(self, row: Row, found: Judgement, with_counts: bool) -> None:
        settings, lexicon = self._settings, self._settings.grammar.lexicon
        with _located("the structure"):
            structure = read_structure(row.passage, lexicon)
        vocabulary, analysis = Vocabulary.of(structure, lexicon), None
        notes: list[Note] = []
        with _located("the sentence"):
            if settings.formulas or looks_like_formula(row.claim):
                formula, _, notes = read_formula(row.claim, structure.predicates)
                formula = vocabulary.bind(formula, settings.allow_unknown)
            else:
                analysis = analyse(
                    row.claim,
                    settings.grammar,
                    settings.negation,
                    vocabulary,
                    settings.allow_unknown,
                )
                formula = analysis.formula
        others = _other_readings(analysis)
        is_tiny = len(structure.domain) ** _depth(formula) <= _FEW_ASSIGNMENTS
        truth = holds if is_tiny else evaluate
        value, *values = (truth(structure, each) for each in (formula, *others))
        readings, answers = list(zip((formula, *others), (value, *values), strict=True)), {*values}
        found.templates = clause_templates(analysis.shape) if analysis else (FORMULA,)
        if with_counts and analysis:
            found.counts = fact_counts(structure, analysis)
        if value != row.label:
            for each in readings:
                verify(structure, *each)
            explained = explain if analysis else explain_formula
            explanation = str(explained(structure, formula, glossary_of(structure, lexicon)))
            messages = [note.message for note in notes]
            _record_mislabelled(
                found, value, explanation, row.label not in answers, [analysis], messages
            )
            if analysis and row.label in _generic_values(structure, analysis):
                found.remarks.append("generic")
        if answers - {value}:
            text = "; ".join(f"{each} is {own}" for each, own in readings)
            found.findings.append(Finding("ambiguous", text, {"answer": value}))
        self._compare_formula(row, analysis, others, found)

    def _entail(self, row: Row, found: Judgement) -> None:
        options, scale = self._settings.options, self._settings.scale
        parts = [Part(row.passage or [], "the premises"), Part(row.claim, "the hypothesis")]
        problem = Problem([parts[0], as_hypothesis(parts[1])], self._language)
        verdict = answer(ENTAILMENT, problem, options, False, is_brief=True)
        if verdict.label == UNKNOWN:
            raise UndecidedError(verdict.notes[0])
        value = scale.of_sense(verdict.label)
        relations, are_all_known = self._other_relations(problem)
        answers = set(map(scale.of_sense, relations))
        found.templates = (argument_template(problem),)
        if verdict.label == INCONSISTENT:
            found.remarks.append("inconsistent")
        if value != row.label:
            explained = answer(ENTAILMENT, problem, options, True, is_brief=True)
            is_sure = are_all_known and row.label not in answers
            analyses = [each.analysis for each in problem.statements]
            _record_mislabelled(
                found, verdict.label, str(explained), is_sure, analyses, verdict.notes
            )
            found.remarks += self._conventions_that_fit(problem, row, verdict)
        if answers - {value}:
            others = " or ".join(sorted(relations - {verdict.label}))
            text = f"{verdict.label}, but on another reading {others}"
            found.findings.append(Finding("ambiguous", text, {"answer": verdict.label}))
        if len(problem.parts[1]) == 1:
            analysis = problem.parts[1][0].analysis
            self._compare_formula(row, analysis, _other_readings(analysis), found)

    def _conventions_that_fit(self, problem: Problem, row: Row, verdict: Verdict) -> Iterator[str]:
        """Yields the other conventions under which the row's label would be right."""
        options = self._settings.options

        def is_right(options: QuestionOptions, readings: Mapping[str, Formula]) -> bool:
            relation = label_on(ENTAILMENT, problem, options, readings)
            return relation != UNKNOWN and self._settings.scale.of_sense(relation) == row.label

        switched = options._replace(existential_import=not options.existential_import)
        if verdict.as_json()["hinges_on_import"] and is_right(switched, {}):
            yield "import"
        generics = {
            each.text: problem.in_own_names(each.analysis.fill(template))
            for each in problem.statements
            if each.analysis
            for _, template in each.analysis.shape.generic
        }
        if generics and is_right(options, generics):
            yield "generic"

    def _other_relations(self, problem: Problem) -> tuple[set[str], bool]:
        """Returns the answers on the other readings, and whether every reading was decided."""
        choices = {
            each.text: [each.formula, *map(problem.in_own_names, others)]
            for each in problem.statements
            if (others := _other_readings(each.analysis))
        }
        is_few = math.prod(map(len, choices.values())) <= _READINGS_TRIED
        # With too many, the sentences move together: each to its second reading, then its third.
        together = ([own[min(at, len(own) - 1)] for own in choices.values()] for at in range(4))
        found = {
            label_on(
                ENTAILMENT,
                problem,
                self._settings.options,
                dict(zip(choices, each, strict=True)),
            )
            for each in list(product(*choices.values()) if is_few else together)[1:]
        }
        return found - {UNKNOWN}, is_few and UNKNOWN not in found

    def _compare_formula(
        self, row: Row, analysis: Analysis | None, others: Sequence[Formula], found: Judgement
    ) -> None:
        if row.formula is None or analysis is None:
            return
        with _noting_failure(found, "unreadable_formula"), _located("the formula"):
            mismatch = self._formulas.compare(row.formula, analysis, others)
            if mismatch is not None:
                details = {"formula": row.formula, "on_every_reading": mismatch.on_every_reading}
                explanation = mismatch.explanation(analysis.formula)
                found.findings.append(Finding("formula_mismatch", explanation, details))


def _depth(formula: Formula) -> int:
    return isinstance(formula, Quantified) + max(map(_depth, children(formula)), default=0)


def _other_readings(analysis: Analysis | None) -> list[Formula]:
    if analysis is None or not analysis.ambiguous:
        return []
    readings = analysis.rivals + analysis.readings(analysis.shape.all_ambiguities)
    return [formula for _, formula in readings]


def _generic_values(structure: Structure, analysis: Analysis) -> list[bool]:
    return [evaluate(structure, each) for _, each in analysis.readings(analysis.shape.generic)]


def _record_mislabelled(
    found: Judgement,
    value: Label,
    explanation: str,
    on_every_reading: bool,
    analyses: Sequence[Analysis | None],
    notes: Sequence[str] = (),
) -> None:
    guesses = [note.message for each in analyses if each for note in each.guesses]
    found.remarks += ["guessed"] * bool(guesses)
    details = {
        "answer": value,
        "on_every_reading": on_every_reading,
        "notes": [*(notes or guesses)],
    }
    found.findings.append(Finding("mislabelled", explanation, details))


@contextmanager
def _located(role: str) -> Iterator[None]:
    try:
        yield
    except FragcError as error:
        raise error.within(role) from None


@contextmanager
def _noting_failure(found: Judgement, kind: str) -> Iterator[None]:
    """Records an error as a finding. A disagreement with Z3 is a bug, and stops the audit."""
    try:
        yield
    except VerificationError:
        raise
    except FragcError as error:
        kind = "undecided" if isinstance(error, UndecidedError) else kind
        found.findings.append(Finding(kind, error.summary, {"cause": error.message}))
