"""Compares a formula with a sentence of any English, and says how sure the result is."""

from __future__ import annotations

from collections.abc import Iterable
from enum import Enum, auto
from itertools import islice
from typing import NamedTuple

from fragc.english.reading.problems.problem import Problem
from fragc.english.reading.problems.statements import Part
from fragc.english.writing.notes import RULES, on_other_reading
from fragc.english.writing.problem_doubts import doubts_on
from fragc.errors import FragcError, UndecidedError, VerificationError, listed, quoted
from fragc.logic.formulas import Formula
from fragc.logic.notes import Note
from fragc.proving.posing import PosedQuestion
from fragc.proving.question_kinds import EQUIVALENCE, QuestionOptions
from fragc.proving.verdicts import UNKNOWN

from ..judgements import AuditSettings, Finding, cause_of
from .formula_column import RELATIONS, Mismatch
from .matched_readings import MatchedReading, matched_readings

_SYMBOLS_SHOWN = 4
# On such a reading the words may group otherwise, and then the symbols were matched wrongly.
_REGROUPING = ("parse", "pronoun")


class Outcome(Enum):
    DIFFERS = auto()
    DOUBTFUL = auto()
    UNCOMPARED = auto()


class Difference(NamedTuple):
    outcome: Outcome
    explanation: str
    cause: str

    def as_finding(self, certain: str, doubtful: str, **details: object) -> Finding:
        """`certain` and `doubtful` are the kinds of finding that its place calls for."""
        kinds = {Outcome.DIFFERS: certain, Outcome.DOUBTFUL: doubtful}
        details |= {"on_every_reading": True} if self.outcome is Outcome.DIFFERS else {}
        kind = kinds.get(self.outcome, "uncompared_formula")
        return Finding(kind, self.explanation, {**details, "cause": self.cause})


def cannot_compare(reason: str, cause: str) -> Difference:
    return Difference(Outcome.UNCOMPARED, f"Cannot compare: {reason}", cause)


def compare(formula: Formula, sentence: str, settings: AuditSettings) -> Difference | None:
    """Returns None if they mean the same."""
    language = settings.in_prose._replace(formulas=None)
    try:
        parts = [Part(formula, "the formula"), Part(sentence, "the English")]
        problem = Problem(parts, language, goals=2)
        return _Comparison(problem, settings.options.timeout).difference()
    except (UndecidedError, VerificationError):
        raise
    except FragcError as error:
        return cannot_compare(error.summary, "the English cannot be read beside the formula")


def _shown(symbols: Iterable[str]) -> str:
    return listed(map(quoted, islice(symbols, _SYMBOLS_SHOWN)))


class _Comparison:
    def __init__(self, problem: Problem, timeout: float) -> None:
        self._problem, self._options = problem, QuestionOptions(timeout=timeout)

    def _relation(self, matched: MatchedReading) -> str:
        if matched.only_written:
            return "unmatched"
        if matched.written == matched.english:
            return "equivalent"
        relation = PosedQuestion(EQUIVALENCE, self._problem, self._options, matched.reading).label
        if relation == UNKNOWN:
            raise UndecidedError("Z3 could not compare the formula with the English in time")
        return relation

    def difference(self) -> Difference | None:
        readings = matched_readings(self._problem)
        usual = next(readings)
        relation = self._relation(usual)
        if relation == "equivalent":
            return None
        doubts = []
        for other in readings:
            own = self._relation(other)
            if own == "equivalent":
                rules = on_other_reading(other.kinds, None, self._problem.lexicon)
                said = f"The formula fits another reading: {rules}: {other.english}"
                cause = f"it fits another reading: {RULES[other.kinds[0]][0]}"
                return Difference(Outcome.DOUBTFUL, said, cause)
            if other.kinds[0] in _REGROUPING and (own == "unmatched" or other.only_english):
                doubts.append(Note("rival", f"the English may also mean: {other.english}"))
        if relation == "unmatched":
            reason = f"nothing in {usual.english} matches {_shown(usual.only_written)}"
            return cannot_compare(reason, "a symbol matches no words of the English")
        # Where a relation is missing, Pet(x) may mean that x owns a pet.
        if any(arity != 1 for arity in usual.only_english.values()):
            reason = f"no symbol matches {_shown(usual.only_english)} in {usual.english}"
            return cannot_compare(reason, "a relation or a name of the English matches no symbol")
        said = Mismatch(relation, True).explanation(usual.english)
        doubts = [*self._on_matching(usual), *doubts]
        # The problem knows only its own matches, so it takes the further ones for stray words.
        doubts += [each for each in doubts_on(self._problem, (), True) if each.kind != "stray"]
        if not doubts:
            return Difference(Outcome.DIFFERS, said, f"it {RELATIONS[relation]} the English")
        said += f". This is not certain: {doubts[0].message}"
        return Difference(Outcome.DOUBTFUL, said, cause_of(doubts[0]))

    def _on_matching(self, usual: MatchedReading) -> list[Note]:
        if usual.only_english:
            said = "it leaves out words, which a symbol or the domain may stand for"
            return [Note("symbols", f"{said}: {_shown(usual.only_english)}")]
        return [
            Note("symbols", f"they agree if the arguments of {quoted(symbol)} change places")
            for symbol, matching in usual.matching.with_other_orders()
            if self._relation(usual._replace(matching=matching)) == "equivalent"
        ]
