"""Why a verdict may not be what the writer meant. With no such reason, it is certain."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from fragc import limits
from fragc.english.writing.notes import on_other_reading
from fragc.english.writing.problem_doubts import doubts_on
from fragc.errors import FragcError, quoted
from fragc.logic.notes import Note

from .assumptions import IMPORT
from .posing import LIKELY, PosedQuestion
from .verdicts import UNKNOWN

# The labels that say that nothing could be proved. A missing link between words may be the cause.
_UNPROVED = frozenset({"neutral", "satisfiable", "unrelated", "stronger", "weaker"})
_READINGS_NOTED = 3


def with_import_switched(asked: PosedQuestion) -> str:
    if not asked.problem.nouns:
        return asked.label
    if asked.options.existential_import:
        return asked.label_without(IMPORT)
    return asked.label_with(asked.imports())


def import_note(asked: PosedQuestion, switched: str) -> Note:
    option = "without" if asked.options.existential_import else "with"
    return Note("import", f"{option} --existential-import (no noun is empty) {_is(switched)}")


def _is(label: str) -> str:
    return f"the answer is {'undecided' if label == UNKNOWN else label}"


def uncertainties(asked: PosedQuestion) -> Iterator[Note]:
    """All but existential import, which a verdict reports on its own."""
    problem, label = asked.problem, asked.label
    for error in problem.skipped:
        yield Note("skipped", f"a premise is left out, since it cannot be read: {error.summary}")
    yield from _on_names(asked)
    yield from _on_postulates(asked)
    yield from _on_readings(asked)
    yield from doubts_on(problem, asked.question.goals, label in _UNPROVED)


def _on_names(asked: PosedQuestion) -> Iterator[Note]:
    is_few = 1 < len(asked.problem.names) <= limits.UNIQUE_NAMES // 10
    distinct = asked.distinct_names() if is_few and not asked.options.unique_names else []
    if distinct and (other := asked.label_with(distinct)) != asked.label:
        yield Note("names", f"with --unique-names (no one has two names) {_is(other)}")


def _on_postulates(asked: PosedQuestion) -> Iterator[Note]:
    for each in asked.dropped[:1]:
        message = f'the premises deny what is usually so, and it is not assumed: "{each.english}"'
        yield Note("denied", message)
    has_likely = any(each.source == LIKELY for each in asked.postulates)
    if has_likely and (other := asked.label_without(LIKELY)) != asked.label:
        used = (f'"{each.english}"' for each in asked.postulates_used if each.source == LIKELY)
        said = f"this assumes what is usual but not sure: {'; '.join(used)}"
        yield Note("likely", f"{said}. Without that, {_is(other)}")


def _on_readings(asked: PosedQuestion) -> Iterator[Note]:
    readings, seen = asked.problem.other_readings(), {asked.reading.formulas}
    noted: set[str] = set()
    for kind, text, formula, reading in islice(readings, limits.READINGS):
        if kind in noted or reading.formulas in seen:
            continue
        seen.add(reading.formulas)
        try:
            other = asked.label_on(reading)
        except FragcError:  # That reading uses a word in two ways, or passes a limit.
            other = UNKNOWN
        if other == asked.label:
            continue
        noted.add(kind)
        if kind == "tense":
            yield Note(kind, f"tenses are unrelated; with --ignore-tense {_is(other)}")
        else:
            said = on_other_reading(kind, formula, asked.problem.lexicon)
            yield Note(kind, f'in "{text[:200]}", {said}, which gives the answer {other}')
        if len(noted) == _READINGS_NOTED:
            return
    if not noted and (untried := next(readings, None)):
        where = f"one is in {quoted(untried.text)}"
        yield Note("more", f"only {limits.READINGS} other readings were tried; {where}")
