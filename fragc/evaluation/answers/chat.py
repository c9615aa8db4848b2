"""Takes the text of a reply out of the chat messages that a trainer passes."""

from __future__ import annotations

from collections.abc import Mapping

from fragc.errors import FragcError, quoted


def completion_text(completion: object) -> str:
    """The text itself, or what the assistant said last in a chat."""
    if isinstance(completion, Mapping):
        completion = [completion]
    if isinstance(completion, list | tuple) and all(isinstance(m, Mapping) for m in completion):
        own = [each for each in completion if each.get("role", "assistant") == "assistant"]
        completion = (own[-1].get("content") if own else "") or ""
        if isinstance(completion, list):
            completion = "".join(p.get("text") or "" for p in completion if isinstance(p, Mapping))
    if not isinstance(completion, str):
        raise FragcError(f"a completion must be text or chat messages, not {quoted(completion)}")
    return completion
