"""Noun phrases and verb phrases for what the five fragments cannot say.

These may have a second reading, so whoever prints one as a sentence reads it back first.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from fragc.logic.formulas import (
    And,
    Atom,
    Constant,
    Equals,
    Formula,
    Not,
    Or,
    Quantified,
    Quantifier,
    Term,
    conjoin,
    conjuncts,
    disjoin,
    regrouped,
)
from fragc.logic.printing.infix import UNICODE
from fragc.logic.traversal import negate

from . import morphology
from .doubts import DEGREES
from .function_words import PRONOUNS
from .numerals import spelled
from .phrasing import Glossary, NoPhrase, as_written, is_infinitive, is_negative, split_sign, spoken


class Style(NamedTuple):
    """Choices that leave the meaning alone, but may remove a second reading."""

    conditional: bool = False  # "If someone is a judge then ...", not "every judge ...".
    definite: bool = False  # "The judge", not "he".
    things: bool = False  # "Something", not "someone".
    plural_objects: bool = False  # Agreement then shows where the object's relative clause ends.


class Referent(NamedTuple):
    """The words for someone who has been mentioned. "They" takes a plural verb, even for one."""

    subject: str
    object: str
    reflexive: str
    plural: bool = False
    is_several: bool = False


class Head(NamedTuple):
    """The conditions that stand before a relative clause, and the `rest`."""

    adjectives: list[str]
    noun: str | None
    negated: bool
    is_other: bool
    rest: list[Formula]


def no_phrase(formula: Formula) -> NoPhrase:
    return NoPhrase(f"no construction says {UNICODE.write(formula)[:200]} in its place")


def joined(formula: And | Or, say: Callable[[Formula], str], marked: bool = False) -> str:
    """The operands, with "both" or "either" wherever the grouping must show."""
    is_and = isinstance(formula, And)
    flat = (conjoin if is_and else disjoin)(formula.operands)
    assert isinstance(flat, And | Or)
    if marked and is_and and len(flat.operands) > 2:
        raise no_phrase(formula)
    parts = [joined(p, say, True) if isinstance(p, And | Or) else say(p) for p in flat.operands]
    return ("both " if is_and else "either ") * marked + (" and " if is_and else " or ").join(parts)


class WidePhrasing:
    """`names` says what to call terms, and `lemmas` predicates, where not by their symbols."""

    def __init__(
        self,
        style: Style,
        names: Mapping[Term, str] | None = None,
        lemmas: Mapping[str, str] | None = None,
        glossary: Glossary | None = None,
    ) -> None:
        self.style = style
        self._names, self._lemmas = names or {}, lemmas or {}
        self._glossary = glossary or Glossary()
        # A variable is entered when its noun phrase is written, so the entries follow the text.
        self._mentioned: dict[Term, Referent] = {}
        # The variables that a pronoun picks up from outside their scope.
        self.indefinites: set[Term] = set()

    def referent(self, term: Term) -> Referent | None:
        if not (term in self._names or isinstance(term, Constant)):
            return self._mentioned.get(term)
        name = self._names.get(term) or spoken(term.name)
        return Referent(name, name, PRONOUNS[self._glossary.pronoun(name)][1])

    def head(self, conditions: Sequence[Formula], term: Term, subject: Term | None = None) -> Head:
        lemmas: list[tuple[str, bool]] = []
        for literal, negated in map(split_sign, conditions):
            lemma = self._property(literal, term)
            if lemma is None or self._glossary.is_intransitive(lemma):
                break
            lemmas.append((lemma, negated))
            if negated or not self._glossary.is_adjective(lemma):
                break
        while lemmas and not self._glossary.may_be_noun(lemmas[-1][0]):
            lemmas.pop()
        rest = list(conditions[len(lemmas) :])
        is_other = subject is not None and rest[:1] == [Not(Equals(term, subject))]
        noun, negated = lemmas.pop() if lemmas else (None, False)
        # Without its comma, "light, blue" would be one colour.
        adjectives = [
            as_written(each) + "," * (each in DEGREES and at < len(lemmas))
            for at, (each, _) in enumerate(lemmas, 1)
        ]
        return Head(adjectives, noun, negated, is_other, rest[is_other:])

    def _property(self, formula: Formula, term: Term) -> str | None:
        if isinstance(formula, Atom) and formula.arguments == (term,):
            return self._lemmas.get(formula.predicate, formula.predicate)
        return None

    def noun_phrase(
        self, formula: Quantified, word: str, head: Head, plural: bool = False
    ) -> tuple[str, bool]:
        """The phrase with the determiner `word`, or with its count, and whether it is plural."""
        if formula.counts:
            number, plural = formula.number, formula.number != 1
            amount = "half of the" if number is None else spelled(number)
            word = f"{formula.kind.value.replace('_', ' ')} {amount}"
            word = word.replace("more than half of the", "most").replace(
                "fewer than h", "less than h"
            )
        elif head.noun is None:
            plural = False
        word = "all" if plural and word == "every" else word
        if head.noun is not None:
            noun = self._glossary.plural(head.noun) if plural else head.noun
            words = [*head.adjectives, "non-" * head.negated + as_written(noun)]
            pronoun = self._glossary.pronoun(head.noun)
            relative = self._glossary.relative_pronoun(head.noun)
        else:
            people = [each for each in self._mentioned.items() if each[1].subject == "they"]
            is_thing = self.style.things != any(term != formula.variable for term, _ in people)
            words = [
                ("things" if is_thing else "people")
                if plural
                else "thing"
                if is_thing
                else "person"
            ]
            pronoun, relative = ("it", "that") if is_thing else ("them", "who")
        pronoun = "them" if plural else pronoun
        subject, reflexive = PRONOUNS[pronoun]
        referent = Referent(subject, pronoun, reflexive, pronoun == "them", plural)
        if self.style.definite and head.noun is not None and not (plural or head.negated):
            referent = Referent(f"the {words[-1]}", f"the {words[-1]}", reflexive)
        self._mentioned[formula.variable] = referent
        if head.noun is None and not formula.counts:
            text = word + words[0].replace("person", " one" if word == "no" else "one")
            text += " else" * head.is_other
        elif word == "some" and not plural and head.is_other:
            text = " ".join(["another", *words])
        else:
            if word == "some" and not plural and formula.variable in self.indefinites:
                word = morphology.article_for(words[0])
            text = " ".join([word, *["other"] * head.is_other, *words])
        return text + self.relatives(head.rest, formula.variable, relative, plural), plural

    def relatives(self, conditions: list[Formula], term: Term, who: str, plural: bool) -> str:
        if not conditions:
            return ""
        try:
            return f" {who} {self.verb_phrase(conjoin(conditions), term, plural)}"
        except NoPhrase:
            return " " + " and ".join(self._relative(c, term, who, plural) for c in conditions)

    def _relative(self, condition: Formula, term: Term, who: str, plural: bool) -> str:
        try:
            return f"{who} {self.verb_phrase(condition, term, plural)}"
        except NoPhrase:
            who = who.replace("who", "whom")
        if isinstance(condition, Quantified):
            word, head, scope = self._divided(condition, None)
            subject: Term = condition.variable
            text, plural = self.noun_phrase(condition, word, head)
        else:
            scope, first = condition, split_sign(condition)[0]
            first = first.operands[0] if isinstance(first, And | Or) else first
            referent = (
                isinstance(first, Atom) and first.arguments and self.referent(first.arguments[0])
            )
            if not (referent and isinstance(first, Atom)):
                raise no_phrase(condition)
            subject, text, plural = first.arguments[0], referent.subject, referent.plural
        return f"{who} {text} {self._verbs(scope, subject, term, plural)}"

    def subject_and_predicate(self, formula: Quantified) -> tuple[str, str]:
        if formula.kind is Quantifier.SOME or formula.number is not None:
            # "Some judge sings and dances", not "some judge who sings dances".
            *conditions, last = conjuncts(formula.body)
            head = self.head(conditions, formula.variable)
            try:
                subject, plural = self.noun_phrase(formula, "some", head._replace(rest=[]))
                return subject, self.verb_phrase(
                    conjoin([*head.rest, last]), formula.variable, plural
                )
            except NoPhrase:
                if not head.rest:
                    raise
        word, head, scope = self._divided(formula, None)
        subject, plural = self.noun_phrase(formula, word, head)
        return subject, self.verb_phrase(scope, formula.variable, plural, word == "no")

    def _divided(self, formula: Quantified, subject: Term | None) -> tuple[str, Head, Formula]:
        """The determiner, the restrictor and the scope, where "no" takes up a negation."""
        formula = regrouped(formula)
        head = self.head(conjuncts(formula.restrictor), formula.variable, subject)
        if formula.kind is not Quantifier.ALL:
            return "some", head, formula.scope
        if is_negative(formula.scope):
            return "no", head, negate(formula.scope)
        return "every", head, formula.scope

    def verb_phrase(
        self, formula: Formula, subject: Term, plural: bool, after_no: bool = False
    ) -> str:
        literal, negated = split_sign(formula)
        complement = self._complements(literal, subject, plural, negated)
        if complement is not None:
            return f"{'are' if plural else 'is'} {'not ' * negated}{complement}"
        if isinstance(formula, And) and all(map(is_negative, formula.operands)):
            parts = [self.verb_phrase(negate(p), subject, plural) for p in formula.operands]
            return "neither " + " nor ".join(parts)
        if isinstance(formula, And | Or):
            return joined(formula, lambda part: self.verb_phrase(part, subject, plural))
        if isinstance(formula, Quantified):
            return self._with_object(formula, subject, plural, after_no)
        if not isinstance(literal, Atom) or literal.arguments[:1] != (subject,):
            raise no_phrase(formula)
        if len(literal.arguments) == 1:
            return self._verb(literal, plural, negated)
        other = self.referent(literal.arguments[1])
        if other is None or len(literal.arguments) > 2:
            raise no_phrase(formula)
        words = other.reflexive if literal.arguments[1] == subject else other.object
        return f"{self._verb(literal, plural, negated)} {words}"

    def _complements(self, formula: Formula, term: Term, plural: bool, denied: bool) -> str | None:
        """What follows "is", if the formula can be said that way."""
        if not isinstance(formula, And | Or):
            return self._complement(formula, term, plural)
        head = self.head(conjuncts(formula), term)
        if head.noun is not None and head.adjectives and not head.rest:
            is_several = self._is_several(term, plural)
            noun = self._glossary.plural(head.noun) if is_several else head.noun
            article = [] if is_several else [morphology.article_for(head.adjectives[0])]
            return " ".join([*article, *head.adjectives, "non-" * head.negated + as_written(noun)])
        signed = list(map(split_sign, formula.operands))
        found = [self._complement(literal, term, plural) for literal, _ in signed]
        is_and = isinstance(formula, And)
        if None in found or signed[0][1] or (denied and any(sign for _, sign in signed)):
            return None
        if denied and is_and and len(found) > 2:
            return None
        parts = [f"{'not ' * sign}{text}" for text, (_, sign) in zip(found, signed, strict=True)]
        return "both " * (denied and is_and) + (" and " if is_and else " or ").join(parts)

    def _is_several(self, term: Term, plural: bool) -> bool:
        return plural and (term not in self._mentioned or self._mentioned[term].is_several)

    def _complement(self, formula: Formula, term: Term, plural: bool) -> str | None:
        plural = self._is_several(term, plural)
        if isinstance(formula, Equals) and formula.left == term:
            if formula.right == term:
                return "people" if plural else "a person"
            other = self.referent(formula.right)
            return other.object if other and other.object not in PRONOUNS else None
        lemma = self._property(formula, term)
        if lemma is None or self._glossary.is_intransitive(lemma):
            return None
        if plural and not self._glossary.is_adjective(lemma):
            return as_written(self._glossary.plural(lemma))
        return self._glossary.complement(lemma)

    def _with_object(self, formula: Quantified, subject: Term, plural: bool, after_no: bool) -> str:
        word, head, scope = self._divided(formula, subject)
        if formula.counts and isinstance(scope, Not):
            raise no_phrase(formula)
        last = head.rest[-1] if head.rest and word == "some" else None
        pair = (subject, formula.variable)
        if isinstance(last, Atom) and last.arguments == pair and not formula.is_proportional:
            head, scope = head._replace(rest=head.rest[:-1]), conjoin([last, scope])
        verbs = self._verbs(scope, *pair, plural)
        word = "any" if after_no and word == "some" and not isinstance(scope, Not) else word
        is_plural = self.style.plural_objects and bool(head.rest) and not plural
        return f"{verbs} {self.noun_phrase(formula, word, head, is_plural)[0]}"

    def _verbs(self, formula: Formula, subject: Term, other: Term, plural: bool) -> str:
        """One verb from `subject` to `other`, or two that share their object."""
        literal, negated = split_sign(formula)
        if isinstance(formula, And | Or) and not any(map(is_negative, formula.operands)):
            return joined(formula, lambda part: self._verbs(part, subject, other, plural))
        if not (isinstance(literal, Atom) and literal.arguments == (subject, other)):
            raise no_phrase(formula)
        return self._verb(literal, plural, negated)

    def _verb(self, atom: Atom, plural: bool, negated: bool) -> str:
        lemma = self._lemmas.get(atom.predicate, atom.predicate)
        if not is_infinitive(lemma):
            raise NoPhrase(f'"{atom.predicate}" is not the infinitive of a verb')
        if negated:
            return f"{'do' if plural else 'does'} not {lemma}"
        return lemma if plural else self._glossary.third_person(lemma)
