"""Noun phrases that stand for one individual: names, descriptions and pronouns."""

from __future__ import annotations

from fragc.english.semantics.meanings import Context, NounPhrase, Property
from fragc.english.syntax.declarations import Reference, construction
from fragc.english.syntax.trees import Leaf, WordError
from fragc.logic.formulas import Constant, Formula

PRONOUN_RULE = (
    "a pronoun refers to the main subject, and never to the subject of its own verb,"
    ' so it stands in a relative clause: "Alan loves every judge who admires him"'
)


@construction("name", "NAME -> NounPhrase", reference=Reference.NAME, plural=False)
@construction(
    "definite",
    '"the" ADJECTIVE|NOUN* NOUN -> NounPhrase',
    head="NOUN",
    reference=Reference.DEFINITE,
    plural=False,
)
def name(*words: Leaf) -> NounPhrase:
    """A description is a constant too, unless it picks up an earlier noun phrase."""
    head = words[-1].position

    def over(scope: Property, context: Context) -> Formula:
        named = context.referents.get(head) or Constant(str(head))
        return scope(named, context.about(named))

    return NounPhrase(over, "name")


@construction("pronoun", "PRONOUN -> NounPhrase", takes_position=True, reference=Reference.PRONOUN)
def pronoun(position: int) -> NounPhrase:
    def over(scope: Property, context: Context) -> Formula:
        referent = context.referents.get(position, context.main_subject)
        if referent is None:
            raise WordError(position, "this pronoun has nothing to refer to")
        if referent == context.own_subject:
            own_verb = "a pronoun never refers to the subject of its own verb; use a reflexive"
            raise WordError(position, own_verb if position in context.referents else PRONOUN_RULE)
        return scope(referent, context.about(referent))

    return NounPhrase(over, "pronoun", anaphoric=True)


@construction(
    "reflexive", '"themselves" -> NounPhrase', takes_position=True, reference=Reference.REFLEXIVE
)
def reflexive(position: int) -> NounPhrase:
    def over(scope: Property, context: Context) -> Formula:
        referent = context.referents.get(position, context.own_subject)
        if referent is None:
            raise WordError(position, "a reflexive stands only as an object")
        return scope(referent, context)

    return NounPhrase(over, "pronoun", anaphoric=True)
