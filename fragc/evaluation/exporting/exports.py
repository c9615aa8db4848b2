"""Writing a data set as prompts, as worked replies, or as a task that a harness runs."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Any

from fragc.errors import FragcError, quoted
from fragc.evaluation.rows.labelled_rows import LabelledRows, Row
from fragc.evaluation.rows.usual_fields import usual_fields
from fragc.evaluation.scoring.breakdowns import TITLES
from fragc.evidence.rows import CHECKED_COLUMNS, needs_checking
from fragc.io.atomic_writes import require_free, whole_files_in

from .instructions import Conventions
from .prompted_rows import prompted_rows

# lm-eval cannot be told "no limit": without one, its backends stop after 256 tokens. This is the
# limit of its own tasks for reasoning models.
REPLY_TOKENS = 32_768
# For each harness: its files, each with the template that it is filled in from.
_TASK_FILES = {
    "lm-eval": {"{name}.yaml": "lm_eval.yaml.txt", "{name}_task.py": "lm_eval.py.txt"},
    "inspect": {"{name}_task.py": "inspect.py.txt"},
}


@dataclass
class Export:
    """One run of `fragc export`. `written` counts the rows of each split.

    A row whose label cannot be reasoned out gets no worked reply, and is counted in `left_out`.
    """

    data: LabelledRows
    target: str
    conventions: Conventions
    shots: int = 0
    written: Counter[str] = field(default_factory=Counter)
    left_out: int = 0
    first_cause: str | None = None

    def write(self, folder: Path, split: str | None, name: str, overwrite: bool) -> None:
        """A harness gets one split, and prompts and worked replies get all."""
        if not re.fullmatch(r"[A-Za-z]\w{0,63}", name, re.ASCII):
            cause = "cannot name a task: use letters, digits and underscores"
            raise FragcError(f"{quoted(name)} {cause}")
        row_files = self._row_files(split, name)
        templates = _TASK_FILES.get(self.target, {})
        task_files = {file.format(name=name): own for file, own in templates.items()}
        for file in (*row_files, *task_files):
            self.data.source.require_apart(folder / file)
            require_free(folder / file, overwrite)
        with whole_files_in(folder) as stage:
            for file, own in row_files.items():
                self._write_rows(stage / file, own)
            if self.left_out and not self.written:
                raise FragcError(f"no row has a worked reply; {self.first_cause}").within(
                    self.data.name
                )
            for file, template in task_files.items():
                text = (files(__package__) / "data" / template).read_text("utf-8")
                filled = Template(text).substitute(name=name, reply_tokens=REPLY_TOKENS)
                (stage / file).write_text(filled, "utf-8")

    def _row_files(self, split: str | None, name: str) -> dict[str, str]:
        """The split that goes in each file."""
        if self.target in _TASK_FILES:
            return {f"{name}.jsonl": self.data.choose_split(split, "test")}
        splits = list(self.data.splits) if split is None else [self.data.choose_split(split, "")]
        row_files = {re.sub(r"[^\w-]", "_", each)[:100] + ".jsonl": each for each in splits}
        if len(set(map(str.lower, row_files))) < len(splits):
            raise FragcError("two splits would share a file; export one at a time with --split")
        return row_files

    def _write_rows(self, path: Path, split: str) -> None:
        with path.open("w", encoding="utf-8", errors="backslashreplace", newline="\n") as file:
            for exported in self._rows(split):
                print(json.dumps(exported, ensure_ascii=False, default=str), file=file)
                self.written[split] += 1

    def _rows(self, split: str) -> Iterator[dict[str, Any]]:
        data = self.data
        traits = [each for each in data.names if each in TITLES and each not in ("label", "split")]
        for row, fields, prompt in prompted_rows(data, split, self.conventions, self.shots):
            own: dict[str, Any] = {"id": row.id, "prompt": prompt, "label": row.label}
            own |= {"pair_id": row.pair} if "pair_id" in data.columns else {}
            own |= self._reward_columns(row)
            if self.target != "sft":
                yield own | {name: fields.get(name) for name in traits}
            elif (reply := self._worked_reply(row, fields)) is not None:
                ours = {"prompt": prompt, "completion": reply}
                yield ours | {name: fields.get(name) for name in data.names} | own | ours

    def _reward_columns(self, row: Row) -> dict[str, Any]:
        """What `fragc.reward` needs beside the label. Every row of a file has the same columns."""
        usual = usual_fields(self.data.task, row)
        evidence = (
            ["evidence"] if "evidence" in self.data.names and "task" in self.data.names else []
        )
        if not (evidence or needs_checking(usual)):
            return {}
        return {
            each: usual.get(each) for each in ("task", *evidence, *CHECKED_COLUMNS[self.data.task])
        }

    def _worked_reply(self, row: Row, fields: Mapping[str, Any]) -> str | None:
        # Imported here, since only this target needs the provers.
        from .worked.replies import worked_reply

        hints = {name: fields.get(name) for name in ("core", "fragment", "pair_id")}
        try:
            return worked_reply(
                hints | usual_fields(self.data.task, row), self.conventions.negation
            )
        except FragcError as error:
            self.left_out += 1
            self.first_cause = self.first_cause or f"{row.place}: {error.message}"
            return None
