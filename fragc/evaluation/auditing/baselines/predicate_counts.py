"""The features of the baselines on polarity and on overlap.

No feature names a word, so what is learnt carries over to new words. The claim's predicates come
in the claim's order, and the others are seen only as a histogram.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

from fragc.logic.formulas import Formula
from fragc.logic.structures import Structure, store_of

from .occurrences import (
    NEGATIVE,
    POSITIVE,
    SignedPredicate,
    occurrences_by_sentence,
    occurrences_in,
    occurrences_in_words,
)

_PREDICATES_SEEN = 8
# A histogram's last bin takes all counts from this one up.
_LARGEST_COUNT = 4
_PAIRS = [(first, second) for second in range(_PREDICATES_SEEN) for first in range(second)]
# The sets of individuals that a predicate holds of, as bits: one set, or one for each subject.
_Extension = list[int]


class PredicateCounts(NamedTuple):
    polarity: list[float]
    overlap: list[float]


def counts_in_premises(premises: Iterable[Formula], claims: Iterable[Formula]) -> PredicateCounts:
    claim = [each for formula in claims for each in occurrences_in(formula)]
    return _counts_in_sentences([list(occurrences_in(each)) for each in premises], claim)


def counts_in_words(passage: str, claim: str) -> PredicateCounts:
    return _counts_in_sentences(occurrences_by_sentence(passage), occurrences_in_words(claim))


def _counts_in_sentences(
    sentences: Sequence[Sequence[SignedPredicate]], claim: Sequence[SignedPredicate]
) -> PredicateCounts:
    """Two predicates overlap in each sentence that mentions both."""
    signs = Counter(each for sentence in sentences for each in sentence)
    predicates = {each.predicate for each in signs}
    totals = [
        (signs[SignedPredicate(p, POSITIVE)], signs[SignedPredicate(p, NEGATIVE)])
        for p in predicates
    ]
    polarity = _polarity_summary(totals)
    for predicate, own in claim[:_PREDICATES_SEEN]:
        same = signs[SignedPredicate(predicate, own or POSITIVE)]
        opposite = signs[SignedPredicate(predicate, -(own or POSITIVE))]
        polarity += own, same, opposite, same - opposite
    mentions = [sorted({each.predicate for each in sentence})[:100] for sentence in sentences]
    together = Counter(pair for own in mentions for pair in combinations(own, 2))
    overlap = _histogram(together.values())
    for first, second in _pairs_of(claim):
        pair = min(first.predicate, second.predicate), max(first.predicate, second.predicate)
        overlap.append(together[pair])
    return PredicateCounts(polarity, overlap)


def _polarity_summary(totals: Sequence[tuple[int, int]]) -> list[float]:
    """Sums over each predicate's positive and negative counts, and how many have each two."""
    capped = Counter((min(p, _LARGEST_COUNT), min(n, _LARGEST_COUNT)) for p, n in totals)
    bins = range(_LARGEST_COUNT + 1)
    return [
        sum(positive for positive, _ in totals),
        sum(negative for _, negative in totals),
        sum(0 in each for each in totals),
        sum(abs(positive - negative) for positive, negative in totals),
        sum(positive * negative for positive, negative in totals),
        *(capped[positive, negative] for positive in bins for negative in bins),
    ]


def _histogram(counts: Iterable[int]) -> list[float]:
    capped = Counter(min(count, _LARGEST_COUNT) for count in counts)
    return [capped[count] for count in range(_LARGEST_COUNT + 1)]


def _pairs_of(claim: Sequence[SignedPredicate]) -> list[tuple[SignedPredicate, SignedPredicate]]:
    return [(claim[first], claim[second]) for first, second in _PAIRS if second < len(claim)]


def counts_in_structure(structure: Structure, formula: Formula) -> PredicateCounts:
    """A fact is a positive occurrence of its predicate, and a missing fact a negative one."""
    size, arities = len(structure.domain), structure.predicates
    claim = list(occurrences_in(formula))[:_PREDICATES_SEEN]
    extensions = {each.predicate: _extension(structure, each.predicate) for each in claim}
    polarity: list[float] = [size]
    for predicate, own in claim:
        facts = sum(map(int.bit_count, extensions[predicate]))
        missing = size ** (arities.get(predicate) or 1) - facts
        same, opposite = (missing, facts) if own == NEGATIVE else (facts, missing)
        polarity += own, same, opposite, same / (facts + missing)
    overlap: list[float] = [size]
    for first, second in _pairs_of(claim):
        overlap += _overlaps(extensions[first.predicate], extensions[second.predicate], size)
    return PredicateCounts(polarity, overlap)


def _extension(structure: Structure, predicate: str) -> _Extension:
    """A predicate with no facts, or with neither one argument nor two, is an empty set."""
    if structure.predicates.get(predicate) not in (1, 2):
        return [0]
    return [int.from_bytes(row.tobytes(), "little") for row in store_of(structure).rows(predicate)]


def _overlaps(first: _Extension, second: _Extension, size: int) -> list[float]:
    """Returns four counts.

    Two sets, or two relations, give the sizes of the regions of their Venn diagram. A set and a
    relation give the relation's facts with a subject in the set and outside it, then an object.
    """
    if len(first) == len(second):
        both = sum((one & other).bit_count() for one, other in zip(first, second, strict=True))
        only = [sum(map(int.bit_count, each)) - both for each in (first, second)]
        return [both, *only, size * len(first) - both - sum(only)]
    (members,), relation = sorted((first, second), key=len)
    facts = sum(map(int.bit_count, relation))
    subjects = sum(row.bit_count() for at, row in enumerate(relation) if members >> at & 1)
    objects = sum((row & members).bit_count() for row in relation)
    return [subjects, facts - subjects, objects, facts - objects]
