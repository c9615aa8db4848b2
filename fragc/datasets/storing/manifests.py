"""The manifest, which lists the files of a data set folder."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

from fragc.errors import FragcError

FORMAT_VERSION = 1
MANIFEST = "manifest.json"

Manifest = dict[str, Any]


def read_manifest(path: Path) -> Manifest | None:
    """Returns the manifest, or None if the file is missing or fragc did not write it."""
    try:
        state = json.loads(path.read_bytes())
    except (FileNotFoundError, ValueError):
        return None
    is_own = isinstance(state, dict) and {"fragc_version", "files"} <= state.keys()
    return state if is_own else None


def listed_files(folder: Path) -> list[tuple[str, str]] | None:
    """Returns each file's path and split, or None if fragc did not write the folder."""
    manifest = read_manifest(folder / MANIFEST)
    if manifest is None:
        return None
    if manifest.get("format_version") != FORMAT_VERSION:
        raise FragcError(f"{folder} is from a later fragc, {manifest['fragc_version']}; upgrade")
    try:
        return [(str(part["path"]), str(part["split"])) for part in manifest["files"]]
    except (KeyError, TypeError):
        raise FragcError(f"{folder / MANIFEST} is damaged: it does not list the files") from None
