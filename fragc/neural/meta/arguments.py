"""What a model learns from: the valid forms of argument, as Z3 finds them, and sums."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import permutations, product
from typing import NamedTuple

from fragc.logic.formulas import conjoin
from fragc.logic.signatures import signature_of
from fragc.meta.formulas import joined, to_formula
from fragc.meta.functions import OPERATIONS
from fragc.meta.metas import Meta, Part, mapped
from fragc.proving.claims import Claim
from fragc.proving.satisfiability import Prover

NOUN_SLOTS, NAME_SLOT, VERB_SLOT = ("A", "B", "C", "D"), "N", "V"
REQUESTS = {"calculate": "computational", "write": "writing"}


class Form(NamedTuple):
    premises: tuple[Meta, ...]
    conclusion: Meta


class Words(NamedTuple):
    nouns: Sequence[str]
    names: Sequence[str]
    verbs: Sequence[str]
    numbers: Sequence[str]


class Lesson(NamedTuple):
    given: Meta
    answer: Meta


def _categorical(first: str, second: str) -> list[Meta]:
    signs = ("all", "be"), ("no", "be"), ("some", "be"), ("some", Meta("not", "decorate", "be"))
    return [
        Meta(Meta(determiner, "det", subject), verb, rest)
        for determiner, verb in signs
        for subject, rest in ((first, second), (second, first))
    ]


def _singular(noun: str) -> list[Meta]:
    return [Meta(NAME_SLOT, verb, noun) for verb in ("be", Meta("not", "decorate", "be"))]


def _relational(first: str, second: str) -> list[Meta]:
    return [
        Meta(Meta(one, "det", first), VERB_SLOT, Meta(other, "det", second))
        for one, other in product(("all", "some"), ("all", "no", "some"))
    ]


def _relational_with_name(noun: str) -> list[Meta]:
    phrases = [Meta(determiner, "det", noun) for determiner in ("all", "no", "some")]
    return [
        meta
        for phrase in phrases
        for meta in (Meta(NAME_SLOT, VERB_SLOT, phrase), Meta(phrase, VERB_SLOT, NAME_SLOT))
    ]


@cache
def valid_forms() -> list[Form]:
    """Syllogisms, with a name, a verb or both too, and chains of three premises."""
    families = (
        ([_categorical("A", "B"), _categorical("B", "C")], _categorical("A", "C")),
        ([_categorical("A", "B"), _singular("A")], _singular("B")),
        ([_relational("A", "B"), _categorical("B", "C")], _relational("A", "C")),
        ([_relational("A", "B"), _categorical("A", "C")], _relational("C", "B")),
        ([_relational("A", "B"), _singular("A")], _relational_with_name("B")),
        ([_relational("A", "B"), _singular("B")], _relational_with_name("A")),
        ([_relational_with_name("A"), _categorical("A", "B")], _relational_with_name("B")),
        ([_categorical(*pair) for pair in ("AB", "BC", "CD")], _categorical("A", "D")),
    )
    found: dict[frozenset[Part], Form] = {}
    for choices, conclusions in families:
        for form in _valid(choices, conclusions):
            found.setdefault(_up_to_renaming(form), form)
    return list(found.values())


def _valid(choices: list[list[Meta]], conclusions: list[Meta]) -> Iterator[Form]:
    """Each premise links two terms that no other does, so a valid argument needs them all."""
    claims = {meta: Claim("", to_formula(meta)) for own in choices for meta in own}
    denials = {meta: Claim("", to_formula(meta), value=False) for meta in conclusions}
    signature = signature_of(conjoin(claim.formula for claim in claims.values()))
    for premises in product(*choices):
        given, prover = [claims[each] for each in premises], Prover(signature, 60)
        for conclusion, denial in denials.items():
            if prover.satisfiable([[*given, denial]]) == [False]:
                yield Form(premises, conclusion)
                break


def _up_to_renaming(form: Form) -> frozenset[Part]:
    """The same for two forms that differ only in their letters and the order of their premises."""
    return frozenset(
        _filled(joined(list(order), "and"), dict(zip(NOUN_SLOTS, letters, strict=True)))
        for order in permutations(form.premises)
        for letters in permutations(NOUN_SLOTS)
    )


def _filled(meta: Meta, words: dict[str, str]) -> Meta:
    return Meta(*(mapped(part, lambda concept: words.get(concept, concept)) for part in meta))


def argument(form: Form, words: Words, chance: random.Random) -> Form:
    """The form with words for its letters, and its premises in any order."""
    chosen = dict(zip(NOUN_SLOTS, chance.sample(words.nouns, len(NOUN_SLOTS)), strict=True))
    chosen |= {NAME_SLOT: chance.choice(words.names), VERB_SLOT: chance.choice(words.verbs)}
    premises = chance.sample(form.premises, len(form.premises))
    return Form(tuple(_filled(each, chosen) for each in premises), _filled(form.conclusion, chosen))


def request(verb: str, left: str, sign: str, right: str) -> Lesson:
    """ "Calculate 1 + 2", and the meta whose function answers it."""
    concept = f"{REQUESTS[verb]} {OPERATIONS[sign][0]}"
    return Lesson(Meta(verb, "apply on", Meta(left, sign, right)), Meta(left, concept, right))


def lessons(forms: Sequence[Form], words: Words, chance: random.Random) -> Iterator[Lesson]:
    """Without end; a third are sums. Small numbers and equal operands get their share."""
    while True:
        for _ in range(2):
            premises, conclusion = argument(chance.choice(forms), words, chance)
            yield Lesson(joined(list(premises), "and"), conclusion)
        left, right = (chance.choice(chance.choice((words.numbers, "0123456789"))) for _ in "lr")
        verb, sign = chance.choice(list(REQUESTS)), chance.choice(list(OPERATIONS))
        yield request(verb, left, sign, left if chance.random() < 0.1 else right)
