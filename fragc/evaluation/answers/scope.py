"""The signs that a label is about less than the whole question: one case, clause or reading."""

from __future__ import annotations

import re

from fragc.evaluation.rows.labels import THREE_WAY

from .label_words import YES_OR_NO, StatedLabel, one_of
from .qualifiers import CONCESSION, WINDOW, sentence_before

_PART = one_of("""
    clauses?, conjuncts?, disjuncts?, parts?, half, conditions?, antecedent, consequent, negation,
    sub-?(?:question|formula|claim)s?
""")
_WHICH = one_of("first, second, third, other, inner, embedded, left, right")
# Between a phrase that sets the scope and the statement: "For Ann, the", "For Ann we get"
_LINK = r"[,:]? (?:the |we (?:get|have) )?\Z"
_NOT_A_CASE = one_of("""
    the, this, that, these, those, all, example, instance, sure, me, us, now, short, clarity,
    completeness, brevity, reference
""")
_AS_FOR = one_of("for, as for, regarding, in the case of")
_EARLY = one_of("first, initial, tentative, preliminary, provisional, intermediate, partial")
_ONE_PART = re.compile(
    "|".join(
        [
            # For Ann, the answer is yes
            rf"(?:^\W*+|[,:;] |(?:so|but|and) ){_AS_FOR} (?!{_NOT_A_CASE})\w+(?: alone)?{_LINK}",
            # In Ann's case the answer is True
            rf"\bin \w+'s case{_LINK}",
            # Initial answer: True, or First guess: \boxed{True}
            rf"{_EARLY} (?:(?:guess|attempt|thought): )?\Z",
            # For this clause the answer is True
            rf"\b(?:for|in|on) (?:the|this|that) (?:(?:\w+ )?{_PART}|{_WHICH} \w+){_LINK}",
            # On one reading the answer is True
            rf"\b(?:on|under|in) (?:one|another|the other)(?! hand| word)(?: \w+)?{_LINK}",
            # The first clause evaluates to \boxed{True}
            rf"{_PART}(?: \d)? (?:is|gives|yields|evaluates to|comes out)(?: as)? \Z",
            # Case 1: \boxed{True}
            rf"(?:{_PART}|\bcase|\breading) \w[:)] (?:the )?\Z",
            # The inner claim is false
            r"\b(?:inner|embedded) \Z",
        ]
    )
)
# "The answer to the first question is True", "the answer is True for Ann"
_NAMES_A_PART = re.compile(rf"answer (?:to|for) (?:the|this|that) (?:{_PART}|{_WHICH})")
_FOR_ONE_CASE = re.compile(rf" for (?:(?!the |this )|\w+ (?:\w+ )?{_PART})")

_READING = one_of("reading, interpretation, scope, logic, convention, import, semantics, view")
_ON_A_READING = re.compile(rf"\b(?:on|under|in|with|without) (?:[\w-]+ ){{0,3}}{_READING}{_LINK}")
# The sentence before the one that a statement is in, if that is a question or heads a step.
_QUESTION_BEFORE = re.compile(r"(?:^|(?<=[.!?\n]))[^.!?\n]*+\?\)?\s(?:[\w,'–→•-]+ ){0,3}\Z")
_STEP_BEFORE = re.compile(rf"(?:^|\n)(?:step|case|check|{_PART}) \d[^\n]*+\n(?:[\w-]+ )?\Z")
# "Is the sentence true?", "True or false?", "What is the label?", "Is that right?"
_MAIN_QUESTION = re.compile(
    one_of("""
        (?:sentence|statement) (?:true|hold), true or false, (?:answer|label|verdict)(?=\\?),
        (?:that|this) (?:right|correct)
    """)
)
# This is the whole question where there are two labels, and half of it where there are three.
_DOES_IT_FOLLOW = re.compile(r"(?:hypothesis|conclusion) (?:follow|entailed)|entail the hypothesis")


def is_about_a_part(text: str, statement: StatedLabel) -> bool:
    """Whether it is plainly no answer to the whole question, as in "For Ann, the answer is yes"."""
    if _ONE_PART.search(sentence_before(text, statement.start)):
        return True
    if _NAMES_A_PART.match(text, statement.start):
        return True
    if statement.is_firm:
        return False
    if _FOR_ONE_CASE.match(text, statement.end):
        return True
    if statement.start == 0 and CONCESSION.match(text):
        return True
    question = _side_question_before(text, statement)
    return statement.word in YES_OR_NO and bool(question) and not _DOES_IT_FOLLOW.search(question)


def may_be_about_a_part(text: str, statement: StatedLabel) -> bool:
    """Whether it names a reading or a case, or follows a side question or a step's heading."""
    if is_on_a_reading(text, statement):
        return True
    # No step has an answer like "neutral".
    if statement.word in THREE_WAY:
        return False
    if _FOR_ONE_CASE.match(text, statement.end):
        return True
    return bool(
        _STEP_BEFORE.search(_lead(text, statement)) or _side_question_before(text, statement)
    )


def is_on_a_reading(text: str, statement: StatedLabel) -> bool:
    return bool(_ON_A_READING.search(sentence_before(text, statement.start)))


def _side_question_before(text: str, statement: StatedLabel) -> str:
    question = _QUESTION_BEFORE.search(_lead(text, statement))
    if question is None:
        return ""
    is_main = _MAIN_QUESTION.search(question[0]) and not re.search(_PART, question[0])
    return "" if is_main else question[0]


def _lead(text: str, statement: StatedLabel) -> str:
    return text[max(0, statement.start - WINDOW) : statement.start]
