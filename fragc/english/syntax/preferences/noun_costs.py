"""Preferences among the modifiers of a noun."""

from __future__ import annotations

from fragc.english.syntax.trees import Leaf, Phrase
from fragc.english.words.tagging import Tag

from .agreement_costs import disagree
from .costs import (
    IMPOSSIBLE,
    TaggedSentence,
    distance_cost,
    first_word,
    last_word,
    phrases_in,
    preference,
)
from .verb_costs import cost_as_object

_MISPLACED = "this phrase does not fit the noun before it"
_MODIFIER = "this word does not fit before a noun"
_ADJECTIVAL = ("adjective", "non_adjective", "adverb_first", "compared")


def _is_mostly_noun(word: Leaf, sentence: TaggedSentence) -> bool:
    """A peanut farmer is no peanut, though a dictionary has that word as an adjective too."""
    tagged = sentence.words[word.position]
    if not tagged.tags.keys() >= {"NOUN", "ADJECTIVE"}:
        return False
    is_listed = sentence.lexicon.features(tagged.lower) & {"intersective", "adjective"}
    return not is_listed and tagged.tags["ADJECTIVE"].cost > tagged.tags["NOUN"].cost + 0.5


@preference("compounded", fault=_MODIFIER)
def compound(phrase: Phrase, sentence: TaggedSentence) -> float:
    first, rest = first_word(phrase), phrases_in(phrase)[0]
    tags = sentence.words[first.position].tags
    cost = {"NOUN": 0.6, "GERUND": 0.8, "PLURAL": 2.0}.get(first.terminal, 0.8)
    # After "and", a word that may be a verb with "-s" mostly is one.
    is_joined = first.position > 0 and sentence.words[first.position - 1].lower in ("and", "or")
    cost += 2.4 * (is_joined and first.terminal == "NAME" and phrase.head.terminal == "NOUN")
    cost += 0.8 * (is_joined and first.terminal == "PLURAL" and "PRESENT_VERB" in tags)
    cost += 0.8 * ("ADJECTIVE" in tags and not _is_mostly_noun(first, sentence))
    cost += 1.5 * (rest.construction not in ("head_noun", "compounded"))
    cost += 2.5 * (first.terminal == "NAME" and sentence.has(first, "name"))
    # A word with a capital seldom ends a compound that starts without one.
    is_capital = sentence.words[phrase.head.position].text.istitle()
    cost += 2.5 * (is_capital and sentence.words[first.position].text.islower())
    return cost + 3.0 * ("one" in (sentence.lemma(first), sentence.lemma(phrase.head)))


@preference("attributed", fault=_MODIFIER)
def attribute(phrase: Phrase, sentence: TaggedSentence) -> float:
    word = phrases_in(phrase)[0].head
    return 0.9 * (word.terminal in ("PARTICIPLE", "GERUND") or _is_mostly_noun(word, sentence))


@preference("adorned", fault=_MODIFIER)
def attribute_of_name(phrase: Phrase, sentence: TaggedSentence) -> float:
    return 2.0 * (phrases_in(phrase)[0].head.terminal != "ADJECTIVE")


@preference("numbered", fault=_MODIFIER)
def number_inside(phrase: Phrase, sentence: TaggedSentence) -> float:
    return 1.2


@preference("proper_name", fault="this is no name")
def name(phrase: Phrase, sentence: TaggedSentence) -> float:
    last = last_word(phrase)
    if last.terminal == "NUMBER":
        is_governed = "PREPOSITION" in sentence.words[last.position - 1].tags
        return 0 if is_governed and last.position else 1.5
    # A title in lower case stands only before a name: "judge Ida".
    is_title = last.terminal == "NAME" and sentence.has(last, "title")
    cost = 3.0 * (is_title and sentence.words[last.position].text.islower())
    return (
        cost + 0.4 * (phrase.head.terminal == "FIGURE") + 0.1 * (first_word(phrase) != phrase.head)
    )


@preference("possessor", fault="this word has no possessive")
def owner(phrase: Phrase, sentence: TaggedSentence) -> float:
    """ "The king of Spain's daughter" is the daughter of the king only on a second reading."""
    owning = phrases_in(phrase)[0]
    if owning.head.terminal in ("PERSONAL", "DEMONSTRATIVE", "REFLEXIVE"):
        return IMPOSSIBLE
    is_long = owning.construction != "proper_name" and last_word(owning) != owning.head
    is_bare_mark = last_word(phrase).terminal == '"\'"'
    return 1.0 * is_long + 5.0 * (
        is_bare_mark and sentence.word(last_word(owning))[-1] not in "sxz"
    )


@preference("is_identical", fault='this phrase does not fit after "be"')
def identity(phrase: Phrase, sentence: TaggedSentence) -> float:
    other = phrases_in(phrase)[0]
    if other.construction == "description" and sentence.word(first_word(other)) == "the":
        return IMPOSSIBLE
    if other.construction == "one_other":
        return IMPOSSIBLE
    if other.construction != "proper_name":
        return 1.0
    # "Are New Yorkers" has a noun.
    before = sentence.words[first_word(other).position - 1]
    last = sentence.words[last_word(other).position]
    return 0.3 + 2.6 * (before.lower in ("are", "were") and bool({"PLURAL", "NOUN"} & {*last.tags}))


@preference("with_of", fault=_MISPLACED)
def complement(phrase: Phrase, sentence: TaggedSentence) -> float:
    noun, other = phrases_in(phrase)
    is_apart = last_word(noun) != noun.head and noun.construction not in ("each_noun", "some_noun")
    return 1.5 * is_apart + cost_as_object(other, sentence)


@preference("with_standard", fault=_MISPLACED)
def standard(phrase: Phrase, sentence: TaggedSentence) -> float:
    is_compared = any(e.construction == "with_comparative" for e in phrases_in(phrase)[0].phrases())
    return -0.5 if is_compared else IMPOSSIBLE


@preference("noun_and_phrase", fault=_MISPLACED)
def noun_with_phrase(phrase: Phrase, sentence: TaggedSentence) -> float:
    noun, opening = phrase.head, first_word(phrase.parts[1])
    cost = 3 * distance_cost(noun, opening)
    if opening.terminal == '"that"':
        is_idiom = sentence.lemma(noun) == "case"
        return 0.3 + 2 * is_idiom if sentence.has(noun, "noun-takes-clause") else IMPOSSIBLE
    if opening.terminal == "PREPOSITION":
        return cost + 0.5 * (sentence.word(opening) != "of")
    return cost + (0 if sentence.has(noun, "noun-takes-infinitive") else 1.5)


@preference("postmodified", fault=_MISPLACED)
def after_noun(phrase: Phrase, sentence: TaggedSentence) -> float:
    noun, modifier = phrases_in(phrase)
    head, opening = phrase.head, first_word(modifier)
    cost = 2 * distance_cost(head, modifier)
    # After a relative clause, a phrase mostly belongs inside that clause.
    is_past_clause = (
        noun.construction == "postmodified" and first_word(noun.parts[1]).terminal == "WHO"
    )
    cost += 0.8 * (is_past_clause and opening.terminal != "WHO")
    is_pronoun = head.terminal not in ("NOUN", "PLURAL", "SUPERLATIVE", "ADJECTIVE")
    if opening.terminal in ("WHO", '"whom"'):
        return cost + _relative_cost(noun, modifier, opening, is_pronoun, sentence)
    match modifier.construction:
        case "is_placed":
            return IMPOSSIBLE if sentence.word(opening) == "of" else cost + 0.4
        case "with_gap":
            return cost + 0.8 * (opening.terminal not in ("PERSONAL", "NAME"))
        case "in_passive":
            return cost + 0.9 + 1.0 * (last_word(modifier) == modifier.head)
        case name if name in _ADJECTIVAL and modifier.head.terminal == "ADJECTIVE":
            is_alone = last_word(modifier) == modifier.head
            return cost + 2.5 * (
                is_alone and not (is_pronoun or sentence.has(opening, "postposed"))
            )
    is_doer = is_pronoun or sentence.is_animate(head) or modifier.head.terminal != "GERUND"
    return cost + (0.4 if is_doer else 0.9)


def _relative_cost(
    noun: Phrase, relative: Phrase, pronoun: Leaf, is_pronoun: bool, sentence: TaggedSentence
) -> float:
    usage = None if is_pronoun else sentence.usage(noun.head)
    is_thing = bool(usage and usage.kind != "group" and not sentence.is_animate(noun.head))
    cost = 1.2 * (is_thing and sentence.word(pronoun) in ("who", "whom"))
    has_own_subject = relative.construction == "with_gap"
    # In "that loves fish", the first word is the verb.
    following = sentence.words[pronoun.position + 1]
    cost += 2.0 * (has_own_subject and following.tags.get("PRESENT_VERB", Tag("", 9)).cost < 1)
    return cost + 3.0 * (not has_own_subject and disagree(noun, relative.head, sentence))


@preference("all_except", fault='an exception needs "every", "all" or "no"')
def exception(phrase: Phrase, sentence: TaggedSentence) -> float:
    general = phrases_in(phrase)[0]
    forces = {each.construction for each in general.phrases() if each.category == "Determiner"}
    is_other_than = any(isinstance(e, Leaf) and e.terminal == '"than"' for e in phrase.parts)
    is_fit = general.construction in ("quantifying", "anyone", "partitive", "an_instance")
    if not (is_fit and (is_other_than or forces & {"every", "no", "any"})):
        return IMPOSSIBLE
    return 0


@preference("one_not_other", fault="it is unclear what is denied")
def contrast(phrase: Phrase, sentence: TaggedSentence) -> float:
    return 0.8 if len(phrase.parts) > 3 else IMPOSSIBLE


@preference("partitive", fault='this phrase does not fit after "all" or "of"')
def part_of_whole(phrase: Phrase, sentence: TaggedSentence) -> float:
    """ "All the judges" and "all Ida's dogs" lack "of", but "every Swede" has a noun."""
    whole = phrases_in(phrase)[-1]
    if len(phrases_in(phrase)) == 1:
        is_definite = whole.construction in ("description", "possessed") or (
            first_word(whole).terminal in ('"the"', "DEMONSTRATIVE")
        )
        return 0 if is_definite and sentence.word(first_word(phrase)) == "all" else IMPOSSIBLE
    return 2.0 * (whole.construction in ("quantifying", "anyone", "without_noun"))


@preference("supplemented", fault=_MISPLACED)
def aside(phrase: Phrase, sentence: TaggedSentence) -> float:
    head, remark = phrase.head, phrases_in(phrase)[-1]
    is_thing = head.terminal in ("NOUN", "PLURAL") and not sentence.is_animate(head)
    if remark.construction == "is_placed":  # Such an aside is closed by a comma too.
        return 0 if last_word(phrase).terminal == "COMMA" else 2.5
    return 1.5 * (is_thing and first_word(remark).terminal == "GERUND")


@preference("measured", fault="this is no measure")
def measure(phrase: Phrase, sentence: TaggedSentence) -> float:
    unit = first_word(phrase.parts[1])
    return 0 if sentence.has(unit, "unit", "time") else IMPOSSIBLE
