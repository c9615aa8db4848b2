"""The ways in which a reply may write the predicates of a problem."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache

from fragc.english.words.lexicon import bundled


@lru_cache(maxsize=16_384)
def inflected_forms(predicate: str, arity: int) -> tuple[str, ...]:
    """The plural of a noun or the "-s" form of a verb: the dictionary's, and the regular ones."""
    lemma = predicate.lower()
    listed = bundled().inflect(lemma, "noun" if arity == 1 else "verb")
    regular = lemma[:-1] + "ies" if lemma.endswith("y") else lemma + "es"
    return listed.lower(), lemma + "s", regular


def word_forms(arities: Mapping[str, int]) -> dict[str, str]:
    """Gives the predicate for each form, in lower case. A lemma wins over another's plural."""
    forms = {form: each for each, arity in arities.items() for form in inflected_forms(each, arity)}
    return forms | {each.lower(): each for each in arities}
