"""Choosing the constructions that say a formula: its verb phrases and relative clauses."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache

from fragc.english.syntax.declarations import CONSTRUCTIONS, Construction
from fragc.english.syntax.trees import Leaf, Phrase
from fragc.english.words.word_classes import (
    ONE_OBJECT,
    PRESENT,
    WORD_CLASSES,
    Frame,
    Predicate,
    Tense,
)
from fragc.logic.formulas import (
    And,
    Atom,
    Equals,
    Formula,
    Not,
    Or,
    Quantified,
    Term,
    conjoin,
    conjuncts,
    disjoin,
)
from fragc.logic.traversal import free_variables, negate, split_sign, terms

from .noun_phrase_planner import Head, NounPhrasePlanner, Referent, is_negative, no_phrase
from .realisation import PRONOUNS
from .tree_builder import NoPhrase, in_tense

# An object that quantifies: its quantifier, its determiner and its restrictor.
QuantifiedObject = tuple[Quantified, str, Head]


@cache
def _constructions_of(frame: Frame) -> list[tuple[Construction, str]]:
    """Each declared way to say a verb of this frame with its objects, and the verb's terminal."""
    found = []
    for each in CONSTRUCTIONS.values():
        verb = each.arguments[0].partition("|")[0] if each.argument_order else None
        if verb and WORD_CLASSES[verb].frame is frame:
            found.append((each, verb))
    return found


class VerbPhrasePlanner(NounPhrasePlanner):
    def joined(
        self, formula: And | Or, say: Callable[[Formula], Phrase], marked: bool = False
    ) -> Phrase:
        """The operands, with "both" or "either" wherever the grouping must show."""
        is_and = isinstance(formula, And)
        flat = (conjoin if is_and else disjoin)(formula.operands)
        assert isinstance(flat, And | Or)
        if marked and is_and and len(flat.operands) > 2:
            raise no_phrase(formula)
        parts = [
            self.joined(p, say, True) if isinstance(p, And | Or) else say(p) for p in flat.operands
        ]
        opening = ('"both"' if is_and else '"either"') * marked
        # Without its comma, "either A or B, and C" would offer "B and C" as one choice.
        gap = "COMMA" if any(isinstance(part, Or) for part in flat.operands[:-1]) else ""
        return self.join("conjunction" if is_and else "disjunction", parts, opening, gap)

    def verb_phrase(self, formula: Formula, subject: Term, after_no: bool = False) -> Phrase:
        literal, negated = split_sign(formula)
        if self.style.plain and isinstance(literal, And | Or):
            raise NoPhrase('a compound stands where one verb phrase must ("and" joins sentences)')
        if found := self.complements(literal, subject, negated):
            return self.build("negated_copula" if negated else "copula", found[0], tense=found[1])
        denies_each = isinstance(formula, And) and all(map(is_negative, formula.operands))
        if denies_each and self.may_build("neither"):
            parts = [self.verb_phrase(negate(part), subject) for part in conjuncts(formula)]
            return self.join("neither", parts)
        if isinstance(formula, And | Or):
            return self.joined(formula, lambda part: self.verb_phrase(part, subject))
        if isinstance(literal, And | Or):
            return self._denied_verbs(literal, subject)
        return self.verb_with_objects(formula, subject, after_no)

    def _denied_verbs(self, denied: And | Or, subject: Term) -> Phrase:
        """Verbs under one "not": "does not sing or warn Alan"."""
        tense, *others = {self._verb(part).tense for part in denied.operands}
        if others or any(terms(part)[0] != subject for part in denied.operands):
            raise no_phrase(denied)
        verbs = self.joined(denied, lambda p: self.verb_with_objects(p, subject, is_bare=True))
        return self.build("negated_predicate", verbs, tense=tense)

    def complements(
        self, formula: Formula, term: Term, denied: bool
    ) -> tuple[Phrase, Tense] | None:
        """What follows "is", and its tense, if the formula can be said that way."""
        signed = list(map(split_sign, formula.operands)) if isinstance(formula, And | Or) else []
        words = map(self.word, [literal for literal, _ in signed] or [formula])
        tense, *others = {word.tense for word in words if word} or {PRESENT}
        if others or not signed:
            found = None if others else self._complement(formula, term)
            return found and (found, tense)
        head = self.head(conjuncts(formula), term, tense=tense)
        if head.noun is not None and head.adjectives and not head.rest:
            return self.build("is_a", self.nominal(head, head.noun)), tense
        is_and, signs = isinstance(formula, And), [sign for _, sign in signed]
        if signs[0] or (denied and (any(signs) or (is_and and len(signs) > 2))):
            return None
        parts = []
        for literal, sign in signed:
            if (part := self._complement(literal, term)) is None:
                return None
            parts.append(self.build("negated_complement", part) if sign else part)
        opening = '"both"' * (denied and is_and)
        return self.join("conjunction" if is_and else "disjunction", parts, opening), tense

    def _complement(self, formula: Formula, term: Term) -> Phrase | None:
        if isinstance(formula, Equals) and formula.left == term:
            if formula.right == term:
                return self.is_a(self.glossary.general_noun)
            other = self.referent(formula.right)
            is_named = other and other.words not in PRONOUNS
            return self.build("identity", self.mention(other)) if other and is_named else None
        word = self.word(formula)
        if not isinstance(formula, Atom) or word is None or word.frame or terms(formula) != (term,):
            return None
        if self.glossary.is_adjective(self.symbol(formula)):
            return self.build("property", self.leaf("PROPERTY", word.lemma))
        return self.is_a(word.lemma)

    def is_a(self, noun: str) -> Phrase:
        return self.build("is_a", self.build("noun", self.leaf("NOUN", noun)))

    def verb_with_objects(
        self, formula: Formula, subject: Term, after_no: bool = False, is_bare: bool = False
    ) -> Phrase:
        objects: list[QuantifiedObject] = []
        scope = formula
        while isinstance(scope, Quantified):
            quantifier = scope
            word, head, scope = self.only(scope, subject) or self.divided(scope, subject)
            is_any = after_no and word == "some" and not is_negative(scope)
            objects.append((quantifier, "any" if is_any else word, head))
            after_no |= word == "no"
        atom, negated = split_sign(scope)
        if negated and any(each.counts for each, _, _ in objects):
            raise no_phrase(formula)
        if len(objects) == 1 and (shared := self.with_shared_object(objects[0], scope, subject)):
            return shared
        found = self.predication(atom, subject, objects, negated, is_bare)
        if found is None:
            raise no_phrase(formula)
        return found

    def predication(
        self,
        atom: Formula,
        subject: Term,
        objects: list[QuantifiedObject],
        negated: bool,
        is_bare: bool,
    ) -> Phrase | None:
        """One verb with its objects, if some order of them has the quantified ones in turn."""
        verb = self._verb(atom)
        for declared, terminal, others in self._frames(verb, terms(atom), subject, objects):
            is_finite = not (negated or is_bare) and declared.category == "VerbPhrase"
            leaf = self.leaf(in_tense(terminal, verb.tense) if is_finite else terminal, verb.lemma)
            arguments: list[Phrase | Leaf] = [leaf]
            arguments += [self.object(each, subject, objects) for each in others]
            if declared.category == "Complement":
                copula = "negated_copula" if negated else "copula"
                return self.build(copula, self.build(declared.name, *arguments), tense=verb.tense)
            if negated and declared.name == "verb":
                return self.build("negated_verb", *arguments, tense=verb.tense)
            phrase = self.build(declared.name, *arguments)
            return self.build("negated_predicate", phrase, tense=verb.tense) if negated else phrase
        return None

    def only(self, formula: Quantified, other: Term) -> tuple[str, Head, Formula] | None:
        """In "warns only judges" the verb alone mentions `other`."""
        is_in_verb = other in free_variables(formula) - free_variables(formula.scope)
        return self.exclusive(formula) if is_in_verb else None

    def _verb(self, atom: Formula) -> Predicate:
        word = self.word(atom)
        if word is None or word.frame is None:
            raise no_phrase(atom)
        if not self.glossary.lexicon.is_infinitive(word.lemma):
            raise NoPhrase(f'"{word.lemma}" is not the infinitive of a verb')
        return word

    def _frames(
        self,
        verb: Predicate,
        arguments: tuple[Term, ...],
        subject: Term,
        objects: list[QuantifiedObject],
    ) -> Iterator[tuple[Construction, str, list[Term]]]:
        """Each construction that has this subject, and has the objects in the order of scope."""
        variables = [each.variable for each, _, _ in objects]
        for declared, terminal in sorted(
            _constructions_of(verb.frame), key=lambda each: not self.may_build(each[0].name)
        ):
            order = declared.argument_order or ()
            own, *others = (arguments[at] for at in order)
            in_order = [each for each in dict.fromkeys(others) if each in variables] == variables
            if own == subject and in_order and (order[0] == 0 or self.style.inverted):
                yield declared, terminal, others

    def object(self, term: Term, subject: Term, objects: list[QuantifiedObject]) -> Phrase:
        if term == subject and (self.may_build("reflexive") or not self.name(term)):
            return self.build("reflexive")
        if objects and term == objects[0][0].variable:
            quantifier, word, head = objects.pop(0)
            is_singular = subject not in self.mentioned or self.mentioned[subject].words != "them"
            is_plural = self.style.plural and bool(head.rest) and is_singular
            return self.noun_phrase(quantifier, word, head, is_plural)
        referent = Referent(self.name(term) or "") if term == subject else self.referent(term)
        if referent is None:
            raise NoPhrase(f"no pronoun can stand for {term.name} in its place")
        return self.mention(referent)

    def with_shared_object(
        self, other: QuantifiedObject, scope: Formula, subject: Term
    ) -> Phrase | None:
        """Two verbs with one object that quantifies: "loves and admires some judge"."""
        quantifier, word, head = other
        pair = subject, quantifier.variable
        last = head.rest[-1] if head.rest and word in ("some", "any") else None
        if isinstance(last, Atom) and last.arguments == pair and not quantifier.is_proportional:
            head, scope = head._replace(rest=head.rest[:-1]), conjoin([last, scope])
        if not isinstance(scope, And | Or):
            return None
        verbs = self._relation(scope, *pair)
        return self.build("verb", verbs, self.object(pair[1], subject, [(quantifier, word, head)]))

    def _relation(
        self, formula: Formula, subject: Term, other: Term, is_finite: bool = True
    ) -> Phrase:
        """One verb from `subject` to `other`, or two."""
        if isinstance(formula, And | Or):
            return self.joined(formula, lambda part: self._relation(part, subject, other))
        verb = self._verb(formula)
        if verb.frame is not ONE_OBJECT or terms(formula) != (subject, other):
            raise no_phrase(formula)
        terminal = in_tense("VERB", verb.tense) if is_finite else "VERB"
        return self.build("relation", self.leaf(terminal, verb.lemma))

    def relatives(self, conditions: list[Formula], term: Term, who: str) -> Phrase:
        try:
            return self.build("relative", self.verb_phrase(conjoin(conditions), term))
        except NoPhrase:
            if self.style.plain:
                raise
        found = [self.relative(each, term, who) for each in conditions]
        return found[0] if len(found) == 1 else self.join("conjunction", found)

    def relative(self, condition: Formula, term: Term, who: str) -> Phrase:
        try:
            return self.build("relative", self.verb_phrase(condition, term))
        except NoPhrase:
            whom = '"whom"' if who == "who" else "WHO"
        if isinstance(condition, Quantified):
            word, head, scope = self.only(condition, term) or self.divided(condition, None)
            own: Term = condition.variable
            subject = self.noun_phrase(condition, word, head)
        else:
            scope, first = condition, split_sign(condition)[0]
            first = first.operands[0] if isinstance(first, And | Or) else first
            if not (terms(first) and (referent := self.referent(own := terms(first)[0]))):
                raise no_phrase(condition)
            subject = self.mention(referent, as_subject=True)
        if not isinstance(scope, Not):
            verb, wording = self._relation(scope, own, term), f"{whom} NounPhrase Relation"
            return self.build("object_relative", subject, verb, wording=wording)
        tense = self._verb(scope.operand).tense
        verb = self._relation(scope.operand, own, term, is_finite=False)
        wording = f"{whom} NounPhrase DO NOT Relation"
        return self.build("negated_object_relative", subject, verb, tense=tense, wording=wording)
