"""Agreement: which words follow which noun's number, and where a sentence slips.

It is kept out of the grammars and the meanings, so a slip never changes a formula.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from . import morphology
from .function_words import IS_PLURAL
from .morphology import forms
from .syntax import Leaf, Phrase
from .vocabulary import Use

_OTHER_NUMBER = {"is": "are", "are": "is", "does": "do", "do": "does"}


@dataclass
class Group:
    """A noun or a name, with the positions of the words that agree with it."""

    head: Leaf
    determiner: int | None = None
    relative: int | None = None
    # "is", "does" and main verbs that have no "does".
    finite: list[Leaf] = field(default_factory=list)
    infinitives: list[int] = field(default_factory=list)
    # Each complement's article, if it has one, and its noun or adjective.
    complements: list[tuple[int | None, int]] = field(default_factory=list)
    pronouns: list[int] = field(default_factory=list)
    is_main_subject: bool = False


def find_groups(tree: Phrase) -> list[Group]:
    groups: list[Group] = []

    def noun_phrase(phrase: Phrase, main: Group | None) -> Group | None:
        if phrase.construction == "pronoun":
            if main is not None:
                main.pronouns += [leaf.position for leaf in phrase.leaves()]
            return None
        leaves = list(phrase.leaves())
        group = Group(next(leaf for leaf in leaves if leaf.terminal in ("NOUN", "NAME")))
        groups.append(group)
        group.is_main_subject = main is None
        if group.head.terminal == "NOUN":
            group.determiner = leaves[0].position
        if phrase.construction == "restricted":
            group.relative = next((p.position for p in leaves if p.terminal == "WHO"), None)
            verb_phrase(_phrases(phrase)[-1], group, main or group)
        return group

    def verb_phrase(phrase: Phrase, subject: Group, main: Group) -> None:
        helped = False
        for part in phrase.parts:
            if isinstance(part, Leaf):
                if part.terminal == "VERB" and helped:
                    subject.infinitives.append(part.position)
                elif part.terminal in ("BE", "DO", "VERB"):
                    subject.finite.append(part)
                    helped = True
            elif phrase.construction.endswith("verb"):
                noun_phrase(part, main)
            else:
                found = {leaf.terminal: leaf.position for leaf in part.leaves()}
                word = found["NOUN" if "NOUN" in found else "PROPERTY"]
                subject.complements.append((found.get("A"), word))

    def sentence(phrase: Phrase) -> None:
        if phrase.construction != "clause":
            for clause in _phrases(phrase):
                sentence(clause)
            return
        subject, predicate = _phrases(phrase)
        group = noun_phrase(subject, None)
        assert group is not None, "a pronoun as the subject is refused when its meaning is built"
        verb_phrase(predicate, group, group)

    sentence(tree)
    return groups


def _phrases(phrase: Phrase) -> list[Phrase]:
    return [part for part in phrase.parts if isinstance(part, Phrase)]


def is_plural(group: Group, words: Sequence[str]) -> bool:
    """The group's number, from its surest sign: determiner, known noun, verb, then spelling."""
    if group.determiner is None:
        return False
    shown = IS_PLURAL.get(words[group.determiner])
    if shown is not None:
        return shown
    noun = forms(words[group.head.position], "NOUN")
    if noun.may_be_lemma != bool(noun.stems) and (noun.known or noun.stems):
        return bool(noun.stems)
    for terminal, position in group.finite:
        word = words[position]
        return not forms(word, "VERB").stems if terminal == "VERB" else IS_PLURAL[word]
    return bool(noun.stems)


def uses_in(group: Group, words: Sequence[str], plural: bool) -> Iterator[tuple[int, Use]]:
    """Each content word's position, with the form that agreement calls for there."""
    if group.determiner is not None:
        yield group.head.position, Use(words[group.head.position], "NOUN", plural)
    for terminal, position in group.finite:
        if terminal == "VERB":
            yield position, Use(words[position], "VERB", not plural)
    for position in group.infinitives:
        yield position, Use(words[position], "VERB", False)
    for article, position in group.complements:
        yield position, Use(words[position], "NOUN", plural and article is None)


class Slip(NamedTuple):
    position: int
    correction: str


def find_slips(group: Group, words: Sequence[str], lemmas: dict[int, str]) -> Iterator[Slip]:
    plural = is_plural(group, words)
    bare = {position for article, position in group.complements if article is None}
    for position, (word, part, inflected) in uses_in(group, words, plural):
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
        if terminal != "VERB" and IS_PLURAL[words[position]] != plural:
            yield Slip(position, _OTHER_NUMBER[words[position]])
    for position in group.pronouns:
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
