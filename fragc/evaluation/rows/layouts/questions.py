"""Reading a data set's statements and answers, which may come with instructions and options."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from fragc.errors import FragcError, listed, quoted
from fragc.evaluation.rows.cells import field
from fragc.evaluation.rows.labels import CONTRADICTION, FALSE, NEUTRAL, SENSES, label_text

from .answer_options import (
    OptionColumns,
    Options,
    are_labels,
    chosen_option,
    first_position,
    position_in,
)
from .instructions import PosedClaim, asks_what_follows, labels_offered, split_question

Fields = Mapping[str, Any]
_EXAMPLES = 4


class Answered(NamedTuple):
    """`answer` is the label as the row has it, or the text of the option that it points to."""

    question: PosedClaim
    answer: object
    is_option: bool = False

    @property
    def tells_false_from_unproved(self) -> bool:
        """Whether one of the answers on offer says that the statement itself is false."""
        options = self.question.options if self.is_option else ()
        return _offers_falsity(self.question.instruction, options)


@lru_cache(maxsize=256)
def _offers_falsity(instruction: str, options: Options) -> bool:
    offered = [*labels_offered(instruction), *(label_text(each.text) for each in options)]
    senses = set(map(SENSES.get, offered))
    if senses & {CONTRADICTION, NEUTRAL}:
        return True
    return FALSE in senses and not asks_what_follows(instruction)


class QuestionReader:
    """`explained` are the answers that `--label` gave a meaning, which point to no option."""

    def __init__(
        self, names: Iterable[str], claim: str | None, label: str | None, explained: Iterable[str]
    ) -> None:
        self._option_columns = OptionColumns(names)
        self._claim, self._label = claim, label
        self._explained = set(map(label_text, explained))
        # The number of the first option, where answers are positions.
        self.first_position: int | None = None
        self._instruction = ""
        self._pointers: dict[str, str] = {}

    def settle_positions(
        self, sample: Iterable[Fields], rows: Callable[[], Iterable[Fields]]
    ) -> None:
        """Goes through all the rows only if the sample has an answer that is a position."""
        if any(self._positions(sample)):
            self.first_position = first_position(self._positions(rows()))

    def _positions(self, rows: Iterable[Fields]) -> Iterator[tuple[int, int]]:
        for fields in rows:
            answer, options = self._answer(fields), self._question(fields).options
            position = position_in(answer, options)
            if position is not None and label_text(answer) not in self._explained:
                yield position, len(options)

    def _answer(self, fields: Fields) -> object:
        return None if self._label is None else field(fields, self._label)

    def _question(self, fields: Fields) -> PosedClaim:
        text = self._claim and field(fields, self._claim)
        question = split_question(text.strip()) if isinstance(text, str) else PosedClaim("")
        options = self._option_columns.options_in(fields)
        return question._replace(options=options) if options else question

    def read(self, fields: Fields) -> Answered:
        question, answer = self._question(fields), self._answer(fields)
        self._instruction = self._instruction or question.instruction
        if not (question.options or isinstance(answer, str)):
            return Answered(question, answer)
        text = label_text(answer)
        is_plain = text in self._explained or (text in SENSES and not are_labels(question.options))
        option = None if is_plain else chosen_option(answer, question.options, self.first_position)
        if option is None:
            return Answered(question, answer)
        if len(self._pointers) < _EXAMPLES:
            self._pointers.setdefault(str(answer), option)
        return Answered(question, option, True)

    @property
    def has_options(self) -> bool:
        """Whether any answer read so far pointed to an option."""
        return bool(self._pointers)

    def require_labels_as_options(self, meaning: Callable[[str], object]) -> None:
        texts = self._pointers.values()
        if texts and all(meaning(text) is None for text in texts):
            raise FragcError(
                f"the answers choose among options such as {quoted(next(iter(texts)))}, which are"
                " not labels such as True, False or Unknown; if they stand for labels, see --label"
            )

    @property
    def notes(self) -> Iterator[str]:
        """These are complete once the rows have been read."""
        if self._instruction:
            yield f"instructions such as {quoted(self._instruction)} were taken off the claims"
        if self._pointers:
            examples = [f"{key} = {text}" for key, text in sorted(self._pointers.items())]
            counting = f", counting from {self.first_position}" * (self.first_position is not None)
            yield f"answers were read as each row's options{counting}, such as {listed(examples)}"
