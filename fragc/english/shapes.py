"""A sentence shape: all that follows from the classes of its words, worked out once."""

from __future__ import annotations

from collections.abc import Container, Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple

from fragc.logic.formulas import Constant, Formula, Term
from fragc.logic.traversal import free_variables, with_usual_variables

from .conditions import with_narrow_condition
from .constructions import compose
from .donkeys import bind_pronouns
from .grammars import Grammar, NoParse
from .groups import Group, find_groups
from .lexer import GENERAL, Classes
from .meaning import Clause, Context, Reading, variable_for
from .syntax import Phrase, WordError

NEGATIONS = ("ordinary", "narrow")

# The position of each pronoun, with that of the head of the noun phrase that it picks up.
Links = tuple[tuple[int, int], ...]


class Alternative(NamedTuple):
    """Another reading of a shape. `kind` says which choice it makes differently."""

    kind: str
    template: Formula


class Parse:
    """One syntax tree over words of given classes."""

    def __init__(self, grammar: Grammar, classes: tuple[Classes, ...], tree: Phrase) -> None:
        self.grammar, self.classes, self.tree = grammar, classes, tree
        self.general = frozenset(at for at, kinds in enumerate(classes) if GENERAL in kinds)
        self.numbers = {at: int(kinds[-1]) for at, kinds in enumerate(classes) if "NUMBER" in kinds}
        self.meaning = compose(tree)
        if not isinstance(self.meaning, Clause):
            raise WordError(0, "the grammar's start rule must give a clause, or clauses joined")
        self.groups = find_groups(tree, self.numbers)
        self.terminals = tuple(leaf.terminal for leaf in tree.leaves())
        self._shapes: dict[tuple[bool, Links | None], Shape] = {}

    def shape(self, narrow: bool, links: Links | None) -> Shape:
        if (narrow, links) not in self._shapes:
            self._shapes[narrow, links] = Shape(self, narrow, links)
        return self._shapes[narrow, links]


class Shape:
    """A parse with its pronouns resolved: by `links`, or without them to the main subject."""

    def __init__(
        self, parse: Parse, narrow: bool, links: Links | None = None, persons: Container[int] = ()
    ) -> None:
        self.parse, self._persons = parse, persons
        self.tree, self.groups, self.terminals = parse.tree, parse.groups, parse.terminals
        self.general = parse.general
        self.links = None if links is None else dict(links)
        self._reading = Reading(narrow=narrow)
        self.template = self._template(self._reading)

    def with_persons(self, positions: Container[int]) -> Shape:
        """The same shape, in which the words at these positions restrict as any noun does."""
        links = None if self.links is None else tuple(self.links.items())
        return Shape(self.parse, self._reading.narrow, links, positions)

    def _template(self, reading: Reading, meaning: Clause | None = None) -> Formula:
        referents: Mapping[int, Term] | None = None
        if self.links is not None:
            heads = {group.head.position: group for group in self.groups if group.kind != "joined"}
            # A pronoun may pick up "the dog", which itself picks up "a dog".
            referents = {
                at: _term_for(heads[self.links.get(head, head)]) for at, head in self.links.items()
            }
        context = Context(
            reading, self.general, self.parse.numbers, referents, persons=self._persons
        )
        template: Formula = (meaning or self.parse.meaning).formula(context)
        if not self.links:
            return template
        indefinites = {_term_for(group) for group in self.groups if group.quantifier in _INDEFINITE}
        template = bind_pronouns(template, indefinites, self._generics())
        for variable in free_variables(template):
            position = next(at for at, term in (referents or {}).items() if term == variable)
            raise WordError(position, "this word has nothing within reach to refer to")
        return with_usual_variables(template)

    def _generics(self) -> set[Term]:
        first, construction = self.groups[0], self.tree.construction
        is_general = first.quantifier in ("every", "bare_plural", "indefinite", "any") or (
            first.kind == "anyone" and first.quantifier == "some"
        )
        # "No dog bites if it is fed".
        is_general |= first.quantifier == "no" and construction in ("converse", "unless")
        opens = self.terminals[0] != '"if"' and first.is_main_subject
        return {_term_for(first)} if is_general and opens else set()

    def _alternatives(self, readings: dict[str, Reading]) -> tuple[Alternative, ...]:
        found: dict[Formula, str] = {}
        for kind, reading in readings.items():
            try:
                template = self._template(reading)
            except WordError:
                continue  # On that reading a pronoun would lose what it refers to.
            if template != self.template:
                found.setdefault(template, kind)
        return tuple(Alternative(kind, template) for template, kind in found.items())

    @cached_property
    def ambiguities(self) -> tuple[Alternative, ...]:
        """The readings that a speaker may well have meant instead."""
        if "NOT" not in self.terminals and not self.parse.grammar.literals:
            return ()
        reading = self._reading
        other = "ordinary" if reading.narrow else "narrow"
        return (
            self._alternatives(
                {
                    other: reading._replace(narrow=not reading.narrow),
                    "not-every": reading._replace(wide_not=True),
                }
            )
            + self._narrow_condition()
        )

    def _narrow_condition(self) -> tuple[Alternative, ...]:
        tree = with_narrow_condition(self.tree)
        if tree is None:
            return ()
        try:
            return (Alternative("condition", self._template(self._reading, compose(tree))),)
        except WordError:
            return ()  # As above.

    @cached_property
    def all_ambiguities(self) -> tuple[Alternative, ...]:
        """Those, and the reading that differs in both ways at once."""
        reading = self._reading._replace(narrow=not self._reading.narrow, wide_not=True)
        known = [template for _, template in self.ambiguities]
        both = self._alternatives({"not-every": reading}) if known else ()
        return self.ambiguities + tuple(each for each in both if each.template not in known)

    @cached_property
    def generic(self) -> tuple[Alternative, ...]:
        if not any(g.is_main_subject and g.quantifier == "indefinite" for g in self.groups):
            return ()
        return self._alternatives({"generic": self._reading._replace(generic=True)})

    @cached_property
    def inverse(self) -> tuple[Alternative, ...]:
        return self._alternatives({"inverse": self._reading._replace(inverse=True)})


_INDEFINITE = ("some", "indefinite", "any")


def _term_for(group: Group) -> Term:
    head = group.head.position
    return Constant(str(head)) if group.kind in ("name", "definite") else variable_for(head)


def _shape_or_failure(
    grammar: Grammar, classes: tuple[Classes, ...], narrow: bool
) -> Shape | NoParse:
    try:
        return Shape(Parse(grammar, classes, grammar.parse(classes)), narrow)
    except NoParse as failure:
        return failure.with_traceback(None)


_remembered_shape = lru_cache(maxsize=20_000)(_shape_or_failure)
# Long sentences seldom repeat a shape, and would make the cache large.
_REMEMBERED_WORDS = 40


def shape_of(grammar: Grammar, classes: tuple[Classes, ...], narrow: bool) -> Shape:
    """The one shape that an LALR grammar gives words of these classes."""
    build = _remembered_shape if len(classes) <= _REMEMBERED_WORDS else _shape_or_failure
    found = build(grammar, classes, narrow)
    if isinstance(found, NoParse):
        raise NoParse(found.position, found.expected)
    return found


@lru_cache(maxsize=4096)
def parses_of(grammar: Grammar, classes: tuple[Classes, ...]) -> list[Parse] | NoParse:
    """Every parse that an Earley grammar gives, those that attach each word nearest first."""
    try:
        trees = grammar.trees(classes)
    except NoParse as failure:
        return failure.with_traceback(None)
    trees.sort(key=lambda tree: [-depth for depth in _depths(tree, 0)][::-1])
    return [Parse(grammar, classes, tree) for tree in trees]


def _depths(phrase: Phrase, depth: int) -> list[int]:
    return [
        each
        for part in phrase.parts
        for each in (_depths(part, depth + 1) if isinstance(part, Phrase) else [depth])
    ]
