from __future__ import annotations

import click

from fragc.api.compiling import PRINTERS, grammar_from
from fragc.english.reading.analysis import Analysis
from fragc.english.reading.prose.sentence import read_sentence
from fragc.english.reading.sentences import fragment_of
from fragc.english.writing.notes import notes_on
from fragc.errors import FragcError
from fragc.logic.formulas import Formula
from fragc.logic.printing.outlines import outline_formula
from fragc.logic.printing.solver_formats import to_tptp

from . import options
from .batch import Answer, Item, answer_each
from .output import json_line


@click.command("parse", short_help="Compile a sentence to a formula.")
@click.argument("sentence", required=False)
@options.file
@click.option(
    "--to",
    type=click.Choice(list(PRINTERS), case_sensitive=False),
    default="unicode",
    help="The formula's format.",
)
@options.fragment
@options.grammar
@options.vocabulary
@options.negation
@options.ignore_tense
@options.strict
@click.option(
    "--tree", is_flag=True, help="Also draw the syntax tree and the formula tree, or the meta."
)
@click.option("--readings", is_flag=True, help="List every reading, the chosen one first.")
@options.as_json
def command(
    sentence: str | None,
    file: str | None,
    to: str,
    fragment: str | None,
    grammar: str | None,
    vocabulary: str | None,
    negation: str,
    ignore_tense: bool,
    strict: bool,
    tree: bool,
    readings: bool,
    as_json: bool,
) -> None:
    """Compile an English SENTENCE to first-order logic.

    \b
    Examples:
      fragc parse "Some judge warns no juror who hates him"
      fragc parse "All Greeks are men" --to tptp
    """
    language = grammar_from(fragment, grammar, vocabulary)

    def answer(item: Item) -> Answer:
        analysis = read_sentence(item.text, language, negation, ignore_tense)
        if strict:
            analysis.refuse_slips()
        found = [("surface", analysis.formula)]
        if readings:
            found += analysis.other_readings()
        if readings and isinstance(analysis, Analysis):
            found += analysis.readings(analysis.shape.inverse)
        line = None if as_json else item.line
        texts = [(kind, _reading(kind, formula, to, line)) for kind, formula in found]
        trees = [analysis.outline(), outline_formula(analysis.formula)] if tree else []
        meta = None
        if to == "meta" and (tree or as_json):
            # Imported here so that other formats start without it.
            from fragc.meta.formulas import from_formula
            from fragc.meta.metas import outline_of

            meta = from_formula(analysis.formula)
            trees = trees if as_json else [outline_of(meta)]
        notes = notes_on(analysis, item.noted)
        if not as_json:
            lines = [f"{kind}: {text}" if readings else text for kind, text in texts]
            return Answer("\n".join(lines + [line for t in trees for line in t.lines()]), notes)
        fields: dict[str, object] = {
            "sentence": item.text,
            "formula": texts[0][1],
            "fragment": fragment_of(analysis) if isinstance(analysis, Analysis) else language.name,
            "ambiguous": analysis.ambiguous,
        }
        if meta:
            fields["meta"] = meta
        if readings:
            fields["readings"] = [{"reading": kind, "formula": text} for kind, text in texts]
        if trees:
            fields["tree"], fields["formula_tree"] = (each.as_json() for each in trees)
        return Answer(json_line(fields), notes)

    answer_each("sentence", sentence, file, answer)


def _reading(kind: str, formula: Formula, to: str, line: int | None) -> str:
    try:
        return _printed(formula, to, line)
    except FragcError as error:
        if kind == "surface":
            raise
        raise FragcError(f"{error.message}, and the {kind} reading is none: {formula}") from None


def _printed(formula: Formula, to: str, line: int | None) -> str:
    """A batch has one line for each result, and is a valid input for a prover as a whole."""
    if line is not None and to == "tptp":
        return to_tptp(formula, name=f"line_{line}")
    text = PRINTERS[to](formula)
    return text.replace("\n", " ") + " (reset)" if line is not None and to == "smtlib" else text
