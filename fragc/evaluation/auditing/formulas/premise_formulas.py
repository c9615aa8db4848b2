"""Compares the formula of each premise with its English."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from fragc.datasets.tasks.clause_meanings import formula_text
from fragc.english.reading.problems.premise_lists import formulas_in, sentences_in
from fragc.english.reading.problems.problem import Problem
from fragc.errors import FragcError
from fragc.evaluation.rows.labelled_rows import Row
from fragc.evaluation.rows.labels import SOLVE
from fragc.logic.formulas import Formula
from fragc.logic.notation.detection import looks_like_formula
from fragc.logic.notation.reader import read_together

from ..duplicates import digest
from ..judgements import AuditSettings, Finding, Judgement, failure, noting_failure
from .comparisons import cannot_compare, compare
from .formula_labels import judge_label_by_formulas

_MISMATCH, _DOUBTFUL = "premise_formula_mismatch", "doubtful_formula"
_REMEMBERED = 4096

# A formula as it was written, and what it was read as.
Written = tuple[str, Formula | FragcError]


class PremiseFormulas:
    def __init__(self, settings: AuditSettings) -> None:
        self._settings = settings
        # Rows often share their premises.
        self._compared = lru_cache(_REMEMBERED)(self._compare)

    def judge(self, row: Row, problem: Problem | None, found: Judgement) -> None:
        """`problem` is the row's English, if it could be read."""
        if self._settings.formulas or looks_like_formula(row.passage):
            return
        premises = problem.parts[0] if problem and not problem.skipped else []
        own = [(formula_text(each.formula), each.formula) for each in premises]
        # `fragc generate` prints just these, and printing is faster than parsing.
        is_own = row.premise_formulas == ("; ".join(text for text, _ in own),)
        written = own if is_own else [e for text in row.premise_formulas for e in _read(text)]
        formulas = [each for _, each in written if isinstance(each, Formula)]
        if is_own:
            found.premises = [
                (_key(premise.text, text), None)
                for premise, (text, _) in zip(premises, own, strict=True)
            ]
            # They add nothing to the English, so there is no need to prove the label again.
            if found.is_confirmed and all(each.kind == "ambiguous" for each in found.findings):
                found.remarks.append("formulas fit label")
                return
        else:
            found.premises = self._pairs(row.passage, written)
        # The grader checks a world against the formulas.
        if len(formulas) == len(written) and self._settings.task != SOLVE:
            with noting_failure(found, "unreadable_formula"):
                judge_label_by_formulas(row, formulas, self._settings, found)

    def _pairs(self, passage: str, written: Sequence[Written]) -> list[tuple[int, Finding | None]]:
        sentences = _divided(passage, len(written))
        if len(sentences) != len(written):
            reason = f"{len(sentences):,} premises have {len(written):,} formulas"
            difference = cannot_compare(reason, "premises and formulas differ in number")
            key = _key(passage, "\n".join(text for text, _ in written))
            return [(key, difference.as_finding(_MISMATCH, _DOUBTFUL))]
        pairs = []
        for sentence, (text, formula) in zip(sentences, written, strict=True):
            finding = self._compared(sentence, formula)
            # The two lists may be in different orders, and then nothing is wrong with either.
            if (
                finding
                and finding.kind == _MISMATCH
                and self._are_mixed(sentence, formula, sentences, written)
            ):
                finding = None
            if finding:
                details = {"premise": sentence, "formula": text, **finding.details}
                finding = finding._replace(details=details)
            pairs.append((_key(sentence, text), finding))
        return pairs

    def _are_mixed(
        self,
        sentence: str,
        formula: Formula | FragcError,
        sentences: Sequence[str],
        written: Sequence[Written],
    ) -> bool:
        has_formula = any(self._compared(sentence, each) is None for _, each in written)
        return has_formula and any(self._compared(each, formula) is None for each in sentences)

    def _compare(self, sentence: str, formula: Formula | FragcError) -> Finding | None:
        if isinstance(formula, FragcError):
            return failure("unreadable_formula", formula)
        try:
            difference = compare(formula, sentence, self._settings)
        except FragcError as error:
            return failure("undecided", error)
        return difference.as_finding(_MISMATCH, _DOUBTFUL) if difference else None


def _key(premise: str, formula: str) -> int:
    return digest(f"{premise}\n{formula}")


@lru_cache(_REMEMBERED)
def _read(text: str) -> list[Written]:
    """One cell or line may hold several formulas, joined by semicolons."""
    try:
        formulas = [e.formula for e in read_together(list(formulas_in(text, lambda _: None)))]
    except FragcError as error:
        return [(text, error.within("the formula of a premise"))]
    return [(text if len(formulas) == 1 else str(each), each) for each in formulas]


def _divided(passage: str, wanted: int) -> list[str]:
    """A premise is a line, or else a sentence."""
    lines = [line.strip() for line in passage.splitlines() if line.strip()]
    if len(lines) == wanted:
        return lines
    try:
        return list(sentences_in(passage, str.strip, lambda _: None))
    except FragcError:
        return lines
