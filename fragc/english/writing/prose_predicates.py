"""Choosing the constructions that say a formula: the predicates of prose, with their arguments."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from fragc.english.semantics.discourse.senses import OBJECT, SUBJECT, Sense, VerbForm
from fragc.english.syntax.trees import Leaf, Phrase
from fragc.english.words.entries import Form
from fragc.english.words.spelling import article_for
from fragc.logic.formulas import And, Atom, Formula, Or, Quantified, Term, regrouped
from fragc.logic.traversal import split_sign, terms

from .noun_phrase_planner import Head, no_phrase
from .prose_glossary import ProseGlossary, follows_be
from .sentence_planner import SentencePlanner
from .tree_builder import NoPhrase
from .verb_phrase_planner import QuantifiedObject

Part = Phrase | Leaf
_BEFORE_THE_VERB = frozenset({"frequency", "non-veridical"})


class _Order(NamedTuple):
    """A predicate as one subject sees it. Each argument comes with its preposition, or with ""."""

    sense: Sense
    word: str
    arguments: Sequence[tuple[str, Term]]


def innermost(formula: Formula) -> Formula:
    """What a run of quantifiers and a negation finally say."""
    while isinstance(formula, Quantified):
        formula = regrouped(formula).scope
    return split_sign(formula)[0]


def is_owned(head: Head, owner: Term, owned: Term) -> bool:
    return head.noun is not None and head.rest == [Atom("have", (owner, owned))]


def without_owners(objects: Sequence[QuantifiedObject]) -> list[QuantifiedObject]:
    """The owner in "some dog's tail" is no argument of the verb."""
    pairs = zip_longest(objects, objects[1:])
    return [
        own
        for own, after in pairs
        if not (
            after and after[1] == "some" and is_owned(after[2], own[0].variable, after[0].variable)
        )
        or own[0].variable in terms(innermost(own[0]))
    ]


class PredicatePlanner(SentencePlanner):
    glossary: ProseGlossary
    # The term that the relative clause in hand leaves out.
    _gap: Term | None = None

    def sense(self, formula: Formula) -> Sense | None:
        if not isinstance(formula, Atom):
            return None
        return self.glossary.sense(self.symbol(formula), len(formula.arguments))

    def fixed(self, *words: str) -> list[Part]:
        """Words that never change their form."""
        return [self.leaf(f'"{each.replace("_", " ")}"') for each in words if each]

    def phrase(self, category: str, parts: Sequence[Part], name: str = "continued") -> Phrase:
        """A phrase of prose. Only agreement looks at it, so it needs no construction of its own."""
        head = parts[0] if isinstance(parts[0], Leaf) else parts[0].head
        return Phrase(name, tuple(parts), category, head)

    def predication(
        self,
        atom: Formula,
        subject: Term,
        objects: list[QuantifiedObject],
        negated: bool,
        is_bare: bool,
    ) -> Phrase | None:
        sense = self.sense(atom)
        if not isinstance(atom, Atom) or sense is None:
            return None
        variables = [each.variable for each, _, _ in without_owners(objects)]
        for order in self._orders(atom, sense, subject):
            said = dict.fromkeys(term for _, term in order.arguments)
            if [each for each in said if each in variables] == variables:
                break
        else:
            return None
        markers = {term: marker for marker, term in order.arguments}
        # "Sings with no hat" would say that she sings, and "always wears no hat" says too much.
        if (
            objects
            and objects[0][1] == "no"
            and objects[0][0].variable in markers
            and not negated
            and (markers[variables[0]] or sense.form.modal or sense.modifiers)
        ):
            objects[0], negated = (objects[0][0], "any", objects[0][2]), True
        gap, self._gap = self._gap, None
        head = self._verb_group(order, negated, is_bare)
        after = self._arguments(order, subject, objects, gap)
        return self.phrase("VerbPhrase", [*head, *after])

    def _orders(self, atom: Atom, sense: Sense, subject: Term) -> Iterator[_Order]:
        word = self.glossary.head_words(self.symbol(atom), sense)
        if not atom.arguments:
            yield _Order(sense, word, [])
            return
        first, *others = atom.arguments
        rest = [("" if r == OBJECT else r, t) for r, t in zip(sense.roles[1:], others, strict=True)]
        if first == subject:
            yield _Order(sense, word, rest)
            is_given = self.glossary.lexicon.has(sense.lemma, "ditransitive")
            if sense.roles[:3] == (SUBJECT, OBJECT, "to") and is_given:
                yield _Order(sense, word, [("", rest[1][1]), rest[0], *rest[2:]])
        if not (self.style.inverted and others and others[0] == subject):
            return
        if sense.part == "verb" and sense.roles[:2] == (SUBJECT, OBJECT):
            passive = sense._replace(form=sense.form._replace(passive=True))
            word = self.glossary.inflect(sense.lemma, "verb", Form.PARTICIPLE)
            yield _Order(passive, word, [*rest[1:], ("by", first)])
            yield _Order(passive, word, [("by", first), *rest[1:]])
        elif sense.part == "comparative" and not sense.modifiers:
            yield _Order(sense, f"less {sense.lemma}", [("than", first), *rest[1:]])

    def _verb_group(self, order: _Order, negated: bool, is_bare: bool) -> list[Part]:
        """The auxiliaries, and the word of the predicate."""
        sense, word, _ = order
        form, lexicon = sense.form, self.glossary.lexicon
        early = self.fixed(*filter(self._is_early, sense.modifiers if sense.part == "verb" else ()))
        own = self.fixed("being" * (form.passive and form.progressive), word)
        if sense.part == "noun":
            own = [self.is_a(word)]
        if sense.standard:
            own += self.fixed("for", article_for(sense.standard), sense.standard)
        denial, be = self.fixed("not" * negated), "been" if form.past else "be"
        if is_bare:
            return [*early, *own]
        if form.modal:
            opening = [*self.auxiliary(form, negated), *early]
            if follows_be(sense):
                return [*opening, *self.fixed("have" * form.past, be), *own]
            if not form.past:
                return [*opening, *own]
        elif follows_be(sense):
            return [self.leaf("WAS" if form.past else "BE"), *denial, *early, *own]
        elif negated:
            return [*self.auxiliary(form, negated), *early, *own]
        elif form.past and lexicon.inflect(sense.lemma, "verb", Form.PAST) == sense.lemma:
            # "They put" would be in the present.
            opening = [self.leaf("HAVE"), *early]
        else:
            return [*early, self.leaf("PAST_VERB" if form.past else "VERB", word)]
        participle = self.glossary.inflect(word, "verb", Form.PARTICIPLE)
        return [*opening, *self.fixed("have" * bool(form.modal), participle)]

    def auxiliary(self, form: VerbForm, negated: bool) -> list[Part]:
        """The modal, or else "do"."""
        if not form.modal:
            return [self.leaf("DID" if form.past else "DO"), *self.fixed("not" * negated)]
        words = f"{form.modal} not" if negated else form.modal
        return self.fixed("cannot" if words == "can not" else words)

    def is_a(self, noun: str) -> Phrase:
        if self.glossary.lexicon.has(noun.rpartition(" ")[2], "mass"):
            return self.phrase("Complement", self.fixed(noun))
        return super().is_a(noun)

    def _is_early(self, adverb: str) -> bool:
        return bool(self.glossary.lexicon.features(adverb) & _BEFORE_THE_VERB)

    def _arguments(
        self, order: _Order, subject: Term, objects: list[QuantifiedObject], gap: Term | None
    ) -> list[Part]:
        """Particles go before the objects, and adverbs between those and the prepositions."""
        sense, lexicon = order.sense, self.glossary.lexicon
        modifiers = sense.modifiers if sense.part in ("verb", "preposition") else ()
        adverbs = [e for e in modifiers if sense.part != "verb" or not self._is_early(e)]
        is_phrasal = sense.part == "verb" and adverbs and lexicon.has(adverbs[0], "PARTICLE")
        particle = self.fixed(adverbs.pop(0)) if is_phrasal else []
        direct: list[Part] = []
        indirect: list[Part] = []
        for marker, term in order.arguments:
            own = [] if term == gap else [self.object(term, subject, objects)]
            (indirect if marker else direct).extend([*self.fixed(marker), *own])
        # "Picks it up", and not "picks up it".
        is_light = any(getattr(e, "construction", "") in ("pronoun", "reflexive") for e in direct)
        opening = [*direct, *particle] if is_light else [*particle, *direct]
        wholes = self.fixed(*(each.words for each in sense.wholes))
        return [*opening, *self.fixed(*adverbs), *indirect, *wholes]

    def with_shared_object(
        self, other: QuantifiedObject, scope: Formula, subject: Term
    ) -> Phrase | None:
        """Only plain verbs can share an object."""
        verbs = [*other[2].rest[-1:], *(scope.operands if isinstance(scope, And | Or) else [scope])]
        if any(subject in terms(each) and self.word(each) is None for each in verbs):
            return None
        if self._gap is not None:
            return None
        return super().with_shared_object(other, scope, subject)

    def relative(self, condition: Formula, term: Term, who: str) -> Phrase:
        try:
            return super().relative(condition, term, who)
        except NoPhrase:
            arguments = terms(innermost(condition))
            if arguments[1:].count(term) != 1 or arguments[0] == term:
                raise
        own, scope = arguments[0], condition
        if isinstance(condition, Quantified) and condition.variable == own:
            word, head, scope = self.divided(condition, None)
            subject = self.noun_phrase(condition, word, head)
        elif referent := self.referent(own):
            subject = self.mention(referent, as_subject=True)
        else:
            raise no_phrase(condition)
        self._gap = term
        try:
            verb = self.verb_with_objects(scope, own)
        finally:
            self._gap = None
        opening = self.leaf('"whom"' if who == "who" else "WHO")
        return self.phrase("VerbPhrase", [opening, subject, verb], "object_relative")
