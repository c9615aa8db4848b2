"""Writing a file that appears only once it is whole."""

from __future__ import annotations

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from fragc.errors import FragcError


def require_free(path: Path, overwrite: bool) -> None:
    if path.exists() and not path.is_file():
        raise FragcError(f"{path} is there already, and is not a plain file")
    if path.exists() and not overwrite:
        raise FragcError(f"{path} exists; pass --overwrite to replace it")


@contextmanager
def whole_file(path: Path, overwrite: bool = True) -> Iterator[BinaryIO]:
    """Opens a temporary file beside `path`, and renames it to `path` if no error occurs."""
    require_free(path, overwrite)
    target = path.resolve()
    hidden = target.with_name(f".{target.name[:100]}.{secrets.token_hex(4)}.partial")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with hidden.open("xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            require_free(path, overwrite)
            hidden.replace(target)
        finally:
            hidden.unlink(missing_ok=True)
    except OSError as error:
        raise FragcError(f"cannot write {path}: {error.strerror or error}") from None


@contextmanager
def whole_files_in(folder: Path) -> Iterator[Path]:
    """Gives a temporary folder, whose files move into `folder` if no error occurs."""
    is_new = not folder.exists()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        try:
            with tempfile.TemporaryDirectory(".partial", ".", folder) as stage:
                yield Path(stage)
                for path in Path(stage).iterdir():
                    path.replace(folder / path.name)
        finally:
            if is_new and not any(folder.iterdir()):
                folder.rmdir()
    except OSError as error:
        raise FragcError(f"cannot write to {folder}: {error.strerror or error}") from None
