from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import click

from fragc.english.reading.problems.statements import Part, as_hypothesis
from fragc.io.text_lines import require_utf8

from . import options, problems


@click.command(
    "entail", short_help="Say whether a hypothesis follows from premises.", cls=options.TakesFormula
)
@click.argument("hypothesis", required=False)
@click.option("--premises", metavar="FILE|TEXT", help="A file, the text itself, or - for stdin.")
@click.option("--file", metavar="FILE", help='JSON or table rows of "premises" and "hypothesis".')
@problems.formula
@problems.skip_unreadable
@problems.shared_options
def command(hypothesis: str | None, premises: str | None, file: str | None, **chosen: Any) -> None:
    """Say whether HYPOTHESIS follows from the premises, in classical first-order logic.

    The answer is entailment, contradiction, neutral, inconsistent (the premises), or unknown
    (status 3). With no premises, it says whether the hypothesis is a logical truth.

    \b
    Examples:
      fragc entail "Socrates is mortal" --explain \\
        --premises "Every man is mortal. Socrates is a man."
      fragc entail "Q(a)" --formula --premises "all x.(P(x) -> Q(x)); P(a)"
    """
    from fragc.proving.question_kinds import ENTAILMENT

    if (hypothesis is None) == (file is None) or (file is not None and premises is not None):
        raise click.UsageError("give a hypothesis and --premises, or else --file")
    if hypothesis == premises == "-":
        raise click.UsageError("stdin can hold the premises or the hypothesis, not both")
    asker = problems.Asker(ENTAILMENT, chosen)
    if hypothesis is None:
        return asker.each(file or "", _parts)
    given, goal = Part([], ""), Part(require_utf8(hypothesis), "the hypothesis")
    if premises is not None:
        given = problems.part_from(premises, "the premises", chosen["formulas"])
    if hypothesis == "-":
        goal = problems.part_from("-", "", None)
    return asker.one([given, as_hypothesis(goal)])


def _parts(row: Mapping[str, object]) -> list[Part]:
    premises, hypothesis = problems.fields_of(
        row, ("premises", "hypothesis"), ("premise", "hypothesis"), ("premises", "conclusion")
    )
    return [premises, as_hypothesis(hypothesis)]
