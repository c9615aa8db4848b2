"""A group of problems before it has words: its symbols are numbers, each with a kind of word."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from fragc.datasets.words import WordKind

from .forms import FilledForm
from .solvers import GroundWorld, Hardness


class DeadEnd(Exception):
    """This random attempt has failed, and another may succeed."""


class LabelledPremises(NamedTuple):
    """One row's premises, with either the indices of a minimal core or worlds as its evidence.

    Of a neutral row's two worlds, the hypothesis is true in the first.
    """

    label: str
    premises: Sequence[FilledForm]
    hardness: Hardness
    core: Sequence[int] = ()
    worlds: Sequence[GroundWorld] = ()


class ProblemGroup(NamedTuple):
    kinds: Mapping[int, WordKind]
    hypothesis: FilledForm | None
    problems: Sequence[LabelledPremises]


def nouns_of(kinds: Mapping[int, WordKind]) -> list[int]:
    return [symbol for symbol, kind in kinds.items() if kind is WordKind.NOUN]
