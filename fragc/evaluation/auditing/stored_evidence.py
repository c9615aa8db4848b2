"""Asks the grader of rewards whether a row's own evidence, world or formula would be paid for."""

from __future__ import annotations

from fragc.errors import FragcError
from fragc.evaluation.answers.grading import grade, shortest_reply
from fragc.evaluation.rows.labelled_rows import Row
from fragc.evaluation.rows.usual_fields import usual_fields

from .fault_groups import without_particulars
from .judgements import Finding, Judgement


def judge_evidence(task: str, row: Row, found: Judgement) -> None:
    """The grader reads the row's formulas, which the audit compares with its English."""
    fields = usual_fields(task, row)
    try:
        fault = grade(shortest_reply(fields), fields).fault
    except FragcError as error:
        fault = error.message
    if fault is None:
        found.remarks += ["evidence holds"] * (row.evidence is not None)
        return
    details = {"evidence": row.evidence, "cause": without_particulars(fault)}
    what = "evidence" if row.evidence is not None else "label"
    found.findings.append(Finding("invalid_evidence", f"Its {what} is rejected: {fault}", details))
