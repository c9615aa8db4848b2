"""The end of a prompt: the question of one row."""

from __future__ import annotations

import re

from fragc.errors import FragcError
from fragc.evidence import rows
from fragc.evidence.rows import RowColumns

_BETWEEN_PREMISES = re.compile(r"(?<=\.)\s+|\n+")


def premise_sentences(row: RowColumns) -> list[str]:
    return _BETWEEN_PREMISES.split(rows.required_cell(row, "premises").strip())


def question_text(row: RowColumns) -> str:
    task = rows.task_of(row)
    if task in ("check", "translate"):
        heading, column = ("Passage: ", "structure") if task == "check" else ("Key:\n", "key")
        sentence = rows.required_cell(row, "sentence")
        return f"{heading}{rows.required_cell(row, column)}\nSentence: {sentence}\n"
    if task != "entail":
        return _numbered_premises(row)
    hypothesis = f"Hypothesis: {rows.required_cell(row, 'hypothesis')}\n"
    if rows.has_evidence(row):
        return _numbered_premises(row) + hypothesis
    # Some published rows have no premises.
    premises = "" if row.get("premises") == "" else rows.required_cell(row, "premises")
    return f"Premises: {premises}\n{hypothesis}"


def _numbered_premises(row: RowColumns) -> str:
    sentences = premise_sentences(row)
    if rows.needs_checking(row) and len(sentences) != (count := len(rows.premise_texts(row))):
        raise FragcError(f"it has {len(sentences):,} premises but {count:,} formulas for them")
    return "Premises:\n" + "".join(f"{at}. {each}\n" for at, each in enumerate(sentences, 1))
