from __future__ import annotations

import shlex
from pathlib import Path
from typing import Any

import click

from fragc import limits

from . import options
from .output import json_line, note, stopping_cleanly

# Far from the seeds that people choose, so that no example is also a row of their data.
_EXAMPLE_SEED = 2**61 - 1
_NEXT_STEPS = {
    "lm-eval": "lm_eval --tasks {name} --include_path {out} --model ...",
    "inspect": "cd {out} && inspect eval {name}_task.py --model ...",
    "prompts": "",
}


@click.command("export", short_help="Write a data set as prompts, or as a harness's task.")
@click.argument("data")
@click.option(
    "--to",
    "target",
    required=True,
    type=click.Choice(tuple(_NEXT_STEPS), case_sensitive=False),
    help="lm-evaluation-harness, Inspect, or plain prompts for TRL.",
)
@click.option("--out", required=True, metavar="DIR", help="The folder to write to.")
@click.option("--split", metavar="NAME", help='Default: "test" for a harness, all for prompts.')
@click.option(
    "--shots",
    "--few-shot",
    type=click.IntRange(0, limits.SHOTS),
    default=0,
    metavar="N",
    help="Put N worked examples, with explanations, in each prompt.",
)
@click.option("--name", default="fragc", help='The task\'s name (default "fragc").')
@options.data_layout
@options.negation
@options.existential_import
@options.unique_names
@options.overwrite
@options.as_json
def command(data: str, target: str, out: str, name: str, as_json: bool, **chosen: Any) -> None:
    """Write the rows of DATA as prompts that state the conventions behind their labels.

    \b
    Example:
      fragc generate --rows 100 --split train=0.8,test=0.2 --out rows
      fragc export rows --to lm-eval --shots 2 --out task
    """
    from fragc.evaluation.exporting.exports import REPLY_TOKENS, export
    from fragc.evaluation.exporting.prompts import Conventions, PromptWriter
    from fragc.evaluation.rows.labelled_rows import LabelledRows

    with stopping_cleanly():
        rows = LabelledRows(data, chosen["columns"], chosen["labels"])
        for each in rows.notes:
            note(each)
        conventions = Conventions(*(chosen[each] for each in Conventions._fields))
        prompt_writer = PromptWriter(
            rows.task, rows.scale, conventions, _examples(rows.task, chosen["shots"])
        )
        split, overwrite = chosen["split"], chosen["overwrite"]
        splits = export(rows, target, Path(out), prompt_writer, split, name, overwrite)
    if as_json:
        print(json_line({"out": out, "rows": sum(splits.values()), "splits": splits}))
        return
    step = _NEXT_STEPS[target].format(name=name, out=shlex.quote(out))
    note(f"wrote {sum(splits.values()):,} prompts to {out}{f'; run: {step}' * bool(step)}")
    if target == "lm-eval":
        note(
            f"a reply may take {REPLY_TOKENS:,} tokens; for a model whose context is no longer than"
            " that, or a base model, add --gen_kwargs max_gen_toks=N"
        )


def _examples(task: str, shots: int) -> list[dict[str, Any]]:
    if not shots:
        return []
    from fragc.api.generating import generate
    from fragc.datasets.tasks.registry import TASKS

    small: dict[str, Any] = {"domain": 3, "predicates": 4}
    if task == "entail":
        small = {"premises": 3, "needed": 2}
    rows = shots * TASKS[task].rows_per_group
    batches = generate("all", rows, seed=_EXAMPLE_SEED, task=task, explanations=True, **small)
    return [row for batch in batches for row in batch.to_pylist()]
