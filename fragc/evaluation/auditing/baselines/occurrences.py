"""Lists the predicates of a sentence with their polarities, from its formula or from its words."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from fragc.logic.formulas import Atom, Formula, Iff, Implies, Not, Quantified, Quantifier, Xor
from fragc.logic.traversal import children

from .word_counts import is_content_word, stem, words_of

POSITIVE, NEGATIVE, BOTH = 1, -1, 0
# The polarity that each quantifier gives its restrictor and its scope.
_MONOTONICITY = {
    Quantifier.ALL: (NEGATIVE, POSITIVE),
    Quantifier.SOME: (POSITIVE, POSITIVE),
    Quantifier.AT_LEAST: (POSITIVE, POSITIVE),
    Quantifier.MORE_THAN: (POSITIVE, POSITIVE),
    Quantifier.AT_MOST: (NEGATIVE, NEGATIVE),
    Quantifier.FEWER_THAN: (NEGATIVE, NEGATIVE),
    Quantifier.EXACTLY: (BOTH, BOTH),
}
_NEGATORS = frozenset("not no non never nobody nothing none neither nor t".split())


class SignedPredicate(NamedTuple):
    """In "every judge is happy", "judge" is negative and "happy" is positive."""

    predicate: str
    polarity: int


def occurrences_in(formula: Formula, polarity: int = POSITIVE) -> Iterator[SignedPredicate]:
    """Yields them in reading order."""
    match formula:
        case Atom(predicate):
            yield SignedPredicate(predicate, polarity)
        case Not(operand):
            yield from occurrences_in(operand, -polarity)
        case Implies(left, right):
            yield from occurrences_in(left, -polarity)
            yield from occurrences_in(right, polarity)
        case Quantified(kind, _, restrictor, scope):
            of_restrictor, of_scope = _MONOTONICITY[kind]
            if restrictor is not None:
                own = BOTH if formula.is_proportional else of_restrictor
                yield from occurrences_in(restrictor, own * polarity)
            yield from occurrences_in(scope, of_scope * polarity)
        case _:
            for child in children(formula):
                yield from occurrences_in(child, polarity * (not isinstance(formula, Iff | Xor)))


def occurrences_in_words(sentence: str) -> list[SignedPredicate]:
    """For English that cannot be parsed: the content word after a negation is negative."""
    found, polarity = [], POSITIVE
    for word in words_of(sentence.lower()):
        if word in _NEGATORS:
            polarity = -polarity
        elif is_content_word(word):
            found.append(SignedPredicate(stem(word), polarity))
            polarity = POSITIVE
    return found


def occurrences_by_sentence(passage: str) -> list[list[SignedPredicate]]:
    return [occurrences_in_words(each) for each in re.split(r"[.!?;\n]+", passage)]
