"""Adverbs and prepositional phrases. Each adds to the predicate of the word that it modifies."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from fragc.english.semantics.constructions.coordination import joined
from fragc.english.semantics.discourse.senses import Modifier
from fragc.english.semantics.discourse.settings import (
    PhraseRole,
    afresh,
    changed,
    placed,
    setting_of,
)
from fragc.english.semantics.discourse.whole_phrases import kept_whole
from fragc.english.semantics.meanings import Context, NounPhrase, Property, VerbPhrase
from fragc.english.syntax.trees import Leaf, Phrase
from fragc.logic.formulas import Constant, Formula, Term, conjoin, disjoin
from fragc.logic.traversal import negate

from . import prose_construction
from .coordination import either_or

# The meaning of a modifier: what it makes of a verb phrase.
Modification = Callable[[VerbPhrase], VerbPhrase]
# This stands in the place of an object that a modifier says is missing.
_ABSENT = Constant("absent")


class PrepositionalPhrase(NamedTuple):
    preposition: Phrase
    object: NounPhrase

    def marker(self, context: Context) -> str:
        """ "Without a hat" is "with no hat"."""
        word = setting_of(context).text(self.preposition, "_")
        return "with" if word == "without" else word

    def is_negative(self, context: Context) -> bool:
        return setting_of(context).text(self.preposition) == "without"


@prose_construction("preposition", "PREPOSITION? -> Preposition", takes_phrase=True)
def preposition(phrase: Phrase, *_: Leaf) -> Phrase:
    return phrase


@prose_construction("prepositional_phrase", "Preposition NounPhrase -> PrepositionalPhrase")
def prepositional_phrase(words: Phrase, other: NounPhrase) -> PrepositionalPhrase:
    found = PrepositionalPhrase(words, other)

    def over(scope: Property, context: Context) -> Formula:
        setting = setting_of(context)
        is_role = found.marker(context) in ("as", "like") and other.kind in ("indefinite", "bare")
        intension = setting.intension or setting.form.modal or found.marker(context) * is_role
        own = placed(other, PhraseRole.PREPOSITIONAL, intension)
        if found.is_negative(context):
            return negate(own.over(scope, context._replace(allows_any=True)))
        return own.over(scope, context)

    # Even with a name, "without" takes scope: "never sings without Al".
    is_denial = words.head.terminal == '"without"' and (other.is_scopeless or other.kind == "some")
    return PrepositionalPhrase(
        words, other._replace(over=over, kind="without" if is_denial else other.kind)
    )


def waiting(context: Context, modifier: Modifier) -> Context:
    """Modifiers are met from the last to the first, and wait for their word in order."""
    return changed(context, modifiers=(modifier, *setting_of(context).modifiers))


def adding(modifier_of: Callable[[tuple[Term, ...], Context], Modifier | None]) -> Modification:
    """A modifier that has no noun phrase of its own to take scope."""

    def modify(modified: VerbPhrase) -> VerbPhrase:
        def relation(terms: tuple[Term, ...], context: Context) -> Formula:
            modifier = modifier_of(terms, context)
            return modified.relation(terms, waiting(context, modifier) if modifier else context)

        return modified._replace(relation=relation)

    return modify


def adding_object(marker_of: Callable[[Context], str], other: NounPhrase) -> Modification:
    def modify(modified: VerbPhrase) -> VerbPhrase:
        def relation(terms: tuple[Term, ...], context: Context) -> Formula:
            modifier = Modifier(marker_of(context), terms[-1:])
            return modified.relation(terms[:-1], waiting(context, modifier))

        return VerbPhrase(relation, (*modified.objects, other), modified.negated)

    return modify


@prose_construction("by_preposition", "PrepositionalPhrase -> Modifier")
def by_preposition(phrase: PrepositionalPhrase) -> Modification:
    modify = adding_object(phrase.marker, phrase.object)

    def with_own_assertion(modified: VerbPhrase) -> VerbPhrase:
        """Whoever sings without a microphone, or with none, does sing."""
        whole = modify(modified)

        def over(scope: Property, context: Context) -> Formula:
            found = phrase.object.over(scope, context)
            is_absent = phrase.is_negative(context) or (
                phrase.object.kind == "no" and phrase.marker(context) == "with"
            )
            return conjoin([scope(_ABSENT, context), found]) if is_absent else found

        def relation(terms: tuple[Term, ...], context: Context) -> Formula:
            if terms[-1] is _ABSENT:
                return modified.relation(terms[:-1], context)
            return whole.relation(terms, context)

        other = phrase.object._replace(over=over)
        return VerbPhrase(relation, (*modified.objects, other), modified.negated)

    return with_own_assertion


@prose_construction("by_adverb", "ADVERB|COMPARATIVE+ -> Modifier")
def by_adverb(*adverbs: Leaf) -> Modification:
    """ "Very loudly" is two modifiers, so that it implies "loudly"."""

    def modify(modified: VerbPhrase) -> VerbPhrase:
        for adverb in adverbs:
            modified = _by_one_adverb(adverb)(modified)
        return modified

    return modify


def _by_one_adverb(adverb: Leaf) -> Modification:
    def modifier_of(_: tuple[Term, ...], context: Context) -> Modifier | None:
        setting = setting_of(context)
        word = setting.words[adverb.position].lower
        if setting.has(adverb, "non-veridical") or setting.has(adverb, "rarely"):
            setting.doubt(f'"{word}" is read as part of the predicate, though it may cover more')
        elif setting.has(adverb, "frequency"):
            setting.doubt(f'"{word}" is read as a plain adverb', only_if_neutral=True)
        is_emphatic = setting.has(adverb, "intensifier") and setting.has(
            adverb, "veridical-sentence"
        )
        if is_emphatic and context.allows_any:  # Who is not really tall may still be tall.
            setting.doubt(f'"{word}" is read as adding nothing, though it may give a degree')
        following = setting.words[adverb.position + 1 :][:1]
        if word == "too" and any(each.tags.keys() & {"ADJECTIVE", "ADVERB"} for each in following):
            return Modifier(word)
        # "Clearly" and "also" add nothing.
        return None if setting.has(adverb, "veridical-sentence") else Modifier(word)

    return adding(modifier_of)


@prose_construction("by_particle", "PARTICLE -> Modifier")
def by_particle(particle: Leaf) -> Modification:
    return adding(lambda _, context: Modifier(setting_of(context).lemma(particle)))


@prose_construction("by_nothing", '"of" "course" -> Modifier')
def by_nothing() -> Modification:
    return lambda modified: modified


@prose_construction("by_phrase", "PREPOSITION? ADVERB|ADJECTIVE? -> Modifier", takes_phrase=True)
def by_phrase(phrase: Phrase, *_: Leaf) -> Modification:
    def modifier_of(_: tuple[Term, ...], context: Context) -> Modifier:
        setting = setting_of(context)
        return Modifier(setting.text(phrase, "_"))

    return adding(modifier_of)


@prose_construction("by_time", "NounPhrase -> Modifier", takes_phrase=True)
def by_time(phrase: Phrase, _: NounPhrase) -> Modification:
    """ "Every day" says when, and is one adverb."""
    return by_phrase(phrase)


@prose_construction("by_comparison", "Degree? NounPhrase -> Modifier", takes_phrase=True)
def by_comparison(phrase: Phrase, *parts: object) -> Modification:
    other, degree = parts[-1], phrase.parts[0]
    assert isinstance(other, NounPhrase)

    def marker(context: Context) -> str:
        word = setting_of(context).text(degree, "_") if isinstance(degree, Phrase) else "more"
        return f"{word}_than"

    return adding_object(marker, placed(other, PhraseRole.PREPOSITIONAL))


def adding_whole(
    phrase: Phrase, inner: VerbPhrase, is_complement: bool, controller: int = 0
) -> Modification:
    """`controller` is the argument that the inner verb phrase is about."""

    def modifier_of(terms: tuple[Term, ...], context: Context) -> Modifier:
        term = terms[controller]
        return kept_whole(
            phrase,
            lambda within: inner.of(term, within),
            context,
            term,
            is_controlled=True,
            is_complement=is_complement,
        )

    return adding(modifier_of)


@prose_construction(
    "by_gerund", "PREPOSITION|SUBORDINATOR VerbPhrase -> Modifier", takes_phrase=True
)
@prose_construction("by_infinitive", "VerbPhrase -> Modifier", takes_phrase=True)
def by_verb_phrase(phrase: Phrase, *parts: Leaf | VerbPhrase) -> Modification:
    inner = parts[-1]
    assert isinstance(inner, VerbPhrase)
    return adding_whole(phrase, inner, is_complement=False)


@prose_construction("with_modifier", "VerbPhrase Modifier -> VerbPhrase", takes_phrase=True)
def with_modifier(phrase: Phrase, modified: VerbPhrase, modify: Modification) -> VerbPhrase:
    """What one looks for need not exist."""
    found, words = modify(modified), phrase.parts[-1]
    if not (isinstance(words, Phrase) and words.construction == "by_preposition"):
        return found
    *others, last = found.objects

    def over(scope: Property, context: Context) -> Formula:
        setting = setting_of(context)
        pair = f"{setting.lemma(phrase.head)}_{setting.lemma(next(words.leaves()))}"
        is_intensional = setting.discourse.lexicon.has(pair, "no-real-object")
        return last.over(scope, changed(context, intension=pair * is_intensional))

    return found._replace(objects=(*others, last._replace(over=over)))


@prose_construction("with_each_modifier", "VerbPhrase Modifier AND Modifier -> VerbPhrase")
def with_each_modifier(modified: VerbPhrase, *modifiers: Modification) -> VerbPhrase:
    found: VerbPhrase = joined(conjoin, *(modify(modified) for modify in modifiers))
    return found


@prose_construction("with_some_modifier", "VerbPhrase Modifier OR Modifier -> VerbPhrase")
def with_some_modifier(modified: VerbPhrase, *modifiers: Modification) -> VerbPhrase:
    found: VerbPhrase = joined(disjoin, *(modify(modified) for modify in modifiers))
    return found


@prose_construction(
    "with_either_modifier", 'VerbPhrase "either" Modifier OR Modifier -> VerbPhrase'
)
def with_either_modifier(modified: VerbPhrase, *modifiers: Modification) -> VerbPhrase:
    found: VerbPhrase = either_or(*(modify(modified) for modify in modifiers))
    return found


@prose_construction("meanwhile", "VerbPhrase VerbPhrase -> VerbPhrase")
def meanwhile(main: VerbPhrase, also: VerbPhrase) -> VerbPhrase:
    """Whoever sits holding a sign sits, and is holding a sign."""

    def relation(terms: tuple[Term, ...], context: Context) -> Formula:
        form = setting_of(context).form._replace(passive=False)
        second = also.of(terms[0], afresh(context, form=form))
        return conjoin([main.relation(terms, context), second])

    return main._replace(relation=relation)


@prose_construction("by_between", '"between" NounPhrase AND NounPhrase -> Modifier')
def by_between(one: NounPhrase, other: NounPhrase) -> Modification:
    first, second = (
        adding_object(lambda _: "between", placed(one, PhraseRole.PREPOSITIONAL)),
        adding_object(lambda _: "and", placed(other, PhraseRole.PREPOSITIONAL)),
    )
    return lambda modified: second(first(modified))
