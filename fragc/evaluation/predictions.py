"""A model's predictions, by the id of the row that each answers."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from typing import Any, NamedTuple

from ..logic.errors import FragcError
from .answers import completion_text, final_answer
from .columns import ROLES, Columns
from .labelled_rows import column_names, field, id_text
from .labels import Label, Scale
from .row_files import Given, RowSource

_NAMES = "prediction pred predicted predicted_label predictions completion response output".split()
_SHOWN_CHARACTERS = 200


class Prediction(NamedTuple):
    """`label` is None if `text` gives no answer."""

    label: Label | None
    text: str = ""


class Predictions:
    """`broken` are the entries that have no id, or cannot be read at all."""

    def __init__(self, given: Given, scale: Scale) -> None:
        self.source = RowSource(given, {*ROLES["id"], *_NAMES})
        self.by_id: dict[str, list[Prediction]] = defaultdict(list)
        self.broken: list[str] = []
        names = column_names(self.source)
        is_harness_log = {"doc", "filtered_resps"} <= set(names)
        columns = ("id", "prediction") if is_harness_log else self._columns(names)
        for record in self.source:
            fields = _from_harness(record.fields) if is_harness_log else record.fields
            own = id_text(field(fields, columns[0]))
            if own:
                self.by_id[own].append(_read(field(fields, columns[1]), scale))
            else:
                self.broken.append(f"{record.place}: {record.fault or 'it has no id'}")

    def _columns(self, names: list[str]) -> tuple[str, str]:
        columns = Columns(names, {})
        try:
            own = columns.find("id", ("id",), ROLES["id"])
            said = columns.find("prediction", ("prediction",), _NAMES)
        except FragcError:
            own = said = None
        if own is None or said is None:
            raise columns.error('it needs one "id" and one "prediction"').within(self.source.name)
        return own, said


def _from_harness(fields: Mapping[str, Any]) -> dict[str, object]:
    """A sample that lm-evaluation-harness logged."""
    doc, answers = fields.get("doc"), fields.get("filtered_resps")
    if not (isinstance(doc, dict) and isinstance(answers, list) and answers):
        return {}
    return {"id": doc.get("id"), "prediction": answers[0]}


def _read(value: object, scale: Scale) -> Prediction:
    label = scale.meaning(value)
    if label is not None:
        return Prediction(label)
    try:
        text = completion_text(value)
    except FragcError:
        return Prediction(None, "" if value is None else str(value)[:_SHOWN_CHARACTERS])
    label = scale.meaning(final_answer(text))
    return Prediction(label, text[-_SHOWN_CHARACTERS:] if label is None else "")
