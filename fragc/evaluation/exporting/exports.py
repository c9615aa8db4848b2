"""Writing a data set as prompts, or as a task that an evaluation harness runs."""

from __future__ import annotations

import json
import re
from importlib.resources import files
from pathlib import Path
from string import Template

from fragc.errors import FragcError, quoted
from fragc.evaluation.rows.labelled_rows import LabelledRows
from fragc.evaluation.scoring.breakdowns import TITLES
from fragc.io.atomic_writes import require_free, whole_files_in

from .prompts import PromptWriter

# lm-eval cannot be told "no limit": without one, its backends stop after 256 tokens. This is the
# limit of its own tasks for reasoning models.
REPLY_TOKENS = 32_768
# For each harness: its files, each with the template that it is filled in from.
_TASK_FILES = {
    "lm-eval": {"{name}.yaml": "lm_eval.yaml.txt", "{name}_task.py": "lm_eval.py.txt"},
    "inspect": {"{name}_task.py": "inspect.py.txt"},
    "prompts": {},
}


def export(
    data: LabelledRows,
    target: str,
    folder: Path,
    prompt_writer: PromptWriter,
    split: str | None,
    name: str,
    overwrite: bool,
) -> dict[str, int]:
    """Returns the rows written for each split. A harness gets one split, and prompts get all."""
    if not re.fullmatch(r"[A-Za-z]\w{0,63}", name, re.ASCII):
        raise FragcError(f"{quoted(name)} cannot name a task: use letters, digits and underscores")
    if target == "prompts":
        splits = list(data.splits) if split is None else [data.choose_split(split, "")]
        row_files = {re.sub(r"[^\w-]", "_", each)[:100] + ".jsonl": each for each in splits}
        if len(set(map(str.lower, row_files))) < len(splits):
            raise FragcError("two splits would share a file; export one at a time with --split")
    else:
        row_files = {f"{name}.jsonl": data.choose_split(split, "test")}
    task_files = {file.format(name=name): own for file, own in _TASK_FILES[target].items()}
    for file in (*row_files, *task_files):
        data.source.require_apart(folder / file)
        require_free(folder / file, overwrite)
    with whole_files_in(folder) as stage:
        for file, own in row_files.items():
            _write_rows(stage / file, data, own, prompt_writer)
        for file, template in task_files.items():
            text = (files(__package__) / "data" / template).read_text("utf-8")
            filled = Template(text).substitute(name=name, reply_tokens=REPLY_TOKENS)
            (stage / file).write_text(filled, "utf-8")
    return {own: data.splits[own] for own in row_files.values()}


def _write_rows(path: Path, data: LabelledRows, split: str, prompt_writer: PromptWriter) -> None:
    with path.open("w", encoding="utf-8", errors="backslashreplace", newline="\n") as file:
        for row, fields in data.sound(split):
            traits = {
                n: fields.get(n) for n in data.names if n in TITLES and n not in ("label", "split")
            }
            own = {
                "id": row.id,
                "prompt": prompt_writer(row.passage, row.claim),
                "label": row.label,
            }
            pair = {"pair_id": row.pair} if "pair_id" in data.columns else {}
            print(json.dumps(own | pair | traits, ensure_ascii=False, default=str), file=file)
