from __future__ import annotations

import click

from fragc.english.reading.sentences import analyse
from fragc.english.syntax.grammars import ALIASES, FRAGMENTS, WIDER, headline, load_grammar

from . import options
from .output import json_line


@click.command("fragments", short_help="List the fragments, with an example of each.")
@options.as_json
def command(as_json: bool) -> None:
    """List the fragments of English, with an example of each. The first five are "all".

    \b
    Example:
      fragc fragments --json
    """
    for name in (*FRAGMENTS, *WIDER):
        description, example = headline(name)
        formula = str(analyse(example, load_grammar(name)).formula)
        aliases = [alias for alias, fragment in ALIASES.items() if fragment == name]
        if as_json:
            fields = {"fragment": name, "aliases": aliases, "description": description}
            print(json_line({**fields, "example": example, "formula": formula}))
        else:
            title = name + "".join(f" ({alias})" for alias in aliases)
            print(f"{title}: {description}\n  {example}\n  {formula}")
