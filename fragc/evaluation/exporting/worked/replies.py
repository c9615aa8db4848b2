"""Puts a worked reply together for a row of any task, and makes sure that it earns the reward."""

from __future__ import annotations

from fragc.errors import FragcError, VerificationError
from fragc.evaluation.answers.grading import grade
from fragc.evaluation.rows.labels import CONTRADICTION, ENTAILMENT, NEUTRAL
from fragc.evidence import rows, writing
from fragc.evidence.faults import InvalidEvidence
from fragc.evidence.rows import SATISFIABLE, UNSATISFIABLE, RowColumns
from fragc.evidence.witnesses import CheckQuestion

from .arguments import ArgumentReasoner
from .sentence_values import SentenceReasoner
from .translations import translation_lines

# The last sentence of the reasoning, for each task and label.
_CONCLUSIONS = {
    ("check", "True"): "So the sentence is true.",
    ("check", "False"): "So the sentence is false.",
    ("entail", "True"): "So the hypothesis follows.",
    ("entail", "False"): "So the hypothesis does not follow.",
    ("entail", ENTAILMENT): "So the premises make the hypothesis true.",
    ("entail", CONTRADICTION): "So the premises make the hypothesis false.",
    ("entail", NEUTRAL): "So the premises leave the hypothesis open.",
    ("sat", SATISFIABLE): "So the premises can all be true.",
    ("sat", UNSATISFIABLE): "So the premises cannot all be true.",
}


def worked_reply(row: RowColumns, negation: str = "ordinary") -> str:
    """Raises `FragcError` if the row cannot be read, or its label cannot be shown."""
    try:
        reply = "\n".join(_lines(row, negation))
    except InvalidEvidence as fault:
        raise FragcError(str(fault)) from None
    if fault_found := grade(reply, row).fault:
        raise VerificationError(f"its worked reply would earn no reward: {fault_found}")
    return reply


def _lines(row: RowColumns, negation: str) -> list[str]:
    task, label = rows.task_of(row), str(row["label"])
    is_generated = rows.cell(row, "fragment") and rows.cell(row, "pair_id")
    if not (is_generated or rows.needs_checking(row)):
        # Other people's formulas have symbols of their own, so their English is read instead.
        row = {**row, "formula": None, "premise_formulas": None}
    if task == "translate":
        return [*translation_lines(row), f"Formula: {label}"]
    if task == "solve":
        lines, world = ArgumentReasoner(row, True, negation).construction(None)
        return [*lines, writing.world_evidence(world)]
    if task == "check":
        lines = list(SentenceReasoner(CheckQuestion(row, negation)).lines())
        evidence = writing.check_evidence(row) if rows.has_evidence(row) else ""
    elif (task, label) in _CONCLUSIONS:
        is_numbered = task == "sat" or rows.has_evidence(row)
        lines, evidence = _argument(ArgumentReasoner(row, is_numbered, negation), label)
    else:
        raise FragcError(f"no reasoning is written for the label {label}")
    shown = [evidence] if rows.has_evidence(row) else []
    return [*lines, _CONCLUSIONS[task, label], *shown, f"Answer: {label}"]


def _argument(reasoner: ArgumentReasoner, label: str) -> tuple[list[str], str]:
    """The reasoning and the evidence. "True" and "False" say whether the hypothesis follows."""
    if label == NEUTRAL:
        (first, where_true), (second, where_false) = map(reasoner.construction, (True, False))
        return first + second, writing.two_worlds_evidence(where_true, where_false)
    if label in (SATISFIABLE, "False"):
        lines, world = reasoner.construction(None if label == SATISFIABLE else False)
        return lines, writing.world_evidence(world)
    lines, core = reasoner.refutation(None if label == UNSATISFIABLE else label == CONTRADICTION)
    return lines, writing.premises_evidence(core)
