from __future__ import annotations

from typing import Any

import click

from fragc.english.reading.problems.statements import Part
from fragc.io.text_lines import require_utf8

from . import options, problems


@click.command(
    "equiv", short_help="Grade a translation, or compare two sentences.", cls=options.TakesFormula
)
@click.argument("a", required=False)
@click.argument("b", required=False)
@click.option(
    "--file", metavar="FILE", help='JSON or table rows of "a" and "b", or "formula" and "sentence".'
)
@problems.shared_options
def command(a: str | None, b: str | None, file: str | None, **chosen: Any) -> None:
    """Compare A with B. Each is English or a formula.

    A is equivalent to B, stronger (it entails B), weaker or unrelated, and a smallest world
    shows how they differ. With status 3 the answer is unknown, or "cannot grade" if their
    symbols cannot be matched.

    \b
    Example:
      fragc equiv "all x.(Judge(x) & Honest(x))" "Every judge is honest"
    """
    from fragc.proving.question_kinds import EQUIVALENCE

    if (b is None) == (file is None) or (a is None) != (b is None):
        raise click.UsageError("give A and B, or else --file")
    asker = problems.Asker(EQUIVALENCE, chosen)
    if a is None or b is None:
        keys = ("a", "b"), ("formula", "sentence")
        asker.each(file or "", lambda row: problems.fields_of(row, *keys))
    else:
        asker.one([Part(require_utf8(a), "A"), Part(require_utf8(b), "B")])
