"""Comparatives. "Taller than" is one relation, and postulates make it an order."""

from __future__ import annotations

from typing import NamedTuple

from fragc.english.semantics.discourse.senses import SUBJECT, Sense, VerbForm
from fragc.english.semantics.discourse.settings import PhraseRole, atom_for, placed, setting_of
from fragc.english.semantics.meanings import Context, NounPhrase, Property, VerbPhrase
from fragc.english.syntax.trees import Leaf, Phrase
from fragc.english.words import dictionary
from fragc.logic.formulas import Formula, Term

from . import prose_construction

_IRREGULAR = {"best": "better", "worst": "worse"}


class Degree(NamedTuple):
    word: Leaf
    is_inflected: bool  # "Taller", and not "more famous".


@prose_construction(
    "degree", "COMPARATIVE|SUPERLATIVE|ADJECTIVE|ADVERB|VERB|GERUND -> Degree", takes_phrase=True
)
def degree(_: Phrase, word: Leaf) -> Degree:
    return Degree(word, word.terminal in ("COMPARATIVE", "SUPERLATIVE"))


def exceeds(degree: Degree, term: Term, other: Term | None, context: Context) -> Formula:
    """With no `other`, the comparative is a property of its own."""
    setting = setting_of(context)
    word = setting.words[degree.word.position].lower
    if degree.is_inflected:
        lemma = setting.lemma(degree.word)
        written = _IRREGULAR.get(word, word[:-2] + "r" if word.endswith("est") else word)
    else:
        is_short = len(word) <= 5 and dictionary.inflections(word, "ADJ", "JJR")
        lemma, written = word, is_short[0] if is_short else f"more_{word}"
    form = VerbForm(setting.form.modal, setting.form.past)
    if other is None:
        setting.doubt(f'"{word}" has nothing to be compared with', only_if_neutral=True)
        own = word if degree.is_inflected else written
        return atom_for(setting, Sense(own, "adjective", form=form), (term,), "", setting.modifiers)
    sense = Sense(lemma, "comparative", (SUBJECT, "than"), form)
    return atom_for(setting, sense, (term, other), written, setting.modifiers)


def _as_standard(other: NounPhrase) -> NounPhrase:
    """ "Taller than any judge" is taller than all of them."""

    def over(scope: Property, context: Context) -> Formula:
        place = (
            PhraseRole.HABITUAL_SUBJECT
            if other.kind in ("any", "bare")
            else PhraseRole.PREPOSITIONAL
        )
        is_denied = context.allows_any and setting_of(context).place is PhraseRole.OBJECT
        is_free = other.kind == "any" and is_denied and setting_of(context).chooses("any", "than")
        return placed(other, place).over(scope, context._replace(allows_any=is_free))

    return other._replace(over=over)


@prose_construction("compared", 'Degree "than" NounPhrase? -> VerbPhrase')
def compared(how: Degree, other: NounPhrase | None = None) -> VerbPhrase:
    return VerbPhrase(
        lambda terms, context: exceeds(how, terms[0], terms[1] if other else None, context),
        (_as_standard(other),) if other else (),
    )


@prose_construction("compared_less", '"less" ADJECTIVE "than" NounPhrase -> VerbPhrase')
def compared_less(word: Leaf, other: NounPhrase) -> VerbPhrase:
    return VerbPhrase(
        lambda terms, context: exceeds(Degree(word, False), terms[1], terms[0], context),
        (_as_standard(other),),
    )


@prose_construction("equated", '"as" ADJECTIVE "as" NounPhrase -> VerbPhrase')
def equated(word: Leaf, other: NounPhrase) -> VerbPhrase:
    def relation(terms: tuple[Term, ...], context: Context) -> Formula:
        setting = setting_of(context)
        form = VerbForm(setting.form.modal, setting.form.past)
        sense = Sense(setting.lemma(word), "equative", (SUBJECT, "as"), form)
        return atom_for(setting, sense, terms, "", setting.modifiers)

    return VerbPhrase(relation, (_as_standard(other),))
