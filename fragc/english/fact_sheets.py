"""Collecting facts that are stated in words, and resolving the words to predicates."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import product
from types import MappingProxyType
from typing import NamedTuple

from fragc.errors import FragcError, quoted
from fragc.logic.fact_store import FactStore
from fragc.logic.parts_of_speech import PartOfSpeech
from fragc.logic.structures import Structure, structure_of

from .function_words import GENERAL_NOUNS
from .morphology import lemma_candidates
from .vocabulary import Use, choose_lemma, role_of, settled_lemmas, two_roles


class Statement(NamedTuple):
    """That a word holds, or does not, of every choice of one individual for each argument."""

    use: Use
    # None is "anyone", in a denial.
    arguments: tuple[Sequence[int] | None, ...]
    denied: bool
    place: int


def build_structure(
    domain: Sequence[str],
    statements: Sequence[Statement],
    error_at: Callable[[int, str], FragcError],
    part_at: Callable[[int], PartOfSpeech | None],
    empty: Iterable[str] = (),
    declared: Mapping[str, Sequence[str]] = MappingProxyType({}),
) -> Structure:
    """`part_at` gives the part of speech that the statement at a place shows, if it shows one.

    `empty` are words that may hold of no one, and may be nouns or verbs.
    `declared` gives a word its lemma, followed by any others that its forms would be taken for.
    """
    first_places: dict[Use, int] = {}
    for statement in statements:
        first_places.setdefault(statement.use, statement.place)
    settled = settled_lemmas(first_places)
    predicates: dict[Use, str] = {}
    arities: dict[str, int | None] = {}
    lemmas: dict[str, Sequence[str]] = {}
    one_place: dict[str, Use] = {}
    for use, place in first_places.items():
        candidates = declared.get(use.word)
        try:
            chosen = (
                None if candidates else GENERAL_NOUNS.get(use.word) or choose_lemma(use, settled)
            )
        except FragcError as error:
            raise error_at(place, error.message) from None
        candidates = candidates or ((chosen,) if chosen else use.candidates)
        predicate = predicates[use] = candidates[0]
        lemmas.setdefault(predicate, candidates)
        if arities.setdefault(predicate, use.arity) != use.arity:
            message = f"{quoted(predicate)} is used both as {role_of(1)} and as {role_of(2)}"
            raise error_at(place, message)
        first = one_place.setdefault(predicate, use) if use.arity == 1 else use
        if first.is_intransitive != use.is_intransitive:
            raise error_at(place, two_roles(predicate, first, use))
    for word in empty:
        spellings = {*lemma_candidates(word, "NOUN", None), *lemma_candidates(word, "VERB", None)}
        if spellings.isdisjoint(arities):
            arities[word] = None
    parts: dict[str, PartOfSpeech] = {}
    # The singular goes first, since only there does an article tell a noun from an adjective.
    for use in sorted(first_places, key=lambda use: bool(use.inflected)):
        if predicates[use] not in parts and (part := part_at(first_places[use])):
            parts[predicates[use]] = part
    store = FactStore(domain, arities, lemmas=lemmas, parts_of_speech=parts)
    for use, arguments, denied, _ in statements:
        if not denied:
            store.add_product(predicates[use], [each or () for each in arguments])
    for use, arguments, denied, place in statements:
        stated = denied and _stated(store, predicates[use], arguments)
        if stated:
            fact = f"{predicates[use]}({', '.join(domain[at] for at in stated)})"
            raise error_at(place, f"this contradicts the fact {fact}, stated elsewhere")
    return structure_of(store)


def _stated(
    store: FactStore, predicate: str, arguments: Sequence[Sequence[int] | None]
) -> tuple[int, ...] | None:
    """A fact that the denial covers, if there is one."""
    everyone = range(len(store.domain))
    if all(each is None for each in arguments):
        return next(store.facts(predicate), None)
    covered = product(*(everyone if each is None else each for each in arguments))
    return next((fact for fact in covered if store.holds(predicate, fact)), None)
