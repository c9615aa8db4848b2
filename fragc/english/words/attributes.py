"""When an adjective before a noun may say less than that both are true."""

from __future__ import annotations

from .lexicon import Lexicon
from .usage import kind_of


def may_be_relative(adjective: str, noun: str, lexicon: Lexicon) -> bool:
    """A small elephant may be small only for an elephant. A grey one is grey."""
    if lexicon.has(noun, "of-a-field") or noun.endswith("ist"):
        return True
    return not (lexicon.has(adjective, "intersective") or lexicon.is_capitalised(adjective))


def may_cancel(adjective: str, noun: str, lexicon: Lexicon) -> bool:
    """A forged passport may be no passport, and a wooden horse is no horse."""
    is_alive = kind_of(noun) in ("human", "animal") or noun in ("flower", "plant", "tree")
    return lexicon.has(adjective, "privative") or (is_alive and lexicon.has(adjective, "material"))
