"""What a trained model must remember of its task. It is kept in the model's own config.json."""

from __future__ import annotations

from typing import Any, NamedTuple

from fragc.errors import FragcError

FORMAT_VERSION = 1


class TaskSettings(NamedTuple):
    """`lambdas` is the number of slots for words, or 0 if words are kept."""

    task: str
    window: int
    lambdas: int = 0

    def store(self, config: Any) -> None:
        config.fragc = {"format_version": FORMAT_VERSION, **self._asdict()}


def stored_settings(config: Any, name: str) -> TaskSettings | None:
    """None for a model that fragc did not train."""
    stored = getattr(config, "fragc", None)
    if stored is None:
        return None
    try:
        if stored["format_version"] != FORMAT_VERSION:
            raise FragcError(f"{name} is from a later fragc; upgrade")
        return TaskSettings(str(stored["task"]), int(stored["window"]), int(stored["lambdas"]))
    except (KeyError, TypeError, ValueError):
        raise FragcError(f'{name} is damaged: see "fragc" in its config.json') from None
