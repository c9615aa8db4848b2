"""The classes that a word of prose may have, each with its lemma and a cost for being unusual."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from . import dictionary
from .entries import Form
from .lexicon import Lexicon
from .numerals import value_in_prose
from .prose_tokens import ProseToken, ProseTokens
from .tokens import is_letter, lowered
from .usage import usage_of

# The share of a lemma's uses that each of its forms has, roughly.
_SHARES = {
    "NOUN": 0.7,
    "PLURAL": 0.3,
    "VERB": 0.3,
    "PRESENT_VERB": 0.15,
    "PAST_VERB": 0.25,
    "PARTICIPLE": 0.25,
    "GERUND": 0.25,
    "ADJECTIVE": 1.0,
    "COMPARATIVE": 1.0,
    "SUPERLATIVE": 1.0,
    "ADVERB": 1.0,
}
# A class that is ten times rarer than the word's commonest costs about 1 more.
_COST_OF_RARITY, _RAREST = 0.45, 2.5
# A word may be used against the dictionary, but a parse that needs that is strained.
AGAINST_DICTIONARY = 5.0
_ADVERB_FEATURES = frozenset(
    "plain-adverb frequency rarely intensifier attenuator non-veridical veridical-sentence".split()
)
_FUNCTION_CLASSES = frozenset(
    "COPULA PERFECT SUPPORT MODAL PREPOSITION PARTICLE PERSONAL REFLEXIVE POSSESSIVE"
    " DEMONSTRATIVE SUBORDINATOR".split()
)
_ORDINAL = re.compile(r"\d+(?:st|nd|rd|th|s)")
# The endings of adjectives that are made from the name of a place or a person.
_PROPER_ENDING = re.compile(r".{3,}(?:[ie]an|ese|ish|ic|ist)")
_ADJECTIVE_ENDING = re.compile(r".{2,}(?:ous|ful|less|able|ible|ive|ish|ic|al|y)")


class Tag(NamedTuple):
    lemma: str
    cost: float = 0


class TaggedWord(NamedTuple):
    text: str
    lower: str
    tags: Mapping[str, Tag]  # By terminal.
    number: int | None = None
    is_known: bool = True


def tagged(sentence: ProseTokens, lexicon: Lexicon, terminals: frozenset[str]) -> list[TaggedWord]:
    letters = [token.text for token in sentence.tokens if token.text[0].isalpha()]
    is_caseless = len(letters) > 1 and all(each.isupper() and each[1:] for each in letters[:4])
    words = [
        _title(token)
        if token.is_title
        else word_for(token.text, at == 0 or is_caseless, lexicon, terminals)
        for at, token in enumerate(sentence.tokens)
    ]
    if not is_caseless and len(words) > 1 and _opens_name(words[0], words[1], lexicon):
        words[0] = words[0]._replace(tags={**words[0].tags, "NAME": Tag(words[0].text)})
    return words


def _opens_name(first: TaggedWord, second: TaggedWord, lexicon: Lexicon) -> bool:
    """ "North America" is one name, and "Yesterday Al" is not."""
    is_adverb = lexicon.features(first.lower) & {
        "time",
        "calendar",
        "veridical-sentence",
    } or first.lower.endswith("ly")
    may_be_part = "NAME" in first.tags and first.tags.keys() & {"NOUN", "ADJECTIVE"}
    return bool(may_be_part and not is_adverb and second.tags.get("NAME") == Tag(second.text))


def _title(token: ProseToken) -> TaggedWord:
    return TaggedWord(token.text, lowered(token.text), {"NAME": Tag(token.text)})


@lru_cache(maxsize=65_536)
def word_for(
    text: str, hides_case: bool, lexicon: Lexicon, terminals: frozenset[str]
) -> TaggedWord:
    """`hides_case` says that the word would have a capital even if it were no name."""
    lower = text.lower()
    features, number = lexicon.features(lower), value_in_prose(text)
    tags = {each: Tag(lower) for each in terminals & {*features, f'"{lower}"'}}
    is_closed = bool("closed" in features or features & _FUNCTION_CLASSES or number is not None)
    is_closed &= "also-open" not in features
    is_known = True
    if is_closed or not any(map(str.isalpha, text)) or _ORDINAL.fullmatch(lower):
        tags |= _closed_tags(lower, features, number)
    else:
        open_tags, is_known = _open_tags(lowered(text), lexicon)
        extra = 1.5 * bool(features & {"MODAL", "PREPOSITION"})
        if features & {"PERFECT", "SUPPORT"}:  # "Has" is a verb too, but no noun.
            open_tags = {name: e for name, e in open_tags.items() if name not in ("NOUN", "PLURAL")}
        tags |= {name: Tag(lemma, cost + extra) for name, (lemma, cost) in open_tags.items()}
    if text != lower and text != "I":
        tags = _with_capital(text, tags, hides_case, is_closed, is_known, lexicon)
    elif lexicon.has(lower, "title") or not (is_known or is_closed):
        tags["NAME"] = Tag(text, 1 if lexicon.has(lower, "title") else 3)
    return TaggedWord(text, lower, tags, number, is_known or ("NAME" in tags and text != lower))


def _closed_tags(word: str, features: frozenset[str], number: int | None) -> dict[str, Tag]:
    tags = {}
    if number is not None:
        tags["NUMBER"] = Tag(word)
    if any(map(str.isdigit, word)):  # A year, a price or a time names something.
        tags["FIGURE"] = Tag(word)
    if features & _ADVERB_FEATURES:
        tags["ADVERB"] = Tag(word, 1.5 * bool(features & _FUNCTION_CLASSES))
    if "plain-adjective" in features:
        tags["ADJECTIVE"] = Tag(word)
    if word in ("one", "ones", "others"):
        tags["NOUN" if word == "one" else "PLURAL"] = Tag("other" if word[1] == "t" else "one", 1)
    return tags


def _with_capital(
    text: str,
    tags: dict[str, Tag],
    hides_case: bool,
    is_closed: bool,
    is_known: bool,
    lexicon: Lexicon,
) -> dict[str, Tag]:
    """A capital speaks for a name, unless the word opens the sentence and is a common one."""
    lower = text.lower()
    if is_letter(text) and not (is_closed and hides_case):
        noun = {"NOUN": Tag(lower, 1)} if len(text) == 1 else {"PLURAL": Tag(lower[0], 0.5)}
        letter = {"LETTER": Tag(text)} if len(text) == 1 else {}
        return noun | letter | {"NAME": Tag(text), "ADJECTIVE": Tag(lower, 1)}
    if is_closed:
        if hides_case:
            return tags | ({"LETTER": Tag(text)} if text == "A" else {})
        return {name: Tag(lemma, 2.5) for name, (lemma, _) in tags.items()} | {"NAME": Tag(text, 2)}
    is_name = lexicon.has(text, "name") or not is_known or not text[1:].islower()
    if hides_case and not is_name:
        return tags | {"NAME": Tag(text, 3.5 if tags.keys() == {"ADVERB"} else 1.5)}
    is_proper = lexicon.is_capitalised(lower)
    if lexicon.has(text, "name") and not is_known:  # "Alan" is no invented adjective.
        tags = {name: tag for name, tag in tags.items() if name != "ADJECTIVE"}
    common = {
        name: Tag(lemma, cost + (0 if is_proper else 1 if name == "PLURAL" else 1.5))
        for name, (lemma, cost) in tags.items()
        if hides_case or name in ("NOUN", "PLURAL", "ADJECTIVE")
    }
    # Any name can be used as a noun: "a Boeing", "all Republicans".
    nouns = {"PLURAL": Tag(lowered(text)[:-1], 2)} if text[-1] == "s" else {}
    if _PROPER_ENDING.fullmatch(lower) and not lexicon.has(text, "name"):
        common["ADJECTIVE"] = Tag(lowered(text), 0.3)
    return {"NOUN": Tag(lowered(text), 2)} | nouns | common | {"NAME": Tag(text, 1 * is_proper)}


def _open_tags(word: str, lexicon: Lexicon) -> tuple[dict[str, Tag], bool]:
    """The word's tags, and whether any word list has it."""
    before, _, head = word.rpartition("_")
    if before and not lexicon.features(word) & {"noun", "verb", "adjective"}:
        tags, is_known = _open_tags(head, lexicon) if len(head) > 1 else ({}, False)
        joined = {
            name: Tag(f"{before}_{lemma}", cost + 0.5) for name, (lemma, cost) in tags.items()
        }
        for rare in ("ADVERB", "COMPARATIVE", "SUPERLATIVE"):
            joined.pop(rare, None)
        return {"NOUN": Tag(word, 1)} | joined | {"ADJECTIVE": Tag(word)}, is_known
    weights: dict[str, tuple[float, str]] = {}
    for terminal, lemma, count in _listed_forms(word, lexicon):
        weights[terminal] = max(weights.get(terminal, (0, "")), (count * _SHARES[terminal], lemma))
    if not weights:
        return _guessed_tags(word, lexicon), False
    for participle in ("PARTICIPLE", "GERUND"):
        # "Tired" is one predicate, whether it is called an adjective or a participle.
        if participle in weights and "ADJECTIVE" in weights and "VERB" not in weights:
            weight, lemma = weights[participle]
            weights[participle] = weight + weights.pop("ADJECTIVE")[0], lemma
    most = max(weights.values())[0]
    tags = {
        terminal: Tag(lemma, min(_RAREST, _COST_OF_RARITY * math.log(most / weight)))
        for terminal, (weight, lemma) in weights.items()
    }
    is_own_plural = lexicon.has(word, "plural-form") or (
        lexicon.has(word, "noun") and lexicon.inflect(word, "noun") == word
    )
    if is_own_plural and "NOUN" in tags:
        tags["PLURAL"] = Tag(
            word, min(each.cost for each in (tags["NOUN"], tags.get("PLURAL")) if each)
        )
    return _against_dictionary(word, tags, lexicon) | tags, True


def _against_dictionary(word: str, tags: dict[str, Tag], lexicon: Lexicon) -> dict[str, Tag]:
    """An adjective can serve as a noun, and a noun as a verb."""
    found = {}
    if tags.keys() & {"ADJECTIVE", "VERB", "GERUND"}:
        found["NOUN"] = Tag(word, 3 if "VERB" not in tags else AGAINST_DICTIONARY)
    if "PLURAL" in tags:
        found["PRESENT_VERB"] = Tag(tags["PLURAL"].lemma, AGAINST_DICTIONARY)
    elif "PRESENT_VERB" in tags and word.endswith("s"):
        found["PLURAL"] = Tag(tags["PRESENT_VERB"].lemma, 3)
    if "NOUN" in tags:
        found |= dict.fromkeys(("VERB", "PRESENT_VERB"), Tag(word, AGAINST_DICTIONARY))
        if word.endswith("ing"):
            found["GERUND"] = Tag(_stem_of_gerund(word, lexicon), 1)
    return found


def _listed_forms(word: str, lexicon: Lexicon) -> Iterator[tuple[str, str, float]]:
    """Each terminal that the word lists allow, with the lemma and how often that is used so."""
    entry = dictionary.lemmas(word) if len(word) > 1 else {}

    def lemmas(part: str, name: str) -> dict[str, float]:
        found = {each: _count(each, part, lexicon) or 0.3 for each in entry.get(name, ())}
        own = [word, *lexicon.stems(word, part).likely] if part in ("noun", "verb") else [word]
        return found | {each: n for each in own if (n := _count(each, part, lexicon))}

    nouns = lemmas("noun", "NOUN")
    for lemma, count in nouns.items():
        is_lone_plural = lemma == word and word.endswith("s") and len(nouns) > 1
        if lemma == word:
            yield "NOUN", lemma, count / (10 if is_lone_plural else 1)
        else:
            yield "PLURAL", lemma, count
    for lemma, count in lemmas("verb", "VERB").items():
        yield from ((terminal, lemma, count) for terminal in _verb_forms(word, lemma, lexicon))
    for lemma, count in lemmas("adjective", "ADJ").items():
        if lemma == word:
            yield "ADJECTIVE", lemma, count
        elif word.endswith(("er", "est", "orse", "orst")):
            yield "SUPERLATIVE" if word.endswith("st") else "COMPARATIVE", lemma, count + 10
    if (count := lemmas("adverb", "ADV").get(word, 0)) or lexicon.features(word) & _ADVERB_FEATURES:
        yield "ADVERB", word, count or 1


def _count(lemma: str, part: str, lexicon: Lexicon) -> float:
    """A word of the lexicon is a common one, even if the corpus lacks it."""
    usage = usage_of(lemma)
    return int((usage and getattr(usage, part)) or 0) + 5 * lexicon.has(lemma, part)


def _verb_forms(word: str, lemma: str, lexicon: Lexicon) -> Iterator[str]:
    if word == lemma:
        yield from ("VERB", "PRESENT_VERB")
    elif word.endswith("ing"):
        yield "GERUND"
    elif word.endswith("s"):
        yield "PRESENT_VERB"
    for terminal, form in ("PAST_VERB", Form.PAST), ("PARTICIPLE", Form.PARTICIPLE):
        if lemma in lexicon.past_lemmas(word, form) or (word != lemma and word.endswith("ed")):
            yield terminal
    if (word, lemma) == ("got", "get"):  # The dictionary has only the American "gotten".
        yield "PARTICIPLE"


def _stem_of_gerund(word: str, lexicon: Lexicon) -> str:
    return next(iter(lexicon.past_lemmas(word[:-3] + "ed", Form.PAST)), word[:-3])


def _guessed_tags(word: str, lexicon: Lexicon) -> dict[str, Tag]:
    """A word that no list has takes its class from its ending and its place."""
    if word.endswith("ly") and len(word) > 4:
        return {"ADVERB": Tag(word), "ADJECTIVE": Tag(word, 1), "NOUN": Tag(word, 2)}
    if word.endswith("ing") and len(word) > 5:
        return {"GERUND": Tag(_stem_of_gerund(word, lexicon)), "NOUN": Tag(word, 0.5)}
    if verbs := lexicon.past_lemmas(word, Form.PAST):
        return {"PAST_VERB": Tag(verbs[0]), "PARTICIPLE": Tag(verbs[0]), "NOUN": Tag(word, 3)}
    stems, tags = lexicon.stems(word, "noun"), {}
    if stems.likely or stems.unlikely:
        cost = 0 if stems.likely else 1.5
        tags["PLURAL"] = Tag((stems.likely or stems.unlikely)[0], cost)
        tags["PRESENT_VERB"] = Tag(lexicon.lemmas(word, "verb", True)[0], cost + 1)
    if stems.may_be_lemma:
        is_adjective = _ADJECTIVE_ENDING.fullmatch(word) is not None
        tags["NOUN"] = Tag(word, 0.5 * is_adjective)
        tags["ADJECTIVE"] = Tag(word, 0.5 * (not is_adjective))
        tags = {"VERB": Tag(word, 1.5), "PRESENT_VERB": Tag(word, 1.5)} | tags
    return tags
