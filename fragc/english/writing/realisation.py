"""From a syntax tree to grammatical text. All the English that fragc prints passes through here.

A tree first becomes a template, which has gaps for its open words, so that one template serves
many sentences.
"""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping, Sequence
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from fragc.english.syntax.agreement import Controller, Role
from fragc.english.syntax.declarations import Reference
from fragc.english.syntax.trees import Leaf, Phrase
from fragc.english.words.entries import Form
from fragc.english.words.lexicon import bundled
from fragc.english.words.spelling import article_for
from fragc.english.words.word_classes import WORD_CLASSES, is_open_class

from .glossary import Glossary

# Each object pronoun's subject form and reflexive.
PRONOUNS = {
    "him": ("he", "himself"),
    "her": ("she", "herself"),
    "it": ("it", "itself"),
    "them": ("they", "themselves"),
}
# These take the verb forms of a plural, whatever they stand for.
_AGREE_AS_PLURAL = ("they", "I", "you", "we")


class Filler(IntEnum):
    """What a gap takes from its word."""

    BASE = 0
    INFLECTED = 1  # A noun's plural, or a verb's "-s" form.
    ARTICLE = 2
    PRONOUN = 3
    RELATIVE = 4
    REFLEXIVE = 5


class Gap(NamedTuple):
    position: int
    form: Filler = Filler.BASE


Template = tuple[str | Gap, ...]


@cache
def _spelling(terminal: str, plural: bool = False) -> str:
    if terminal[0] == '"':
        return terminal.strip('"')
    agreeing = bundled().words_with(terminal, "plural" if plural else "singular")
    return (agreeing or bundled().words_with(terminal))[0]


class Realisation:
    """The word at each position of a tree. `plural` has the heads of phrases that are to be so."""

    def __init__(self, tree: Phrase, phrases: Iterable[Controller], plural: Container[int]) -> None:
        self._terminals = {leaf.position: leaf.terminal for leaf in tree.leaves()}
        self._plural = plural
        self._words: dict[int, str | Gap] = {
            at: Gap(at) if is_open_class(terminal) else _spelling(terminal)
            for at, terminal in self._terminals.items()
        }
        for phrase in phrases:
            self._make_agree(phrase)

    def _is_plural(self, phrase: Controller) -> bool:
        if phrase.reference is Reference.LIST:
            return bool(phrase.plural)
        is_several = phrase.plural or phrase.head in self._plural
        return is_several or self._words[phrase.head] in _AGREE_AS_PLURAL

    def _make_agree(self, phrase: Controller) -> None:
        words, head, plural = self._words, phrase.head, self._is_plural(phrase)
        # "They" may be one person, who is "a judge".
        is_several = plural and (phrase.reference is not Reference.PRONOUN or head in self._plural)
        if (
            plural
            and phrase.determiner is not None
            and self._terminals[phrase.determiner] == "EVERY"
        ):
            words[phrase.determiner] = _spelling("EVERY", plural)
        for target in phrase.targets:
            at, word_class = target.position, target.word_class
            if is_several and target.article is not None:
                words[target.article], target = "", target._replace(article=None)
            if target.role is Role.AUXILIARY:
                words[at] = _spelling(word_class.terminal, plural)
                if words[head] == "I":
                    words[at] = {"are": "am", "were": "was"}.get(str(words[at]), words[at])
            elif target.is_inflected(plural) and "adjective" not in word_class.parts:
                words[at] = Gap(at, Filler.INFLECTED)
        for at in phrase.relative_pronouns:
            is_person = phrase.reference is Reference.ANYONE and not self._is_thing(phrase)
            words[at] = (
                Gap(head, Filler.RELATIVE) if phrase.has_noun else "who" if is_person else "that"
            )
        if self._terminals[head] == "PRONOUN" and phrase.main_subject:
            words[head] = self._pronoun(phrase.main_subject, Filler.PRONOUN)
        elif phrase.reference is Reference.REFLEXIVE and phrase.subject:
            words[head] = self._pronoun(phrase.subject, Filler.REFLEXIVE)

    def _is_thing(self, phrase: Controller) -> bool:
        return bundled().has(str(self._words[phrase.determiner or phrase.head]), "neuter")

    def _pronoun(self, antecedent: Controller, form: Filler) -> str | Gap:
        if (antecedent.has_noun or antecedent.is_individual) and not self._is_plural(antecedent):
            return Gap(antecedent.head, form)
        by_subject = {subject: pronoun for pronoun, (subject, _) in PRONOUNS.items()}
        pronoun = by_subject.get(str(self._words[antecedent.head]), "them")
        pronoun = "it" if self._is_thing(antecedent) else pronoun
        return pronoun if form is Filler.PRONOUN else PRONOUNS[pronoun][1]

    def template(self, leaves: Sequence[Leaf]) -> Template:
        """The text of some of the tree's leaves, with its spaces."""
        pieces: list[str | Gap] = []
        for index, (terminal, position) in enumerate(leaves):
            word = self._words[position]
            if terminal == "A" and word:
                after = self._words[leaves[index + 1].position]
                word = (
                    Gap(after.position, Filler.ARTICLE)
                    if isinstance(after, Gap)
                    else article_for(after)
                )
            if word:
                is_attached = not pieces or pieces[-1] == "non-" or word == ","
                pieces += [word] if is_attached else [" ", word]
        return tuple(pieces)


class OpenWord(NamedTuple):
    terminal: str
    lemma: str  # Or a name, or a numeral.


def fill(template: Template, words: Mapping[int, OpenWord], glossary: Glossary) -> str:
    return "".join(
        [
            each if isinstance(each, str) else _filled(each.form, words[each.position], glossary)
            for each in template
        ]
    )


def _filled(form: Filler, word: OpenWord, glossary: Glossary) -> str:
    word_class, lemma = WORD_CLASSES.get(word.terminal), word.lemma
    match form:
        case Filler.ARTICLE:
            return glossary.article(lemma)
        case Filler.PRONOUN:
            return glossary.pronoun(lemma)
        case Filler.RELATIVE:
            return glossary.relative_pronoun(lemma)
        case Filler.REFLEXIVE:
            return PRONOUNS[glossary.pronoun(lemma)][1]
    if word_class is None:
        return lemma
    agreeing = Form.INFLECTED if form is Filler.INFLECTED else Form.BASE
    return glossary.inflect(lemma, word_class.part, word_class.form or agreeing)


def capitalised(text: str) -> str:
    return text[0].upper() + text[1:]
