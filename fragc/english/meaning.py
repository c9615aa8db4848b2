"""One meaning function for each construction of the grammars.

Meanings are built over word positions: the predicate "3" stands for the fourth word. So a
sentence shape is given its meaning once, and each sentence only fills in its words.
"""

from __future__ import annotations

from collections.abc import Callable, Container
from typing import Any, NamedTuple

from ..logic.formulas import (
    Atom,
    Constant,
    Equals,
    Formula,
    Quantified,
    Quantifier,
    Term,
    conjoin,
    disjoin,
    variable_at,
)
from ..logic.traversal import negate
from .function_words import OPEN_CLASSES
from .syntax import Leaf, Phrase, WordError


class Reading(NamedTuple):
    """One way to settle what English leaves open. The defaults are fragc's stated rules."""

    narrow: bool = False  # In "does not V every N", "not" negates the verb alone.
    wide_not: bool = False  # "Every N is not P" means "not every N is P".
    inverse: bool = False  # The object outscopes the subject.
    generic: bool = False  # "A whale is a mammal" is about all whales.


class Context(NamedTuple):
    reading: Reading
    general: Container[int]  # Positions of nouns that restrict nothing.
    depth: int = 0
    main_subject: Term | None = None
    under_negation: bool = False


Property = Callable[[Term, Context], Formula]


class Determiner(NamedTuple):
    name: str
    position: int


class Noun(NamedTuple):
    position: int
    negated: bool = False

    def of(self, term: Term, context: Context) -> Formula:
        general = self.position in context.general
        holds = Equals(term, term) if general else Atom(str(self.position), (term,))
        return negate(holds) if self.negated else holds


class Complement(NamedTuple):
    noun: Noun


class NounPhrase(NamedTuple):
    over: Callable[[Property, Context], Formula]
    kind: str  # The determiner's name, or "name" or "pronoun".
    anaphoric: bool = False


class VerbPhrase(NamedTuple):
    relation: Callable[[Term, Term, Context], Formula]
    object: NounPhrase | None = None
    negated: bool = False

    def of(self, subject: Term, context: Context) -> Formula:
        def affirmed(other: Term, inner: Context) -> Formula:
            return self.relation(subject, other, inner)

        if self.object is None:
            holds = affirmed(subject, context)
            return negate(holds) if self.negated else holds
        if not self.negated:
            return self.object.over(affirmed, context)
        context = context._replace(under_negation=True)
        kind = self.object.kind
        if kind == "some" or (context.reading.narrow and kind != "any"):
            return self.object.over(lambda other, inner: negate(affirmed(other, inner)), context)
        return negate(self.object.over(affirmed, context))

    @property
    def anaphoric(self) -> bool:
        return self.object is not None and self.object.anaphoric


class Clause(NamedTuple):
    formula: Callable[[Context], Formula]


def _name(word: Leaf) -> NounPhrase:
    def over(scope: Property, context: Context) -> Formula:
        named = Constant(str(word.position))
        return scope(named, context._replace(main_subject=context.main_subject or named))

    return NounPhrase(over, "name")


def _pronoun(position: int) -> NounPhrase:
    def over(scope: Property, context: Context) -> Formula:
        if context.main_subject is None:
            raise WordError(position, "this pronoun has nothing to refer to")
        return scope(context.main_subject, context)

    return NounPhrase(over, "pronoun", anaphoric=True)


def _quantified(
    determiner: Determiner, noun: Noun, relative: VerbPhrase | None = None
) -> NounPhrase:
    def over(scope: Property, context: Context) -> Formula:
        name = determiner.name
        if name == "any" and not context.under_negation:
            raise WordError(
                determiner.position,
                '"any" has one clear meaning only after "no" or "not"; write "every" or "some"',
            )
        if name == "indefinite" and context.reading.generic and context.main_subject is None:
            name = "every"
        variable = variable_at(context.depth)
        inner = Context(
            context.reading,
            context.general,
            context.depth + 1,
            context.main_subject or variable,
            context.under_negation or name == "no",
        )
        conditions = []
        if noun.negated or noun.position not in context.general:
            conditions.append(noun.of(variable, inner))
        if relative is not None:
            conditions.append(relative.of(variable, inner))
        holds = scope(variable, inner)
        return Quantified(
            Quantifier.ALL if name in ("every", "no") else Quantifier.SOME,
            variable,
            conjoin(conditions) if conditions else None,
            negate(holds) if name == "no" else holds,
        )

    return NounPhrase(over, determiner.name, relative is not None and relative.anaphoric)


def _copula(complement: Complement) -> VerbPhrase:
    return VerbPhrase(lambda subject, _, context: complement.noun.of(subject, context))


def _verb(word: Leaf, other: NounPhrase) -> VerbPhrase:
    def relation(subject: Term, target: Term, _: Context) -> Formula:
        if other.kind == "pronoun" and subject == target:
            raise WordError(word.position + 1, PRONOUN_RULE)
        return Atom(str(word.position), (subject, target))

    return VerbPhrase(relation, other)


PRONOUN_RULE = (
    "a pronoun refers to the main subject, and never to the subject of its own verb,"
    ' so it stands in a relative clause: "Alan loves every judge who admires him"'
)


def _clause(subject: NounPhrase, predicate: VerbPhrase) -> Clause:
    def formula(context: Context) -> Formula:
        if context.reading.wide_not and subject.kind == "every" and predicate.negated:
            affirmed = predicate._replace(negated=False)
            return negate(subject.over(affirmed.of, context._replace(under_negation=True)))
        surface = subject.over(predicate.of, context)
        if context.reading.inverse:
            return _inverse(subject, predicate, context, surface)
        return surface

    return Clause(formula)


def _inverse(
    subject: NounPhrase, predicate: VerbPhrase, context: Context, surface: Formula
) -> Formula:
    other = predicate.object
    # A pronoun or "any" in the object would lose the subject that it depends on.
    if other is None or other.anaphoric or {subject.kind, other.kind} & {"name", "any"}:
        return surface

    def with_object(target: Term, outer: Context) -> Formula:
        named = NounPhrase(lambda scope, inner: scope(target, inner), "name")
        return subject.over(predicate._replace(object=named).of, outer)

    inverse = other.over(with_object, context)
    # Quantifiers of one kind commute, so swapping them says nothing new.
    pattern = _pattern(surface)
    return surface if pattern[0] is pattern[1] and pattern == _pattern(inverse) else inverse


def _pattern(formula: Formula) -> tuple[object, ...]:
    if isinstance(formula, Quantified):
        return formula.kind, *_pattern(formula.scope)
    return (type(formula),)


def _coordination(join: Callable[[list[Formula]], Formula]) -> Callable[..., Clause]:
    return lambda *clauses: Clause(lambda context: join([c.formula(context) for c in clauses]))


class Construction(NamedTuple):
    """`parts` are what the meaning is made from, in order; function words are not among them."""

    parts: tuple[type, ...]
    meaning: Callable[..., Any]


def _determiner(name: str) -> Construction:
    return Construction((), lambda position: Determiner(name, position))


CONSTRUCTIONS = {
    **{name: _determiner(name) for name in ("every", "some", "indefinite", "no", "any")},
    "noun": Construction((Leaf,), lambda word: Noun(word.position)),
    "non_noun": Construction((Leaf,), lambda word: Noun(word.position, negated=True)),
    "name": Construction((Leaf,), _name),
    "pronoun": Construction((), _pronoun),
    "quantified": Construction((Determiner, Noun), _quantified),
    "restricted": Construction((Determiner, Noun, VerbPhrase), _quantified),
    "is_a": Construction((Noun,), Complement),
    "property": Construction((Leaf,), lambda word: Complement(Noun(word.position))),
    "non_property": Construction((Leaf,), lambda word: Complement(Noun(word.position, True))),
    "copula": Construction((Complement,), _copula),
    "negated_copula": Construction((Complement,), lambda c: _copula(c)._replace(negated=True)),
    "verb": Construction((Leaf, NounPhrase), _verb),
    "negated_verb": Construction(
        (Leaf, NounPhrase), lambda word, other: _verb(word, other)._replace(negated=True)
    ),
    "clause": Construction((NounPhrase, VerbPhrase), _clause),
    "conjunction": Construction((Clause,), _coordination(conjoin)),
    "disjunction": Construction((Clause,), _coordination(disjoin)),
}
COORDINATIONS = ("conjunction", "disjunction")
_CLASS_OF_WORD = {"noun": "NOUN", "name": "NAME", "property": "PROPERTY", "verb": "VERB"}


def compose(phrase: Phrase) -> Any:
    """The meaning of a phrase, from the meanings of its parts."""
    name = phrase.construction
    construction = CONSTRUCTIONS[name]
    parts = [
        part if isinstance(part, Leaf) else compose(part)
        for part in phrase.parts
        if not isinstance(part, Leaf) or part.terminal in OPEN_CLASSES
    ]
    expected = construction.parts * (max(len(parts), 1) if name in COORDINATIONS else 1)
    word_class = _CLASS_OF_WORD.get(name.rpartition("_")[2], "")
    if tuple(map(type, parts)) != expected or (Leaf in expected and parts[0][0] != word_class):
        wanted = ", ".join(word_class if kind is Leaf else kind.__name__ for kind in expected)
        raise WordError(
            next(phrase.leaves()).position,
            f'the grammar misuses the construction "{name}", whose parts are: {wanted or "none"}',
        )
    return construction.meaning(*parts or [next(phrase.leaves()).position])
