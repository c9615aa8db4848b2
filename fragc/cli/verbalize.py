from __future__ import annotations

import click

from fragc.api.compiling import grammar_from
from fragc.english.writing.verbalizer import verbalize
from fragc.logic.notation.reader import read_formula

from . import options
from .batch import Answer, Item, answer_each
from .output import json_line


@click.command("verbalize", short_help="Turn a formula into English.", cls=options.TakesFormula)
@click.argument("formula", required=False)
@options.file
@options.fragment
@options.grammar
@options.vocabulary
@options.as_json
def command(
    formula: str | None,
    file: str | None,
    fragment: str | None,
    grammar: str | None,
    vocabulary: str | None,
    as_json: bool,
) -> None:
    """Turn a FORMULA, in any common notation, into an English sentence with one reading.

    \b
    Example:
      fragc verbalize "all x.(judge(x) -> exists y.(juror(y) & warn(x,y)))"
    """
    language = grammar_from(fragment, grammar, vocabulary)

    def answer(item: Item) -> Answer:
        reading = read_formula(item.text)
        sentence = verbalize(reading.formula, language)
        fields = {"formula": item.text, "sentence": sentence}
        return Answer(json_line(fields) if as_json else sentence, reading.notes)

    answer_each("formula", formula, file, answer)
