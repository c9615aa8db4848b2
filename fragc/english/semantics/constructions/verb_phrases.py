"""Verbs with their objects, their negation, and relative clauses."""

from __future__ import annotations

from collections.abc import Callable

from fragc.english.semantics.meanings import Context, NounPhrase, VerbPhrase, verb_phrase_for
from fragc.english.syntax.declarations import construction
from fragc.english.syntax.trees import Leaf
from fragc.logic.formulas import Atom, Formula, Not, Term
from fragc.logic.traversal import negate


@construction("relation", "VERB -> Relation")
def relation(word: Leaf) -> VerbPhrase:
    return VerbPhrase(lambda terms, _: Atom(str(word.position), terms))


def verb_frame(
    name: str, signature: str, argument_order: tuple[int, ...]
) -> Callable[..., VerbPhrase]:
    """Declares a verb with its objects, which is all that reading and writing it need.

    `argument_order` says which argument of the predicate the subject is, and then each object.
    """
    places = [argument_order.index(argument) for argument in range(len(argument_order))]

    @construction(name, signature, argument_order=argument_order)
    def meaning(verb: Leaf | VerbPhrase, *objects: NounPhrase) -> VerbPhrase:
        holds = (relation(verb) if isinstance(verb, Leaf) else verb).relation
        return VerbPhrase(
            lambda terms, inner: holds(tuple(terms[at] for at in places), inner), objects
        )

    return meaning


verb_frame("intransitive", "INTRANSITIVE -> VerbPhrase", (0,))
verb = verb_frame("verb", "VERB|Relation NounPhrase -> VerbPhrase", (0, 1))


@construction("negated_verb", "DO NOT VERB|Relation NounPhrase -> VerbPhrase")
def negated_verb(word: Leaf | VerbPhrase, other: NounPhrase) -> VerbPhrase:
    return verb(word, other).negation()


@construction("negated_predicate", "DO NOT VerbPhrase -> VerbPhrase")
def negated_predicate(denied: VerbPhrase) -> VerbPhrase:
    return denied.negation()


@construction("relative", "WHO VerbPhrase|Complement -> VerbPhrase")
def relative(condition: VerbPhrase) -> VerbPhrase:
    return condition


@construction("object_relative", "WHO NounPhrase Relation -> VerbPhrase", agrees_with="NounPhrase")
def object_relative(subject: NounPhrase, verb: VerbPhrase) -> VerbPhrase:
    """In "whom every judge warns", the one who is described is the verb's object."""
    return verb_phrase_for(
        lambda head, context: subject.over(
            lambda t, inner: verb.relation((t, head), inner), context
        )
    )


@construction(
    "negated_object_relative",
    "WHO NounPhrase DO NOT Relation -> VerbPhrase",
    agrees_with="NounPhrase",
)
def negated_object_relative(subject: NounPhrase, verb: VerbPhrase) -> VerbPhrase:
    denied = VerbPhrase(lambda terms, context: Not(verb.relation(terms, context)))

    def holds(head: Term, context: Context) -> Formula:
        if context.rules.wide_not and subject.kind == "every":
            return negate(object_relative(subject, verb).of(head, context))
        return object_relative(subject, denied).of(head, context)

    return verb_phrase_for(holds)
