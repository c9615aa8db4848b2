"""Facts that are stated in words, and the structure that they make."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import product
from typing import NamedTuple

from fragc.english.reading.uses import Use, choose_lemma, settled_lemmas, two_roles
from fragc.errors import FragcError
from fragc.logic.fact_store import FactStore
from fragc.logic.parts_of_speech import PartOfSpeech
from fragc.logic.structures import Structure, structure_of


class StatedFact(NamedTuple):
    """That a word holds, or does not, of every choice of one individual for each argument."""

    use: Use
    # In a denial, an argument may be the name of a variable, which stands for anyone.
    arguments: tuple[Sequence[int] | str, ...]
    denied: bool
    place: int


def build_structure(
    domain: Sequence[str],
    facts: Sequence[StatedFact],
    error_at: Callable[[int, str], FragcError],
    part_of_speech: Callable[[StatedFact, str], PartOfSpeech | None],
    empty: Iterable[Use] = (),
) -> Structure:
    """`part_of_speech` is also given the word's lemma. `empty` may hold of no one, in any role."""
    first_facts: dict[Use, StatedFact] = {}
    for fact in facts:
        first_facts.setdefault(fact.use, fact)
    settled = settled_lemmas(first_facts)
    predicates: dict[Use, str] = {}
    first_uses: dict[str, Use] = {}
    spellings: dict[str, Sequence[str]] = {}
    parts: dict[str, PartOfSpeech] = {}
    for use, fact in first_facts.items():
        try:
            lemmas = (chosen,) if (chosen := choose_lemma(use, settled)) else use.lemmas
        except FragcError as error:
            raise error_at(fact.place, error.message) from None
        predicate = predicates[use] = use.symbol(lemmas[0])
        spellings.setdefault(predicate, tuple(map(use.symbol, lemmas)))
        first = first_uses.setdefault(predicate, use)
        if first.word_class.frame is not use.word_class.frame or first.arity != use.arity:
            raise error_at(fact.place, two_roles(predicate, first, use))
        # The singular decides, since only there does an article tell a noun from an adjective.
        if first is use or (first.inflected and not use.inflected):
            first_uses[predicate], part = use, part_of_speech(fact, lemmas[0])
            parts |= {predicate: part} if part else {}
    arities: dict[str, int | None] = {symbol: use.arity for symbol, use in first_uses.items()}
    for lexicon, word in ((use.lexicon, use.word) for use in empty):
        if arities.keys().isdisjoint(
            (*lexicon.lemmas(word, "noun"), *lexicon.lemmas(word, "verb"))
        ):
            arities[word] = None
    store = FactStore(domain, arities, lemmas=spellings, parts_of_speech=parts)
    for use, arguments, denied, _ in facts:
        if not denied:
            store.add_product(predicates[use], [e for e in arguments if not isinstance(e, str)])
    for use, arguments, denied, place in facts:
        if stated := denied and _covered_fact(store, predicates[use], arguments):
            written = f"{predicates[use]}({', '.join(domain[at] for at in stated)})"
            raise error_at(place, f"this contradicts the fact {written}, stated elsewhere")
    return structure_of(store)


def _covered_fact(
    store: FactStore, predicate: str, arguments: Sequence[Sequence[int] | str]
) -> tuple[int, ...] | None:
    """A fact that a denial covers, if there is one."""
    variables = [(at, each) for at, each in enumerate(arguments) if isinstance(each, str)]
    if len(variables) == len(arguments):
        facts = store.facts(predicate)
    else:
        choices = (range(len(store.domain)) if isinstance(e, str) else e for e in arguments)
        facts = (fact for fact in product(*choices) if store.holds(predicate, fact))
    # "No one loves himself" has one variable twice.
    alike = [(at, arguments.index(variable)) for at, variable in variables]
    return next((fact for fact in facts if all(fact[a] == fact[b] for a, b in alike)), None)
