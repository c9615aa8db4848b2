"""Which of a structure's predicates and names bear on a word."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import takewhile

from fragc.english.reading.vocabulary import Vocabulary
from fragc.english.semantics.discourse.records import HOLDER
from fragc.english.semantics.discourse.senses import PLAIN, SUBJECT, Sense
from fragc.english.semantics.postulating.oppositions import opposites_of
from fragc.english.words.lexicon import Lexicon
from fragc.english.words.tokens import is_open_word
from fragc.logic.formulas import (
    Atom,
    Constant,
    Equals,
    Formula,
    Not,
    Quantifier,
    Term,
    Variable,
    conjoin,
    quantify,
)
from fragc.logic.traversal import substitute

from .symbol_senses import Spelt, has_no_forms, senses_of

# A friend of Ida is one whom she has, and so is a hat that she is with.
_POSSESSION = {"of": "have", "with": "have", "have": "with"}
# What stands after these is seldom a person.
_PLACE_PREPOSITIONS = frozenset({"in", "into", "inside", "at", "on", "from", "during"})


class PredicateIndex:
    """Taking a symbol apart loads the dictionary, so only those that may matter are."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary, self.lexicon = vocabulary, vocabulary.lexicon
        self._bearings: dict[str, bool] = {}
        # Most structures are, and then no postulate or reading turns on their other words.
        self.is_simple = all(
            _is_simple(each, self.lexicon) for each in vocabulary.lemmas.values()
        ) and not any(name.startswith("the_") for name in vocabulary.store.positions)

    @cached_property
    def _phrases(self) -> list[str]:
        return [each for each, lemma in self.vocabulary.lemmas.items() if _has_parts(lemma)]

    @cached_property
    def _by_word(self) -> dict[str, list[str]]:
        """The predicates that are each word, or are its opposite."""
        found = defaultdict(list)
        for predicate, lemma in self.vocabulary.lemmas.items():
            for word in (lemma, *(other for other, _ in opposites_of(lemma, self.lexicon))):
                found[word].append(predicate)
        return dict(found)

    @staticmethod
    def of(vocabulary: Vocabulary) -> PredicateIndex:
        """It is made once, and kept with the vocabulary."""
        return vocabulary.derived(PredicateIndex)

    def bears_on(self, lemma: str) -> bool:
        """A quick test of whether a postulate may link a word to anything else here."""
        if lemma not in self._bearings:
            lemmas = self.vocabulary.lemmas
            self._bearings[lemma] = bool(
                _has_parts(lemma)
                or self.lexicon.has(lemma, "symmetric")
                or lemma in self.described
                or any(lemmas[each] != lemma for each in self.relatives(lemma))
            )
        return self._bearings[lemma]

    def senses(self, predicate: str) -> list[Spelt]:
        """An empty predicate may not have shown how many arguments it takes."""
        vocabulary = self.vocabulary
        arity, symbol = vocabulary.arities[predicate], vocabulary.lemmas[predicate]
        if has_no_forms(predicate, 1 if arity is None else arity, self.lexicon):
            symbol = predicate
        part = vocabulary.store.parts_of_speech.get(predicate)
        return [
            Spelt(sense, symbol)
            for each in ((1, 2) if arity is None else (arity,))
            for sense in senses_of(symbol, each, part, self.lexicon)
        ]

    def relatives(self, lemma: str, is_plain: bool = True) -> list[str]:
        """The predicates that may hold a form of this word, or of its opposite.

        A word that is not plain may have an irregular form, as in born_in and better_than.
        """
        opposites = [other for other, _ in opposites_of(lemma, self.lexicon)]
        starts = [f"_{word[:-2] or word[0]}" for word in (lemma, *opposites) if word]
        found = [
            each
            for word in (lemma, *opposites, _POSSESSION.get(lemma, lemma))
            for each in self._by_word.get(word, ())
        ]
        for predicate in self._phrases:
            spelt = f"_{predicate.lower()}"
            is_possession = lemma == "have" and spelt.endswith("_of")
            if not is_plain or is_possession or any(start in spelt for start in starts):
                found.append(predicate)
        return list(dict.fromkeys(found))

    def described_as(self, sense: Sense) -> Iterator[tuple[str, bool]]:
        """Each individual whose name, like "the old king", says this of it, and whether surely."""
        if sense == Sense(sense.lemma, sense.part, (SUBJECT,), PLAIN):
            for name, words in self.described.get(sense.lemma, ()):
                if sense.part == ("noun" if words[-1] == sense.lemma else "adjective"):
                    yield name, all(map(self.lexicon.is_adjective, words[:-1]))

    @cached_property
    def described(self) -> dict[str, list[tuple[str, list[str]]]]:
        """By each word up to its noun, the names that are descriptions, with all those words."""
        lexicon, found = self.lexicon, defaultdict(list)

        def is_content(word: str) -> bool:
            return is_open_word(lexicon, word) and not lexicon.has(word, "PREPOSITION")

        for name in self.vocabulary.store.positions:
            if name.startswith("the_"):
                words = list(takewhile(is_content, name.split("_")[1:]))
                if not any(lexicon.has(each, "non-intersective") for each in words):
                    for word in words:
                        found[word].append((name, words))
        return dict(found)

    def is_person(self, term: Term) -> Formula:
        """That it is not shown to be a place, an animal or a thing, unless "person" is stated."""
        for predicate, lemma in self.vocabulary.lemmas.items():
            if lemma == "person" and self.vocabulary.arities[predicate] in (1, None):
                return Atom(predicate, (term,))
        others = [Not(substitute(each, HOLDER, term)) for each in self.signs_of_things]
        return conjoin(others) if others else Equals(term, term)

    @cached_property
    def signs_of_things(self) -> list[Formula]:
        """Each says of HOLDER that it is no person, as dog(x) and live_in(Ida, x) do."""
        lexicon, vocabulary = self.lexicon, self.vocabulary
        found: list[Formula] = []
        for predicate, arity in vocabulary.arities.items():
            last = vocabulary.lemmas[predicate].rpartition("_")[2]
            if arity == 1 and _is_neuter(last, lexicon):
                found.append(Atom(predicate, (HOLDER,)))
            elif arity and arity > 1 and last in _PLACE_PREPOSITIONS:
                others = [Variable(f"other_in_{at}") for at in range(arity - 1)]
                sign: Formula = Atom(predicate, (*others, HOLDER))
                for each in others:
                    sign = quantify(Quantifier.SOME, each, sign)
                found.append(sign)
        for word, names in self.described.items():
            things = (name for name, own in names if own[-1] == word and _is_neuter(word, lexicon))
            found += [Equals(HOLDER, Constant(name)) for name in things]
        return found


def _is_neuter(noun: str, lexicon: Lexicon) -> bool:
    return lexicon.has(noun, "neuter") and not lexicon.has(noun, "general")


def _has_parts(symbol: str) -> bool:
    """Whether it may be made from another word."""
    return "_" in symbol or symbol.endswith(("ing", "ed"))


@lru_cache(maxsize=65_536)
def _is_simple(symbol: str, lexicon: Lexicon) -> bool:
    is_marked = lexicon.features(symbol) & {"symmetric", "neuter", "general", "PREPOSITION"}
    return not (is_marked or _has_parts(symbol) or symbol.startswith("non"))
