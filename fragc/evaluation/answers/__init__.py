"""Reads the one answer that a model's reply gives. A reply that leaves it in doubt gives none.

1. `reasoning` removes reasoning blocks and end tokens.
2. `markup` turns Markdown, LaTeX, tags and JSON into plain text.
3. `explicit` finds the explicit final answer, as in "Answer: True".
4. `prose` finds a conclusion, as in "so the sentence is true", only if no explicit answer stands.

Both pass over labels that `scope` shows to be about a part, as in "For Ann, the answer is yes".

Every step takes time linear in the reply: a pattern either reads a stretch of text once, or looks
at a window of fixed size.
"""

from __future__ import annotations

import re

from fragc.evaluation.rows.labels import CONTRADICTION, NO, SENSES, label_text

from .chat import completion_text
from .explicit import explicit_answers, standing_answer, text_after_withdrawal
from .label_words import agree
from .markup import plain_text
from .prose import one_clause_answer, prose_answer
from .reasoning import without_reasoning
from .truncation import lacks_a_stop

__all__ = ["completion_text", "earns", "final_answer", "is_cut_off"]

_LONGEST_BARE_LABEL = 40
# A base model goes on to a question of its own: "Answer: True\n\nPassage: ...".
_NEXT_QUESTION = re.compile(r"\n(?=(?:passage|premises?|question|q|problem|human|user)(?: \d+)?:)")


def final_answer(text: str) -> str | None:
    """The word that the reply gives as its answer, as a key of `SENSES`."""
    said = without_reasoning(text)
    if said is None:
        return None
    if len(said) < _LONGEST_BARE_LABEL and label_text(said) in SENSES:
        return label_text(said)
    for part in _NEXT_QUESTION.split(plain_text(said)):
        if word := _answer_in(part):
            return word
    return None


def _answer_in(text: str) -> str | None:
    answers = explicit_answers(text)
    if not answers:
        return prose_answer(text) or one_clause_answer(text)
    later = text_after_withdrawal(text, answers[-1])
    return standing_answer(text, answers) if later is None else prose_answer(later)


def is_cut_off(text: str) -> bool:
    """Whether the reply stops before it gives an answer: in its reasoning, or in mid-sentence."""
    said = without_reasoning(text)
    # A server that keeps the reasoning to itself returns nothing for a reply that never left it.
    if not said:
        return True
    return lacks_a_stop(plain_text(said)) and final_answer(text) is None


def matches_label(word: str | None, label_sense: str) -> bool:
    """Whether this answer is the label. "No" says less than "contradiction", so it is not that."""
    if word is None or (label_sense, SENSES[word]) == (CONTRADICTION, NO):
        return False
    return agree(label_sense, SENSES[word])
