"""The options of `fragc eval` that say how a model is sampled and how requests are sent."""

from __future__ import annotations

import math
from collections.abc import Callable

import click

from fragc import limits


def _a_number(_: click.Context, option: click.Parameter, value: float | None) -> float | None:
    if value is not None and not math.isfinite(value):
        raise click.BadParameter(f"{value} is not a finite number")
    return value


_SAMPLING = [
    click.option(
        "--max-tokens",
        type=click.IntRange(min=1),
        metavar="N",
        help="The most tokens in a reply. Default: the server's.",
    ),
    click.option(
        "--temperature",
        type=click.FloatRange(min=0),
        callback=_a_number,
        metavar="T",
        help="Default: the server's.",
    ),
    click.option("--seed", type=int, metavar="S", help="Send the seed S + k with sample k."),
    click.option("--system", metavar="TEXT", help="A system message to put before each prompt."),
    click.option(
        "--extra-body",
        metavar="JSON",
        help="""More fields for each request, like '{"reasoning_effort": "low"}'.""",
    ),
]
_SENDING = [
    click.option(
        "--concurrency",
        type=click.IntRange(1, limits.CONCURRENCY),
        default=8,
        metavar="N",
        help="Requests in flight at once (default 8).",
    ),
    click.option(
        "--timeout",
        type=click.FloatRange(0, limits.TIMEOUT_SECONDS, min_open=True),
        callback=_a_number,
        default=1800,
        metavar="SECONDS",
        help="How long to wait for a reply (default 1800).",
    ),
    click.option(
        "--retries",
        type=click.IntRange(0, limits.RETRIES),
        default=5,
        metavar="N",
        help="Further tries after status 429 or 5xx, or a lost connection (default 5).",
    ),
    click.option(
        "--api-key-env",
        metavar="NAME",
        help="The environment variable with the key (default OPENAI_API_KEY).",
    ),
]


def requests(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed([*_SAMPLING, *_SENDING]):
        command = option(command)
    return command
