"""What phrases mean, and the meaning functions of noun phrases, verb phrases and the clause.

Meanings are built over word positions: the predicate "3" stands for the fourth word. So a
sentence shape is given its meaning once, and each sentence only fills in its words.
"""

from __future__ import annotations

from collections.abc import Callable, Container, Mapping
from typing import NamedTuple

from fragc.logic.formulas import (
    Atom,
    Constant,
    Equals,
    Formula,
    Not,
    Quantified,
    Quantifier,
    Term,
    Variable,
    conjoin,
    disjoin,
    variable_at,
)
from fragc.logic.traversal import negate

from .syntax import Leaf, WordError

PRONOUN_RULE = (
    "a pronoun refers to the main subject, and never to the subject of its own verb,"
    ' so it stands in a relative clause: "Alan loves every judge who admires him"'
)
COUNTS = {kind.value: kind for kind in Quantifier if kind.value not in ("all", "some")}


class Reading(NamedTuple):
    """One way to settle what English leaves open. The defaults are fragc's stated rules."""

    narrow: bool = False  # In "does not V every N", "not" negates the verb alone.
    wide_not: bool = False  # "Every N is not P" means "not every N is P".
    inverse: bool = False  # The object outscopes the subject.
    generic: bool = False  # "A whale is a mammal" is about all whales.


class Context(NamedTuple):
    reading: Reading
    general: Container[int]  # Positions of nouns that restrict nothing.
    numbers: Mapping[int, int]
    # What each pronoun stands for. Without this, it is the main subject.
    referents: Mapping[int, Term] | None = None
    depth: int = 0
    main_subject: Term | None = None
    own_subject: Term | None = None  # The subject of the verb whose object this is.
    allows_any: bool = False
    # Positions of words such as "someone", in a problem that has "person" as a predicate.
    persons: Container[int] = ()

    def bind(self, head: int) -> tuple[Variable, Context]:
        """The variable of the noun phrase with this head, and the context inside it."""
        variable = variable_for(head) if self.referents else variable_at(self.depth)
        main = self.main_subject or variable
        return variable, self._replace(depth=self.depth + 1, main_subject=main)


def variable_for(head: int) -> Variable:
    return Variable(f"v{head}")


Property = Callable[[Term, Context], Formula]


class Determiner(NamedTuple):
    name: str
    position: int
    number: int | None = None  # The position of its number.


class Noun(NamedTuple):
    """A noun with its adjectives. `is_other` excludes the subject, and `is_empty` has no noun.

    With `fellows` it is true of whatever any of them is: "cat or dog", or "cats and dogs".
    """

    position: int
    negated: bool = False
    adjectives: tuple[int, ...] = ()
    is_other: bool = False
    is_empty: bool = False
    fellows: tuple[Noun, ...] = ()
    needs_all: bool = False

    def conditions(self, term: Term, context: Context) -> list[Formula]:
        if self.fellows:
            each = (noun.conditions(term, context) or [Equals(term, term)] for noun in self.fellows)
            return [disjoin(map(conjoin, each))]
        found: list[Formula] = [Atom(str(at), (term,)) for at in self.adjectives]
        if self.position in context.persons or not (
            self.is_empty or self.position in context.general
        ):
            atom = Atom(str(self.position), (term,))
            found.append(Not(atom) if self.negated else atom)
        elif self.negated:
            found.append(Not(Equals(term, term)))
        if self.is_other:
            if context.own_subject is None:
                message = (
                    '"other", "another" and "else" stand in an object, and exclude its subject'
                )
                raise WordError(self.position, message)
            found.append(Not(Equals(term, context.own_subject)))
        return found


class Complement(NamedTuple):
    of: Property


class Relation(NamedTuple):
    of: Callable[[Term, Term, Context], Formula]


class NounPhrase(NamedTuple):
    over: Callable[[Property, Context], Formula]
    kind: str  # The determiner's name, or "name", "pronoun", "bare" or "complex".
    anaphoric: bool = False


class VerbPhrase(NamedTuple):
    relation: Callable[[Term, Term, Context], Formula]
    object: NounPhrase | None = None
    negated: bool = False

    def of(self, subject: Term, context: Context) -> Formula:
        def affirmed(other: Term, inner: Context) -> Formula:
            return self.relation(subject, other, inner)

        if self.object is None:
            holds = affirmed(subject, context._replace(own_subject=None))
            return negate(holds) if self.negated else holds
        context = context._replace(own_subject=subject)
        if not self.negated:
            return self.object.over(affirmed, context)
        context = context._replace(allows_any=True)
        kind = self.object.kind
        if kind == "some" or (context.reading.narrow and kind != "any"):
            return self.object.over(lambda other, inner: negate(affirmed(other, inner)), context)
        return negate(self.object.over(affirmed, context))

    @property
    def anaphoric(self) -> bool:
        return self.object is not None and self.object.anaphoric


class Clause(NamedTuple):
    formula: Callable[[Context], Formula]


def name(*words: Leaf) -> NounPhrase:
    """A name or a definite description. The latter may pick up an earlier noun phrase."""
    head = words[-1].position

    def over(scope: Property, context: Context) -> Formula:
        named = (context.referents or {}).get(head) or Constant(str(head))
        return scope(named, context._replace(main_subject=context.main_subject or named))

    return NounPhrase(over, "name")


def pronoun(position: int) -> NounPhrase:
    def over(scope: Property, context: Context) -> Formula:
        referents = context.referents
        referent = context.main_subject if referents is None else referents.get(position)
        if referent is None:
            raise WordError(position, "this pronoun has nothing to refer to")
        if referent == context.own_subject:
            own_verb = "a pronoun never refers to the subject of its own verb; use a reflexive"
            raise WordError(position, PRONOUN_RULE if referents is None else own_verb)
        return scope(referent, context._replace(main_subject=context.main_subject or referent))

    return NounPhrase(over, "pronoun", anaphoric=True)


def reflexive(position: int) -> NounPhrase:
    def over(scope: Property, context: Context) -> Formula:
        if context.own_subject is None:
            raise WordError(position, "a reflexive stands only as an object")
        return scope(context.own_subject, context)

    return NounPhrase(over, "pronoun", anaphoric=True)


def restrictor_of(
    noun: Noun, relative: VerbPhrase | None, term: Term, context: Context
) -> Formula | None:
    conditions = noun.conditions(term, context)
    if relative is not None:
        conditions.append(relative.of(term, context))
    return conjoin(conditions) if conditions else None


def quantified(
    determiner: Determiner, noun: Noun, relative: VerbPhrase | None = None
) -> NounPhrase:
    def over(scope: Property, context: Context) -> Formula:
        word, is_main = determiner.name, context.main_subject is None
        is_wide = context.referents is not None
        if word == "any" and not context.allows_any:
            if not (is_wide and is_main and relative is not None):
                raise WordError(
                    determiner.position,
                    '"any" has one clear meaning only after "no" or "not"; write "every" or "some"',
                )
            word = "every"  # "Anyone who sings dances".
        if word == "indefinite" and context.reading.generic and is_main:
            word = "every"
        is_universal = word in ("every", "no", "bare")
        if noun.needs_all and word not in ("every", "no"):
            raise WordError(
                noun.position, 'give each noun its own determiner, or join them by "or"'
            )
        variable, inner = context.bind(noun.position)
        inner = inner._replace(allows_any=context.allows_any or word == "no")
        within = inner._replace(allows_any=True) if is_wide and is_universal else inner
        restrictor = restrictor_of(noun, relative, variable, within)
        holds = scope(variable, inner)
        if word in COUNTS:
            number = None if determiner.number is None else context.numbers[determiner.number]
            return Quantified(COUNTS[word], variable, restrictor, holds, number)
        kind = Quantifier.ALL if is_universal else Quantifier.SOME
        return Quantified(
            kind, variable, restrictor, negate(holds) if word in ("no", "not_every") else holds
        )

    is_anaphoric = noun.is_other or (relative is not None and relative.anaphoric)
    return NounPhrase(over, determiner.name, is_anaphoric)


def complement(noun: Noun, relative: VerbPhrase | None = None) -> Complement:
    return Complement(
        lambda term, context: restrictor_of(noun, relative, term, context) or Equals(term, term)
    )


def copula(what: Complement) -> VerbPhrase:
    return VerbPhrase(lambda subject, _, context: what.of(subject, context))


def relation(word: Leaf) -> Relation:
    return Relation(lambda subject, other, _: Atom(str(word.position), (subject, other)))


def verb(what: Leaf | Relation, other: NounPhrase) -> VerbPhrase:
    return VerbPhrase((relation(what) if isinstance(what, Leaf) else what).of, other)


def clause(subject: NounPhrase, predicate: VerbPhrase) -> Clause:
    def formula(context: Context) -> Formula:
        if context.reading.wide_not and subject.kind == "every" and predicate.negated:
            affirmed = predicate._replace(negated=False)
            return negate(subject.over(affirmed.of, context._replace(allows_any=True)))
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
    fixed = {"name", "pronoun", "any", "complex"}
    if other is None or other.anaphoric or {subject.kind, other.kind} & fixed:
        return surface

    def with_object(target: Term, outer: Context) -> Formula:
        named = NounPhrase(lambda scope, inner: scope(target, inner), "name")
        return subject.over(predicate._replace(object=named).of, outer)

    try:
        inverse = other.over(with_object, context)
    except WordError:
        return surface
    # ∀ commutes with ∀, and ∃ with ∃, so swapping them says nothing new.
    pattern = _pattern(surface)
    commutes = pattern[0] is pattern[1] and pattern[0] in (Quantifier.ALL, Quantifier.SOME)
    return surface if commutes and pattern == _pattern(inverse) else inverse


def _pattern(formula: Formula) -> tuple[object, ...]:
    if isinstance(formula, Quantified):
        return formula.kind, *_pattern(formula.scope)
    return type(formula), None
