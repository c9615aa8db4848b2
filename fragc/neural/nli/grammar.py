"""Asks the grammar about a pair, before any model is. Nothing here needs PyTorch or spaCy."""

from __future__ import annotations

import re
from collections.abc import Sequence

from fragc import limits
from fragc.english.reading.problems.problem import Problem
from fragc.english.reading.problems.statements import Language, Part, ProseUse, as_hypothesis
from fragc.english.reading.prose.sentence import require_tense_option
from fragc.english.syntax.grammars import Grammar
from fragc.errors import FragcError
from fragc.evaluation.rows.labels import CONTRADICTION, ENTAILMENT, NEUTRAL
from fragc.proving import question_kinds
from fragc.proving.questions import answer
from fragc.proving.verdicts import UNKNOWN, Verdict


class GrammarAnswerer:
    def __init__(
        self,
        grammar: Grammar,
        *,
        negation: str = "ordinary",
        ignore_tense: bool = False,
        unique_names: bool = False,
        timeout: float = limits.NLI_GRAMMAR_SECONDS,
    ) -> None:
        # Left until a pair is read, a bad option would pass for the pair's refusal.
        require_tense_option(grammar, ignore_tense)
        question_kinds.require_timeout(timeout)
        self._language = Language((grammar,), negation, False, ProseUse.IF_IT_MATTERS, ignore_tense)
        self._options = question_kinds.QuestionOptions(unique_names=unique_names, timeout=timeout)

    def __call__(
        self, premises: str | Sequence[str], hypothesis: str, explain: bool = False
    ) -> Verdict | str:
        """A certain verdict with one of NLI's three labels, or else why there is none."""
        parts = [Part(premises, "the premise"), as_hypothesis(Part(hypothesis, "the hypothesis"))]
        try:
            problem = Problem(parts, self._language)
            verdict = answer(question_kinds.ENTAILMENT, problem, self._options, explain)
        except FragcError:
            return "the grammar cannot read the pair"
        if verdict.label == UNKNOWN:
            return "the grammar leaves the pair undecided"
        if verdict.label not in (ENTAILMENT, CONTRADICTION, NEUTRAL):
            return "the grammar finds the premise inconsistent"
        return verdict if verdict.certain else f"the grammar's {verdict.label} is not certain"


def as_passage(premises: Sequence[str]) -> str:
    """Several premises as the one text that a model takes, with a stop between each two."""
    *earlier, last = map(str.strip, premises)
    stopped = (each if re.search(r"[.!?][\"'”’)]*$", each) else f"{each}." for each in earlier)
    return " ".join([*stopped, last])
