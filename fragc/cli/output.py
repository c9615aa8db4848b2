"""What every command prints: results to stdout, notes and errors to stderr."""

from __future__ import annotations

import io
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from typing import Any, NoReturn, TextIO

from fragc.errors import FragcError, UndecidedError, VerificationError, escape_controls, printable

FAULTS_FOUND, BAD_INPUT, UNDECIDED = 1, 2, 3
# What a shell reports for a program that SIGINT or SIGPIPE has ended.
INTERRUPTED, PIPE_CLOSED = 130, 141


class _EscapedOutput:
    """Stands in for stdout, so that no command can echo a control character."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        self._stream.write(escape_controls(text))
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


@contextmanager
def safe_output() -> Iterator[None]:
    # Formulas need UTF-8, whatever the locale or a Windows pipe would choose.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    with redirect_stdout(_EscapedOutput(sys.stdout)):
        yield


@contextmanager
def quiet_if_pipe_closes() -> Iterator[None]:
    """A reader that has had enough, such as `head`, is no fault to report."""
    try:
        yield
    except BrokenPipeError:
        # Python flushes both streams as it exits, which would fail again.
        nowhere = os.open(os.devnull, os.O_WRONLY)
        for stream in (sys.stdout, sys.stderr):
            os.dup2(nowhere, stream.fileno())
        sys.exit(PIPE_CLOSED)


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
