"""The `fragc` command. Each subcommand is a module here, imported only when it is used."""

from __future__ import annotations

import io
import sys
from importlib import import_module
from typing import Any

import click

from ..logic.errors import FragcError
from .output import fail

_COMMANDS = (
    "parse",
    "verbalize",
    "fragments",
    "check",
    "structure",
    "entail",
    "sat",
    "equiv",
    "generate",
    "audit",
    "score",
    "export",
    "train",
    "predict",
    "nli",
    "meta",
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = import_module(f".{cmd_name}", __name__).command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        # Formulas need UTF-8, whatever the locale or a Windows pipe would choose.
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except FragcError as error:
            fail(error)
        except MemoryError:
            fail(FragcError("there is not enough memory for this input"))
        except BrokenPipeError:
            raise
        except OSError as error:
            fail(FragcError(f"{error.filename or 'input or output'}: {error.strerror}"))
        except KeyboardInterrupt:
            sys.exit(130)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="fragc")
def main() -> None:
    """Compile fragments of English to first-order logic, and reason with them.

    \b
    Examples:
      fragc parse "Some judge warns no juror who hates him"
      fragc check "Every actor is happy" --structure "Alan is an actor. Alan is happy."

    Exit status: 0 answered, 1 a check found faults, 2 bad input, 3 undecided.
    """
