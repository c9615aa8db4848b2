"""What shows that a column called "context" holds premises, and not a closed world's facts."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from fragc.evaluation.rows.labels import FALSE, NO, SENSES, TRUE, label_text

from .instructions import asks_what_follows, labels_offered
from .questions import Answered

# The passage of a closed world has only plain facts, so none of its sentences opens like this.
_states_rule = re.compile(
    r"""(?:^|[.\n]\s*|['"])(?:if|whenever|every|each|all)\s""", re.IGNORECASE
).search


def sign_of_premises(
    passages: Sequence[str], rows: Sequence[Answered], meanings: Iterable[str]
) -> str | None:
    """Says why a sample's passages are premises, if anything shows it. `meanings` are --label's."""
    answers = {*map(label_text, meanings), *(label_text(row.answer) for row in rows)}
    for row in rows:
        answers.update(labels_offered(row.question.instruction))
        answers.update(label_text(option.text) for option in row.question.options)
    # A sentence is true or false in a closed world, and no other answer has a place there.
    telling = sorted(each for each in answers if SENSES.get(each) not in (None, TRUE, FALSE, NO))
    if telling:
        return f'one of the answers is "{telling[0]}"'
    if any(asks_what_follows(row.question.instruction) for row in rows):
        return "the instruction asks what follows"
    if 2 * sum(_states_rule(passage) is not None for passage in passages) > len(passages):
        return "it states rules"
    return None
