"""Wording the notes that keep an ambiguity from being settled silently."""

from __future__ import annotations

from collections.abc import Callable, Container

from fragc.english.reading.analysis import Analysis
from fragc.english.syntax.grammars import load_grammar
from fragc.english.words.lexicon import Lexicon
from fragc.errors import FragcError
from fragc.logic.formulas import Formula
from fragc.logic.notes import Note

# For each kind of other reading: the rule that was followed, and the words that lead to the other.
RULES = {
    "narrow": ('"not" is read as outscoping the object', "Narrow negation negates the verb alone"),
    "ordinary": ('"not" is read as negating the verb alone', "Ordinarily it outscopes the object"),
    "not-every": ('"every ... not" is read as "none"', 'It can also mean "not every"'),
    "parse": ("each phrase is attached to the nearest that it fits", "Another parse gives"),
    "pronoun": (
        "a pronoun is read as the first phrase that fits it, taking subjects and quantifiers first",
        "Another referent gives",
    ),
    "condition": (
        '"if" or "unless" is read as covering the whole list of clauses',
        "It may leave out the furthest",
    ),
    "plural": ('a bare plural subject is read as "some" in this tense', 'It can also mean "all"'),
    "generic": ('the subject "a" is read as "some"', 'It can also be generic, like "every"'),
}
_READINGS_SHOWN = 6


def notes_on(
    analysis: Analysis,
    skip: Container[str] = (),
    outcome_of: Callable[[Formula], str] | None = None,
) -> list[Note]:
    """All notes on a sentence. `outcome_of` adds what each other reading would have answered."""
    notes = []
    for kind, formula in analysis.other_readings()[:_READINGS_SHOWN]:
        if kind not in skip:
            outcome = "" if outcome_of is None else f", which {outcome_of(formula)}"
            other = _describe(formula, analysis.tokens.lexicon)
            notes.append(Note(kind, f"{'. '.join(RULES[kind])}: {other}{outcome}"))
    notes += () if "agreement" in skip else analysis.slip_notes()
    return notes + [note for note in analysis.guesses if note.kind not in skip]


def _describe(formula: Formula, lexicon: Lexicon) -> str:
    # This is imported here so that a sentence with one reading starts without it.
    from .verbalizer import verbalize

    try:
        return f'{formula}, "{verbalize(formula, load_grammar(lexicon=lexicon))}"'
    except FragcError:
        return str(formula)
