"""What `train` and `predict` share."""

from __future__ import annotations

from collections.abc import Callable

import click

from . import options

POSITIVE = click.IntRange(1, 10**9)
_OPTIONS = (
    click.option(
        "--batch-size", type=POSITIVE, default=32, metavar="N", help="For each device (default 32)."
    ),
    click.option("--max-length", type=POSITIVE, metavar="N", help="Tokens in a row, at most."),
    click.option("--drop-long", is_flag=True, help="Leave out rows over the model's window."),
    click.option(
        "--precision",
        type=click.Choice(("auto", "fp32", "bf16", "fp16"), case_sensitive=False),
        default="auto",
        help="Default: mixed precision where the hardware has it.",
    ),
    options.data_layout,
    options.overwrite,
    options.as_json,
)


def shared(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command
