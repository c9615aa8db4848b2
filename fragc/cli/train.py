from __future__ import annotations

import time
from pathlib import Path
from typing import Any

import click

from fragc import limits
from fragc.neural import require_extra

from . import neural_options
from .neural_options import POSITIVE
from .output import json_line, note, stopping_cleanly


@click.command("train", short_help="Fine-tune a transformer on a data set.")
@click.argument("data")
@click.option("--model", required=True, metavar="NAME|DIR", help="A hub name or a folder.")
@click.option("--out", required=True, metavar="DIR", help="Where the trained model goes.")
@click.option("--split", metavar="NAME", help='Default: "train", or the only one.')
@click.option("--epochs", type=click.IntRange(1, 10_000), default=1, metavar="N", help="Default 1.")
@click.option("--max-steps", type=click.IntRange(1, 10**7), metavar="N", help="In place of epochs.")
@click.option("--accumulate", type=POSITIVE, default=1, metavar="N", help="Batches in a step.")
@click.option(
    "--learning-rate",
    "--lr",
    type=click.FloatRange(0, 1, min_open=True),
    metavar="RATE",
    help="Default 5e-5, or 3e-4 for text to text.",
)
@click.option(
    "--dropout",
    type=click.FloatRange(0, 1, max_open=True),
    metavar="P",
    help="Default: the model's own. 0 is much faster on a CPU.",
)
@click.option(
    "--seed", type=click.IntRange(0, 2**32 - 1), default=0, metavar="N", help="Default 0."
)
@click.option(
    "--save-steps", type=POSITIVE, default=200, metavar="N", help="Between checkpoints (200)."
)
@click.option(
    "--lambdas",
    type=click.IntRange(0, limits.LAMBDAS),
    metavar="N",
    help="Show the model N slots in place of names, nouns, adjectives and verbs.",
)
@neural_options.shared
def command(data: str, out: str, as_json: bool, **chosen: Any) -> None:
    """Fine-tune an encoder such as BERT, or a text-to-text model such as T5, on DATA.

    If a run is stopped, the same command resumes it. For several GPUs, start it with
    "torchrun --nproc-per-node N -m fragc train ...".

    \b
    Example:
      fragc generate --rows 40 --split train=0.8,test=0.2 --out rows
      fragc train rows --model distilbert/distilbert-base-uncased --batch-size 8 --out model
    """
    require_extra("train", "transformers", "accelerate")
    from fragc.evaluation.rows.labelled_rows import LabelledRows
    from fragc.neural.run_folders import RunFolder

    started = time.perf_counter()
    folder = RunFolder(Path(out), chosen["overwrite"])
    folder.require_usable()
    rows = LabelledRows(data, chosen["columns"], chosen["labels"])
    rows.require_classes()
    for each in rows.notes:
        note(each)
    # Imported this late so that bad input is refused without waiting for PyTorch.
    from fragc.neural.checkpoints import within_memory
    from fragc.neural.training import TrainingOptions, train

    training_options = TrainingOptions(*(chosen[name] for name in TrainingOptions._fields))
    with stopping_cleanly(), within_memory():
        summary = train(rows, training_options, folder, chosen["save_steps"], note)
    if summary is not None and as_json:
        print(json_line(summary | {"seconds": round(time.perf_counter() - started, 1)}))
    elif summary is not None:
        note(f"wrote the model to {out}")
