"""Entailment, satisfiability and equivalence: each asks which of its cases are possible."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property
from numbers import Real
from typing import NamedTuple

from fragc import limits
from fragc.english.reading.problems.problem import Problem, Statement
from fragc.english.syntax.grammars import load_grammar
from fragc.english.writing.glossary import Glossary
from fragc.english.writing.problem_notes import notes_on_problem, stray_words, unmatched_symbols
from fragc.english.writing.verbalizer import verbalize
from fragc.errors import FragcError, VerificationError, quoted
from fragc.logic.formulas import Formula, conjoin
from fragc.logic.notes import Note

from .assumptions import IMPORT, existential_import, unique_names
from .claims import Claim
from .proofs import prove
from .satisfiability import Prover
from .small_worlds import NoWorld, smallest_world
from .tableaux.engine import OutOfBudget
from .verdicts import CANNOT_GRADE, UNKNOWN, ExampleWorld, Refutation, Verdict

_ALL_PREMISES_TRUE = "the premises are all true"


class Question(NamedTuple):
    """A kind of question, as a few cases whose satisfiability decides the label.

    `goals` name the problem's last parts, and any part before them holds the premises. A case gives
    each goal a truth value. `labels` maps whether each case is possible to the answer.
    """

    goals: tuple[str, ...]
    cases: Mapping[str, tuple[bool, ...]]
    labels: Mapping[tuple[bool, ...], str]


ENTAILMENT = Question(
    ("hypothesis",),
    {
        "the premises are true and the hypothesis is true": (True,),
        "the premises are true and the hypothesis is false": (False,),
    },
    {
        (True, False): "entailment",
        (False, True): "contradiction",
        (True, True): "neutral",
        (False, False): "inconsistent",
    },
)
SATISFIABILITY = Question(
    (), {_ALL_PREMISES_TRUE: ()}, {(True,): "satisfiable", (False,): "unsatisfiable"}
)
EQUIVALENCE = Question(
    ("A", "B"),
    {"A is true and B is false": (True, False), "A is false and B is true": (False, True)},
    {
        (False, False): "equivalent",
        (False, True): "stronger",
        (True, False): "weaker",
        (True, True): "unrelated",
    },
)


class QuestionOptions(NamedTuple):
    """What a question assumes, and the seconds that each stage of answering it may take."""

    existential_import: bool = False
    unique_names: bool = False
    timeout: float = 10


def require_timeout(timeout: object) -> None:
    if not (isinstance(timeout, Real) and math.isfinite(timeout) and float(timeout) > 0):
        raise FragcError(f"the timeout must be a number of seconds above 0, not {quoted(timeout)}")
    if float(timeout) > limits.TIMEOUT_SECONDS:
        raise FragcError(f"the timeout is over the limit of {limits.TIMEOUT_SECONDS:,} seconds")


def answer(
    question: Question,
    problem: Problem,
    options: QuestionOptions,
    explain: bool,
    noted: Container[str] = (),
) -> Verdict:
    """Answers a question, with notes. `noted` are the kinds of note that were given already."""
    require_timeout(options.timeout)
    asked = _PosedQuestion(question, problem, options)
    possible = asked.possible(asked.prover)
    label = asked.label(possible)
    notes = list(asked.undecided_notes(possible))
    if question is EQUIVALENCE and label != "equivalent" and (note := unmatched_symbols(problem)):
        unmatched = list(stray_words(problem, question.goals))
        fields = {
            "ambiguous": asked.is_ambiguous,
            "hinges_on_import": False,
            "unmatched": unmatched,
        }
        return Verdict(CANNOT_GRADE, fields, asked.goals, [note, *problem.notes])
    fields = {"ambiguous": asked.is_ambiguous}
    switched = asked.with_import_switched(possible)
    fields["hinges_on_import"] = switched not in (label, UNKNOWN)
    if fields["hinges_on_import"]:
        option = "without" if options.existential_import else "with"
        message = f"{option} --existential-import (no noun is empty) the answer is {switched}"
        notes.append(Note("import", message))
    if (distinct := asked.with_unique_names(possible)) not in (label, UNKNOWN):
        message = f"with --unique-names (no one has two names) the answer is {distinct}"
        notes.append(Note("names", message))
    strays = stray_words(problem, question.goals)
    fields["unmatched"] = list(strays)
    fields["postulates"] = asked.postulates_used(possible)
    notes += strays.values()
    notes += notes_on_problem(problem, noted, asked.outcome_of)
    if question is EQUIVALENCE and label != "equivalent":
        notes += asked.scope_notes()
    reasons = list(asked.reasons(possible, explain)) if label != UNKNOWN else []
    return Verdict(label, fields, [*asked.premises, *asked.goals], notes, reasons)


def label_on(
    question: Question, problem: Problem, options: QuestionOptions, readings: Mapping[str, Formula]
) -> str:
    """Returns only the label. A sentence whose text is in `readings` means the formula there."""
    asked = _PosedQuestion(
        question, problem, options, lambda each: readings.get(each.text, each.formula)
    )
    return asked.label(asked.possible(asked.prover))


class _PosedQuestion:
    """A question about one problem, with the problem's sentences as claims."""

    def __init__(
        self,
        question: Question,
        problem: Problem,
        options: QuestionOptions,
        reading: Callable[[Statement], Formula] = lambda statement: statement.formula,
    ) -> None:
        self.question, self.problem, self.options = question, problem, options
        self.prover = Prover(problem.signature, options.timeout)
        given = len(problem.parts) - len(question.goals)
        if any(each.is_conjecture for part in problem.parts[:given] for each in part):
            raise FragcError("a conjecture is among the premises; give it apart, as the hypothesis")
        self.premises = [
            _claim(f"premise {number}", [statement], reading)
            for part in problem.parts[:given]
            for number, statement in enumerate(part, 1)
        ]
        self.goals = [
            _claim(name, part, reading)
            for name, part in zip(question.goals, problem.parts[given:], strict=True)
        ]
        formulas = (statement.formula for statement in problem.statements)
        self.assumptions = unique_names(formulas, problem.signature) if options.unique_names else []
        if options.existential_import:
            self.assumptions += existential_import(problem.nouns)
        self.postulates = [Claim("meaning postulate", each.formula) for each in problem.postulates]
        self.assumptions += self.postulates

    @property
    def is_ambiguous(self) -> object:
        return any(s.analysis and s.analysis.other_readings() for s in self.problem.statements)

    @cached_property
    def glossary(self) -> Glossary:
        return Glossary(self.problem.parts_of_speech, self.problem.lexicon)

    def _goals_at(self, values: Sequence[bool]) -> list[Claim]:
        return [replace(goal, value=value) for goal, value in zip(self.goals, values, strict=True)]

    def _cases(self) -> list[list[Claim]]:
        given = [*self.premises, *self.assumptions]
        return [[*given, *self._goals_at(values)] for values in self.question.cases.values()]

    def possible(self, prover: Prover, patient: bool = True) -> list[bool | None]:
        return prover.satisfiable(self._cases(), patient)

    def label(self, possible: Sequence[bool | None]) -> str:
        return UNKNOWN if None in possible else self.question.labels[tuple(map(bool, possible))]

    def undecided_notes(self, possible: Sequence[bool | None]) -> Iterator[Note]:
        if None in possible:
            words = {None: "it is undecided whether", True: "it can be that"}
            cases = sorted(
                zip(self.question.cases, possible, strict=True), key=lambda c: c[1] is None
            )
            found = "; ".join(
                f"{words.get(each, 'it cannot be that')} {case}" for case, each in cases
            )
            yield Note(UNKNOWN, f"{found}: {self.prover.obstacle}")

    def with_import_switched(self, possible: Sequence[bool | None]) -> str:
        imported = self.options.existential_import
        if None in possible or not self.problem.nouns:
            return UNKNOWN
        # Import can only make a case impossible, so the other cases need no second look.
        cases = self._cases()
        if imported:
            cases = [[c for c in case if c.source != IMPORT] for case in cases]
        else:
            imports = existential_import(self.problem.nouns)
            cases = [case + imports for case in cases]
        places = [at for at, each in enumerate(possible) if each != imported]
        again = self.prover.satisfiable([cases[at] for at in places])
        found = dict(zip(places, again, strict=True))
        return self.label([found.get(at, each) for at, each in enumerate(possible)])

    def with_unique_names(self, possible: Sequence[bool | None]) -> str:
        signature = self.problem.signature
        is_few = 1 < len(signature.constants) <= limits.UNIQUE_NAMES // 10
        if self.options.unique_names or None in possible or not is_few:
            return UNKNOWN
        distinct = unique_names((each.formula for each in self.problem.statements), signature)
        cases = [case + distinct for case in self._cases()]
        return self.label(self.prover.satisfiable(cases, patient=False)) if distinct else UNKNOWN

    def postulates_used(self, possible: Sequence[bool | None]) -> list[str]:
        """Those without which some impossible case would be possible."""
        used: list[Claim] = []
        for case, can in zip(self._cases(), possible, strict=True) if self.postulates else ():
            if can is False:
                kept = [claim for claim in case if claim not in self.postulates]
                used += Prover(self.problem.signature, self.options.timeout).core(
                    kept, self.postulates
                )
        return [str(each.formula) for each in self.postulates if each in used]

    def outcome_of(self, statement: Statement, reading: Formula) -> str:
        def read(each: Statement) -> Formula:
            return self.problem.in_own_names(reading) if each is statement else each.formula

        other = _PosedQuestion(self.question, self.problem, self.options, read)
        return f"gives the answer {self.label(other.possible(self.prover, patient=False))}"

    def scope_notes(self) -> Iterator[Note]:
        """Notes where the two sides would be equivalent on the inverse scope reading."""
        for statement in self.problem.statements[:2]:
            analysis = statement.analysis
            for _, reading in analysis.readings(analysis.shape.inverse) if analysis else ():
                if self.outcome_of(statement, reading).endswith("equivalent"):
                    message = "they are equivalent if the object outscopes the subject"
                    yield Note("inverse", f"{message} in {quoted(statement.text)}")

    def reasons(
        self, possible: Sequence[bool | None], explain: bool
    ) -> Iterator[Refutation | ExampleWorld]:
        """Yields proofs and example worlds.

        Without `explain`, it yields only the worlds in which the two sides of an equivalence
        differ.
        """
        cases = list(zip(self.question.cases.items(), self._cases(), possible, strict=True))
        is_comparison = self.question is EQUIVALENCE
        if is_comparison or (explain and all(possible)):
            yield from (self._example(case, claims) for (case, _), claims, can in cases if can)
        if explain and not (is_comparison or any(possible)):
            yield self._refutation(_ALL_PREMISES_TRUE, [])
        elif explain:
            for (case, values), _, can in cases:
                if not can:
                    yield self._refutation(case, self._goals_at(values))

    def _example(self, case: str, claims: list[Claim]) -> ExampleWorld:
        problem, deadline = self.problem, time.monotonic() + self.options.timeout
        try:
            return ExampleWorld(
                case, smallest_world(claims, problem.signature, self.glossary, deadline)
            )
        except NoWorld as lack:
            return ExampleWorld(case, str(lack))

    def _refutation(self, case: str, goals: list[Claim]) -> Refutation:
        prover = Prover(self.problem.signature, self.options.timeout)
        core = [*prover.core(goals, [*self.premises, *self.assumptions]), *goals]
        glossary, is_english = self.glossary, self.problem.has_english

        @cache
        def english(formula: Formula) -> str | None:
            try:
                return (
                    verbalize(formula, load_grammar(lexicon=glossary.lexicon), glossary)
                    if is_english
                    else None
                )
            except FragcError:
                return None

        core = [replace(claim, english=claim.english or english(claim.formula)) for claim in core]
        try:
            steps = prove(core, english, time.monotonic() + self.options.timeout)
        except OutOfBudget:
            return Refutation(case, core, None)
        if steps is None:
            raise VerificationError(
                f"VERIFICATION FAILED: Z3 says that it cannot be that {case}, and the tableau says"
                " that it can. This is a fault in fragc; trust neither answer"
            )
        return Refutation(case, core, steps)


def _claim(
    source: str, statements: Sequence[Statement], reading: Callable[[Statement], Formula]
) -> Claim:
    if not statements:
        raise FragcError(f"{source} is empty")
    is_english = all(each.analysis for each in statements)
    english = ". ".join(each.text for each in statements) if is_english else None
    claim = Claim(source, conjoin(map(reading, statements)), english)
    try:
        claim.command  # noqa: B018
    except FragcError as error:
        raise error.within(source) from None
    return claim
