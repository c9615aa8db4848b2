"""Writes a folder of Parquet splits.

It is built in a hidden subfolder, from which a stopped run can resume.
"""

from __future__ import annotations

import hashlib
import json
import shutil
from collections.abc import Callable, Iterator
from importlib.metadata import version
from itertools import chain, islice
from pathlib import Path

import filelock
import pyarrow as pa
import pyarrow.parquet

from fragc.datasets.plans import Plan
from fragc.datasets.running.duplicates import fingerprints
from fragc.datasets.running.streams import Progress, SplitBatch, Stream
from fragc.errors import FragcError
from fragc.io.atomic_writes import whole_file

from .cards import card_for
from .files import write_parquet
from .manifests import FORMAT_VERSION, MANIFEST, Manifest, read_manifest

CARD, DATA = "README.md", "data"
# Hugging Face's loader ignores hidden folders, so it cannot open an unfinished run.
_STAGING_FOLDER = ".partial"
_STATE = "progress.json"
_SHARDS_PER_PART = 16


def require_usable(folder: Path, overwrite: bool) -> None:
    """Refuses a folder that holds other files. Only a folder that fragc made is ever replaced."""
    if not folder.exists():
        return
    if not folder.is_dir():
        raise FragcError(f"{folder} is there already, and is not a folder")
    if read_manifest(folder / MANIFEST) is not None:
        if not overwrite:
            raise FragcError(f"{folder} holds a data set; pass --overwrite to replace it")
    elif read_manifest(folder / _STAGING_FOLDER / _STATE) is None and any(
        not entry.name.startswith(".") for entry in folder.iterdir()
    ):
        raise FragcError(f"{folder} holds other files; choose a new or an empty folder")


def write_folder(
    folder: Path, plan: Plan, stream: Stream, overwrite: bool, count: Callable[[int], object]
) -> tuple[int, int]:
    """Returns how many rows were verified, and how many were kept from an earlier run.

    The function `count` is called with the number of rows that each step adds.
    """
    stage = folder / _STAGING_FOLDER
    (stage / DATA).mkdir(parents=True, exist_ok=True)
    try:
        with filelock.FileLock(stage / "lock", timeout=0):
            require_usable(folder, overwrite)
            manifest = _resumed(stage, plan, stream, overwrite)
            resumed = sum(part["rows"] for part in manifest["files"])
            count(resumed)
            for split in plan.sources:
                _write_split(stage, manifest, split, stream, count)
            _publish(folder, manifest)
    except filelock.Timeout:
        raise FragcError(f"another run is writing {folder}") from None
    except FragcError:
        if not any((stage / DATA).iterdir()):
            shutil.rmtree(stage, ignore_errors=True)
            if not any(folder.iterdir()):
                folder.rmdir()
        raise
    shutil.rmtree(stage)
    return manifest["rows_verified"], resumed


def _blank_manifest(plan: Plan) -> Manifest:
    recipe = plan.recipe
    return {
        "format_version": FORMAT_VERSION,
        "fragc_version": version("fragc"),
        "seed": recipe.seed,
        "options": {
            **plan.options,
            "explanations": recipe.explanations,
            "verify": "all" if recipe.verify is None else recipe.verify,
        },
        "splits": recipe.splits,
        "rows": recipe.rows,
        "notes": plan.notes,
    }


def _save(path: Path, text: str) -> None:
    with whole_file(path) as file:
        file.write(text.encode())


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _resumed(stage: Path, plan: Plan, stream: Stream, overwrite: bool) -> Manifest:
    """Returns a manifest of the intact parts of an earlier run of this plan. Deletes the rest."""
    blank, earlier = _blank_manifest(plan), read_manifest(stage / _STATE) or {"files": []}
    parts = earlier["files"]
    if parts and any(earlier.get(key) != value for key, value in blank.items()):
        if not overwrite:
            raise FragcError(
                f"{stage.parent} holds an unfinished run with other options; repeat its command"
                " to resume it, or pass --overwrite to start afresh"
            )
        parts = []
    kept = []
    for part in parts:
        path = stage / part["path"]
        if not path.is_file() or _checksum(path) != part["sha256"]:
            break
        with pa.parquet.ParquetFile(path) as file:
            texts = list(plan.sources[part["split"]].text_columns)
            for batch in file.iter_batches(1024 * plan.recipe.rows_per_group, columns=texts):
                stream.seen.admit(fingerprints(batch, texts), len(batch))
        kept.append(part)
    for path in {*(stage / DATA).iterdir()} - {stage / part["path"] for part in kept}:
        path.unlink()
    manifest = {**blank, "files": kept}
    _save(stage / _STATE, json.dumps(manifest))
    return manifest


def _write_split(
    stage: Path, manifest: Manifest, split: str, stream: Stream, count: Callable[[int], object]
) -> None:
    parts = [part for part in manifest["files"] if part["split"] == split]
    progress = Progress(*parts[-1]["progress"]) if parts else Progress()
    split_batches = stream.split_batches(split, progress)

    def batches(first: SplitBatch) -> Iterator[pa.RecordBatch]:
        nonlocal progress
        for piece in chain([first], islice(split_batches, _SHARDS_PER_PART - 1)):
            progress = piece.progress
            yield piece.batch
            count(len(piece.batch))

    for number, first in enumerate(split_batches, len(parts)):
        before, name = progress, f"{DATA}/{split}-{number:05}.parquet"
        with whole_file(stage / name) as file:
            write_parquet(batches(first), file)
        manifest["files"].append(
            {
                "path": name,
                "split": split,
                "rows": progress.rows - before.rows,
                "rows_verified": progress.verified - before.verified,
                "sha256": _checksum(stage / name),
                "progress": progress,
            }
        )
        _save(stage / _STATE, json.dumps(manifest))


def _publish(folder: Path, manifest: Manifest) -> None:
    """Moves the finished files into the folder.

    The old manifest is removed first and the new one is added last, so a folder that has a manifest
    is complete.
    """
    stage = folder / _STAGING_FOLDER
    for part in manifest["files"]:
        del part["progress"]
    manifest["rows_verified"] = sum(part["rows_verified"] for part in manifest["files"])
    _save(stage / CARD, card_for(manifest))
    _save(stage / MANIFEST, json.dumps(manifest, indent=2) + "\n")
    (folder / MANIFEST).unlink(missing_ok=True)
    if (folder / DATA).exists():
        shutil.rmtree(stage / "replaced", ignore_errors=True)
        (folder / DATA).rename(stage / "replaced")
    for name in (DATA, CARD, MANIFEST):
        (stage / name).replace(folder / name)
