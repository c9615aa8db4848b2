"""A subject with its verb phrase, "there is", and the sentences made of clauses."""

from __future__ import annotations

from fragc.english.semantics.meanings import Clause, Context, NounPhrase, VerbPhrase, individual
from fragc.english.syntax.declarations import construction
from fragc.english.syntax.trees import WordError
from fragc.logic.formulas import (
    Equals,
    Formula,
    Iff,
    Implies,
    Quantified,
    Quantifier,
    Term,
    quantify,
)
from fragc.logic.traversal import negate

_EXISTENCE = {"takes_position": True, "agrees_with": "NounPhrase"}


@construction(
    "clause", "NounPhrase VerbPhrase -> Clause", head="VerbPhrase", agrees_with="NounPhrase"
)
def clause(subject: NounPhrase, predicate: VerbPhrase) -> Clause:
    def formula(context: Context) -> Formula:
        if context.rules.wide_not and subject.kind == "every" and predicate.negated:
            return negate(subject.over(predicate.negation().of, context._replace(allows_any=True)))
        surface = subject.over(predicate.of, context)
        if context.rules.inverse:
            return _with_inverse_scope(subject, predicate, context, surface)
        return surface

    return Clause(formula)


def _with_inverse_scope(
    subject: NounPhrase, predicate: VerbPhrase, context: Context, surface: Formula
) -> Formula:
    """The last object that quantifies outscopes all before it."""
    phrases = [subject, *predicate.objects]
    scoped = [each for each in phrases if not each.is_scopeless]
    # A pronoun or "any" in the object would lose the phrase that it depends on.
    is_fixed = any(each.kind in ("any", "complex") for each in scoped)
    if len(scoped) < 2 or scoped[-1].anaphoric or is_fixed:
        return surface

    def with_object(term: Term, outer: Context) -> Formula:
        objects = tuple(individual(term) if o is scoped[-1] else o for o in predicate.objects)
        return subject.over(predicate._replace(objects=objects).of, outer)

    try:
        inverse = scoped[-1].over(with_object, context)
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


@construction("existence", '"there" BE NounPhrase -> Clause', **_EXISTENCE)
def existence(position: int, what: NounPhrase) -> Clause:
    def formula(context: Context) -> Formula:
        found = what.over(lambda term, _: Equals(term, term), context.without_generics())
        is_weak = what.kind not in ("every", "not_every")
        if not (is_weak and isinstance(found, Quantified)) or found.is_proportional:
            raise WordError(position, '"there is" takes "a", "some", "no" or a number')
        body = found.restrictor or Equals(found.variable, found.variable)
        if what.kind == "no":
            return negate(quantify(Quantifier.SOME, found.variable, body))
        if found.kind is Quantifier.ALL:
            raise WordError(position, '"there is" takes "any" only after "not"')
        return quantify(found.kind, found.variable, body, found.number)

    return Clause(formula)


@construction("negated_existence", '"there" BE NOT NounPhrase -> Clause', **_EXISTENCE)
def negated_existence(position: int, what: NounPhrase) -> Clause:
    return denial(existence(position, what))


def _supposed(condition: Clause, context: Context) -> Formula:
    """In a condition "any" is "some", and "a" is never generic."""
    return condition.formula(context.without_generics()._replace(allows_any=True))


@construction("denial", '"it" BE NOT "the" "case" "that" Clause -> Clause')
def denial(denied: Clause) -> Clause:
    return Clause(lambda context: negate(_supposed(denied, context)))


@construction("conditional", '"if" Clause "then" Clause -> Clause')
def conditional(condition: Clause, outcome: Clause) -> Clause:
    return Clause(lambda context: Implies(_supposed(condition, context), outcome.formula(context)))


@construction("converse", 'Clause "if" Clause -> Clause')
def converse(outcome: Clause, condition: Clause) -> Clause:
    def formula(context: Context) -> Formula:
        holds = outcome.formula(context)  # It comes first, since a pronoun may refer back to it.
        return Implies(_supposed(condition, context), holds)

    return Clause(formula)


@construction("unless", 'Clause "unless" Clause -> Clause')
def unless(outcome: Clause, condition: Clause) -> Clause:
    return converse(outcome, denial(condition))


@construction("biconditional", 'Clause "if" AND "only" "if" Clause -> Clause')
def biconditional(left: Clause, right: Clause) -> Clause:
    return Clause(lambda context: Iff(left.formula(context), right.formula(context)))
