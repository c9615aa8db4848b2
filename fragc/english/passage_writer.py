"""Writing a structure as a passage. Every passage is read again before it is returned."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from fragc.errors import FragcError, listed, quoted
from fragc.logic.formulas import symbol_for
from fragc.logic.parts_of_speech import PartOfSpeech
from fragc.logic.signatures import places
from fragc.logic.structures import Structure, store_of

from . import morphology
from .lexicon import bundled
from .passages import may_be_plural_adjective, read_passage
from .phrasing import Glossary, as_written, is_infinitive
from .vocabulary import Vocabulary

_REFUSAL = "the structure cannot be written as English"
_GLOSSARY_PARTS = {
    PartOfSpeech.NOUN: "NOUN",
    PartOfSpeech.ADJECTIVE: "ADJ",
    PartOfSpeech.INTRANSITIVE: "VERB",
}


def glossary_of(structure: Structure) -> Glossary:
    """Keeps "Tweety flies", "Al is a dance" and "Al is blicky" as the structure had them."""
    lemmas = Vocabulary.of(structure).lemmas
    # Where the dictionary agrees it stays in charge, since it knows that "adult" is also a noun.
    return Glossary(
        {
            lemmas[predicate]: _GLOSSARY_PARTS[part]
            for predicate, part in store_of(structure).parts_of_speech.items()
            if part.arity == 1 and part is not _usual_part(lemmas[predicate])
        }
    )


def _usual_part(lemma: str) -> PartOfSpeech:
    if morphology.is_intransitive(lemma):
        return PartOfSpeech.INTRANSITIVE
    return PartOfSpeech.ADJECTIVE if morphology.is_adjective(lemma) else PartOfSpeech.NOUN


def write_passage(structure: Structure, glossary: Glossary | None = None) -> str:
    glossary = glossary or glossary_of(structure)
    definite = [name.startswith("the ") for name in structure.domain]
    names = [name if name.startswith("the ") else _capital(name) for name in structure.domain]
    lemmas = Vocabulary.of(structure).lemmas
    one, several = ("individual", "individuals") if any(definite) else ("person", "people")
    verb = f"is the only {one}" if len(names) == 1 else f"are {several}"
    sentences = [f"{listed(names)} {verb} in a group."]
    for predicate, arity in structure.predicates.items():
        lemma, facts = lemmas[predicate], list(store_of(structure).facts(predicate))
        if arity is None:
            is_verb = lemma in bundled().transitive
            arity = 2 if is_verb and lemma not in bundled().plurals else 1
        if arity == 1:
            sentences += _memberships(lemma, [names[fact[0]] for fact in facts], glossary)
        elif arity == 2:
            sentences += _relations(lemma, [(names[first], names[last]) for first, last in facts])
        else:
            raise FragcError(f"{_REFUSAL}: {quoted(predicate)} has {places(arity)}")
    passage = " ".join(map(_capital, sentences))
    _require_faithful(passage, structure, names, lemmas)
    return passage


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]


def _memberships(lemma: str, members: list[str], glossary: Glossary) -> Iterator[str]:
    if glossary.is_intransitive(lemma):
        verb = glossary.third_person(lemma)
        yield from (f"{member} {verb}." for member in members or ["No one"])
        return
    adjective = glossary.is_adjective(lemma)
    plural = lemma if adjective else morphology.inflect(lemma, "NOUN")
    # "Bases" would come back as "base", so "basis" is stated in the singular.
    plural_reads_back = morphology.lemma_candidates(plural, "NOUN", True)[0] == lemma
    # So is a word whose plural sentence would show the other part of speech.
    if plural == lemma and adjective != may_be_plural_adjective(lemma):
        plural_reads_back = False
    if len(members) > 1 and plural_reads_back:
        yield f"{listed(members)} are {as_written(plural)}."
    elif members:
        yield from (f"{member} is {glossary.complement(lemma)}." for member in members)
    elif plural_reads_back and not adjective:
        yield f"There are no {as_written(plural)}."
    else:
        yield f"No one is {glossary.complement(lemma)}."


def _relations(lemma: str, pairs: list[tuple[str, str]]) -> Iterator[str]:
    if not is_infinitive(lemma):
        raise FragcError(f"{_REFUSAL}: {quoted(lemma)} is not the infinitive of a verb")
    verb = morphology.inflect(lemma, "VERB")
    if not pairs:
        yield f"No one {verb} anyone."
    for subject, group in groupby(pairs, key=lambda pair: pair[0]):
        yield f"{subject} {verb} {listed(pair[1] for pair in group)}."


def _require_faithful(
    passage: str, structure: Structure, names: list[str], lemmas: dict[str, str]
) -> None:
    try:
        read_back = read_passage(passage)
    except FragcError as error:
        excerpt = passage[max(0, error.offset - 20) : error.offset + 20]
        cause = error.message.partition(". ")[0]
        raise FragcError(f'{_REFUSAL}: "{excerpt}" would not read back: {cause}') from None
    if list(map(symbol_for, read_back.domain)) != list(map(symbol_for, names)):
        raise FragcError(f"{_REFUSAL}: its names would not read back")
    for predicate, lemma in lemmas.items():
        if lemma not in read_back.predicates or (
            list(store_of(read_back).facts(lemma)) != list(store_of(structure).facts(predicate))
        ):
            raise FragcError(f"{_REFUSAL}: {quoted(predicate)} would not read back")
