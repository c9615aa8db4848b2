"""The types of meaning: one for each category of phrase.

Meanings are built over word positions: the predicate "3" stands for the fourth word. So a
sentence shape is given its meaning once, and each sentence only fills in its words.
"""

from __future__ import annotations

from collections.abc import Callable, Container, Mapping
from typing import Any, NamedTuple

from fragc.english.syntax.declarations import CONSTRUCTIONS, category_of
from fragc.english.syntax.trees import Leaf, Phrase, WordError
from fragc.logic.formulas import (
    Atom,
    Equals,
    Formula,
    Not,
    Term,
    Variable,
    conjoin,
    disjoin,
    variable_at,
)
from fragc.logic.traversal import negate


def compose(phrase: Phrase) -> Any:
    """The meaning of a phrase, from the meanings of its arguments. A word stands as its leaf."""
    declared = CONSTRUCTIONS[phrase.construction]
    arguments = [p if isinstance(p, Leaf) else compose(p) for p in phrase.parts if category_of(p)]
    if declared.takes_phrase:
        return declared.meaning(phrase, *arguments)
    return declared.meaning(*[phrase.head.position] * declared.takes_position, *arguments)


class ReadingRules(NamedTuple):
    """One way to settle what English leaves open. The defaults are fragc's stated rules."""

    narrow: bool = False  # In "does not V every N", "not" negates the verb alone.
    wide_not: bool = False  # "Every N is not P" means "not every N is P".
    inverse: bool = False  # The object outscopes the subject.
    generic: bool = False  # "A whale is a mammal" is about all whales.
    any_needs_negation: bool = False  # "Every judge who warns any juror" has no meaning.


class Context(NamedTuple):
    rules: ReadingRules
    general: Container[int]  # The positions of nouns that restrict nothing.
    persons: Container[int]  # Those of words like "someone", where "person" is a predicate.
    numbers: Mapping[int, int]
    # What each pronoun stands for. One that is not here stands for the main subject.
    referents: Mapping[int, Term]
    # The heads of subjects whose tense tells of events, and so states no rule.
    episodic: Container[int]
    depth: int = 0
    main_subject: Term | None = None
    own_subject: Term | None = None  # The subject of the verb whose object this is.
    allows_any: bool = False
    # In prose, the `Setting` that gives the words themselves and the discourse so far.
    setting: Any = None

    def bind(self, head: int) -> tuple[Variable, Context]:
        """The variable of the noun phrase with this head, and the context inside it."""
        variable = variable_for(head) if self.referents else variable_at(self.depth)
        main = self.main_subject or variable
        return variable, self._replace(depth=self.depth + 1, main_subject=main)

    def about(self, term: Term) -> Context:
        return self if self.main_subject else self._replace(main_subject=term)

    def without_generics(self) -> Context:
        return self._replace(rules=self.rules._replace(generic=False))


def variable_for(head: int) -> Variable:
    return Variable(f"v{head}")


Property = Callable[[Term, Context], Formula]
# This takes the subject, and then each object in the order of the sentence.
Relation = Callable[[tuple[Term, ...], Context], Formula]


class Determiner(NamedTuple):
    name: str
    position: int
    number: int | None = None  # The position of its numeral.


class Noun(NamedTuple):
    """A noun with its adjectives."""

    position: int
    negated: bool = False
    adjectives: tuple[int, ...] = ()
    is_other: bool = False  # It excludes the subject.
    is_empty: bool = False  # It has no noun, as in "everyone".
    # It is true of whatever any of these is true of: "cat or dog", "all cats and dogs".
    alternatives: tuple[Noun, ...] = ()
    needs_universal: bool = False

    def conditions(self, term: Term, context: Context) -> list[Formula]:
        if self.alternatives:
            each = (n.conditions(term, context) or [Equals(term, term)] for n in self.alternatives)
            return [disjoin(map(conjoin, each))]
        found: list[Formula] = [Atom(str(at), (term,)) for at in self.adjectives]
        is_general = self.is_empty or self.position in context.general
        if self.position in context.persons or not is_general:
            atom = Atom(str(self.position), (term,))
            found.append(Not(atom) if self.negated else atom)
        elif self.negated:
            found.append(Not(Equals(term, term)))
        if self.is_other:
            if context.own_subject is None:
                words = '"other", "another" and "else"'
                raise WordError(
                    self.position, f"{words} stand in an object, and exclude its subject"
                )
            found.append(Not(Equals(term, context.own_subject)))
        return found


class NounPhrase(NamedTuple):
    """A generalised quantifier: `over` says what it makes of a property."""

    over: Callable[[Property, Context], Formula]
    kind: str  # The determiner's name, or "name", "pronoun", "bare" or "complex".
    anaphoric: bool = False

    @property
    def is_scopeless(self) -> bool:
        return self.kind in ("name", "pronoun")


def individual(term: Term) -> NounPhrase:
    return NounPhrase(lambda scope, context: scope(term, context), "name")


class VerbPhrase(NamedTuple):
    """The meaning of a verb phrase, of a complement, or of a verb that still lacks its object."""

    relation: Relation
    objects: tuple[NounPhrase, ...] = ()
    negated: bool = False

    def of(self, subject: Term, context: Context) -> Formula:
        own_subject = subject if self.objects else None
        allows_any = context.allows_any or (self.negated and bool(self.objects))
        context = context._replace(own_subject=own_subject, allows_any=allows_any)
        return self._over_objects((subject,), self.negated, context)

    def _over_objects(self, terms: tuple[Term, ...], negated: bool, context: Context) -> Formula:
        """Objects take scope in the order of the sentence. Some of them outscope "not"."""
        if len(terms) > len(self.objects):
            holds = self.relation(terms, context)
            return negate(holds) if negated else holds
        other = self.objects[len(terms) - 1]
        is_wide = other.kind == "some" or (context.rules.narrow and other.kind != "any")
        negates_inside = negated and (is_wide or other.is_scopeless)
        found = other.over(
            lambda term, inner: self._over_objects((*terms, term), negates_inside, inner), context
        )
        return negate(found) if negated and not negates_inside else found

    def negation(self) -> VerbPhrase:
        return self._replace(negated=not self.negated)

    @property
    def anaphoric(self) -> bool:
        return any(each.anaphoric for each in self.objects)


def verb_phrase_for(holds: Property) -> VerbPhrase:
    return VerbPhrase(lambda terms, context: holds(terms[0], context))


class Clause(NamedTuple):
    formula: Callable[[Context], Formula]
