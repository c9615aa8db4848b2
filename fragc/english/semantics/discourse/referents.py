"""What a pronoun or a description refers to."""

from __future__ import annotations

from collections.abc import Iterator

from fragc.english.semantics.meanings import Context, NounPhrase, Property, individual
from fragc.english.syntax.trees import Leaf, WordError
from fragc.english.words.lexicon import Lexicon
from fragc.english.words.usage import kind_of
from fragc.logic.formulas import Atom, Constant, Formula, Quantified, Quantifier, Variable, conjoin

from .records import Mention, Witness
from .settings import PhraseRole, Setting, binding, setting_of

HUMAN, NEUTER = frozenset({"masculine", "feminine"}), frozenset({"neuter"})
ANY_GENDER = HUMAN | NEUTER
_PERSONS = {
    form: forms.split()[0]
    for forms in (
        "I i me my mine myself",
        "you your yours yourself yourselves",
        "we us our ours ourselves",
        "he him his",
        "she her hers",
        "it its",
        "they them their theirs",
    )
    for form in forms.split()
}
_GENDER_OF = {"he": "masculine", "she": "feminine", "it": "neuter"}


class OutOfReach(WordError):
    """A word picked up a variable that turned out not to bind it."""


def genders_of(noun_or_name: str, lexicon: Lexicon) -> frozenset[str]:
    """The pronouns that fit. A word that is not listed may be anything."""
    features, kind = lexicon.features(noun_or_name), kind_of(noun_or_name)
    if lexicon.has(title := noun_or_name.lower(), "title") and title != noun_or_name:
        return lexicon.features(title) & HUMAN or HUMAN
    if features & HUMAN:
        return features & HUMAN
    if "human" in features or kind == "human":
        return HUMAN
    return NEUTER if kind and kind != "animal" else ANY_GENDER


def members_of_set(symbol: str, position: int, mention: Mention | None = None) -> NounPhrase:
    """Every member of a set. It takes no scope: if the judges do not sing, none of them does."""

    def over(scope: Property, context: Context) -> Formula:
        variable = setting_of(context).variable(position)
        if mention:
            mention.term = variable
        inside = scope(variable, binding(context, variable))
        return Quantified(Quantifier.ALL, variable, Atom(symbol, (variable,)), inside)

    return NounPhrase(over, "name")


def is_in_reach(mention: Mention, setting: Setting) -> bool:
    if isinstance(mention.term, Constant) or mention.term in setting.bound or mention.group:
        return True
    if mention.sentence != setting.sentence:
        return mention.is_asserted
    may_be_lifted = mention.force == "indefinite" or mention.is_subject
    return may_be_lifted and (mention.sentence, mention.position) not in (
        setting.discourse.unreachable
    )


def picked_up(mention: Mention, setting: Setting, position: int) -> NounPhrase:
    """The noun phrase that a word at this position stands for, if it picks up the mention."""
    term, discourse = mention.term, setting.discourse
    is_local = term in setting.bound or (
        mention.sentence == setting.sentence
        and (mention.sentence, mention.position) not in discourse.unreachable
        and mention.force != "individual"
    )
    if term and (isinstance(term, Constant) or is_local):
        discourse.resolved[setting.sentence, position] = term
        return individual(term)
    if mention.group:
        return mention.group
    witness = next((each for each in discourse.witnesses if each.mention is mention), None)
    if witness is None:
        symbol = discourse.new_symbol(f"the_said_{mention.head or 'one'}")
        discourse.witnesses.append(witness := Witness(symbol, mention, True))
    if mention.is_plural:
        return members_of_set(witness.symbol, position)
    discourse.resolved[setting.sentence, position] = Constant(witness.symbol)
    return individual(Constant(witness.symbol))


def referent_of(pronoun: Leaf, context: Context, is_possessive: bool = False) -> NounPhrase:
    """A pronoun that nothing fits is a constant, as if the speaker pointed."""
    setting = setting_of(context)
    word = setting.words[pronoun.position].lower
    person = _PERSONS.get(word, word)
    if person not in (*_GENDER_OF, "they"):
        return individual(Constant(person))
    found = list(_fitting(person, pronoun.position, setting))
    if is_possessive:  # "A firm pays for a car with its money".
        found.sort(key=lambda each: each.term != context.own_subject)
    if person == "they" and (named := _named_together(pronoun.position, found, setting)):
        return named
    if not is_possessive and not setting.place.is_subject:
        others = [each for each in found if each.term != context.own_subject]
        if (
            setting.place is not PhraseRole.PREPOSITIONAL
            and found
            and not others
            and person != "it"
        ):
            message = "a pronoun never refers to the subject of its own verb; use a reflexive"
            if found[0].term != Constant(person) and found[0].force == "individual":
                raise WordError(pronoun.position, message)
        is_loose = setting.place is PhraseRole.PREPOSITIONAL and person != "it"
        found = others or found * is_loose
    own = [each for each in found if each.sentence == setting.sentence]
    found = own or [each for each in found if each.term == Constant(person)] or found
    if not found:
        return _pointed_at(person, pronoun.position, setting)
    if len(found) > _REFERENTS:
        setting.doubt(f'"{word}" has more than {_REFERENTS} possible referents')
    rivals = enumerate(found[1:_REFERENTS])
    chosen = [e for at, e in rivals if setting.chooses("pronoun", f"{word} {e.head} {at}")]
    return picked_up((chosen or found)[0], setting, pronoun.position)


def _named_together(position: int, fitting: list[Mention], setting: Setting) -> NounPhrase | None:
    """ "They" may be the individuals who share the last subject: "Al and Bo sing. They dance"."""
    subjects = [
        each
        for each in setting.discourse.mentions
        if each.is_subject and (each.sentence, each.position) < (setting.sentence, position)
    ]
    last = [e for e in subjects if e.sentence == subjects[-1].sentence and e.term]
    terms = dict.fromkeys(e.term for e in last if isinstance(e.term, Constant))
    if any(e.is_plural and e.is_subject for e in fitting[:1]):
        if any(
            e.sentence == fitting[0].sentence and not e.is_plural for e in last if e.term in terms
        ):
            setting.doubt(f'"they" is read with "{fitting[0].head}", and no other subject')
        return None
    if len(terms) < 2:
        return None
    if any(e.is_plural for e in fitting) and setting.chooses("pronoun", "they"):
        return None
    return NounPhrase(lambda scope, inner: conjoin(scope(e, inner) for e in terms if e), "name")


def _pointed_at(person: str, position: int, setting: Setting) -> NounPhrase:
    term, is_plural = Constant(person), person == "they"
    genders = ANY_GENDER if is_plural else frozenset({_GENDER_OF[person]})
    setting.discourse.mentions.append(
        Mention(setting.sentence, position, term, "individual", "", frozenset(), is_plural, genders)
    )
    setting.doubt(f'"{person}" has nothing to refer to, so it is read as a name', True)
    return individual(term)


def _fitting(person: str, position: int, setting: Setting) -> Iterator[Mention]:
    """The latest sentence comes first, and in it subjects, quantifiers and earlier words do."""

    def fits(mention: Mention) -> bool:
        if person != "they":
            return not mention.is_plural and _GENDER_OF[person] in mention.genders
        # "If a judge sings, they dance". "If a team wins, they dance".
        is_one = mention.genders & HUMAN or kind_of(mention.head) == "group"
        is_bound = isinstance(mention.term, Variable) and mention.sentence == setting.sentence
        return mention.is_plural or bool(is_one and is_bound)

    def order(mention: Mention) -> tuple[int, bool, bool, int]:
        is_topic = mention.is_subject and (person != "it" or mention.sentence != setting.sentence)
        return -mention.sentence, not is_topic, mention.force == "individual", mention.position

    reachable = [
        each
        for each in setting.discourse.mentions[-_REMEMBERED:]
        if (each.sentence, each.position) < (setting.sentence, position)
        and is_in_reach(each, setting)
    ]
    # A phrase is given its meaning again for each member of a list, and the last time counts.
    reachable = list({(each.sentence, each.position): each for each in reachable}.values())
    found = list(filter(fits, reachable))
    # A second "someone" as a subject starts a new topic.
    latest = {e.head: e for e in found if e.is_subject and e.force == "indefinite"}
    found = [
        e
        for e in found
        if not e.is_subject or latest.get(e.head, e) is e or e.force != "indefinite"
    ]
    if not found and person != "it":
        # "If Alex sings, they dance". "If people sing, he dances".
        found = [e for e in reachable if e.is_subject and e.sentence == setting.sentence]
        found = [each for each in found if person == "they" or each.is_plural][:1]
    seen = set()
    for mention in sorted(found, key=order):
        if (mention.term or mention) not in seen:
            seen.add(mention.term or mention)
            yield mention


# How many earlier noun phrases a pronoun may pick up.
_REMEMBERED = 60
# How many of those that fit are tried, as readings.
_REFERENTS = 4
