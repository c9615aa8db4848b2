from __future__ import annotations

import click

from ..english.grammars import load_grammar
from ..english.verbalizer import verbalize
from ..logic.reader import parse_formula
from . import options
from .batch import Answer, Item, answer_each
from .output import json_line


@click.command("verbalize", short_help="Turn a formula into English.", cls=options.TakesFormula)
@click.argument("formula", required=False)
@options.file
@options.fragment
@options.grammar
@options.as_json
def command(
    formula: str | None, file: str | None, fragment: str | None, grammar: str | None, as_json: bool
) -> None:
    """Turn a FORMULA (unicode, nltk or json) into an English sentence with one reading.

    \b
    Example:
      fragc verbalize "all x.(judge(x) -> exists y.(juror(y) & warn(x,y)))"
    """
    language = load_grammar(fragment, grammar)

    def answer(item: Item) -> Answer:
        sentence = verbalize(parse_formula(item.text), language)
        return Answer(
            json_line({"formula": item.text, "sentence": sentence}) if as_json else sentence
        )

    answer_each("formula", formula, file, answer)
