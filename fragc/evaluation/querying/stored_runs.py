"""The folder of a run: its settings, and logs of its replies and failures that survive a kill."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import filelock

from fragc.errors import FragcError, listed, quoted
from fragc.io.atomic_writes import whole_file

FORMAT, FORMAT_VERSION = "fragc-eval", 1
_RUN, _LOCK = "run.json", ".lock"
# The settings that are digests, with what a change in each means. The others are options.
_DIGESTS = {
    "data": "other rows",
    "prompts": "other prompts, as another release of fragc may write",
}


class RequestLog:
    """A file of JSON lines, each about one sample of one row and with the text field `text`."""

    def __init__(self, path: Path, text: str) -> None:
        self.path, self._text = path, text

    def append(self, entry: Mapping[str, object]) -> None:
        line = json.dumps(entry, ensure_ascii=False) + "\n"
        try:
            with self.path.open("ab") as file:
                file.write(line.encode(errors="backslashreplace"))
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            raise FragcError(f"cannot write {self.path}: {error.strerror}") from None

    def mend(self) -> bool:
        """Removes a last line that a kill has torn, and returns whether there was one."""
        if not self.path.exists():
            return False
        with self.path.open("r+b") as file:
            last = b"\n"
            for line in file:
                last = line
            if last.endswith(b"\n"):
                return False
            if self._entry(last) is not None:
                file.write(b"\n")
                return False
            file.truncate(file.tell() - len(last))
            return True

    def __iter__(self) -> Iterator[dict[str, Any]]:
        if not self.path.exists():
            return
        with self.path.open("rb") as file:
            for number, line in enumerate(file, 1):
                if (entry := self._entry(line)) is not None:
                    yield entry
                elif line.strip():
                    raise FragcError(
                        f"line {number} is damaged; delete it, and its request will be sent again"
                    ).within(str(self.path))

    def is_empty(self) -> bool:
        return next(iter(self), None) is None

    def _entry(self, line: bytes) -> dict[str, Any] | None:
        entry = _json_object(line)
        kinds = {"id": str, "sample": int, self._text: str}
        return entry if all(isinstance(entry.get(n), kind) for n, kind in kinds.items()) else None


class StoredRun:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.replies = RequestLog(path / "replies.jsonl", "prediction")
        self.failures = RequestLog(path / "failures.jsonl", "error")
        self.summary, self.page = path / "summary.json", path / "report.html"
        self.notes: list[str] = []

    @contextmanager
    def claimed(self, settings: Mapping[str, Any], url: str, overwrite: bool) -> Iterator[None]:
        """Locks the folder, and readies it to go on with the run that has these settings."""
        self._require_usable()
        self.path.mkdir(parents=True, exist_ok=True)
        lock = filelock.FileLock(self.path / _LOCK, timeout=0)
        try:
            lock.acquire()
        except filelock.Timeout:
            raise FragcError(f"another run is writing {self.path}") from None
        try:
            self._prepare(settings, url, overwrite)
            yield
        finally:
            lock.release()

    def _require_usable(self) -> None:
        """Only a run of `fragc eval` is ever added to or replaced."""
        if self.path.exists() and not self.path.is_dir():
            raise FragcError(f"{self.path} is there already, and is not a folder")
        if any(self.path.glob("[!.]*")) and self._record().get("format") != FORMAT:
            raise FragcError(
                f"{self.path} holds other files, or its {_RUN} is damaged; choose a new or an empty"
                " folder"
            )

    def _record(self) -> dict[str, Any]:
        path = self.path / _RUN
        return _json_object(path.read_bytes()) if path.is_file() else {}

    def _prepare(self, settings: Mapping[str, Any], url: str, overwrite: bool) -> None:
        earlier = self._record()
        if overwrite:
            self.replies.path.unlink(missing_ok=True)
        elif earlier:
            self._require_known_version(earlier)
            self.failures.mend()
            if self.replies.mend():
                self.notes.append("the last stored reply was torn, so it is asked for again")
        changes = _changes(earlier, settings)
        # With no reply stored there is nothing to mix, so a mistyped option can just be corrected.
        if not self.replies.is_empty():
            if changes:
                raise FragcError(
                    f"{self.path} holds a run with {listed(changes)}; repeat its command to resume"
                    " it, choose another --out, or pass --overwrite to discard its replies"
                )
            if earlier.get("base_url") != url:
                self.notes.append(f"the stored replies came from {earlier.get('base_url')}")
        elif changes or overwrite:
            self.failures.path.unlink(missing_ok=True)
        # An old report would not describe the replies that are about to be added.
        self.summary.unlink(missing_ok=True)
        self.page.unlink(missing_ok=True)
        record = {"format": FORMAT, "format_version": FORMAT_VERSION, "base_url": url, **settings}
        with whole_file(self.path / _RUN) as file:
            file.write(json.dumps(record, indent=2).encode() + b"\n")

    def _require_known_version(self, record: Mapping[str, Any]) -> None:
        if (version := record.get("format_version")) != FORMAT_VERSION:
            raise FragcError(
                f"its format_version is {quoted(version)}, and this release of fragc reads"
                f" {FORMAT_VERSION}; upgrade fragc"
            ).within(str(self.path / _RUN))


def _changes(earlier: Mapping[str, Any], settings: Mapping[str, Any]) -> list[str]:
    """Describes each setting in which the earlier run differs."""
    changed = [name for name, value in settings.items() if earlier.get(name) != value]
    # Most other changes alter the prompts too.
    causes = [name for name in changed if name != "prompts"] or changed
    return [_DIGESTS.get(name) or _option_text(name, earlier.get(name)) for name in causes]


def _option_text(name: str, value: object) -> str:
    option = "--" + name.replace("_", "-")
    if value is None or value is False or value == {}:
        return f"no {option}"
    if isinstance(value, dict):
        return f"another {option}"
    return option if value is True else f"{option} {quoted(value)}"


def _json_object(text: bytes) -> dict[str, Any]:
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}
