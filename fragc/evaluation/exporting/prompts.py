"""Writes a row as a prompt for a language model, with every convention that its label needs."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from fragc.evaluation.rows.labels import CONTRADICTION, ENTAILMENT, NEUTRAL, Label, Scale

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
# The last sentence of a worked example's reasoning, for each task and label.
_CONCLUSIONS: dict[tuple[str, Label], str] = {
    ("check", True): "So the sentence is true.",
    ("check", False): "So the sentence is false.",
    ("entail", True): "So the hypothesis follows.",
    ("entail", False): "So the hypothesis does not follow.",
    ("entail", ENTAILMENT): "So the premises make the hypothesis true.",
    ("entail", CONTRADICTION): "So the premises make the hypothesis false.",
    ("entail", NEUTRAL): "So the premises leave the hypothesis open.",
}


class Conventions(NamedTuple):
    negation: str = "ordinary"
    existential_import: bool = False
    unique_names: bool = False


class PromptWriter:
    def __init__(
        self,
        task: str,
        scale: Scale,
        conventions: Conventions,
        examples: Sequence[Mapping[str, Any]],
    ) -> None:
        """`examples` are generated rows with explanations, in whole pairs. One of each is shown."""
        self._task, self._scale = task, scale
        if task == "check":
            opening = "Say whether the sentence is true or false, given the passage."
            rules = [*_CLOSED_WORLD, *_SHARED, _EMPTY_CLASS[False]]
        else:
            opening = (
                "Say whether it is true or false that the hypothesis follows from the premises."
            )
            opening = _THREE_WAY if scale.is_three_way else opening
            rules = [*_OPEN_WORLD, _NAMES[conventions.unique_names], *_SHARED]
            rules.append(_EMPTY_CLASS[conventions.existential_import])
        rules.append(_NEGATION[conventions.negation])
        labels = scale.labels if scale.is_three_way else (True, False)
        endings = " or ".join(f'"Answer: {label}"' for label in labels)
        instructions = "\n".join(
            [opening, *(f"- {rule}" for rule in rules), f"End your reply with {endings}."]
        )
        self._preamble = "\n\n".join([instructions, *self._worked_examples(examples)])

    def __call__(self, passage: str, claim: str) -> str:
        return f"{self._preamble}\n\n{self._question(passage, claim)}"

    def _question(self, passage: str, claim: str) -> str:
        if self._task == "check":
            return f"Passage: {passage}\nSentence: {claim}\n"
        return f"Premises: {passage}\nHypothesis: {claim}\n"

    def _worked_examples(self, examples: Sequence[Mapping[str, Any]]) -> Iterator[str]:
        for number, (_, rows) in enumerate(groupby(examples, lambda row: row["pair_id"])):
            group = sorted(rows, key=lambda row: str(row["label"]))
            # Labels take turns, but not in one fixed order.
            row = group[(number + number // len(group)) % len(group)]
            if self._task == "check":
                question = self._question(row["structure"], row["sentence"])
                reason, label = row["explanation"].partition(": ")[2] + ".", row["label"]
            else:
                question = self._question(row["premises"], row["hypothesis"])
                reason = row["explanation"].partition("\n\n")[2].replace("\n\n", "\n")
                label = row["label"] if self._scale.is_three_way else row["label"] == ENTAILMENT
            conclusion = _CONCLUSIONS[self._task, label]
            yield f"{question}Reasoning: {reason}\n{conclusion}\nAnswer: {label}"
