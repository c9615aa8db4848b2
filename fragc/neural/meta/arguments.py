"""Makes the training data: valid forms of argument, as Z3 finds them, and arithmetic."""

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


class ArgumentForm(NamedTuple):
    premises: tuple[Meta, ...]
    conclusion: Meta


class ArgumentWords(NamedTuple):
    nouns: Sequence[str]
    names: Sequence[str]
    verbs: Sequence[str]
    numbers: Sequence[str]


class TrainingExample(NamedTuple):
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
def valid_forms() -> list[ArgumentForm]:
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
    found: dict[frozenset[Part], ArgumentForm] = {}
    for choices, conclusions in families:
        for form in _valid(choices, conclusions):
            found.setdefault(_up_to_renaming(form), form)
    return list(found.values())


def _valid(choices: list[list[Meta]], conclusions: list[Meta]) -> Iterator[ArgumentForm]:
    """Each premise links two terms that no other does, so a valid argument needs them all."""
    claims = {meta: Claim("", to_formula(meta)) for own in choices for meta in own}
    denials = {meta: Claim("", to_formula(meta), value=False) for meta in conclusions}
    signature = signature_of(conjoin(claim.formula for claim in claims.values()))
    for premises in product(*choices):
        given, prover = [claims[each] for each in premises], Prover(signature, 60)
        for conclusion, denial in denials.items():
            if prover.satisfiable([[*given, denial]]) == [False]:
                yield ArgumentForm(premises, conclusion)
                break


def _up_to_renaming(form: ArgumentForm) -> frozenset[Part]:
    """Returns a key that ignores a form's letters and the order of its premises."""
    return frozenset(
        _filled(joined(list(order), "and"), dict(zip(NOUN_SLOTS, letters, strict=True)))
        for order in permutations(form.premises)
        for letters in permutations(NOUN_SLOTS)
    )


def _filled(meta: Meta, words: dict[str, str]) -> Meta:
    return Meta(*(mapped(part, lambda concept: words.get(concept, concept)) for part in meta))


def argument(form: ArgumentForm, words: ArgumentWords, rng: random.Random) -> ArgumentForm:
    """Fills a form's letters with words, and shuffles its premises."""
    chosen = dict(zip(NOUN_SLOTS, rng.sample(words.nouns, len(NOUN_SLOTS)), strict=True))
    chosen |= {NAME_SLOT: rng.choice(words.names), VERB_SLOT: rng.choice(words.verbs)}
    premises = rng.sample(form.premises, len(form.premises))
    return ArgumentForm(
        tuple(_filled(each, chosen) for each in premises), _filled(form.conclusion, chosen)
    )


def request(verb: str, left: str, sign: str, right: str) -> TrainingExample:
    """ "Calculate 1 + 2", and the meta whose function answers it."""
    concept = f"{REQUESTS[verb]} {OPERATIONS[sign][0]}"
    return TrainingExample(
        Meta(verb, "apply on", Meta(left, sign, right)), Meta(left, concept, right)
    )


def training_examples(
    forms: Sequence[ArgumentForm], words: ArgumentWords, rng: random.Random
) -> Iterator[TrainingExample]:
    """Yields examples endlessly; a third are sums. Small and equal operands get their share."""
    while True:
        for _ in range(2):
            premises, conclusion = argument(rng.choice(forms), words, rng)
            yield TrainingExample(joined(list(premises), "and"), conclusion)
        left, right = (rng.choice(rng.choice((words.numbers, "0123456789"))) for _ in "lr")
        verb, sign = rng.choice(list(REQUESTS)), rng.choice(list(OPERATIONS))
        yield request(verb, left, sign, left if rng.random() < 0.1 else right)
