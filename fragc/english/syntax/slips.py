"""The number of a noun phrase as it is written, and the words that fail to agree with it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from fragc.english.words.entries import Form
from fragc.english.words.spelling import article_for
from fragc.english.words.tokens import Tokens
from fragc.english.words.word_classes import WordAnalysis

from .agreement import Controller, Role, Target
from .declarations import Reference


class Slip(NamedTuple):
    position: int
    correction: str  # This is empty if the word should go.


def _number_of(tokens: Tokens, position: int) -> bool | None:
    features = tokens.lexicon.features(tokens.words[position].lower())
    return True if "plural" in features else False if "singular" in features else None


def is_plural(phrase: Controller, tokens: Tokens) -> bool:
    """The number, from its surest sign: a determiner, a known noun, a verb, and last, spelling."""
    if phrase.plural is not None:
        return phrase.plural
    marked = phrase.head if phrase.determiner is None else phrase.determiner
    if phrase.reference is not Reference.LIST and (shown := _number_of(tokens, marked)) is not None:
        return shown
    lexicon, words = tokens.lexicon, tokens.lowered
    noun = lexicon.stems(words[phrase.head], "noun") if phrase.has_noun else None
    if noun and noun.may_be_lemma != bool(noun.likely) and (noun.known or noun.likely):
        return bool(noun.likely)
    for word in phrase.finite_words:
        if word.role is Role.FINITE_VERB and word.word_class.form is None:
            return not lexicon.stems(words[word.position], "verb").likely
        if word.role is Role.AUXILIARY and (shown := _number_of(tokens, word.position)) is not None:
            return shown
    return bool(noun and noun.likely)


def find_slips(
    phrase: Controller,
    tokens: Tokens,
    chosen: Mapping[int, WordAnalysis],
    antecedents: Mapping[int, int],
) -> Iterator[Slip]:
    """`chosen` has the analysis of each content word, and `antecedents` that of each pronoun."""
    plural = is_plural(phrase, tokens)
    articles = [phrase.determiner]
    for target in phrase.targets:
        at = target.position
        if target.role is Role.AUXILIARY and _number_of(tokens, at) not in (None, plural):
            number = "plural" if plural else "singular"
            yield Slip(at, tokens.lexicon.words_with(target.word_class.terminal, number)[0])
        elif at in chosen and target.word_class.form is None:
            yield from _slips_of_form(target, plural, chosen[at], tokens)
        if target.article is not None:
            # "They" may be one person, who is "a judge".
            is_several = plural and phrase.reference is not Reference.PRONOUN
            if is_several or not tokens.lexicon.may_be_noun(chosen[at].lemma):
                yield Slip(target.article, "")
            else:
                articles.append(target.article)
    for article in articles:
        if article is not None and tokens.has(article, "A"):
            right = article_for(tokens.lowered[article + 1])
            yield from [Slip(article, right)] * (tokens.lowered[article] != right)
    yield from _slips_of_pronoun(phrase, tokens, antecedents)


def _slips_of_form(
    target: Target, plural: bool, word: WordAnalysis, tokens: Tokens
) -> Iterator[Slip]:
    lexicon, lemma = tokens.lexicon, word.lemma
    if target.role is Role.PREDICATE and target.article is None and Form.BASE in word.forms:
        # An adjective, or a word that may be one, takes neither plural nor article.
        if not lexicon.is_only_noun(lemma):
            return
        if not plural and Form.INFLECTED not in word.forms:
            yield Slip(target.position, f"{article_for(lemma)} {lemma}")
    wanted = Form.INFLECTED if target.is_inflected(plural) else Form.BASE
    if wanted not in word.forms:
        yield Slip(target.position, lexicon.inflect(lemma, target.word_class.part, wanted))


def _slips_of_pronoun(
    phrase: Controller, tokens: Tokens, antecedents: Mapping[int, int]
) -> Iterator[Slip]:
    """A pronoun that was given an antecedent fits it. Any other stands for a subject."""
    if phrase.head in antecedents or _number_of(tokens, phrase.head) is not False:
        return
    subject, correction = {
        Reference.REFLEXIVE: (phrase.subject, "themselves"),
        Reference.PRONOUN: (phrase.main_subject, "them"),
    }.get(phrase.reference, (None, ""))
    if subject and is_plural(subject, tokens):
        yield Slip(phrase.head, correction)
