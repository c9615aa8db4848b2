"""Reads a server's key from the environment, and keeps it out of all that is shown or stored."""

from __future__ import annotations

import os
import re

from fragc.errors import FragcError

USUAL_VARIABLE = "OPENAI_API_KEY"
_HIDDEN = "[key]"
# Servers quote a wrong key in part, as in "sk-proj-****wxyz", so a piece this long is hidden too.
_PIECE = 6
# Local servers are given keys such as "EMPTY" or "1", which a reply may hold by chance.
_PLACEHOLDER = re.compile(r"[A-Za-z]{0,10}|.{0,5}")


class ApiKey:
    """The key in the environment variable `variable`, or else in the usual one, if that is set."""

    def __init__(self, variable: str | None) -> None:
        self.variable = variable or USUAL_VARIABLE
        self.value = os.environ.get(self.variable, "").strip()
        if variable is not None and not self.value:
            # The name is not quoted, since it may be the key itself, typed there by mistake.
            raise FragcError("--api-key-env must name an environment variable that holds the key")
        if not re.fullmatch(r"[ -~]*", self.value):
            raise FragcError(
                f"the key in {self.variable} has a line break or a character outside ASCII"
            )

    def require_absent(self, option: str, text: str) -> None:
        """Refuses an option that holds the key, since a run's options are stored."""
        if self.hidden_in_reply(text) != text:
            raise FragcError(f"{option} holds the key, which must stay in the environment")

    def hidden_in_reply(self, text: str) -> str:
        """Hides only the whole key, since any other change could alter the reply's score."""
        return text if _PLACEHOLDER.fullmatch(self.value) else text.replace(self.value, _HIDDEN)

    def hidden_in_error(self, text: str) -> str:
        """Hides each word that holds a piece of the key, which covers masked and escaped forms."""
        if not self.value:
            return text
        if len(self.value) < _PIECE:
            return re.sub(rf"(?<!\w){re.escape(self.value)}(?!\w)", _HIDDEN, text)
        pieces = {self.value[at : at + _PIECE] for at in range(len(self.value) - _PIECE + 1)}
        words = text.replace(self.value, _HIDDEN).split(" ")
        return " ".join(_HIDDEN if any(p in word for p in pieces) else word for word in words)
