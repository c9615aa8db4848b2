from __future__ import annotations

import shlex
from pathlib import Path
from typing import Any

import click

from fragc import limits

from . import options
from .output import json_line, note, stopping_cleanly

_NEXT_STEPS = {
    "lm-eval": "lm_eval --tasks {name} --include_path {out} --model ...",
    "inspect": "cd {out} && inspect eval {name}_task.py --model ...",
    "prompts": "",
    "sft": "",
}


@click.command("export", short_help="Write prompts, worked replies or a harness's task.")
@click.argument("data")
@click.option(
    "--to",
    "target",
    required=True,
    type=click.Choice(tuple(_NEXT_STEPS), case_sensitive=False),
    help="lm-evaluation-harness, Inspect, prompts for TRL, or prompts with worked replies.",
)
@click.option("--out", required=True, metavar="DIR", help="The folder to write to.")
@click.option("--split", metavar="NAME", help='Default: "test" for a harness, all for the others.')
@click.option(
    "--shots",
    "--few-shot",
    type=click.IntRange(0, limits.SHOTS),
    default=0,
    metavar="N",
    help="Put N worked examples in each prompt.",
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
      fragc export rows --to sft --out worked
    """
    from fragc.evaluation.exporting.exports import REPLY_TOKENS, Export
    from fragc.evaluation.exporting.instructions import Conventions
    from fragc.evaluation.rows.labelled_rows import LabelledRows

    with stopping_cleanly():
        rows = LabelledRows(data, chosen["columns"], chosen["labels"])
        for each in rows.notes:
            note(each)
        conventions = Conventions(*(chosen[each] for each in Conventions._fields))
        export = Export(rows, target, conventions, chosen["shots"])
        export.write(Path(out), chosen["split"], name, chosen["overwrite"])
    if export.left_out:
        note(f"left out {export.left_out:,} rows with no worked reply, like {export.first_cause}")
    count = export.written.total()
    if as_json:
        left_out = {"left_out": export.left_out} if target == "sft" else {}
        print(json_line({"out": out, "rows": count, "splits": dict(export.written), **left_out}))
        return
    step = _NEXT_STEPS[target].format(name=name, out=shlex.quote(out))
    what = "worked replies" if target == "sft" else "prompts"
    note(f"wrote {count:,} {what} to {out}{f'; run: {step}' * bool(step)}")
    if target == "lm-eval":
        note(
            f"a reply may take {REPLY_TOKENS:,} tokens; for a model whose context is no longer than"
            " that, or a base model, add --gen_kwargs max_gen_toks=N"
        )
