"""The meaning functions that the fragments "rules" and "full" add, and those of coordination."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from fragc.logic.formulas import (
    Atom,
    Equals,
    Formula,
    Iff,
    Implies,
    Not,
    Quantified,
    Quantifier,
    Term,
    conjoin,
    disjoin,
    quantify,
)
from fragc.logic.traversal import children, negate

from .meaning import (
    Clause,
    Complement,
    Context,
    Determiner,
    Noun,
    NounPhrase,
    Property,
    Relation,
    VerbPhrase,
    quantified,
    restrictor_of,
)
from .syntax import Leaf, WordError

Join = Callable[[list[Formula]], Formula]


def joined(join: Join, *parts: Any) -> Any:
    """Phrases of any one type, coordinated. A coordinated noun phrase distributes."""
    first = parts[0]
    if isinstance(first, Clause):
        return Clause(lambda context: join([part.formula(context) for part in parts]))
    if isinstance(first, NounPhrase):
        return NounPhrase(lambda *given: join([part.over(*given) for part in parts]), "complex")
    if isinstance(first, VerbPhrase):
        return VerbPhrase(lambda term, _, context: join([p.of(term, context) for p in parts]))
    return type(first)(lambda *given: join([part.of(*given) for part in parts]))


def none_of(formulas: list[Formula]) -> Formula:
    return conjoin(map(negate, formulas))


def _supposed(condition: Clause, context: Context) -> Formula:
    """In a condition "any" is "some", and "a" is never generic."""
    reading = context.reading._replace(generic=False)
    return condition.formula(context._replace(allows_any=True, reading=reading))


def conditional(condition: Clause, outcome: Clause) -> Clause:
    return Clause(lambda context: Implies(_supposed(condition, context), outcome.formula(context)))


def unless(outcome: Clause, condition: Clause) -> Clause:
    return conditional(denial(condition), outcome)


def biconditional(left: Clause, right: Clause) -> Clause:
    return Clause(lambda context: Iff(left.formula(context), right.formula(context)))


def denial(denied: Clause) -> Clause:
    return Clause(lambda context: negate(_supposed(denied, context)))


def existence(position: int, what: NounPhrase) -> Clause:
    def formula(context: Context) -> Formula:
        plain = context._replace(reading=context.reading._replace(generic=False))
        found = what.over(lambda term, _: Equals(term, term), plain)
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


def plural(word: str, noun: Noun, relative: VerbPhrase | None = None) -> NounPhrase:
    return quantified(Determiner(word, noun.position), noun, relative)


def unrestricted(determiner: Determiner, *rest: Any, is_other: bool = False) -> NounPhrase:
    """ "Everyone", "something red", "someone else who sings"."""
    adjectives = tuple(part.position for part in rest if isinstance(part, Leaf))
    noun = Noun(determiner.position, False, adjectives, is_other, is_empty=True)
    return quantified(determiner, noun, *rest[len(adjectives) :])


def only(what: NounPhrase | Noun, relative: VerbPhrase | None = None) -> NounPhrase:
    """ "Only judges sing" says nothing of any judge, but "only Alan sings" says that he does."""

    def over(scope: Property, context: Context) -> Formula:
        head = what.position if isinstance(what, Noun) else 10_000 + context.depth
        variable, inner = context.bind(head)
        holds = scope(variable, inner)
        if isinstance(what, Noun):
            among = restrictor_of(what, relative, variable, inner) or Equals(variable, variable)
            return Quantified(Quantifier.ALL, variable, holds, among)
        same = children(named := what.over(lambda term, _: Equals(variable, term), inner))
        alone = Quantified(Quantifier.ALL, variable, holds, disjoin(same or [named]))
        return conjoin([what.over(scope, context), alone])

    return NounPhrase(over, "complex")


def intransitive(word: Leaf) -> VerbPhrase:
    return VerbPhrase(lambda subject, *_: Atom(str(word.position), (subject,)))


def identity(other: NounPhrase) -> Complement:
    return Complement(lambda term, context: other.over(lambda it, _: Equals(term, it), context))


def negated_complement(denied: Complement) -> Complement:
    return Complement(lambda term, context: negate(denied.of(term, context)))


def object_relative(subject: NounPhrase, verb: Relation, negated: bool = False) -> VerbPhrase:
    """ "Whom every judge warns", as a property of the one who is warned."""

    def of(head: Term, _: Term, context: Context) -> Formula:
        def scope(term: Term, inner: Context) -> Formula:
            holds = verb.of(term, head, inner)
            return Not(holds) if negated else holds

        if negated and context.reading.wide_not and subject.kind == "every":
            return negate(subject.over(lambda term, inner: verb.of(term, head, inner), context))
        return subject.over(scope, context)

    return VerbPhrase(of)
