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

if TYPE_CHECKING:
    from fragc.logic.structures import Structure


def structure_from(argument: str) -> Structure:
    """The structure in a file, on stdin, or in the argument itself."""
    from fragc.english.reading.structures.files import read_structure

    if argument == "-":
        with open_text("-") as stream:
            text = stream.read(limits.STRUCTURE_CHARACTERS + 1)
    elif os.path.exists(argument) or looks_like_path(argument):
        return read_structure(Path(argument))
    else:
        text = argument
    try:
        return read_structure(require_utf8(text))
    except FragcError as error:
        raise error.within("stdin" if argument == "-" else "the structure") from None


@click.command("structure", short_help="Write a structure as English, JSON or CSV.")
@click.argument("structure", metavar="FILE|TEXT")
@click.option(
    "--to",
    type=click.Choice(["english", "json", "csv"], case_sensitive=False),
    default="english",
    help="The form to write.",
)
@options.as_json
def command(structure: str, to: str, as_json: bool) -> None:
    """Read a structure (English, JSON or CSV), and write what fragc understood.

    \b
    Example:
      fragc structure "Alan loves Talia. Talia is an actor." --to json
    """
    from fragc.api.structures import format_structure

    print(format_structure(structure_from(structure), "json" if as_json else to))
