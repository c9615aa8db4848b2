"""Word forms: the bundled lexicon first, then lemminflect's dictionary, then spelling rules."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from . import dictionary
from .function_words import PARTICLES
from .lexicon import bundled, with_s

PartOfSpeech = Literal["NOUN", "VERB"]
_remembered = lru_cache(maxsize=65_536)
# Irregular nouns that end closed compounds: spokesPEOPLE, superHEROES.
_COMPOUND_ENDS = {"person": "people", "child": "children", "hero": "heroes", "wife": "wives"}
# Adjectives that follow their noun: attorneys_GENERAL.
_POSTPOSED = ("_general", "_elect", "_laureate", "_martial", "_public")


class Forms(NamedTuple):
    """What a lower-case word may be a form of. "Inflected" is a plural noun or an "-s" verb."""

    may_be_lemma: bool
    # The lemmas that it may be the inflected form of, likeliest first.
    stems: tuple[str, ...] = ()
    # Whether a word list vouches for this, or only the spelling does.
    known: bool = True
    # Stems to take only if the sentence's number or the problem calls for them: "yetis" is a
    # plural, and "wumpus" is none.
    unlikely_stems: tuple[str, ...] = ()


@_remembered
def _dictionary_lemmas(word: str) -> dict[str, tuple[str, ...]]:
    return dictionary.lemmas(word)


def _dictionary_inflections(lemma: str, part: PartOfSpeech) -> tuple[str, ...]:
    return dictionary.inflections(lemma, part, "NNS" if part == "NOUN" else "VBZ")


def _split_compound(word: str) -> tuple[str, str, str]:
    """The part that inflects, with what surrounds it: secret_AGENT, MOTHER_in_law, LOOK_at."""
    parts = word.split("_")
    head = next((at - 1 for at, part in enumerate(parts) if at and part in PARTICLES), -1)
    head %= len(parts)
    before, after = parts[:head], parts[head + 1 :]
    return "".join(f"{part}_" for part in before), parts[head], "".join(f"_{p}" for p in after)


@_remembered
def forms(word: str, part: PartOfSpeech) -> Forms:
    if "_" in word:
        before, head, after = _split_compound(word)
        if word.endswith(_POSTPOSED):
            before, head, after = "", *word.rpartition("_")[::2]
            after = f"_{after}"
        found = forms(head, part)
        return found._replace(
            stems=tuple(before + stem + after for stem in found.stems),
            unlikely_stems=tuple(before + stem + after for stem in found.unlikely_stems),
        )
    if len(word) <= 1:
        return Forms(True, (word,))
    lexicon = bundled()
    inflections, lemmas = (
        (lexicon.plurals, lexicon.singulars)
        if part == "NOUN"
        else (lexicon.third_persons, lexicon.infinitives)
    )
    if word in inflections or word in lemmas:
        return Forms(word in inflections, (lemmas[word],) if word in lemmas else ())
    if part == "NOUN" and word in lexicon.adjectives:
        return Forms(True)
    if len(word) == 2 and word[1] == "s":  # The plural of a schematic letter: "All As are Bs".
        return Forms(False, (word[0],))
    for singular, plural in _COMPOUND_ENDS.items() if part == "NOUN" else ():
        if word.endswith(plural):
            return Forms(False, (word.removesuffix(plural) + singular,))
    return _from_dictionary(word, part) or _from_spelling(word, part)


def _from_dictionary(word: str, part: PartOfSpeech) -> Forms | None:
    entry = _dictionary_lemmas(word)
    lemmas = entry.get(part, ())
    if not lemmas:
        return Forms(True) if part == "NOUN" and "ADJ" in entry else None
    if part == "VERB":
        return Forms(word in lemmas, tuple(s for s in lemmas if s != word and word.endswith("s")))
    stems = tuple(lemma for lemma in lemmas if lemma != word)
    if word in lemmas and not stems and word in _dictionary_inflections(word, part):
        stems = (word,)
    return Forms(word in lemmas or "ADJ" in entry, stems)


def _from_spelling(word: str, part: PartOfSpeech) -> Forms:
    if part == "NOUN" and word.endswith("men"):
        return Forms(True, (word[:-3] + "man",), known=False)
    if not word.endswith("s") or word.endswith("ss"):
        return Forms(True, known=False)
    if word.endswith(("ous", "sis", "itis")):
        return Forms(True, known=False)
    if word.endswith(("us", "is")):
        return Forms(True, known=False, unlikely_stems=(word[:-1],))
    stems: tuple[str, ...] = (word[:-1],)
    if word.endswith("ies") and len(word) > 4:
        stems = word[:-3] + "y", word[:-1]
    elif re.search(r"(ss|[^aeo]us|x|zz|ch|sh)es$", word):
        stems = word[:-2], word[:-1]
    elif word.endswith(("ses", "zes", "oes")):
        stems = word[:-1], word[:-2]
    return Forms(word.endswith(("as", "os")), stems, known=False)


@_remembered
def lemma_candidates(word: str, part: PartOfSpeech, inflected: bool | None) -> tuple[str, ...]:
    """Possible lemmas, likeliest first, given the form that the sentence calls for, if any."""
    found = forms(word, part)
    if not found.may_be_lemma:
        return found.stems or (word,)
    if inflected:
        ordered = (*found.stems, *found.unlikely_stems, word)
    else:
        # "Every glasses" is a slip, but a dictionary word is never merged with another.
        stems = found.stems if inflected is None or not found.known else ()
        ordered = (word, *stems, *found.unlikely_stems)
    return tuple(dict.fromkeys(ordered))


@_remembered
def inflect(lemma: str, part: PartOfSpeech) -> str:
    """The plural of a noun, or the third person singular of a verb."""
    if "_" in lemma:
        before, head, after = _split_compound(lemma)
        if part == "NOUN" and after[1:] in PARTICLES and not head.endswith("er"):
            return lemma + "s"  # start_ups, but runners_up
        return before + inflect(head, part) + after
    if len(lemma) <= 1:
        return lemma
    listed = (bundled().plurals if part == "NOUN" else bundled().third_persons).get(lemma)
    for singular, plural in _COMPOUND_ENDS.items() if part == "NOUN" else ():
        if lemma.endswith(singular):
            return lemma.removesuffix(singular) + plural
    found = listed or next(iter(_dictionary_inflections(lemma, part)), None)
    if found is None and part == "NOUN" and lemma.endswith("man"):
        return lemma[:-3] + "men"
    return found or with_s(lemma)


@_remembered
def other_tense_of(word: str) -> str | None:
    """The lemma, if `word` is a past form or a participle: "loved", "loving"."""
    found = forms(word, "VERB")
    before, head, after = _split_compound(word)
    if not found.known and re.fullmatch(r".{2,}[^e]ed", head):
        return before + head[:-2] + after
    if found.may_be_lemma or found.stems:
        return None
    return before + _dictionary_lemmas(head)["VERB"][0] + after


@_remembered
def past_homograph_of(word: str) -> str | None:
    """The other verb, if `word` is both an infinitive and that verb's past: "saw", "found"."""
    if len(word) <= 1 or word in bundled().third_persons or word.endswith("s"):
        return None
    lemmas = _dictionary_lemmas(word).get("VERB", ())
    return next((lemma for lemma in lemmas if lemma != word), None)


def may_be_adverb(word: str) -> bool:
    return len(word) > 1 and "ADV" in _dictionary_lemmas(word)


@_remembered
def is_modifier(word: str) -> bool:
    """Whether a word is known only as an adjective or an adverb: "taller", "merely"."""
    head = _split_compound(word)[1]
    if len(head) <= 1 or head in bundled().third_persons or head in bundled().infinitives:
        return False
    entry = _dictionary_lemmas(head)
    return bool(entry) and entry.keys() <= {"ADJ", "ADV"}


@_remembered
def word_classes(lemma: str) -> frozenset[str]:
    """Which of NOUN, ADJ and VERB a lemma is known to be; none for an invented word."""
    lexicon, head = bundled(), _split_compound(lemma)[1]
    if len(head) <= 1:
        return frozenset()
    listed = {"NOUN": lexicon.plurals, "ADJ": lexicon.adjectives}
    classes = {name for name, words in listed.items() if head in words}
    if classes or head in lexicon.singulars:
        return frozenset(classes | ({"VERB"} if head in lexicon.third_persons else set()))
    entry = _dictionary_lemmas(head)
    classes = {name for name in ("NOUN", "ADJ", "VERB") if head in entry.get(name, ())}
    is_participle = "VERB" in entry and head.endswith(("ed", "ing", "en", "wn"))
    if (not classes and "ADJ" in entry) or (is_participle and "VERB" not in classes):
        classes.add("ADJ")  # "taller", "bothered", "welcoming"
    if "_" in lemma and "NOUN" in classes and not is_participle:
        classes.discard("ADJ")  # attorney_general
    return frozenset(classes)


@_remembered
def parts_of_speech(word: str) -> frozenset[str]:
    """What any form of a word is known to be, adverbs included; nothing for an invented word."""
    lexicon, head = bundled(), _split_compound(word)[1]
    found = set(_dictionary_lemmas(head)) | word_classes(word)
    found |= {"NOUN"} if head in lexicon.singulars else set()
    return frozenset(found | ({"VERB"} if head in lexicon.infinitives else set()))


def is_intransitive(lemma: str) -> bool:
    """Whether a one-place predicate is better said as a verb than as a noun."""
    lexicon = bundled()
    is_listed = lemma in lexicon.intransitive and lemma not in lexicon.plurals
    return is_listed or word_classes(lemma) == {"VERB"}


def is_adjective(lemma: str) -> bool:
    return "ADJ" in word_classes(lemma)


def may_be_noun(lemma: str) -> bool:
    return "NOUN" in word_classes(lemma) or not is_adjective(lemma)


def is_plural_noun(name: str) -> bool:
    """Whether a capitalised word is a known plural ("Dogs"), and no known name ("Miles")."""
    if name in bundled().names:
        return False
    word = name.lower()
    if not (word.endswith("s") or word in bundled().singulars):
        return False
    found = forms(word, "NOUN")
    return found.known and any(len(stem) > 1 for stem in found.stems)


def is_spelt_as_plural(name: str) -> bool:
    """Whether a capitalised word that is no known name may be a plural: "Dogs", "Zorks", "Ps"."""
    is_word = len(name) > 1 and " " not in name and name not in bundled().names
    return is_word and any(stem != name.lower() for stem in forms(name.lower(), "NOUN").stems)


_SILENT_H = re.compile(r"hour|honest|hono|heir")
_SOUNDS_LIKE_CONSONANT = re.compile(r"eu|ewe|on[c]?e(?![a-z])|u[bcfklrstv][aeiou]|ukr|uni(?![mnd])")
# Letters are said by name, as are short clusters that no word starts with: an F, an fbi_agent.
_SPELLED_OUT = re.compile(r"[a-z](?![a-z])|[^aeiouy_]{2,4}(?![a-z])|(fb|mb|mp|nb|nl|rn)")


@_remembered
def article_for(word: str) -> str:
    word = word.lower()
    if _SPELLED_OUT.match(word):
        return "an" if word[0] in "aefhilmnorsx8" else "a"
    if _SILENT_H.match(word):
        return "an"
    return "an" if word[0] in "aeiouàáâäéèêíóö" and not _SOUNDS_LIKE_CONSONANT.match(word) else "a"


def pronoun_for(noun_or_name: str) -> str:
    """The object pronoun for one individual; "them" when the lexicon cannot tell."""
    parts = re.split("[_ ]", noun_or_name)
    head = parts[0] if noun_or_name[0].isupper() else _split_compound(noun_or_name)[1]
    return bundled().pronouns.get(head, "them")


def relative_pronoun_for(noun: str) -> str:
    return "who" if pronoun_for(noun) in ("him", "her") else "that"
