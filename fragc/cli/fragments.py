from __future__ import annotations

import click

from ..english.analysis import Analysis
from ..english.grammars import ALIASES, FRAGMENTS, headline, load_grammar
from . import options
from .output import json_line


@click.command("fragments", short_help="List the fragments, with an example of each.")
@options.as_json
def command(as_json: bool) -> None:
    """List the fragments of English, with an example of each. Together they are "all".

    \b
    Example:
      fragc fragments --json
    """
    for name in FRAGMENTS:
        description, example = headline(name)
        formula = str(Analysis(example, load_grammar(name)).formula)
        aliases = [alias for alias, fragment in ALIASES.items() if fragment == name]
        if as_json:
            fields = {"fragment": name, "aliases": aliases, "description": description}
            print(json_line({**fields, "example": example, "formula": formula}))
        else:
            title = name + "".join(f" ({alias})" for alias in aliases)
            print(f"{title}: {description}\n  {example}\n  {formula}")
