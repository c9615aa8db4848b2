"""The open classes and auxiliaries that a grammar may name, and a word's analyses in each."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from .entries import Form
from .lexicon import Lexicon


@dataclass(frozen=True, eq=False)
class Tense:
    """A tense, and the prefix that it gives to the predicate of a verb, or of a word after "be"."""

    name: str
    verb_prefix: str = ""
    copula_prefix: str = ""
    # Whether a sentence in this tense can state a rule, as "Dogs bark" does.
    is_habitual: bool = True


@dataclass(frozen=True, eq=False)
class Frame:
    """What a verb takes. `name` is the feature that lists such verbs in the lexicon."""

    name: str
    arity: int
    description: str
    suffix: str = ""  # This follows the lemma in the predicate's symbol.
    # Whether a verb that the dictionary knows has this frame only if the lexicon lists it.
    needs_listing: bool = False


@dataclass(frozen=True, eq=False)
class WordClass:
    """A terminal of the grammars. An auxiliary has no part of speech, since it is no predicate."""

    terminal: str
    description: str
    parts: tuple[str, ...] = ()
    frame: Frame | None = None
    # None stands for the base form and the inflected one, between which agreement chooses.
    form: Form | None = None
    tense: Tense | None = None
    # The terminal that it can replace in a construction, if it differs from that only in form.
    variant_of: str | None = None

    @property
    def part(self) -> str:
        """Adjectives are analysed like nouns, since "are happy" and "are judges" look alike."""
        return "verb" if self.frame else "noun"


WORD_CLASSES: dict[str, WordClass] = {}


def declare(word_class: WordClass) -> WordClass:
    WORD_CLASSES[word_class.terminal] = word_class
    return word_class


def declare_form(terminal: str, plain: str, form: Form | None, tense: Tense | None = None) -> None:
    """Declares a class that differs from the class `plain` only in its form or its tense."""
    declare(
        replace(WORD_CLASSES[plain], terminal=terminal, form=form, tense=tense, variant_of=plain)
    )


PRESENT = Tense("present")
NO_OBJECT = Frame("intransitive", 1, "a verb with no object")
ONE_OBJECT = Frame("transitive", 2, "a verb")

NOUN = declare(WordClass("NOUN", "a noun", ("noun",)))
PROPERTY = declare(WordClass("PROPERTY", "an adjective or a plural noun", ("noun", "adjective")))
VERB = declare(WordClass("VERB", "a verb", ("verb",), ONE_OBJECT))
INTRANSITIVE = declare(WordClass("INTRANSITIVE", "a verb", ("verb",), NO_OBJECT))
ADJECTIVE = declare(WordClass("ADJECTIVE", "an adjective", ("adjective",)))
declare(WordClass("BE", '"is"', tense=PRESENT))
declare(WordClass("DO", '"does"', tense=PRESENT))
# These are open too, but have no forms.
UNINFLECTED = {"NUMBER": "a number", "NAME": "a name"}
# The further classes of prose, whose words a meaning is given.
PROSE_CLASSES = frozenset(
    "PLURAL PRESENT_VERB GERUND COMPARATIVE SUPERLATIVE ADVERB FIGURE LETTER COPULA PERFECT SUPPORT"
    " MODAL PREPOSITION PARTICLE PERSONAL REFLEXIVE POSSESSIVE DEMONSTRATIVE SUBORDINATOR".split()
)


def is_open_class(terminal: str) -> bool:
    if terminal in UNINFLECTED or terminal in PROSE_CLASSES:
        return True
    return bool(terminal in WORD_CLASSES and WORD_CLASSES[terminal].parts)


class WordAnalysis(NamedTuple):
    """One way to take a word. It has several forms if they are spelt alike, as in "sheep"."""

    lemma: str
    word_class: WordClass
    forms: tuple[Form, ...]


def analyses(
    lexicon: Lexicon, word: str, word_class: WordClass, inflected: bool | None = None
) -> tuple[WordAnalysis, ...]:
    """The likeliest comes first. `inflected` is the form that agreement calls for, if known."""
    if word_class.form is not None:
        lemmas = lexicon.past_lemmas(word, word_class.form)
        return tuple(WordAnalysis(lemma, word_class, (word_class.form,)) for lemma in lemmas)
    found = []
    for lemma in lexicon.lemmas(word, word_class.part, inflected):
        is_inflected = lemma != word or lemma in lexicon.stems(word, word_class.part).likely
        forms = (Form.BASE,) * (lemma == word) + (Form.INFLECTED,) * is_inflected
        found.append(WordAnalysis(lemma, word_class, forms))
    return tuple(found)


def symbol_of(lemma: str, word_class: WordClass, tense: Tense = PRESENT) -> str:
    """The predicate: a lemma with the marks of its frame and its tense."""
    if word_class.frame is None:
        return tense.copula_prefix + lemma
    return tense.verb_prefix + lemma + word_class.frame.suffix


class Predicate(NamedTuple):
    """A predicate's symbol, taken apart. `frame` is None for a noun or an adjective."""

    lemma: str
    frame: Frame | None
    tense: Tense


@lru_cache(maxsize=65_536)
def predicates_for(symbol: str, arity: int) -> tuple[Predicate, ...]:
    """The inverse of `symbol_of`. A symbol with no prefix may be a noun or a verb."""
    tenses = {each.tense: None for each in WORD_CLASSES.values() if each.tense}
    frames = {each.frame: None for each in WORD_CLASSES.values() if each.parts}
    found = []
    for tense in tenses:
        for frame in frames:
            prefix = tense.verb_prefix if frame else tense.copula_prefix
            suffix = frame.suffix if frame else ""
            lemma = symbol.removeprefix(prefix).removesuffix(suffix)
            if (
                lemma
                and symbol == prefix + lemma + suffix
                and arity == (frame.arity if frame else 1)
            ):
                found.append(Predicate(lemma, frame, tense))
    shortest = min((len(each.lemma) for each in found), default=0)
    return tuple(each for each in found if len(each.lemma) == shortest)
