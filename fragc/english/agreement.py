"""Agreement: which words follow which noun's number, and where a sentence slips.

It is kept out of the grammars and the meanings, so a slip never changes a formula.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from . import morphology
from .function_words import IS_PLURAL, VERBS
from .groups import Group
from .morphology import forms
from .vocabulary import Use

_OTHER_NUMBER = {"is": "are", "are": "is", "does": "do", "do": "does", "s": "are", "re": "is"}


def is_plural(group: Group, words: Sequence[str]) -> bool:
    """The group's number, from its surest sign: determiner, known noun, verb, then spelling."""
    if group.plural is not None:
        return group.plural
    if group.kind == "pronoun":
        return words[group.head.position] in ("they", "them")
    shown = None if group.determiner is None else IS_PLURAL.get(words[group.determiner])
    if shown is not None:
        return shown
    noun = forms(words[group.head.position], "NOUN")
    if group.has_noun and noun.may_be_lemma != bool(noun.stems) and (noun.known or noun.stems):
        return bool(noun.stems)
    for terminal, position in group.finite:
        word = words[position]
        return not forms(word, "VERB").stems if terminal in VERBS else IS_PLURAL[word]
    return bool(noun.stems)


def uses_in(group: Group, words: Sequence[str], plural: bool) -> Iterator[tuple[int, Use]]:
    """Each content word's position, with the form that agreement calls for there."""
    if group.has_noun:
        yield group.head.position, Use(words[group.head.position], "NOUN", plural)
        for position in group.fellows:
            yield position, Use(words[position], "NOUN", plural)
    for position in (
        group.modifiers if group.kind == "definite" else group.adjectives + group.modifiers
    ):
        yield position, Use(words[position], "NOUN", False)
    for terminal, position in group.finite:
        if terminal in VERBS:
            yield position, Use(words[position], "VERB", not plural, terminal != "VERB")
    for terminal, position in group.infinitives:
        yield position, Use(words[position], "VERB", False, terminal != "VERB")
    for article, position in group.complements:
        yield position, Use(words[position], "NOUN", plural and article is None)


class Slip(NamedTuple):
    position: int
    correction: str


def find_slips(
    group: Group, words: Sequence[str], lemmas: dict[int, str], has_one_referent: bool
) -> Iterator[Slip]:
    """`has_one_referent` says that every pronoun refers to the main subject."""
    plural = is_plural(group, words)
    bare = {position for article, position in group.complements if article is None}
    for position, (word, part, inflected, _) in uses_in(group, words, plural):
        lemma = lemmas[position]
        if position in bare and word == lemma:
            # An adjective, or a word that may be one, takes neither plural nor article.
            if morphology.word_classes(lemma) - {"VERB"} != {"NOUN"}:
                continue
            if not plural and lemma not in forms(word, part).stems:
                yield Slip(position, f"{morphology.article_for(lemma)} {lemma}")
        if not inflected and word != lemma:
            yield Slip(position, lemma)
        elif inflected and word == lemma and lemma not in forms(word, part).stems:
            if part == "VERB" and morphology.other_tense_of(word):
                continue
            yield Slip(position, morphology.inflect(lemma, part))
    for terminal, position in group.finite:
        if terminal not in VERBS and IS_PLURAL[words[position]] != plural:
            yield Slip(position, _OTHER_NUMBER[words[position]])
    for position in group.reflexives:
        if plural and words[position] not in ("themselves", "themself"):
            yield Slip(position, "themselves")
    for position in group.pronouns if has_one_referent else ():
        if plural and words[position] != "them":
            yield Slip(position, "them")
    articles = [group.determiner]
    for article, position in group.complements:
        if article is not None and (plural or not morphology.may_be_noun(lemmas[position])):
            yield Slip(article, "")
        else:
            articles.append(article)
    for article in articles:
        if article is not None and words[article] in ("a", "an"):
            right = morphology.article_for(words[article + 1])
            if words[article] != right:
                yield Slip(article, right)
