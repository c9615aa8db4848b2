"""Preferences from number and case."""

from __future__ import annotations

from fragc.english.syntax.trees import Leaf, Phrase, has_open_relative
from fragc.english.words.usage import kind_of

from .costs import IMPOSSIBLE, TaggedSentence, first_word, last_word, phrases_in, preference

DISAGREES = "the words do not agree"
_SLIP = 4.5
_WRAPPERS = ("only_these", "all_except", "one_not_other", "supplemented", "continued")
_OF_ANY_NUMBER = (
    "alternatives",
    "disjunction",
    "exclusion",
    "neither",
    "partitive",
    "whoever",
    "namely",
    "without_noun",
    "owned_without_noun",
)


def is_plural(phrase: Phrase, sentence: TaggedSentence) -> bool | None:
    """The number of a noun phrase or a noun, or None if it may have either."""
    name, head = phrase.construction, phrase.head
    if name in _WRAPPERS:
        return is_plural(phrases_in(phrase)[0], sentence)
    if name == "without_noun" and head.terminal == "NUMBER":
        return sentence.words[head.position].number != 1
    if name == "conjunction":
        return None if head.terminal == "NOUN" else True
    if name in _OF_ANY_NUMBER or any(
        each.construction == "each_noun" for each in phrases_in(phrase)
    ):
        return None
    if head.terminal in ("PERSONAL", "DEMONSTRATIVE"):
        return sentence.word(head) not in ("he", "she", "it", "him", "her", "this", "that")
    if head.terminal == "NOUN" and sentence.has(head, "collective-noun", "group", "plural-form"):
        return None
    if head.terminal in ("SUPERLATIVE", "EVERY", '"all"', '"none"', "SOME"):
        return None
    return head.terminal == "PLURAL"


def takes_plural(verb: Leaf, sentence: TaggedSentence) -> bool | None:
    if verb.terminal == "PRESENT_VERB":
        return sentence.word(verb) == sentence.lemma(verb)
    if verb.terminal not in ("COPULA", "SUPPORT", "PERFECT"):
        return None
    return (
        False
        if sentence.has(verb, "third-person")
        else sentence.has(verb, "not-third-person") or None
    )


def disagree(noun: Phrase, verb: Leaf, sentence: TaggedSentence) -> bool:
    numbers = {is_plural(noun, sentence), takes_plural(verb, sentence)}
    return numbers == {True, False}


@preference("predication", "either_clause", fault=DISAGREES)
def subject_and_verb(clause: Phrase, sentence: TaggedSentence) -> float:
    subject, predicate, *_ = phrases_in(clause)
    head, verb = subject.head, predicate.head
    is_pronoun = head.terminal in ("PERSONAL", "REFLEXIVE")
    if subject.construction == "each_other":
        return IMPOSSIBLE
    if is_pronoun and (head.terminal == "REFLEXIVE" or sentence.has(head, "accusative")):
        return IMPOSSIBLE
    if sentence.word(verb) in ("am", "'m", "was") and sentence.word(head) == "i":
        return 0
    if sentence.word(verb) in ("am", "'m"):
        return IMPOSSIBLE
    cost = 1.0 if subject.construction == "bare" and _lacks_determiner(head, sentence) else 0
    # As in the fragments, "Water is wet" has a name for its subject.
    is_alone = subject.construction == "bare" and first_word(subject) == last_word(subject)
    is_general = verb.terminal != "PAST_VERB" and not any(
        leaf.terminal == "GERUND" or leaf.terminal == '"being"' for leaf in predicate.leaves()
    )
    if is_alone and is_general and head.terminal == "NOUN":
        cost += 1.2 * ("NAME" in sentence.words[head.position].tags)
    # In "it is likely that", "it" stands for nothing.
    if sentence.word(head) == "it":
        cost += 2.0 * any(
            each.construction == "with_clause"
            or (each.construction == "is_the" and sentence.word(each.head) == "case")
            for each in predicate.phrases()
        )
    if not disagree(subject, verb, sentence):
        return cost
    # "The Beatles sing", and "if Al were rich".
    is_plural_name = subject.construction == "proper_name" and first_word(subject) != head
    return cost + (1.5 if is_plural_name or sentence.word(verb) == "were" else _SLIP)


@preference("inverted", fault=DISAGREES)
def auxiliary_and_subject(question: Phrase, sentence: TaggedSentence) -> float:
    subject = phrases_in(question)[0]
    return _SLIP * (
        sentence.word(subject.head) != "i" and disagree(subject, question.head, sentence)
    )


@preference("conjunction", "disjunction", "alternatives", "neither", fault=DISAGREES)
def members_of_list(phrase: Phrase, sentence: TaggedSentence) -> float:
    members = phrases_in(phrase)
    if phrase.category == "VerbPhrase":
        # In "is taller than Al and Bo", the list is one of names.
        kinds = {each.construction for each in members} - {"is_the"}
        is_mixed = "is_identical" in kinds and len(kinds) > 1
        # In "does not sing or dance", "not" covers both.
        denied = [each.construction == "negation" for each in members]
        is_half_denied = denied[0] and not all(denied) and phrase.construction == "alternatives"
        numbers = {takes_plural(each.head, sentence) for each in members}
        return _SLIP * ({True, False} <= numbers) + 1.5 * is_mixed + 0.8 * is_half_denied
    if phrase.category != "NounPhrase":
        # "Al is rich, Bo thinks" reports the first clause.
        last = last_word(phrase)
        is_splice = (
            phrase.parts[-2:][0] != last and first_word(phrase.parts[-2]).terminal == "COMMA"
        )
        if members[-1].construction == "biconditional":  # It covers the whole list.
            return 1
        is_verb = last.terminal in ("PRESENT_VERB", "PAST_VERB")
        return IMPOSSIBLE if is_splice and is_verb and sentence.has(last, "drops-that") else 0
    # Like goes with like, and "the bride and groom" has one determiner.
    is_bare = {each.construction == "bare" for each in members}
    is_named = {each.construction == "proper_name" for each in members}
    nouns = (each.head for each in members if each.head.terminal in ("NOUN", "PLURAL"))
    # In "everything that is red or a ball", the list stands inside the relative clause.
    if has_open_relative(phrase):
        return 1.5
    # In "went to Rome by car, and Bo by train", a verb is left out. "All but Bo" has an exception.
    joints = [part.terminal for part in phrase.parts if isinstance(part, Leaf)]
    if joints == ["COMMA", "AND"] and len(members) == 2 and members[0].construction == "bare":
        return 3
    if '"but"' in joints and not sentence.word(first_word(members[-1])).startswith("no"):
        return 2.5
    is_animate = {sentence.is_animate(each) for each in nouns} or {False}
    return 0.4 * (len(is_bare) + len(is_named) - 2) + 0.7 * (len(is_animate) - 1)


def _lacks_determiner(noun: Leaf, sentence: TaggedSentence) -> bool:
    if noun.terminal != "NOUN" or sentence.has(noun, "mass"):
        return False
    lemma = sentence.lemma(noun)
    kind = kind_of(lemma)
    is_abstract = lemma.endswith(
        ("ing", "ism", "ness", "ity", "ics", "tion", "ence", "ance", "ment")
    )
    return not (kind in ("food", "substance") or is_abstract or kind is None)


@preference("bare", "are_some", fault="this noun needs a determiner")
def bare_noun(phrase: Phrase, sentence: TaggedSentence) -> float:
    head, first = phrase.head, first_word(phrase)
    if head.terminal not in ("NOUN", "PLURAL") or first.terminal in ('"only"', "SUPERLATIVE"):
        return 2.5
    around = [word.lower for word in sentence.words[head.position - 1 : head.position + 2]]
    if around[:2] == ["in", "case"] and around[2:] != ["of"]:  # That opens a clause.
        return IMPOSSIBLE
    cost = 0.2 if head.terminal == "PLURAL" else 0.5
    # "Is part of" and "is president of" need none.
    is_role = phrase.construction == "are_some" and phrases_in(phrase)[0].construction == "with_of"
    if _lacks_determiner(head, sentence) and not is_role:
        cost = 3.2 if sentence.is_animate(head) or sentence.word(head) == "one" else 1.5
    # "And Bo dances" is a clause, and so is the end of "Al likes tea and Bo coffee".
    is_joined = first.position > 0 and sentence.words[first.position - 1].lower in ("and", "or")
    is_name = "NAME" in sentence.words[first.position].tags and head.position == first.position + 1
    is_verb = head.terminal == "NOUN" or "PRESENT_VERB" in sentence.words[head.position].tags
    is_name &= first.terminal == "NAME" or not sentence.lexicon.is_capitalised(sentence.word(first))
    cost += 3.0 * (
        is_joined and is_name and is_verb and sentence.words[first.position].text.istitle()
    )
    # "Is love by Ida" is a slip for a passive.
    after = [word.lower for word in sentence.words[head.position + 1 : last_word(phrase).position]]
    is_verb_too = "VERB" in sentence.words[head.position].tags and first == head
    cost += 4.5 * (phrase.construction == "are_some" and is_verb_too and after[:1] == ["by"])
    # "Are chasing cats" has a verb in it.
    is_verbal = phrase.construction == "are_some" and first.terminal in ("GERUND", "PARTICIPLE")
    is_verbal |= (
        phrase.construction == "are_some" and "GERUND" in sentence.words[first.position].tags
    )
    return cost + 1.2 * is_verbal


@preference("an_instance", "is_one", "one_other", fault=DISAGREES)
def after_article(phrase: Phrase, sentence: TaggedSentence) -> float:
    is_amount = sentence.word(last_word(phrase)) in ("lot", "bit") and len([*phrase.leaves()]) == 2
    article, following = (sentence.words[first_word(phrase).position + at].text for at in (0, 1))
    is_stray_n = article.lower() == "an" and following.islower() and following[0] not in "aeiouh"
    return _SLIP * (phrase.head.terminal == "PLURAL" or is_stray_n) + 1.5 * is_amount


@preference("description", fault=DISAGREES)
def after_demonstrative(phrase: Phrase, sentence: TaggedSentence) -> float:
    word, is_several = sentence.word(first_word(phrase)), phrase.head.terminal == "PLURAL"
    if word == "the":
        return 0
    return 0.3 * (word == "that") + _SLIP * (is_several == (word in ("this", "that")))


@preference("quantifying", fault=DISAGREES)
def after_determiner(phrase: Phrase, sentence: TaggedSentence) -> float:
    determiner, head = phrases_in(phrase)[0], phrase.head
    words = {sentence.word(leaf) for leaf in determiner.leaves()}
    numbers = [sentence.words[leaf.position].number for leaf in determiner.leaves()]
    counts = [each for each in numbers if each is not None]
    if sentence.word(head) == "other":  # "Each other" is one word.
        return 2
    if head.terminal == "PLURAL":
        is_slip = bool(words & {"every", "each", "much", "little"}) or counts == [1]
    else:
        is_slip = bool(words & {"many", "few", "several"}) or any(each > 1 for each in counts)
        is_slip |= bool(words & {"all", "most"}) and sentence.is_animate(head)
    return _SLIP * is_slip + 0.6 * bool(words & {"little", "more", "less", "either", "neither"})
