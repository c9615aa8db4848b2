"""The opening of a prompt: the task, the conventions behind its label, and the reply's form."""

from __future__ import annotations

from typing import NamedTuple

from fragc.evaluation.rows.labels import THREE_WAY
from fragc.evidence.rows import SATISFIABLE, UNSATISFIABLE

_CLOSED_WORLD = [
    "The passage is complete: whatever it does not state is false, and there is no one but those"
    " it names. Different names are different people.",
]
_OPEN_WORLD = [
    "Use only the premises and classical logic. What they do not settle is open, not false. At"
    " least one thing exists.",
]
_SHARED = [
    "A person may stand in a relation to themself.",
    'Quantifiers take scope in the order of the words: in "Every judge warns some juror", the'
    " juror may differ from judge to judge.",
    '"Some" and "a" mean at least one, and perhaps all. "Most" means more than half.',
    '"Him", "her" and "them" in a relative clause refer to the main subject. "Or" allows both.',
]
_EMPTY_CLASS = {
    False: '"Every", "all" and "no" are true of an empty class.',
    True: 'Every noun has at least one member. Otherwise "every", "all" and "no" are true of an'
    " empty class.",
}
_NEGATION = {
    "ordinary": '"Does not warn every juror" means that there is a juror who is not warned.',
    "narrow": '"Not" negates the verb alone: "does not warn every juror" means "warns no juror".',
}
_NAMES = {False: "Two names may name one person.", True: "Different names are different people."}
_THREE_WAY = (
    "Say whether the premises make the hypothesis true (entailment), make it false"
    " (contradiction), or leave it open (neutral)."
)
_OPENINGS = {
    "check": "Say whether the sentence is true or false, given the passage.",
    "entail": "Say whether it is true or false that the hypothesis follows from the premises.",
    "sat": "Say whether the premises can all be true (satisfiable) or not (unsatisfiable).",
    "solve": "Describe a world in which all the premises are true.",
    "translate": "Translate the sentence into first-order logic, with the symbols of the key.",
}
_ANY_WORLD = "Use classical logic, and assume nothing about the words. At least one person exists."
_TRANSLATION = [
    '"Only Al sings" implies that Al sings. "Only judges sing" means that whoever sings is a judge.'
    ' "Unless" means "if not".',
    'In "Every judge who warns a juror admires him", the judge admires every such juror.',
    "Write ∀, ∃, ¬, ∧, ∨, →, ↔ and =, with brackets wherever the grouping could be in doubt. Any"
    " equivalent formula is right.",
]
_WORLD_FORM = (
    'Write a world as its people and its plain facts, like this: "Ann and Bo are people in a group.'
    ' Ann is a judge and tall. Ann warns Ann and Bo." Whatever you do not state is false, and'
    " different names are different people. You may invent names."
)
_NO_SPARE_PREMISE = 'on a line like "Premises: 2, 5, 7". Leave out any that is not needed.'
_EVIDENCE = {
    "check": [
        "Give evidence just before your answer. For each clause that your answer rests on:",
        '- If one person settles it, by making a "some" true or an "every" or "no" false, name one'
        ' such person on a line like "Witness: Ann" or "Counterexample: Ann". Name the person for'
        " the clause's first quantifier, outside any relative clause.",
        '- Otherwise give the facts that settle it, on a line like "Facts: Ann is not tall. Bo'
        ' warns Cy." Cover each person whom the clause is about: for "Every judge warns some'
        ' juror", name a juror whom each judge warns. If it is about no one, give the facts that'
        ' show this, like "No one is a judge." Leave out facts that play no part.',
    ],
    "entail": [
        "Give evidence just before your answer.",
        f"- For entailment or contradiction, list premises that suffice, {_NO_SPARE_PREMISE}",
        '- For neutral, give two worlds in which all the premises are true: a line "World 1: ..."'
        ' in which the hypothesis is true, and a line "World 2: ..." in which it is false.',
        _WORLD_FORM,
    ],
    "sat": [
        "Give evidence just before your answer.",
        '- For satisfiable, give a world in which the premises are true, on a line "World: ...".',
        f"- For unsatisfiable, list premises that cannot all be true, {_NO_SPARE_PREMISE}",
        _WORLD_FORM,
    ],
}
_OPEN_ENDINGS = {
    "solve": [_WORLD_FORM, 'End your reply with the world, on a line "World: ...".'],
    "translate": ['End your reply with the formula, on a line "Formula: ...".'],
}


class Conventions(NamedTuple):
    negation: str = "ordinary"
    existential_import: bool = False
    unique_names: bool = False


class PromptKind(NamedTuple):
    """All that a prompt's opening depends on in a row."""

    task: str
    has_evidence: bool
    is_three_way: bool


def instructions(kind: PromptKind, conventions: Conventions) -> str:
    opening = _THREE_WAY if kind.is_three_way else _OPENINGS[kind.task]
    rules = [*_rules(kind.task, conventions), _NEGATION[conventions.negation]]
    return "\n".join([opening, *(f"- {rule}" for rule in rules), *_reply_form(kind)])


def _rules(task: str, conventions: Conventions) -> list[str]:
    if task == "check":
        return [*_CLOSED_WORLD, *_SHARED, _EMPTY_CLASS[False]]
    if task == "translate":
        return [*_SHARED, _EMPTY_CLASS[False], *_TRANSLATION]
    logic = _OPEN_WORLD if task == "entail" else [_ANY_WORLD]
    names = [] if task == "solve" else [_NAMES[conventions.unique_names]]
    return [*logic, *names, *_SHARED, _EMPTY_CLASS[conventions.existential_import]]


def _reply_form(kind: PromptKind) -> list[str]:
    if kind.task in _OPEN_ENDINGS:
        return _OPEN_ENDINGS[kind.task]
    labels = (SATISFIABLE, UNSATISFIABLE) if kind.task == "sat" else ("True", "False")
    endings = " or ".join(
        f'"Answer: {each}"' for each in (THREE_WAY if kind.is_three_way else labels)
    )
    evidence = _EVIDENCE[kind.task] if kind.has_evidence else []
    return [*evidence, f"End your reply with {endings}."]
