"""What every command prints: results to stdout, notes and errors to stderr."""

from __future__ import annotations

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

from ..logic.errors import FragcError, UndecidedError, VerificationError, printable

FAULTS_FOUND, BAD_INPUT, UNDECIDED = 1, 2, 3


def status_of(error: FragcError) -> int:
    if isinstance(error, VerificationError):
        return FAULTS_FOUND
    return UNDECIDED if isinstance(error, UndecidedError) else BAD_INPUT


def fail(error: FragcError) -> NoReturn:
    print(f"error: {error}", file=sys.stderr)
    sys.exit(status_of(error))


def note(message: str) -> None:
    print(f"note: {printable(message)}", file=sys.stderr)


def json_line(fields: object) -> str:
    import json

    return json.dumps(fields, ensure_ascii=False)


@contextmanager
def stopping_cleanly() -> Iterator[None]:
    """On SIGTERM, leave as on Ctrl-C, so that a half-written file is removed."""
    handler = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, handler)
