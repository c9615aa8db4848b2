"""Asks whether the premises' formulas give a row's label, whatever its English premises give."""

from __future__ import annotations

from collections.abc import Sequence

from fragc.english.reading.problems.problem import Problem
from fragc.english.reading.problems.statements import Part, as_hypothesis
from fragc.errors import FragcError, UndecidedError
from fragc.evaluation.rows.labelled_rows import Row
from fragc.evaluation.rows.labels import INCONSISTENT, SAT
from fragc.logic.formulas import Formula
from fragc.proving.posing import PosedQuestion
from fragc.proving.question_kinds import ENTAILMENT, SATISFIABILITY
from fragc.proving.questions import answer, label_on
from fragc.proving.verdicts import UNKNOWN

from ..judgements import AuditSettings, Finding, Judgement
from .matched_readings import matched_readings


def judge_label_by_formulas(
    row: Row, formulas: Sequence[Formula], settings: AuditSettings, found: Judgement
) -> None:
    premises = Part(formulas, "the formulas of the premises")
    if settings.task == SAT:
        return _judge_satisfiability(row, premises, settings, found)
    if row.formula is None:
        return _judge_with_english(row, premises, settings, found)
    try:
        goal = Part(row.formula, "the formula", is_formula=True)
        Problem([goal], settings.in_fragments)
    except FragcError:
        return None  # It is reported where it is compared with its English.
    problem = Problem([premises, goal], settings.in_fragments)
    label = _decided(label_on(ENTAILMENT, problem, settings.options, {}))
    if settings.scale.of_sense(label) == row.label:
        return found.remarks.append("formulas fit label")
    proof = answer(ENTAILMENT, problem, settings.options, True, is_brief=True)
    return found.findings.append(_mismatch(row, label, str(proof)))


def _judge_satisfiability(
    row: Row, premises: Part, settings: AuditSettings, found: Judgement
) -> None:
    problem = Problem([premises], settings.in_fragments, goals=0)
    label = _decided(label_on(SATISFIABILITY, problem, settings.options, {}))
    if label == row.label:
        return found.remarks.append("formulas fit label")
    proof = answer(SATISFIABILITY, problem, settings.options, True, is_brief=True)
    return found.findings.append(_mismatch(row, label, str(proof)))


def _judge_with_english(
    row: Row, premises: Part, settings: AuditSettings, found: Judgement
) -> None:
    """The hypothesis has no formula, so its English is matched to the premises' symbols."""
    meaning, options = settings.scale.of_sense, settings.options
    alone = Problem([premises], settings.in_fragments, goals=0)
    if _decided(label_on(SATISFIABILITY, alone, options, {})) == "unsatisfiable":
        if meaning(INCONSISTENT) != row.label:
            proof = answer(SATISFIABILITY, alone, options, True, is_brief=True)
            explanation = str(proof).replace(proof.label, INCONSISTENT, 1)
            found.findings.append(_mismatch(row, INCONSISTENT, explanation))
        return
    labels = []
    try:
        goal = as_hypothesis(Part(row.claim, "the hypothesis"))
        problem = Problem([premises, goal], settings.in_prose)
        for each in matched_readings(problem):
            if not each.only_english:
                labels.append(PosedQuestion(ENTAILMENT, problem, options, each.reading).label)
                if labels[-1] != UNKNOWN and meaning(labels[-1]) == row.label:
                    found.remarks.append("formulas fit label")
                    return
    except FragcError:  # The English cannot be read, or not beside these formulas.
        return
    if labels and UNKNOWN not in labels:
        said = f"The formulas of the premises give {labels[0]} for the English of the hypothesis"
        details = {"answer": labels[0], "cause": f"the formulas give {labels[0]}, not the label"}
        found.findings.append(Finding("doubtful_formula", said, details))


def _decided(label: str) -> str:
    if label == UNKNOWN:
        raise UndecidedError("Z3 could not decide what the row's formulas give in time")
    return label


def _mismatch(row: Row, label: str, proof: str) -> Finding:
    details = {
        "premise_formulas": "\n".join(row.premise_formulas),
        "formula": row.formula,
        "answer": label,
        "cause": f"the formulas give {label}, and the label is {row.label}",
    }
    return Finding("label_formula_mismatch", f"The formulas give {proof}", details)
