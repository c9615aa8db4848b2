"""Determiners. Their force is given where they meet a noun, in `noun_phrases`."""

from __future__ import annotations

from functools import partial

from fragc.english.semantics.meanings import Determiner
from fragc.english.syntax.declarations import construction
from fragc.english.syntax.trees import Leaf
from fragc.logic.formulas import Quantifier

COUNTS = {kind.value: kind for kind in Quantifier if kind.value not in ("all", "some")}
_WORDINGS = {
    "every": "EVERY",
    "some": "SOME",
    "indefinite": "A",
    "no": "NO",
    "any": "ANY",
    "not_every": "NOT EVERY",
    # With no numeral, these compare with half.
    "at_least": '"at" "least" NUMBER?',
    "at_most": '"at" "most" NUMBER?',
    "more_than": '"more" "than" NUMBER?',
    "fewer_than": '"fewer" "than" NUMBER?',
    "exactly": '"exactly" NUMBER?',
}


def determiner(name: str, position: int, numeral: Leaf | None = None) -> Determiner:
    return Determiner(name, position, numeral and numeral.position)


for _name, _wording in _WORDINGS.items():
    _plural = True if _name in COUNTS else None
    _declare = construction(_name, f"{_wording} -> Determiner", takes_position=True, plural=_plural)
    _declare(partial(determiner, _name))
