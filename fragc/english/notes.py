"""Wording the notes that keep an ambiguity from being settled silently."""

from __future__ import annotations

from collections.abc import Callable, Container

from ..logic.errors import FragcError
from ..logic.formulas import Formula
from .analysis import Analysis, Note
from .grammars import load_grammar
from .verbalizer import verbalize

RULES = {
    "narrow": '"not" is read as outscoping the object. Narrow negation negates the verb alone',
    "ordinary": '"not" is read as negating the verb alone. Ordinarily it outscopes the object',
    "not-every": '"every ... not" is read as "none". It can also mean "not every"',
    "generic": 'the subject "a" is read as "some". It can also be generic, like "every"',
}


def notes_on(
    analysis: Analysis,
    skip: Container[str] = (),
    value_of: Callable[[Formula], bool] | None = None,
) -> list[Note]:
    """All notes on a sentence. `value_of` adds what each other reading would have answered."""
    notes = []
    for kind, formula in analysis.readings(analysis.shape.ambiguities + analysis.shape.generic):
        if kind not in skip:
            outcome = "" if value_of is None else f", which is {str(value_of(formula)).lower()}"
            notes.append(Note(kind, f"{RULES[kind]}: {describe(formula)}{outcome}"))
    notes += [] if "agreement" in skip else analysis.slip_notes()
    return notes + [note for note in analysis.guesses if note.kind not in skip]


def describe(formula: Formula) -> str:
    try:
        return f'{formula}, "{verbalize(formula, load_grammar())}"'
    except FragcError:
        return str(formula)
