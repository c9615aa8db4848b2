"""Morphology. Forms come from the entries, then from lemminflect, then from spelling rules."""

from __future__ import annotations

import re
from functools import cache, lru_cache

from . import dictionary
from .entries import Entries, Form, with_s
from .spelling import Stems, guess_past_stems, guess_stems, with_ed

_remembered = lru_cache(maxsize=65_536)
_dictionary_lemmas = _remembered(dictionary.lemmas)
# The dictionary's names for parts of speech, and the Penn Treebank's for forms.
_PARTS = {"NOUN": "noun", "ADJ": "adjective", "VERB": "verb"}
_TAGS = {Form.INFLECTED: "VBZ", Form.PAST: "VBD", Form.PARTICIPLE: "VBN", Form.GERUND: "VBG"}
# Irregular nouns that end closed compounds: spokesPEOPLE, superHEROES.
_COMPOUND_ENDS = {"person": "people", "child": "children", "hero": "heroes", "wife": "wives"}
# Adjectives that follow their noun: attorneys_GENERAL.
_POSTPOSED = ("_general", "_elect", "_laureate", "_martial", "_public")


def _dictionary_forms(lemma: str, part: str, form: Form) -> tuple[str, ...]:
    if part == "noun":
        return dictionary.inflections(lemma, "NOUN", "NNS")
    found = dictionary.inflections(lemma, "VERB", _TAGS[form])
    # The dictionary leaves out a participle that is spelt like the past.
    return found or dictionary.inflections(lemma, "VERB", "VBD") * (form is Form.PARTICIPLE)


class Lexicon(Entries):
    """Words are in lower case, and a part of speech is "noun", "adjective" or "verb"."""

    def _split_compound(self, word: str) -> tuple[str, str, str]:
        """The part that inflects, with what surrounds it: secret_AGENT, MOTHER_in_law, LOOK_at."""
        parts = word.split("_")
        head = next((at for at, part in enumerate(parts[1:]) if self._is_particle(part)), -1)
        head %= len(parts)
        before, after = parts[:head], parts[head + 1 :]
        return "".join(f"{p}_" for p in before), parts[head], "".join(f"_{p}" for p in after)

    def _is_particle(self, word: str) -> bool:
        return self.has(word, "preposition") or self.has(word, "particle")

    @_remembered
    def stems(self, word: str, part: str) -> Stems:
        if "_" in word:
            before, head, after = self._split_compound(word)
            if word.endswith(_POSTPOSED):
                head, _, adjective = word.rpartition("_")
                before, after = "", f"_{adjective}"
            found = self.stems(head, part)
            return found._replace(
                likely=tuple(before + stem + after for stem in found.likely),
                unlikely=tuple(before + stem + after for stem in found.unlikely),
            )
        if len(word) <= 1:
            return Stems(True, (word,))
        listed = self.listed_lemmas[part, Form.INFLECTED].get(word)
        if listed or self.has(word, part):
            return Stems(self.has(word, part), (listed,) if listed else ())
        if part == "noun" and self.has(word, "adjective"):
            return Stems(True)
        if len(word) == 2 and word[1] == "s":  # The plural of a schematic letter: "All As are Bs".
            return Stems(False, (word[0],))
        for singular, plural in _COMPOUND_ENDS.items() if part == "noun" else ():
            if word.endswith(plural):
                return Stems(False, (word.removesuffix(plural) + singular,))
        return _dictionary_stems(word, part) or guess_stems(word, part)

    @_remembered
    def lemmas(self, word: str, part: str, inflected: bool | None = None) -> tuple[str, ...]:
        """Possible lemmas, likeliest first, given the form that the sentence calls for, if any."""
        found = self.stems(word, part)
        if not found.may_be_lemma:
            return found.likely or (word,)
        if inflected:
            ordered = (*found.likely, *found.unlikely, word)
        else:
            # "Every glasses" is a slip, but a dictionary word is never merged with another.
            stems = found.likely if inflected is None or not found.known else ()
            ordered = (word, *stems, *found.unlikely)
        return tuple(dict.fromkeys(ordered))

    @_remembered
    def past_lemmas(self, word: str, form: Form) -> tuple[str, ...]:
        """The verbs of which this is the past tense, or the past participle."""
        if listed := self.listed_lemmas["verb", form].get(word):
            return (listed,)
        before, head, after = self._split_compound(word)
        verbs = _dictionary_lemmas(head).get("VERB", ()) if len(head) > 1 else ()
        found = [verb for verb in verbs if head in _dictionary_forms(verb, "verb", form)]
        if self.has(head, "verb"):  # "Feed" is a common verb, and so no past of "fee".
            found = [verb for verb in found if verb == head]
        elif not verbs:
            guesses = guess_past_stems(head)
            found = [each for each in guesses if self.parts_of_speech(each)][:1] or [*guesses]
        return tuple(before + stem + after for stem in found)

    @_remembered
    def inflect(self, lemma: str, part: str, form: Form = Form.INFLECTED) -> str:
        if form is Form.BASE or len(lemma) <= 1:
            return lemma
        if listed := self.listed_forms[part, form].get(lemma):
            return listed
        if "_" in lemma:
            before, head, after = self._split_compound(lemma)
            if part == "noun" and self._is_particle(after[1:]) and not head.endswith("er"):
                return lemma + "s"  # start_ups, but runners_up
            return before + self.inflect(head, part, form) + after
        for singular, plural in _COMPOUND_ENDS.items() if part == "noun" else ():
            if lemma.endswith(singular):
                return lemma.removesuffix(singular) + plural
        if found := _dictionary_forms(lemma, part, form):
            return found[0]
        if part == "noun" and lemma.endswith("man"):
            return lemma[:-3] + "men"
        if form is Form.GERUND:
            return lemma.removesuffix("e") + "ing"
        return with_s(lemma) if form is Form.INFLECTED else with_ed(lemma)

    @_remembered
    def other_tense_of(self, word: str) -> str | None:
        """The lemma, if `word` can only be a past form or a participle: "loved", "loving"."""
        found = self.stems(word, "verb")
        if not found.known:
            return next(iter(self.past_lemmas(word, Form.PAST)), None)
        if found.may_be_lemma or found.likely:
            return None
        before, head, after = self._split_compound(word)
        return before + _dictionary_lemmas(head)["VERB"][0] + after

    @_remembered
    def past_homograph_of(self, word: str) -> str | None:
        """The other verb, if `word` is both an infinitive and that verb's past: "saw", "found"."""
        if len(word) <= 1 or self.has(word, "verb") or word.endswith("s"):
            return None
        lemmas = _dictionary_lemmas(word).get("VERB", ())
        return next((lemma for lemma in lemmas if lemma != word), None)

    def is_form_of(self, word: str, feature: str) -> bool:
        """Whether a word is some form of a verb that has this feature."""
        if self.has(word, "closed") or not word[0].isalpha():
            return False
        lemmas = (*self.lemmas(word, "verb"), *self.past_lemmas(word, Form.PAST))
        return any(self.has(lemma, feature) for lemma in lemmas)

    def may_be_adverb(self, word: str) -> bool:
        return len(word) > 1 and "ADV" in _dictionary_lemmas(word)

    @_remembered
    def is_modifier(self, word: str) -> bool:
        """Whether a word is known only as an adjective or an adverb: "taller", "merely"."""
        head = self._split_compound(word)[1]
        if len(head) <= 1 or self.listed_lemma(head, "verb"):
            return False
        entry = _dictionary_lemmas(head)
        return bool(entry) and entry.keys() <= {"ADJ", "ADV"}

    @_remembered
    def lemma_parts(self, lemma: str) -> frozenset[str]:
        """The parts of speech that a lemma is known to have. An invented word has none."""
        head = self._split_compound(lemma)[1]
        if len(head) <= 1:
            return frozenset()
        if self.listed_lemma(head, "noun") or self.has(head, "adjective"):
            return self.features(head).intersection(_PARTS.values())
        entry = _dictionary_lemmas(head)
        parts = {part for name, part in _PARTS.items() if head in entry.get(name, ())}
        parts |= self.features(head) & {"verb"}
        is_participle = "VERB" in entry and head.endswith(("ed", "ing", "en", "wn"))
        if (not parts and "ADJ" in entry) or (is_participle and "verb" not in parts):
            parts.add("adjective")  # "taller", "bothered", "welcoming"
        if "_" in lemma and "noun" in parts and not is_participle:
            parts.discard("adjective")  # attorney_general
        return frozenset(parts)

    @_remembered
    def parts_of_speech(self, word: str) -> frozenset[str]:
        """What any form of a word is known to be, adverbs included. An invented word is nothing."""
        head = self._split_compound(word)[1]
        listed = {part for part in ("noun", "verb") if self.listed_lemma(head, part)}
        known = {_PARTS.get(name, name.lower()) for name in _dictionary_lemmas(head)}
        return self.lemma_parts(word) | listed | known

    def is_intransitive(self, lemma: str) -> bool:
        """Whether a one-place predicate is better said as a verb than as a noun."""
        is_listed = self.has(lemma, "intransitive") and not self.has(lemma, "noun")
        return is_listed or self.lemma_parts(lemma) == {"verb"}

    def is_adjective(self, lemma: str) -> bool:
        return "adjective" in self.lemma_parts(lemma)

    def may_be_noun(self, lemma: str) -> bool:
        return "noun" in self.lemma_parts(lemma) or not self.is_adjective(lemma)

    def is_only_noun(self, lemma: str) -> bool:
        """Whether a lemma after "is" must be a noun, and so needs an article."""
        return self.lemma_parts(lemma) - {"verb"} == {"noun"}

    def is_infinitive(self, lemma: str) -> bool:
        """Whether a relation can be said as a verb. "taller" and "friend_of" cannot."""
        if self.other_tense_of(lemma) or self.is_modifier(lemma):
            return False
        ends_in_preposition = self.has(lemma.rpartition("_")[2], "preposition")
        return not ends_in_preposition or "verb" in self.lemma_parts(lemma)

    def is_plural_noun(self, name: str) -> bool:
        """Whether a capitalised word is a known plural ("Dogs"), and no known name ("Miles")."""
        word = name.lower()
        if self.has(name, "name") or not (word.endswith("s") or self.listed_lemma(word, "noun")):
            return False
        found = self.stems(word, "noun")
        return found.known and any(len(stem) > 1 for stem in found.likely)

    def is_spelt_as_plural(self, name: str) -> bool:
        """Whether a capitalised word that is no known name may be a plural: "Zorks", "Ps"."""
        if len(name) == 1 or " " in name or self.has(name, "name"):
            return False
        return any(stem != name.lower() for stem in self.stems(name.lower(), "noun").likely)

    def is_capitalised(self, word: str) -> bool:
        """Whether a common word takes a capital: "French", "Greeks"."""
        return self.has(self.listed_lemma(word, "noun") or word, "capitalised")

    def as_written(self, word: str) -> str:
        """A schematic letter is a capital, which keeps "A" apart from the article."""
        return word.capitalize() if len(word) == 1 or self.is_capitalised(word) else word

    @_remembered
    def pronoun_for(self, noun_or_name: str) -> str:
        """The object pronoun for one individual, or "them" when the lexicon cannot tell."""
        if noun_or_name[0].isupper():
            features = self.features(re.split("[_ ]", noun_or_name)[0])
        else:
            features = self.features(self._split_compound(noun_or_name)[1])
        genders = {"feminine": "her", "masculine": "him", "human": "him", "neuter": "it"}
        return next((word for gender, word in genders.items() if gender in features), "them")


def _dictionary_stems(word: str, part: str) -> Stems | None:
    entry = _dictionary_lemmas(word)
    lemmas = entry.get(part.upper(), ())
    if not lemmas:
        return Stems(True) if part == "noun" and "ADJ" in entry else None
    stems = tuple(lemma for lemma in lemmas if lemma != word)
    if part == "verb":
        return Stems(word in lemmas, stems if word.endswith("s") else ())
    if word in lemmas and not stems and word in _dictionary_forms(word, part, Form.INFLECTED):
        stems = (word,)
    return Stems(word in lemmas or "ADJ" in entry, stems)


@cache
def bundled() -> Lexicon:
    return Lexicon()
