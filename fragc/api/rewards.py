"""A reward function for reinforcement learning."""

from __future__ import annotations

import warnings
from collections.abc import Iterable

from fragc.errors import AmbiguityWarning, FragcError, quoted
from fragc.evaluation import answers
from fragc.evaluation.rows.labels import NO, SENSES, THREE_WAY, label_text

_CLASS_NAMES = {word for word, sense in SENSES.items() if sense in (*THREE_WAY, NO)} - {"no", "n"}
# One fixed text, so that Python shows it once.
_NUMBERED_CLASSES = (
    "the label 1 is read as True or entailment, and 0 as False or not_entailment, but some data"
    " sets, such as GLUE, number entailment 0; pass class names as labels, not numbers"
)


def reward(
    completions: Iterable[object], label: Iterable[object] | None = None, **other_columns: object
) -> list[float]:
    """1.0 for each completion whose final answer is its label, and 0.0 for any other.

    A completion is text or a list of chat messages. TRL passes each column as a keyword.
    Issues an `AmbiguityWarning` if a completion names a class and its label is 0 or 1.
    """
    texts, labels = _listed("completions", completions), _listed("label", label)
    if len(texts) != len(labels):
        raise FragcError(f"there are {len(texts):,} completions but {len(labels):,} labels")
    for each in labels:
        if label_text(each) not in SENSES:
            expected = "True, False, entailment, contradiction or neutral"
            raise FragcError(f"the label {quoted(each)} does not mean {expected}")
    words = [answers.final_answer(answers.completion_text(text)) for text in texts]
    pairs = list(zip(words, map(label_text, labels), strict=True))
    if any(word in _CLASS_NAMES and each in ("0", "1") for word, each in pairs):
        warnings.warn(_NUMBERED_CLASSES, AmbiguityWarning, stacklevel=2)
    return [float(answers.matches_label(word, SENSES[each])) for word, each in pairs]


def is_cut_off(completion: object) -> bool:
    """Whether a completion stops before it gives an answer, as far as its text shows.

    Exported tasks import this function from this module, so it must stay here.
    """
    return answers.is_cut_off(answers.completion_text(completion))


def _listed(name: str, given: object) -> list[object]:
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise FragcError(f'"{name}" must be a list with one item for each row, not {quoted(given)}')
    return given.tolist() if hasattr(given, "tolist") else list(given)
