from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

import click

from fragc import limits
from fragc.errors import FragcError
from fragc.io.text_lines import open_text, require_utf8

from . import options
from .batch import looks_like_path
from .output import note

if TYPE_CHECKING:
    from fragc.english.words.lexicon import Lexicon
    from fragc.logic.notes import Note
    from fragc.logic.structures import Structure


def structure_from(argument: str, lexicon: Lexicon | None, ignore_tense: bool = False) -> Structure:
    """The structure in a file, on stdin, or in the argument itself. Guesses are noted."""
    from fragc.english.reading.structures.files import read_structure

    if argument == "-":
        with open_text("-") as stream:
            text = stream.read(limits.STRUCTURE_CHARACTERS + 1)
    elif os.path.exists(argument) or looks_like_path(argument):
        return read_structure(Path(argument), lexicon, _note_guess, ignore_tense)
    else:
        text = argument
    try:
        return read_structure(require_utf8(text), lexicon, _note_guess, ignore_tense)
    except FragcError as error:
        raise error.within("stdin" if argument == "-" else "the structure") from None


def _note_guess(guess: Note) -> None:
    note(f"in the structure, {guess.message}")


@click.command("structure", short_help="Write a structure as English, JSON or CSV.")
@click.argument("structure", metavar="FILE|TEXT")
@click.option(
    "--to",
    type=click.Choice(["english", "json", "csv"], case_sensitive=False),
    default="english",
    help="The form to write.",
)
@options.vocabulary
@options.ignore_tense
@options.as_json
def command(
    structure: str, to: str, vocabulary: str | None, ignore_tense: bool, as_json: bool
) -> None:
    """Read a structure (English, JSON or CSV), and write what fragc understood.

    \b
    Example:
      fragc structure "Alan loves Talia. Talia is an actor." --to json
    """
    from fragc.api.compiling import lexicon_from
    from fragc.api.structures import format_structure

    understood = structure_from(structure, lexicon_from(vocabulary), ignore_tense)
    print(format_structure(understood, "json" if as_json else to, vocabulary=vocabulary))
