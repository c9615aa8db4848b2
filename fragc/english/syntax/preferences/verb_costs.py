"""Preferences from what each verb takes, and from where a modifier attaches."""

from __future__ import annotations

from fragc.english.syntax.trees import Leaf, Phrase

from .costs import (
    IMPOSSIBLE,
    TaggedSentence,
    distance_cost,
    first_word,
    last_word,
    phrases_in,
    preference,
)

_FRAME = "this verb is not used so"
_WITH_COMPLEMENT = ("takes_phrase", "takes_clause", "object_and_phrase", "object_and_clause")
_BEFORE_GAP = ("VERB", "PRESENT_VERB", "PAST_VERB", "GERUND", "PARTICIPLE", "PREPOSITION")
_WITH_OBJECT = ("one_object", "phrasal", "shared_by_verbs", "two_objects")


def _cost_without_object(verb: Leaf, sentence: TaggedSentence) -> float:
    usage = sentence.usage(verb)
    if sentence.lemma(verb) in ("have", "do", "be"):
        return 2.5
    if sentence.has(verb, "intransitive", "habitually-intransitive") or not (usage and usage.verb):
        return 0.1
    return 1.6 if usage.without_object == 0 else 0.9 if usage.without_object < 4 else 0.2


def _cost_with_object(verb: Leaf, sentence: TaggedSentence) -> float:
    usage = sentence.usage(verb)
    if sentence.has(verb, "habitually-intransitive"):
        return 2.5
    if sentence.has(verb, "transitive") or not (usage and usage.verb):
        return 0
    return 2.5 if usage.with_object == 0 else 0.7 if usage.with_object < 3 else 0


def cost_as_object(phrase: Phrase, sentence: TaggedSentence) -> float:
    head = phrase.head
    if head.terminal == "PERSONAL" and sentence.has(head, "nominative"):
        return IMPOSSIBLE
    return 0.8 * (head.terminal == "DEMONSTRATIVE")


def _says_when(phrase: Phrase, sentence: TaggedSentence) -> bool:
    """ "Every day" and "last week" do, and "the day" does not."""
    head, first = phrase.head, sentence.word(first_word(phrase))
    if head.terminal not in ("NOUN", "PLURAL") or not sentence.has(head, "time", "calendar"):
        return False
    is_alone = last_word(phrase) == head or first in ("every", "each")
    opens = first in "every each all this that last next some one many several most these".split()
    is_counted = first_word(phrase).terminal in ("NUMBER", "A") or first == "the"
    return is_alone and (opens or (is_counted and sentence.lemma(head) == "time"))


@preference("no_object", fault=_FRAME)
def without_object(phrase: Phrase, sentence: TaggedSentence) -> float:
    return _cost_without_object(phrase.head, sentence)


@preference("gap_object", fault=_FRAME)
def with_gap(phrase: Phrase, sentence: TaggedSentence) -> float:
    return _cost_with_object(phrase.head, sentence)


@preference("one_object", fault=_FRAME)
def with_object(phrase: Phrase, sentence: TaggedSentence) -> float:
    other = phrases_in(phrase)[0]
    cost = _cost_with_object(phrase.head, sentence) + cost_as_object(other, sentence)
    # "Gives Mary Fido" has two objects, and "gives Mary Jane a book" has a name in two words.
    needs_more = (
        sentence.has(phrase.head, "needs-recipient") and other.construction == "proper_name"
    )
    # "Tells everyone that Al smokes" says what is told.
    if sentence.has(phrase.head, "takes-object-and-clause"):
        relatives = (each for each in other.phrases() if each.construction == "with_gap")
        verbs = (last_word(e) for e in relatives if sentence.word(first_word(e)) == "that")
        cost += 1.2 * any(_cost_without_object(each, sentence) < 0.5 for each in verbs)
    return cost + 1.2 * _says_when(other, sentence) + 1.5 * needs_more


@preference("shared_by_verbs", fault=_FRAME)
def with_shared_object(phrase: Phrase, sentence: TaggedSentence) -> float:
    """ "Loves and admires Bo" shares its object, and "sings and plays a guitar" does not."""
    verbs, other = phrases_in(phrase)
    *others, last = (each.head for each in phrases_in(verbs))
    cost = sum(_cost_with_object(each, sentence) for each in (*others, last))
    stand_alone = sum(_cost_without_object(each, sentence) < 0.5 for each in others)
    return cost + cost_as_object(other, sentence) + 0.8 * stand_alone


@preference("shared_modifier", fault=_FRAME)
def with_shared_modifier(phrase: Phrase, sentence: TaggedSentence) -> float:
    verbs, modifier = phrases_in(phrase)
    cost = sum(_cost_without_object(each.head, sentence) for each in phrases_in(verbs))
    is_agent = phrase.head.terminal == "PARTICIPLE" and sentence.word(first_word(modifier)) == "by"
    return _cost_without_object(phrase.head, sentence) - 0.35 if is_agent else cost + 0.7


@preference("two_objects", "gap_and_recipient", fault=_FRAME)
def with_two_objects(phrase: Phrase, sentence: TaggedSentence) -> float:
    objects = phrases_in(phrase)
    cost = sum(
        cost_as_object(each, sentence) + 1.2 * _says_when(each, sentence) for each in objects
    )
    first = objects[0]
    cost += 2.5 * (objects[-1].head.terminal == "DEMONSTRATIVE")
    is_someone = first.head.terminal in ("NAME", "PERSONAL") or first.construction == "anyone"
    cost += 0 if is_someone or sentence.is_animate(first.head) else 1.0
    if sentence.has(phrase.head, "ditransitive"):
        return cost + 0.8
    is_listed = sentence.has(phrase.head, "benefactive", "takes-object-and-noun")
    return cost + 1.3 if is_listed else IMPOSSIBLE


@preference("phrasal", fault=_FRAME)
def with_particle(phrase: Phrase, sentence: TaggedSentence) -> float:
    verb, particle, other = phrase.parts
    assert isinstance(other, Phrase)
    pair = f"{sentence.lemma(first_word(verb))}_{sentence.word(first_word(particle))}"
    return cost_as_object(other, sentence) + (0.1 if sentence.lexicon.has(pair, "phrasal") else 2)


@preference("linked", fault=_FRAME)
def with_adjective(phrase: Phrase, sentence: TaggedSentence) -> float:
    return 0.1 if sentence.has(phrase.head, "linking") else 2.8


def _is_infinitive(phrase: Phrase) -> bool:
    return first_word(phrase).terminal in ('"to"', "NOT")


@preference("takes_phrase", fault=_FRAME)
def with_verb_phrase(phrase: Phrase, sentence: TaggedSentence) -> float:
    verb = phrase.head
    if not _is_infinitive(phrases_in(phrase)[0]):
        return -0.2 if sentence.has(verb, "takes-gerund") else 2.5
    is_passive = verb.terminal == "PARTICIPLE" and sentence.has(verb, "takes-object-and-infinitive")
    return 0 if is_passive or sentence.has(verb, "takes-infinitive") else 2.5


@preference("object_and_phrase", fault=_FRAME)
def with_object_and_phrase(phrase: Phrase, sentence: TaggedSentence) -> float:
    (other, inner), verb = phrases_in(phrase), phrase.head
    cost = cost_as_object(other, sentence)
    if _is_infinitive(inner):
        return cost + 0.2 if sentence.has(verb, "takes-object-and-infinitive") else IMPOSSIBLE
    if inner.head.terminal == "VERB":
        return cost + 1 if sentence.has(verb, "takes-object-and-bare-verb") else IMPOSSIBLE
    return cost + (0.4 if sentence.has(verb, "takes-object-and-adjective") else 3)


def _is_question(said: Phrase) -> bool:
    return said.construction in ("indirect_question", "open_question")


@preference("takes_clause", fault=_FRAME)
def with_clause(phrase: Phrase, sentence: TaggedSentence) -> float:
    said, verb = phrases_in(phrase)[0], phrase.head
    if _is_question(said):
        is_condition = sentence.word(first_word(said)) in ("if", "when")
        return 0.5 + is_condition if sentence.has(verb, "takes-question") else IMPOSSIBLE
    if first_word(said).terminal == '"that"':
        return 0 if sentence.has(verb, "takes-clause") else 2.9
    if sentence.has(verb, "drops-that"):
        return 0.8
    return 2 if sentence.has(verb, "takes-clause") else IMPOSSIBLE


@preference("object_and_clause", fault=_FRAME)
def with_object_and_clause(phrase: Phrase, sentence: TaggedSentence) -> float:
    other, said = phrases_in(phrase)
    if not sentence.has(phrase.head, "takes-object-and-clause"):
        return IMPOSSIBLE
    if sentence.word(first_word(said)) in ("if", "when", "who"):
        return 2.5
    has_opening = _is_question(said) or first_word(said).terminal == '"that"'
    return cost_as_object(other, sentence) + (0 if has_opening else 1.5)


@preference("with_clause", "extraposed", fault="this word takes no clause")
def adjective_with_clause(phrase: Phrase, sentence: TaggedSentence) -> float:
    has_that = any(each.terminal == '"that"' for each in phrase.leaves())
    # "It is true that" has a construction of its own, which keeps nothing whole.
    judged = phrases_in(phrase)[0]
    if sentence.word(last_word(judged)) in ("true", "false", "case"):
        return 2.5 if phrase.construction == "extraposed" else IMPOSSIBLE
    if phrase.construction == "extraposed":
        return 0
    return 1 - has_that if sentence.has(phrase.head, "adjective-takes-clause") else IMPOSSIBLE


def _innermost(phrase: Phrase) -> Phrase:
    while phrase.construction in ("with_modifier", "meanwhile", "with_each_modifier"):
        phrase = phrases_in(phrase)[0]
    return phrase


@preference("in_passive", fault="this verb has no passive")
def in_passive(phrase: Phrase, sentence: TaggedSentence) -> float:
    """A passive has lost its object, so it pays for having one and not for lacking it."""
    verb, inner = phrase.head, _innermost(phrases_in(phrase)[0])
    if inner.construction in _WITH_OBJECT:
        has_two = sentence.has(verb, "ditransitive", "takes-object-and-noun")
        return 0.8 if has_two and inner.construction == "one_object" else 5
    if inner.construction not in ("no_object", "shared_modifier"):
        return 0.3
    return _cost_with_object(verb, sentence) - _cost_without_object(verb, sentence) + 0.1


def _ends_with_general_noun(phrase: Phrase, sentence: TaggedSentence) -> bool:
    """ "Someone" and "things" say so little that the phrase after them is mostly their own."""
    last = last_word(phrase)
    is_noun = last.terminal in ("NOUN", "PLURAL") and sentence.lemma(last) in ("thing", "person")
    return is_noun or sentence.word(last) in ("someone", "somebody", "anyone", "anybody")


@preference("with_modifier", fault="this phrase does not fit here")
def attachment_to_verb(phrase: Phrase, sentence: TaggedSentence) -> float:
    modified, modifier = phrases_in(phrase)
    head, inner = phrase.head, _innermost(modified)
    cost = distance_cost(head, modifier) + 1.0 * (len(phrase.parts) == 3)
    cost += 0.7 * (inner.construction in _WITH_COMPLEMENT or modified.construction == "meanwhile")
    opening = sentence.word(first_word(modifier))
    pair = f"{sentence.lemma(head)}_{opening}"
    is_verb = head.terminal not in ("ADJECTIVE", "COMPARATIVE", "PREPOSITION")
    if modifier.construction == "by_particle":
        is_listed = sentence.lexicon.has(pair, "phrasal")
        return cost + (-0.1 if is_listed else 0.9 if is_verb else 3)
    if modifier.construction == "by_preposition" and _ends_with_general_noun(modified, sentence):
        cost += 1.0
    if modifier.construction == "by_infinitive":
        return cost - 1.0 * sentence.has(head, "adjective-takes-infinitive")
    if modifier.construction not in ("by_preposition", "by_gerund"):
        return cost + 0.5 * (not is_verb)
    if sentence.lexicon.has(pair, "prepositional") or (
        opening == "to" and sentence.has(head, "ditransitive")
    ):
        return cost - 0.4
    if opening == "of":
        is_selected = modified is inner and head.terminal in ("ADJECTIVE", "PARTICIPLE")
        return cost + (0 if is_selected and inner.construction not in _WITH_OBJECT else 3)
    if head.terminal == "PREPOSITION":  # "Is in a house in Paris".
        return cost + 0.6
    if inner.construction in _WITH_OBJECT:
        other = phrases_in(inner)[-1]
        is_universal = first_word(other).terminal == "EVERY" or other.construction == "anyone"
        cost += 0.7 * (is_universal or sentence.has(head, "stative"))
    return cost


@preference("meanwhile", fault="this phrase does not fit here")
def participle_after_verb(phrase: Phrase, sentence: TaggedSentence) -> float:
    return 0.9 + 0.7 * (_innermost(phrases_in(phrase)[0]).construction in _WITH_COMPLEMENT)


@preference(
    "with_each_modifier",
    "with_some_modifier",
    "with_either_modifier",
    fault="this phrase does not fit here",
)
def listed_modifiers(phrase: Phrase, sentence: TaggedSentence) -> float:
    _, first, second = phrases_in(phrase)
    return 0.6 if first.construction == second.construction else 2.5


@preference("prepositional_phrase", fault="this phrase does not fit here")
def after_preposition(phrase: Phrase, sentence: TaggedSentence) -> float:
    other = phrases_in(phrase)[1]
    # A preposition before a verb with "-ing" has a construction of its own.
    return cost_as_object(other, sentence) + 1.0 * (other.construction == "activity")


@preference("by_time", fault="this phrase does not fit here")
def noun_phrase_as_adverb(phrase: Phrase, sentence: TaggedSentence) -> float:
    return 0 if _says_when(phrases_in(phrase)[0], sentence) else IMPOSSIBLE


def _is_degree_word(adverb: Leaf, sentence: TaggedSentence) -> bool:
    is_degree = sentence.has(adverb, "intensifier") and not sentence.word(adverb).endswith("ly")
    return is_degree and not sentence.has(adverb, "veridical-sentence")


@preference("by_adverb", fault="this adverb does not fit here")
def adverb_after(phrase: Phrase, sentence: TaggedSentence) -> float:
    last = last_word(phrase)
    is_graded = len(phrase.parts) == 1 or sentence.has(phrase.head, "intensifier", "attenuator")
    return 3.0 * _is_degree_word(last, sentence) + 1.0 * (not is_graded)


@preference("adverb_first", fault="this adverb does not fit here")
def adverb_before(phrase: Phrase, sentence: TaggedSentence) -> float:
    adverb, head = first_word(phrase), phrase.head
    members = phrases_in(phrases_in(phrase)[0])
    if phrases_in(phrase)[0].construction in ("conjunction", "alternatives", "exclusion") and any(
        first_word(each).terminal == "ADVERB" for each in members
    ):
        return 2.5
    if sentence.word(adverb) == "so" and sentence.lemma(head) in ("do", "does", "did", "have"):
        return 2.5
    is_gradable = head.terminal in ("ADJECTIVE", "PARTICIPLE", "GERUND")
    if _is_degree_word(adverb, sentence):
        return 0 if is_gradable else 3
    is_placed = sentence.has(adverb, "plain-adverb") and sentence.word(adverb) not in (
        "now",
        "well",
    )
    return 1.2 if is_placed else 0.1


@preference("adjective", fault="this adverb does not fit here")
def adverb_after_be(phrase: Phrase, sentence: TaggedSentence) -> float:
    is_fit = phrase.head.terminal != "ADVERB" or sentence.has(phrase.head, "plain-adverb")
    return 0 if is_fit else IMPOSSIBLE


@preference("fronted", fault="this phrase cannot open a sentence")
def opening_modifier(phrase: Phrase, sentence: TaggedSentence) -> float:
    modifier = phrases_in(phrase)[0]
    if modifier.construction in ("by_particle", "by_comparison"):
        return IMPOSSIBLE
    is_marked = len(phrase.parts) == 3 or modifier.construction in ("by_adverb", "by_nothing")
    return -0.5 if is_marked else 0.5


@preference("negation", fault="it is unclear what is denied")
def negated_list(phrase: Phrase, sentence: TaggedSentence) -> float:
    """ "Not" covers a list, except one with "but", or of complements joined by "and"."""
    inner = phrases_in(phrase)[0]
    if (
        inner.construction not in ("conjunction", "alternatives")
        or inner.parts[0] != phrases_in(inner)[0]
    ):
        return 0
    if any(each.construction == "negation" for each in phrases_in(inner)):
        return 2.5
    if any(isinstance(part, Leaf) and part.terminal == '"but"' for part in inner.parts):
        return 2.9
    return -0.3 if inner.construction == "alternatives" or inner.head.terminal == "VERB" else 0.3


@preference("topic", fault="this phrase cannot open a sentence")
def topic(phrase: Phrase, sentence: TaggedSentence) -> float:
    """ "For" brings in a topic if it quantifies, or if a pronoun picks it up."""
    about, said = phrases_in(phrase)
    pronouns = (e for e in said.leaves() if e.terminal in ("PERSONAL", "POSSESSIVE"))
    is_picked_up = any(
        sentence.word(e) not in "i me my you your we us our".split() for e in pronouns
    )
    return -1.2 if is_picked_up or first_word(about).terminal in ("EVERY", "ANY") else IMPOSSIBLE


@preference("early_either", fault='"either" needs "or"')
def early_either(phrase: Phrase, sentence: TaggedSentence) -> float:
    predicate = phrases_in(phrases_in(phrase)[0])[-1]
    return 0 if any(leaf.terminal == "OR" for leaf in predicate.leaves()) else IMPOSSIBLE


@preference("shared_object", fault=_FRAME)
def object_of_two_clauses(phrase: Phrase, sentence: TaggedSentence) -> float:
    """ "Al loves and Bo hates Cy" shares its object, and "Al sings and Bo hates Cy" does not."""
    verb = last_word(phrases_in(phrase)[0])
    if not all(last_word(each).terminal in _BEFORE_GAP for each in phrases_in(phrase)[:2]):
        return IMPOSSIBLE
    usage = sentence.usage(verb)
    is_transitive = not usage or usage.with_object >= usage.without_object
    return 0 if verb.terminal == "PREPOSITION" or is_transitive else 1.5


@preference("elided", "continued", fault="a short form cannot end a phrase")
def stranded_auxiliary(phrase: Phrase, sentence: TaggedSentence) -> float:
    last = last_word(phrase)
    is_short = last.terminal in ("COPULA", "PERFECT", "MODAL") and sentence.word(last)[0] == "'"
    return IMPOSSIBLE if is_short else 0


def _may_ask(phrase: Phrase, sentence: TaggedSentence) -> bool:
    """Whether a clause follows a verb such as "asks", with no comma between them."""
    main, joint = phrase.parts[:2]
    is_clause_first = isinstance(main, Phrase) and first_word(joint).terminal != "COMMA"
    verbs = (
        each.head for each in phrases_in(phrase)[0].phrases() if each.construction == "no_object"
    )
    return is_clause_first and any(sentence.has(each, "takes-question") for each in verbs)


@preference("regardless", "converse", fault="this clause may be a question")
def clause_after_asking(phrase: Phrase, sentence: TaggedSentence) -> float:
    """ "Asks whether Al sings" and "wonders if Al sings" report a question."""
    joint = sentence.word(first_word(phrase.parts[1]))
    return 1.2 * (joint in ("whether", "if", "when") and _may_ask(phrase, sentence))


def _complements_of(phrase: Phrase) -> list[Phrase]:
    if phrase.construction in ("conjunction", "alternatives", "neither", "exclusion", "negation"):
        return [own for each in phrases_in(phrase) for own in _complements_of(each)]
    return [phrase]


@preference("governed", fault="the words do not agree")
def after_singular_copula(phrase: Phrase, sentence: TaggedSentence) -> float:
    is_singular = sentence.word(first_word(phrase)) in ("is", "'s", "was")
    nouns = (e for e in _complements_of(phrases_in(phrase)[0]) if e.construction == "are_some")
    return 2.0 * (is_singular and any(each.head.terminal == "PLURAL" for each in nouns))


@preference("open_question", fault='"that" opens no question')
def question_word(phrase: Phrase, sentence: TaggedSentence) -> float:
    return IMPOSSIBLE if sentence.word(first_word(phrase)) == "that" else 0


@preference("preposition", fault="this phrase does not fit here")
def negative_preposition(phrase: Phrase, sentence: TaggedSentence) -> float:
    """ "Without" has a rule of its own, since it denies."""
    is_without = phrase.head.terminal == "PREPOSITION" and sentence.word(phrase.head) == "without"
    return IMPOSSIBLE if is_without else 0
