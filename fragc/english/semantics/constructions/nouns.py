"""Nouns, with the words that modify them."""

from __future__ import annotations

from fragc.english.semantics.meanings import Noun
from fragc.english.syntax.declarations import construction
from fragc.english.syntax.trees import Leaf


@construction("noun", "NOUN -> Noun")
def noun(word: Leaf) -> Noun:
    return Noun(word.position)


@construction("non_noun", "NON NOUN -> Noun")
def non_noun(word: Leaf) -> Noun:
    return Noun(word.position, negated=True)


@construction("modified", "ADJECTIVE Noun -> Noun", head="Noun")
def modified(adjective: Leaf, head: Noun) -> Noun:
    return head._replace(adjectives=(adjective.position, *head.adjectives))


@construction("other", '"other" Noun -> Noun', contrasts=True)
def other(head: Noun) -> Noun:
    return head._replace(is_other=True)


@construction("any_noun", "Noun OR Noun+ -> Noun")
def any_noun(*nouns: Noun) -> Noun:
    return Noun(nouns[0].position, alternatives=nouns)


@construction("all_nouns", "Noun AND Noun+ -> Noun")
def all_nouns(*nouns: Noun) -> Noun:
    return Noun(nouns[0].position, alternatives=nouns, needs_universal=True)
