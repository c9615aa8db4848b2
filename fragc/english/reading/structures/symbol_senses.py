"""Taking a structure's predicate apart. Only its symbol shows that live_in is of "live"."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from fragc.english.semantics.discourse.senses import (
    INNER,
    OBJECT,
    PLAIN,
    SUBJECT,
    Sense,
    VerbForm,
    WholePhrase,
    symbol_of_sense,
)
from fragc.english.words.lexicon import Lexicon
from fragc.english.words.tagging import AGAINST_DICTIONARY, Tag, word_for
from fragc.english.words.word_classes import predicates_for
from fragc.logic.parts_of_speech import PartOfSpeech

_FUNCTION_FEATURES = frozenset({"closed", "PREPOSITION", "MODAL", "COPULA", "SUPPORT"})
_LONG_PREPOSITIONS = ("in_front_of", "on_top_of", "next_to", "out_of")
# A form such as "charming" is taken for a verb's unless that costs more than this.
_USUAL_COST = 1.0


class Spelt(NamedTuple):
    """A sense with its symbol, which it does not always fix: "taller" or "more_tall"."""

    sense: Sense
    symbol: str

    @property
    def arity(self) -> int:
        return len(self.sense.roles)

    def without_tense(self, lexicon: Lexicon) -> Spelt:
        sense = self.sense._replace(form=self.sense.form.without_tense())
        if sense == self.sense:
            return self
        if sense.part == "verb":
            return Spelt(sense, symbol_of_sense(sense, lexicon))
        old, new = (
            symbol_of_sense(Sense("x", "noun", form=each.form), lexicon).removesuffix("x")
            for each in (self.sense, sense)
        )
        return Spelt(sense, new + self.symbol.removeprefix(old))


@lru_cache(maxsize=65_536)
def senses_of(
    symbol: str, arity: int, part: PartOfSpeech | None, lexicon: Lexicon
) -> tuple[Sense, ...]:
    """The senses that may be spelt so, the likeliest first. `part` rules some out, if known."""
    words = symbol.split("_")
    form, copula, words = auxiliaries_in([words[0].lower(), *words[1:]], lexicon)
    found: list[Sense] = []
    if all(words):
        for own, prepositions in _divisions(words, arity, lexicon):
            found += _senses(own, prepositions, arity, form, copula, lexicon)
    if part is not None:
        found = [each for each in found if _is_finite_verb(each) == part.is_verb]
    return tuple(dict.fromkeys(sorted(found, key=lambda each: bool(each.wholes))))


@lru_cache(maxsize=65_536)
def is_phrase(symbol: str, arity: int | None, lexicon: Lexicon) -> bool:
    """Whether only prose has words for it, as for live_in(x, y), near(x, y) and chasing(x, y)."""
    words = predicates_for(symbol, 1 if arity is None else arity)
    lemma = words[0].lemma if words else symbol
    if not lexicon.features(lemma).isdisjoint(("noun", "verb", "adjective")):
        return arity == 0
    if "_" in lemma or not words:
        return not (arity in (1, None) and _is_joined_noun(lemma, lexicon))
    if arity == 2 and lemma.endswith("ing"):
        return not lexicon.is_infinitive(lemma)
    return arity != 1 and lexicon.has(lemma, "PREPOSITION")


def _is_joined_noun(lemma: str, lexicon: Lexicon) -> bool:
    """Written as two words, secret_agent would be an adjective and a noun."""
    first = lemma.partition("_")[0]
    adjective = _tags(first, lexicon).get("ADJECTIVE")
    is_plain = (
        adjective and adjective.cost <= _USUAL_COST and not lexicon.has(first, "non-intersective")
    )
    return bool(is_plain) and any(e.part == "noun" for e in senses_of(lemma, 1, None, lexicon)[:1])


def has_no_forms(symbol: str, arity: int, lexicon: Lexicon) -> bool:
    """Whether it has no word to inflect, like was_at(x, y) and believe_that_Tom_sleeps(x)."""
    if symbol.startswith("was_") and arity == 2:
        return True
    inner = symbol.split("_")[1:-1]
    if not (symbol[0].islower() and any(lexicon.has(each, "closed") for each in inner)):
        return False
    return arity == 0 or any(each.wholes for each in senses_of(symbol, arity, None, lexicon))


def _is_finite_verb(sense: Sense) -> bool:
    return sense.part == "verb" and not (sense.form.passive or sense.form.progressive)


def auxiliaries_in(words: list[str], lexicon: Lexicon) -> tuple[VerbForm, bool | None, list[str]]:
    """The form that the first words give, whether they end in "be" if that shows, and the rest."""
    first, *rest = words
    if rest and first in ("did", "was"):
        return VerbForm(past=True), first == "was", rest
    if not (rest and lexicon.has(first, "MODAL")):
        return PLAIN, None, words
    if rest[:2] == ["have", "been"] and rest[2:]:
        return VerbForm(first, past=True), True, rest[2:]
    if rest[0] == "be" and rest[1:]:
        return VerbForm(first), True, rest[1:]
    if rest[0] == "have" and rest[1:] and "PARTICIPLE" in (tags := _tags(rest[1], lexicon)):
        return VerbForm(first, past=True), False, [tags["PARTICIPLE"].lemma, *rest[2:]]
    return VerbForm(first), False, rest


def _divisions(
    words: list[str], arity: int, lexicon: Lexicon
) -> Iterator[tuple[list[str], tuple[str, ...]]]:
    """Each way to take the last words as prepositions, with as many as possible first."""
    text = "_".join(words)
    ending = next((e for e in _LONG_PREPOSITIONS if f"_{text}".endswith(f"_{e}")), None)
    last = ending or (words[-1] if words else "")
    if arity > 1 and (ending or last == "than" or lexicon.has(last, "PREPOSITION")):
        before = words[: -len(last.split("_"))]
        for own, prepositions in _divisions(before, arity - 1, lexicon):
            yield own, (*prepositions, last)
    yield words, ()


def _senses(
    words: Sequence[str],
    prepositions: tuple[str, ...],
    arity: int,
    form: VerbForm,
    copula: bool | None,
    lexicon: Lexicon,
) -> Iterator[Sense]:
    plain = arity - len(prepositions)
    if not words:
        if copula is not False and plain == 1:
            roles = (SUBJECT, OBJECT, *prepositions[1:])
            yield Sense(prepositions[0], "preposition", roles, form)
        return
    verbs = list(_verbs(words, prepositions, plain, form, copula, lexicon))
    yield from (sense for cost, sense in verbs if cost <= _USUAL_COST)
    if copula is not False and plain == 1:
        yield from _properties(words, prepositions, form, lexicon)
    yield from (sense for cost, sense in verbs if cost > _USUAL_COST)


def _verbs(
    words: Sequence[str],
    prepositions: tuple[str, ...],
    plain: int,
    form: VerbForm,
    copula: bool | None,
    lexicon: Lexicon,
) -> Iterator[tuple[float, Sense]]:
    """Each with the cost of taking its first word so. `plain` arguments have no preposition."""
    is_being = words[0] == "being" and len(words) > 1
    verb, *rest = words[is_being:]
    if all(_is_adverb(each, lexicon) for each in rest) and plain <= 2:
        roles = (*(SUBJECT, OBJECT)[:plain], *prepositions)
        sense = Sense(verb, "verb", roles, form, tuple(rest))
    elif rest and not prepositions:
        whole = WholePhrase("_".join(rest), True)
        sense = Sense(verb, "verb", (SUBJECT, *[INNER] * plain)[:plain], form, (), (whole,))
    else:
        return
    tags = _tags(verb, lexicon)
    if not copula and not is_being:
        tag = tags.get("VERB") or tags.get("PRESENT_VERB")
        is_marked = copula is False or (plain == 2 and not rest and "GERUND" not in tags)
        if tag or is_marked:
            yield tag.cost if tag else 0, sense._replace(lemma=tag.lemma if tag else verb)
    if copula is False:
        return
    if (tag := tags.get("GERUND")) and not is_being:
        yield tag.cost, sense._replace(lemma=tag.lemma, form=form._replace(progressive=True))
    if (tag := tags.get("PARTICIPLE")) and plain == 1:
        passive = form._replace(passive=True, progressive=is_being)
        yield tag.cost, Sense(tag.lemma, "verb", (OBJECT, *sense.roles[1:]), passive, *sense[4:])


def _properties(
    words: Sequence[str], prepositions: tuple[str, ...], form: VerbForm, lexicon: Lexicon
) -> Iterator[Sense]:
    *before, head = words
    roles, tags = (SUBJECT, *prepositions), _tags(head, lexicon)
    if prepositions == ("as",) and before == ["as"]:
        yield Sense(head, "equative", roles, form)
    elif prepositions == ("than",) and before == ["more"]:
        yield Sense(head, "comparative", roles, form)
    elif prepositions == ("than",) and "COMPARATIVE" in tags:
        yield Sense(tags["COMPARATIVE"].lemma, "comparative", roles, form, tuple(before))
    elif all(_is_content_word(each, lexicon) for each in before):
        noun = tags.get("NOUN") or tags.get("PLURAL")
        if noun or not before:
            yield Sense(noun.lemma if noun else head, "noun", roles, form, tuple(before))
        if not before or ("ADJECTIVE" in tags and all(_is_adverb(e, lexicon) for e in before)):
            yield Sense(head, "adjective", roles, form, tuple(before))
    elif "ADJECTIVE" in tags and all(_is_adverb(each, lexicon) for each in before):
        yield Sense(head, "adjective", roles, form, tuple(before))
    else:  # Only its tense can be told.
        yield Sense("_".join(words), "adjective", roles, form)


def tags_of(word: str, lexicon: Lexicon) -> Mapping[str, Tag]:
    """The open classes that the dictionary allows."""
    tags = word_for(word, False, lexicon, frozenset()).tags
    return {name: tag for name, tag in tags.items() if tag.cost < AGAINST_DICTIONARY}


def _tags(word: str, lexicon: Lexicon) -> Mapping[str, Tag]:
    """A structure may capitalise its predicates, as in Live_In."""
    return tags_of(word.lower(), lexicon)


def _is_adverb(word: str, lexicon: Lexicon) -> bool:
    return lexicon.has(word, "PARTICLE") or (
        word not in ("not", "never") and "ADVERB" in _tags(word, lexicon)
    )


def _is_content_word(word: str, lexicon: Lexicon) -> bool:
    return word != "non" and _FUNCTION_FEATURES.isdisjoint(lexicon.features(word))
