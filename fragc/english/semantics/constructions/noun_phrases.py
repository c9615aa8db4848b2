"""Noun phrases that quantify."""

from __future__ import annotations

from typing import Any

from fragc.english.semantics.meanings import (
    Context,
    Determiner,
    Noun,
    NounPhrase,
    Property,
    VerbPhrase,
)
from fragc.english.syntax.declarations import Reference, construction
from fragc.english.syntax.trees import Leaf, WordError
from fragc.logic.formulas import Equals, Formula, Quantified, Quantifier, Term, conjoin, disjoin
from fragc.logic.traversal import children, negate

from .determiners import COUNTS

_QUANTIFIED = {"head": "Noun", "reference": Reference.QUANTIFIED}
_ANYONE = {"reference": Reference.ANYONE, "plural": False}
# Nothing but its verb shows that such a noun is a noun, and plural: "fish swim".
_BARE = {"reference": Reference.BARE, "plural": True, "must_agree": True}


def restrictor_of(
    noun: Noun, relative: VerbPhrase | None, term: Term, context: Context
) -> Formula | None:
    conditions = noun.conditions(term, context)
    if relative is not None:
        conditions.append(relative.of(term, context))
    return conjoin(conditions) if conditions else None


def _force(determiner: Determiner, has_relative: bool, context: Context) -> str:
    """The determiner that this one amounts to in its context."""
    word, rules, is_main = determiner.name, context.rules, context.main_subject is None
    if word == "any" and not context.allows_any:
        if is_main and has_relative and not rules.any_needs_negation:
            return "every"  # "Anyone who sings dances".
        message = '"any" has one clear meaning only after "no" or "not"; write "every" or "some"'
        raise WordError(determiner.position, message)
    if word == "bare":
        # "Dogs bark" is about all dogs, but "dogs barked" is about some.
        is_episodic = determiner.position in context.episodic and not rules.generic
        return "some" if is_episodic else "every"
    return "every" if word == "indefinite" and rules.generic and is_main else word


@construction("quantified", "Determiner Noun -> NounPhrase", **_QUANTIFIED)
@construction("restricted", "Determiner Noun VerbPhrase -> NounPhrase", **_QUANTIFIED)
def quantified(
    determiner: Determiner, noun: Noun, relative: VerbPhrase | None = None
) -> NounPhrase:
    def over(scope: Property, context: Context) -> Formula:
        word = _force(determiner, relative is not None, context)
        is_universal = word in ("every", "no")
        if noun.needs_universal and not is_universal:
            message = 'give each noun its own determiner, or join them by "or"'
            raise WordError(noun.position, message)
        variable, inner = context.bind(noun.position)
        within = inner = inner._replace(allows_any=True) if word == "no" else inner
        if relative and is_universal and not context.rules.any_needs_negation:
            within = inner._replace(allows_any=True)
        restrictor = restrictor_of(noun, relative, variable, within)
        holds = scope(variable, inner)
        if word in COUNTS:
            number = None if determiner.number is None else context.numbers[determiner.number]
            return Quantified(COUNTS[word], variable, restrictor, holds, number)
        kind = Quantifier.ALL if is_universal else Quantifier.SOME
        holds = negate(holds) if word in ("no", "not_every") else holds
        return Quantified(kind, variable, restrictor, holds)

    is_anaphoric = noun.is_other or (relative is not None and relative.anaphoric)
    return NounPhrase(over, determiner.name, is_anaphoric)


@construction("bare_plural", "Noun VerbPhrase? -> NounPhrase", quantifier="bare", **_BARE)
def bare_plural(noun: Noun, relative: VerbPhrase | None = None) -> NounPhrase:
    return quantified(Determiner("bare", noun.position), noun, relative)


@construction("some_plural", "Noun VerbPhrase? -> NounPhrase", quantifier="some", **_BARE)
def some_plural(noun: Noun, relative: VerbPhrase | None = None) -> NounPhrase:
    return quantified(Determiner("some", noun.position), noun, relative)


@construction(
    "another",
    '"another" Noun VerbPhrase? -> NounPhrase',
    quantifier="some",
    plural=False,
    contrasts=True,
    **_QUANTIFIED,
)
def another(noun: Noun, relative: VerbPhrase | None = None) -> NounPhrase:
    determiner = Determiner("indefinite", noun.position)
    return quantified(determiner, noun._replace(is_other=True), relative)


@construction("unrestricted", "Determiner ADJECTIVE? VerbPhrase? -> NounPhrase", **_ANYONE)
def unrestricted(determiner: Determiner, *rest: Any) -> NounPhrase:
    adjectives = tuple(part.position for part in rest if isinstance(part, Leaf))
    noun = Noun(determiner.position, adjectives=adjectives, is_empty=True)
    return quantified(determiner, noun, *rest[len(adjectives) :])


@construction(
    "anyone_else", 'Determiner "else" VerbPhrase? -> NounPhrase', contrasts=True, **_ANYONE
)
def anyone_else(determiner: Determiner, relative: VerbPhrase | None = None) -> NounPhrase:
    return quantified(determiner, Noun(determiner.position, is_other=True, is_empty=True), relative)


@construction("only", '"only" NounPhrase|Noun VerbPhrase? -> NounPhrase', **_BARE)
def only(what: NounPhrase | Noun, relative: VerbPhrase | None = None) -> NounPhrase:
    """Unlike "only judges sing", "only Alan sings" also says that he does."""

    def over(scope: Property, context: Context) -> Formula:
        # A name has no variable, so one is made that no word's position can clash with.
        head = what.position if isinstance(what, Noun) else 10_000 + context.depth
        variable, inner = context.bind(head)
        holds = scope(variable, inner)
        if isinstance(what, Noun):
            among = restrictor_of(what, relative, variable, inner) or Equals(variable, variable)
            return Quantified(Quantifier.ALL, variable, holds, among)
        named = what.over(lambda term, _: Equals(variable, term), inner)
        alone = Quantified(Quantifier.ALL, variable, holds, disjoin(children(named) or [named]))
        return conjoin([what.over(scope, context), alone])

    return NounPhrase(over, "complex")
