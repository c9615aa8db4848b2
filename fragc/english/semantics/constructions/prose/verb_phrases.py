"""A verb with its objects and complements."""

from __future__ import annotations

from fragc.english.semantics.discourse.records import Presupposition
from fragc.english.semantics.discourse.senses import (
    OBJECT,
    PLAIN,
    SUBJECT,
    Sense,
    VerbForm,
)
from fragc.english.semantics.discourse.settings import (
    PhraseRole,
    Setting,
    afresh,
    atom_for,
    changed,
    placed,
    setting_of,
)
from fragc.english.semantics.discourse.whole_phrases import kept_whole
from fragc.english.semantics.meanings import Clause, Context, NounPhrase, Property, VerbPhrase
from fragc.english.syntax.trees import Leaf, Phrase
from fragc.logic.formulas import Constant, Formula, Term, conjoin
from fragc.logic.traversal import free_variables, negate

from . import ANY_VERB, prose_construction
from .modifiers import (
    PrepositionalPhrase,
    adding_whole,
    by_particle,
    by_preposition,
    waiting,
)
from .noun_phrases import bare
from .nouns import Nominal

_UNKNOWN = Constant("what")


def form_of(verb: Leaf, setting: Setting) -> VerbForm:
    """A finite verb shows its own tense. Any other has that of the auxiliaries before it."""
    if verb.terminal in ("PRESENT_VERB", "PAST_VERB") and verb != setting.copied:
        return VerbForm(past=verb.terminal == "PAST_VERB")
    is_progressive = verb.terminal == "GERUND" and not (
        setting.is_nominalised or setting.has(verb, "stative")
    )
    return setting.form._replace(progressive=True) if is_progressive else setting.form


def frame(verb: Leaf, *roles: str) -> VerbPhrase:
    """The verb as a relation between its subject and arguments with these roles."""

    def relation(terms: tuple[Term, ...], context: Context) -> Formula:
        setting = setting_of(context)
        own = [_role_for(role, verb, setting) for role in roles]
        sense = Sense(setting.lemma(verb), "verb", (SUBJECT, *own), form_of(verb, setting))
        written = setting.words[verb.position].lower
        return atom_for(setting, sense, terms, written, setting.modifiers)

    return VerbPhrase(relation)


def _role_for(role: str, verb: Leaf, setting: Setting) -> str:
    """Ida buys a book for Tom, if she buys him one."""
    is_for = setting.has(verb, "benefactive") and not setting.has(verb, "ditransitive")
    return "for" if role == "to" and is_for else role


def _as_object(verb: Leaf, other: NounPhrase, is_second: bool = False) -> NounPhrase:
    def over(scope: Property, context: Context) -> Formula:
        setting = setting_of(context)
        form = form_of(verb, setting)
        is_intensional = (
            setting.has(verb, "intensional")
            or setting.has(verb, "no-real-object")
            or (form.progressive and setting.has(verb, "creation"))
        )
        is_habitual = not (form.past or form.progressive) and setting.lemma(verb) != "have"
        place = PhraseRole.HABITUAL_OBJECT if is_habitual else PhraseRole.OBJECT
        # "Some" and "every" speak of things that exist.
        is_specific = other.kind in ("some", "every", "no", "not_every")
        is_intensional |= is_second and setting.has(verb, "takes-object-and-noun")
        intension = setting.lemma(verb) if is_intensional and not is_specific else form.modal
        return placed(other, place, intension).over(scope, context)

    return other._replace(over=over)


@prose_construction("no_object", f"{ANY_VERB} -> VerbPhrase")
def no_object(verb: Leaf) -> VerbPhrase:
    return frame(verb)


@prose_construction("transitive_verb", f"{ANY_VERB} -> Relation")
def transitive_verb(verb: Leaf) -> VerbPhrase:
    """With no object, as in "loved and admired by Al", it takes the frame that has none."""
    with_object, alone = frame(verb, OBJECT), frame(verb)
    return VerbPhrase(
        lambda terms, context: (with_object if terms[1:] else alone).relation(terms, context)
    )


@prose_construction("one_object", f"{ANY_VERB} NounPhrase -> VerbPhrase")
def one_object(verb: Leaf, other: NounPhrase) -> VerbPhrase:
    return frame(verb, OBJECT)._replace(objects=(_as_object(verb, other),))


@prose_construction("shared_by_verbs", "Relation NounPhrase -> VerbPhrase", takes_phrase=True)
def shared_by_verbs(phrase: Phrase, verbs: VerbPhrase, other: NounPhrase) -> VerbPhrase:
    return verbs._replace(objects=(_as_object(phrase.head, other),))


@prose_construction("shared_modifier", "Relation PrepositionalPhrase -> VerbPhrase")
def shared_modifier(verbs: VerbPhrase, phrase: PrepositionalPhrase) -> VerbPhrase:
    return by_preposition(phrase)(verbs)


@prose_construction("two_objects", f"{ANY_VERB} NounPhrase NounPhrase -> VerbPhrase")
def two_objects(verb: Leaf, first: NounPhrase, second: NounPhrase) -> VerbPhrase:
    giving, naming = frame(verb, "to", OBJECT), frame(verb, OBJECT, "as")

    def relation(terms: tuple[Term, ...], context: Context) -> Formula:
        setting = setting_of(context)
        is_given = setting.has(verb, "ditransitive") or setting.has(verb, "benefactive")
        return (giving if is_given else naming).relation(terms, context)

    return VerbPhrase(relation, (_as_object(verb, first), _as_object(verb, second, True)))


@prose_construction("phrasal", f"{ANY_VERB} PARTICLE NounPhrase -> VerbPhrase")
def phrasal(verb: Leaf, particle: Leaf, other: NounPhrase) -> VerbPhrase:
    return by_particle(particle)(one_object(verb, other))


def _last_phrase(phrase: Phrase) -> Phrase:
    last = phrase.parts[-1]
    assert isinstance(last, Phrase)
    return last


@prose_construction("linked", f"{ANY_VERB} VerbPhrase -> VerbPhrase", takes_phrase=True)
@prose_construction("takes_phrase", f"{ANY_VERB} VerbPhrase -> VerbPhrase", takes_phrase=True)
def takes_phrase(phrase: Phrase, verb: Leaf, inner: VerbPhrase) -> VerbPhrase:
    """Whoever manages to sing sings, and whoever fails to sing does not."""
    whole = adding_whole(_last_phrase(phrase), inner, True)(frame(verb))
    is_infinitive = next(_last_phrase(phrase).leaves()).terminal == '"to"'

    def relation(terms: tuple[Term, ...], context: Context) -> Formula:
        setting, found = setting_of(context), whole.relation(terms, context)
        is_done, is_undone = (setting.has(verb, e) for e in ("implicative", "negative-implicative"))
        if not (is_infinitive and (is_done or is_undone)) or setting.form.passive:
            return found
        done = inner.of(terms[0], afresh(context, form=form_of(verb, setting)))
        return conjoin([found, done if is_done else negate(done)])

    return VerbPhrase(relation)


@prose_construction(
    "object_and_phrase", f"{ANY_VERB} NounPhrase VerbPhrase -> VerbPhrase", takes_phrase=True
)
def object_and_phrase(
    phrase: Phrase, verb: Leaf, other: NounPhrase, inner: VerbPhrase
) -> VerbPhrase:
    return adding_whole(_last_phrase(phrase), inner, True, controller=1)(one_object(verb, other))


def reporting(phrase: Phrase, head: Leaf, said: Clause, modified: VerbPhrase) -> VerbPhrase:
    """A that-clause is kept whole. A factive word asserts it too, and presupposes it."""
    is_statement = phrase.construction not in ("indirect_question", "open_question")
    has_that = next(phrase.leaves()).terminal == '"that"'

    def relation(terms: tuple[Term, ...], context: Context) -> Formula:
        setting = setting_of(context)
        opening = "that" * (is_statement and not has_that)
        whole = kept_whole(phrase, said.formula, context, terms[0], opening=opening)
        found = modified.relation(terms, waiting(context, whole))
        is_factive = setting.has(head, "factive") or setting.has(head, "factive-adjective")
        if not (is_statement and (is_factive or setting.has(head, "veridical"))):
            return found
        fact = said.formula(afresh(context)._replace(allows_any=False))
        if is_factive and not free_variables(fact):
            presupposed = Presupposition(
                fact, setting.written(phrase).removeprefix("that "), setting.sentence, False
            )
            setting.discourse.presuppositions.append(presupposed)
        return conjoin([found, fact])

    return modified._replace(relation=relation)


@prose_construction("takes_clause", f"{ANY_VERB} Clause -> VerbPhrase", takes_phrase=True)
def takes_clause(phrase: Phrase, verb: Leaf, said: Clause) -> VerbPhrase:
    return reporting(_last_phrase(phrase), verb, said, frame(verb))


@prose_construction(
    "object_and_clause", f"{ANY_VERB} NounPhrase Clause -> VerbPhrase", takes_phrase=True
)
def object_and_clause(phrase: Phrase, verb: Leaf, other: NounPhrase, said: Clause) -> VerbPhrase:
    return reporting(_last_phrase(phrase), verb, said, one_object(verb, other))


@prose_construction("indirect_question", '"whether" Clause -> Clause')
def indirect_question(asked: Clause) -> Clause:
    return asked


@prose_construction("open_question", '"what" Clause|VerbPhrase -> Clause')
def open_question(asked: Clause | VerbPhrase) -> Clause:
    """Only the words of a question are kept. Its meaning serves to find the terms inside it."""

    def formula(context: Context) -> Formula:
        inner = changed(context, gap=_UNKNOWN, form=PLAIN)
        return asked.formula(inner) if isinstance(asked, Clause) else asked.of(_UNKNOWN, inner)

    return Clause(formula)


@prose_construction(
    "compared_amount", f'{ANY_VERB} Noun "than" NounPhrase -> VerbPhrase', takes_phrase=True
)
def compared_amount(phrase: Phrase, verb: Leaf, noun: Nominal, other: NounPhrase) -> VerbPhrase:
    """Whoever has more dogs than Al has a dog. The comparison is a relation of its own."""
    _, degree, words, *_ = phrase.parts
    assert isinstance(degree, Leaf)
    assert isinstance(words, Phrase)
    owning = one_object(verb, bare(words, noun))

    def relation(terms: tuple[Term, ...], context: Context) -> Formula:
        setting = setting_of(context)
        setting.doubt(f'"{setting.lemma(degree)} ... than" is not counted', only_if_neutral=True)
        more, less = terms if degree.terminal == '"more"' else terms[::-1]
        compared = frame(verb, f"more_{setting.text(words, '_')}_than")
        return conjoin([compared.relation((more, less), context), owning.of(more, context)])

    return VerbPhrase(relation, (other,))
