"""Reads one row back, recomputes its label, and lists what is wrong with it."""

from __future__ import annotations

from fragc.errors import FragcError
from fragc.evaluation.rows.labelled_rows import Row

from .entailment_rows import EntailmentJudge
from .formulas.claim_formulas import ClaimFormulas
from .formulas.premise_formulas import PremiseFormulas
from .judgements import AuditSettings, Judgement, noting_failure
from .model_checking_rows import ModelCheckingJudge


class Judge:
    def __init__(self, settings: AuditSettings) -> None:
        self._task = settings.task
        self._claims, self._premises = ClaimFormulas(settings), PremiseFormulas(settings)
        self._check = ModelCheckingJudge(settings, self._claims)
        self._entail = EntailmentJudge(settings, self._claims)

    def __call__(self, row: Row, with_counts: bool) -> Judgement:
        found, problem = Judgement(), None
        with noting_failure(found, "unreadable"):
            if row.fault is not None:
                raise FragcError(row.fault)
            if self._task == "check":
                self._check(row, found, with_counts)
            elif self._task == "entail":
                problem = self._entail(row, found, with_counts)
            else:
                self._claims.judge_translation(row, found)
        # The formulas can be judged even where some of the English cannot be read.
        if self._task == "entail" and row.premise_formulas and row.fault is None:
            self._premises.judge(row, problem, found)
        return found
