"""A sentence shape: all that follows from the classes of its words, worked out once."""

from __future__ import annotations

from functools import cached_property, lru_cache
from typing import NamedTuple

from ..logic.formulas import Formula
from .agreement import find_groups
from .grammars import Grammar, smallest_fragment
from .lexer import GENERAL, Classes
from .meaning import Clause, Context, Reading, compose
from .syntax import WordError

NEGATIONS = ("ordinary", "narrow")


class Alternative(NamedTuple):
    """Another reading of a shape. `kind` says which choice it makes differently."""

    kind: str
    template: Formula


class Shape:
    def __init__(self, grammar: Grammar, classes: tuple[Classes, ...], narrow: bool) -> None:
        self._grammar = grammar
        self._classes = classes
        self._reading = Reading(narrow=narrow)
        self.tree = grammar.parse(classes)
        self.general = frozenset(at for at, kinds in enumerate(classes) if GENERAL in kinds)
        self._meaning = compose(self.tree)
        if not isinstance(self._meaning, Clause):
            raise WordError(0, "the grammar's start rule must give a clause, or clauses joined")
        self.template = self._template(self._reading)
        self.groups = find_groups(self.tree)
        self.terminals = tuple(leaf.terminal for leaf in self.tree.leaves())

    def _template(self, reading: Reading) -> Formula:
        template: Formula = self._meaning.formula(Context(reading, self.general))
        return template

    def _alternatives(self, readings: dict[str, Reading]) -> tuple[Alternative, ...]:
        found: dict[Formula, str] = {}
        for kind, reading in readings.items():
            template = self._template(reading)
            if template != self.template:
                found.setdefault(template, kind)
        return tuple(Alternative(kind, template) for template, kind in found.items())

    @cached_property
    def ambiguities(self) -> tuple[Alternative, ...]:
        """The readings that a speaker may well have meant instead."""
        if "NOT" not in self.terminals and not self._grammar.literals:
            return ()
        reading = self._reading
        other = "ordinary" if reading.narrow else "narrow"
        return self._alternatives(
            {
                other: reading._replace(narrow=not reading.narrow),
                "not-every": reading._replace(wide_not=True),
            }
        )

    @cached_property
    def generic(self) -> tuple[Alternative, ...]:
        subjects = [group.determiner for group in self.groups if group.is_main_subject]
        if not any(at is not None and self.terminals[at] == "A" for at in subjects):
            return ()
        return self._alternatives({"generic": self._reading._replace(generic=True)})

    @cached_property
    def inverse(self) -> tuple[Alternative, ...]:
        return self._alternatives({"inverse": self._reading._replace(inverse=True)})

    @cached_property
    def fragment(self) -> str:
        own = self._grammar.name
        return smallest_fragment(self._classes) or own if self._grammar.is_bundled else own


_remembered_shape = lru_cache(maxsize=20_000)(Shape)
# Long sentences seldom repeat a shape, and would make the cache large.
_REMEMBERED_WORDS = 40


def shape_of(grammar: Grammar, classes: tuple[Classes, ...], narrow: bool) -> Shape:
    build = _remembered_shape if len(classes) <= _REMEMBERED_WORDS else Shape
    return build(grammar, classes, narrow)
