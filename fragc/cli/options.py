"""Options that several commands share."""

from __future__ import annotations

import re

import click

from ..english.shapes import NEGATIONS

as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object per result.")
file = click.option("--file", metavar="FILE", help="Read one item from each line; - is stdin.")
fragment = click.option(
    "--fragment", metavar="NAME", help="Keep to one fragment (see: fragc fragments)."
)
grammar = click.option("--grammar", metavar="FILE.lark", help="Use your own fragment.")
negation = click.option(
    "--negation",
    type=click.Choice(NEGATIONS, case_sensitive=False),
    default="ordinary",
    help='In "does not love every judge", "not" outscopes the object (ordinary, the default) or'
    " negates the verb alone (narrow).",
)
strict = click.option("--strict", is_flag=True, help='Refuse agreement slips such as "a artist".')


class TakesFormula(click.Command):
    """A formula may start with the negation "-", which click would take for an option."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        spaced = [f" {each}" if re.match(r"-[^-].*[(= ]", each) else each for each in args]
        return super().parse_args(ctx, spaced)
