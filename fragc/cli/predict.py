from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from fragc import limits
from fragc.io.atomic_writes import require_free, whole_file
from fragc.neural import require_extra

from . import neural_options
from .output import json_line, note, stopping_cleanly


@click.command("predict", short_help="Write a trained model's answers, for fragc score.")
@click.argument("model")
@click.argument("data")
@click.option("--out", required=True, metavar="FILE.jsonl", help="Or - for stdout.")
@click.option("--split", metavar="NAME", help='Default: "test", or the only one.')
@click.option(
    "--lambdas",
    type=click.IntRange(0, limits.LAMBDAS),
    metavar="N",
    help="Slots in place of words. Default: as the model was trained.",
)
@neural_options.shared
def command(data: str, out: str, overwrite: bool, as_json: bool, **chosen: Any) -> None:
    """Write the answer of MODEL, a folder or a hub name, to each row of DATA.

    \b
    Example:
      fragc generate --task entail --rows 6 --out rows.jsonl
      fragc predict cross-encoder/nli-deberta-v3-xsmall rows.jsonl --out answers.jsonl
    """
    require_extra("predict", "transformers", "accelerate")
    from fragc.evaluation.rows.labelled_rows import LabelledRows

    if Path(out).suffix.lower() in (".csv", ".tsv", ".parquet"):
        raise click.UsageError("predictions are JSON Lines; end --out with .jsonl")
    rows = LabelledRows(data, chosen["columns"], needs_labels=False)
    rows.require_classes()
    for each in rows.notes:
        note(each)
    if out != "-":
        rows.source.require_apart(Path(out))
        require_free(Path(out), overwrite)
    from fragc.neural.checkpoints import within_memory
    from fragc.neural.predicting import Request, predict

    with stopping_cleanly(), within_memory():
        found = predict(rows, Request(*(chosen[name] for name in Request._fields)), note)
        if found is None:
            return
        if out == "-":
            print(*map(json_line, found), sep="\n")
            return
        with whole_file(Path(out), overwrite) as file:
            file.writelines(f"{json_line(each)}\n".encode() for each in found)
    if as_json:
        print(json_line({"out": out, "rows": len(found)}))
    else:
        note(f"wrote {len(found):,} predictions to {out}")
