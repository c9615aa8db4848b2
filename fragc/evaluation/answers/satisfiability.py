"""Reads whether a reply calls some sentences satisfiable, by rewording it as true or false."""

from __future__ import annotations

import re

from fragc.evaluation.rows.labels import FALSE, NO, SENSES, TRUE
from fragc.evidence.rows import SATISFIABLE, UNSATISFIABLE

from . import final_answer
from .reasoning import without_reasoning

_SUBJECT = r"(?:(?:the|these|this) (?:\w++ ){0,3}?(?:sentences|premises|statements|set)|they)"
_ALL_TRUE = r"(?:all be|be all|be simultaneously|be) true(?: together| at once| simultaneously)?"
_VERDICT = r"(?:\w++ )?\W{0,2}(?:un|in)?(?:satisfiable|consistent)"
_REWORDINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (rf"\b{_SUBJECT} (?:cannot|can't|can not) {_ALL_TRUE}", "they are unsatisfiable"),
        (rf"\b{_SUBJECT} can {_ALL_TRUE}", "they are satisfiable"),
        # Any other "true" or "false" is about one sentence, unless it is all that an answer says.
        (r"(?<=\w )(?<!answer is )(?:true|false)\b", "settled"),
        (rf"\b{_SUBJECT} (?:are|is)\b(?= {_VERDICT})", "the sentence is"),
        (r"\b(?:not (?:satisfiable|consistent)|unsatisfiable|inconsistent|unsat)\b", "false"),
        (r"\b(?:satisfiable|consistent|sat)\b", "true"),
    )
]
_MEANINGS = {TRUE: SATISFIABLE, FALSE: UNSATISFIABLE, NO: UNSATISFIABLE}


def satisfiability_answer(text: str) -> str | None:
    """Returns "satisfiable" or "unsatisfiable". The prompt's question makes "yes" the first."""
    said = without_reasoning(text)
    if said is None:
        return None
    for pattern, replacement in _REWORDINGS:
        said = pattern.sub(replacement, said)
    word = final_answer(said)
    return None if word is None else _MEANINGS.get(SENSES[word])
