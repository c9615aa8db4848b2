"""Choosing the constructions that say a formula: its noun phrases."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple

from fragc.english.syntax.trees import Phrase
from fragc.english.words.numerals import spelled
from fragc.english.words.word_classes import PRESENT, Predicate, Tense
from fragc.logic.formulas import (
    Atom,
    Constant,
    Equals,
    Formula,
    Not,
    Or,
    Quantified,
    Quantifier,
    Term,
    conjuncts,
    regrouped,
)
from fragc.logic.printing.infix import UNICODE
from fragc.logic.traversal import negate, split_sign

from .glossary import Glossary, spoken
from .realisation import PRONOUNS
from .tree_builder import NoPhrase, TreeBuilder

_HALVES = {
    "more_than": '"most"',
    "fewer_than": '"less" "than" "half" "of" "the"',
    "at_least": '"at" "least" "half" "of" "the"',
    "at_most": '"at" "most" "half" "of" "the"',
    "exactly": '"exactly" "half" "of" "the"',
}


class Style(NamedTuple):
    """Choices that leave the meaning alone, but may remove a second reading."""

    conditional: bool = False  # "If someone is a judge then ...", not "every judge ...".
    definite: bool = False  # "The judge", not "he".
    things: bool = False  # "Something", not "someone".
    # Agreement then shows where an object's relative clause ends. It also gives "only judges sing".
    plural: bool = False
    inverted: bool = False  # A verb's subject need not be its predicate's first argument.
    # As in the five fragments, a noun has no adjectives, and only the main subject has a pronoun.
    plain: bool = False
    only_people: bool = False  # Two variables are not told apart as "someone" and "something".
    # In prose, a clause for each condition: "who is a friend of Ida", not "friend of Ida".
    spelt_out: bool = False


class Referent(NamedTuple):
    """How to mention someone again: by an object pronoun, or else by a name."""

    words: str
    is_several: bool = False


class Head(NamedTuple):
    """The conditions that stand before a relative clause, and the `rest`."""

    adjectives: list[str]
    noun: str | None
    negated: bool
    is_other: bool
    rest: list[Formula]
    alternatives: Sequence[Head] = ()  # The nouns of "cat or dog", of which `noun` is the first.
    relation: Formula | None = None  # The condition that gives the noun its "of".


def no_phrase(formula: Formula) -> NoPhrase:
    return NoPhrase(f"no construction says {UNICODE.write(formula)[:200]} in its place")


def is_negative(formula: Formula) -> bool:
    if isinstance(formula, Quantified):
        return not formula.counts and is_negative(regrouped(formula).scope)
    return isinstance(formula, Not)


def _denies_identity(formula: Formula, *sides: Term) -> bool:
    denied = formula.operand if isinstance(formula, Not) else None
    return isinstance(denied, Equals) and (denied.left, denied.right) == sides


class NounPhrasePlanner(TreeBuilder, ABC):
    """`names` says what to call terms, and `symbols` predicates, where not by their own symbols."""

    def __init__(
        self,
        style: Style,
        glossary: Glossary,
        names: Mapping[Term, str] | None = None,
        symbols: Mapping[str, str] | None = None,
        constructions: Container[str] | None = None,
    ) -> None:
        super().__init__(glossary, constructions)
        self.style, self._names, self._symbols = style, names or {}, symbols or {}
        # A variable is entered when its noun phrase is planned, so the entries follow the text.
        self.mentioned: dict[Term, Referent] = {}
        # The variables that a pronoun picks up from outside their scope.
        self.indefinites: set[Term] = set()

    def name(self, term: Term) -> str | None:
        return self._names.get(term) or (spoken(term.name) if isinstance(term, Constant) else None)

    def referent(self, term: Term) -> Referent | None:
        name = self.name(term)
        return self.mentioned.get(term) or (Referent(name) if name else None)

    def mention(self, referent: Referent, as_subject: bool = False) -> Phrase:
        words = referent.words
        if words in PRONOUNS:
            pronoun = PRONOUNS[words][0] if as_subject else words
            phrase = self.build("pronoun", wording=f'"{pronoun}"')
        else:
            phrase = self.build("name", self.leaf("NAME", words))
        self.plural.update([phrase.head.position] * referent.is_several)
        return phrase

    def symbol(self, atom: Atom) -> str:
        return self._symbols.get(atom.predicate, atom.predicate)

    def word(self, formula: Formula) -> Predicate | None:
        if not isinstance(formula, Atom):
            return None
        return self.glossary.predicate(self.symbol(formula), len(formula.arguments))

    def head(
        self,
        conditions: Sequence[Formula],
        term: Term,
        subject: Term | None = None,
        tense: Tense = PRESENT,
    ) -> Head:
        if self.style.plain and conditions and _denies_identity(conditions[0], term, term):
            return Head([], self.glossary.general_noun, True, False, list(conditions[1:]))
        if len(conditions) == 1 and isinstance(conditions[0], Or) and self.may_build("any_noun"):
            nouns = [self.head([each], term, tense=tense) for each in conditions[0].operands]
            if all(each.noun and not each.alternatives for each in nouns):
                return nouns[0]._replace(alternatives=nouns)
        found: list[tuple[str, str, bool]] = []
        for atom, negated in map(split_sign, conditions[:1] if self.style.plain else conditions):
            word = self.word(atom)
            if not (isinstance(atom, Atom) and atom.arguments == (term,)):
                break
            if word is None or word.frame or word.tense is not tense:
                break
            found.append((self.symbol(atom), word.lemma, negated))
            if negated or not self.glossary.is_adjective(self.symbol(atom)):
                break
        while found and not self.glossary.may_be_noun(found[-1][0]):
            found.pop()
        rest = list(conditions[len(found) :])
        is_other = bool(subject and rest and _denies_identity(rest[0], term, subject))
        _, noun, negated = found.pop() if found else (None, None, False)
        return Head([lemma for _, lemma, _ in found], noun, negated, is_other, rest[is_other:])

    def divided(self, formula: Quantified, subject: Term | None) -> tuple[str, Head, Formula]:
        """The determiner, the restrictor and the scope, where "no" takes up a negation."""
        formula = regrouped(formula)
        head = self.head(conjuncts(formula.restrictor), formula.variable, subject)
        if formula.kind is not Quantifier.ALL:
            return "some", head, formula.scope
        if is_negative(formula.scope):
            return "no", head, negate(formula.scope)
        return "every", head, formula.scope

    def exclusive(self, formula: Quantified) -> tuple[str, Head, Formula] | None:
        """As `divided`, for "only judges sing", whose verb is the restrictor."""
        formula = regrouped(formula)
        verb = formula.restrictor
        if formula.kind is not Quantifier.ALL or verb is None or not self.may_build("only"):
            return None
        head = self.head(conjuncts(formula.scope), formula.variable)
        return ("only", head, verb) if head.noun else None

    def nominal(self, head: Head, noun: str) -> Phrase:
        if head.alternatives:
            return self.join("any_noun", [self.nominal(e, e.noun or "") for e in head.alternatives])
        phrase = self.build("non_noun" if head.negated else "noun", self.leaf("NOUN", noun))
        for adjective in reversed(head.adjectives):
            # Without its comma, "light, blue" would be one colour.
            is_degree = self.glossary.lexicon.has(adjective, "degree")
            has_comma = is_degree and phrase.construction == "modified"
            word = self.leaf("ADJECTIVE", adjective)
            phrase = self.build(
                "modified", word, phrase, wording="ADJECTIVE COMMA Noun" * has_comma
            )
        return phrase

    def noun_phrase(
        self, formula: Quantified, word: str, head: Head, plural: bool = False
    ) -> Phrase:
        """The phrase with the determiner `word`, or with the formula's count."""
        variable, style = formula.variable, self.style
        plural |= word == "only"
        plural = formula.number != 1 if formula.counts else plural and head.noun is not None
        noun = head.noun or (self.glossary.general_noun if style.plain else None)
        if noun is None:
            is_thing = self.is_thing(formula)
            pronoun, who = ("it", "that") if is_thing else ("them", "who")
            noun = ("thing" if is_thing else "person") if formula.counts else None
        else:
            pronoun, who = self.glossary.pronoun(noun), self.glossary.relative_pronoun(noun)
        again = pronoun
        if style.definite and head.noun and not (plural or head.negated or head.alternatives):
            again = f"the {self.glossary.lexicon.as_written(head.noun)}"
        if not (style.plain and self.mentioned):
            self.mentioned[variable] = Referent("them" if plural else again, plural)
        relative = self.relatives(head.rest, variable, who) if head.rest else None
        if noun is None:
            ending = "thing" if pronoun == "it" else "one"
            wording = 'NO "one"' if (word, ending) == ("no", "one") else f'"{word}{ending}"'
            name = "anyone_else" if head.is_other else "unrestricted"
            return self.build(name, self.build(word, wording=wording), relative)
        nominal = self.nominal(head, noun)
        self.plural.update([nominal.head.position] * plural)
        if word == "only":
            return self.build("only", nominal, relative)
        if head.is_other and word == "some" and not (plural or formula.counts):
            return self.build("another", nominal, relative)
        nominal = self.build("other", nominal) if head.is_other else nominal
        is_indefinite = word == "some" and not plural and variable in self.indefinites
        determiner = self.determiner(formula, "indefinite" if is_indefinite else word)
        return self.build("restricted" if relative else "quantified", determiner, nominal, relative)

    def is_thing(self, formula: Quantified) -> bool:
        """Whether a variable with no noun is "something", and not "someone"."""
        others = (e for term, e in self.mentioned.items() if term != formula.variable)
        has_person = any(each.words == "them" for each in others)
        return self.style.things != (has_person and not self.style.only_people)

    def determiner(self, formula: Quantified, word: str) -> Phrase:
        if formula.number is not None:
            return self.build(formula.kind.value, self.leaf("NUMBER", spelled(formula.number)))
        if formula.counts:
            return self.build(formula.kind.value, wording=_HALVES[formula.kind.value])
        return self.build(word)

    @abstractmethod
    def relatives(self, conditions: list[Formula], term: Term, who: str) -> Phrase:
        """The relative clauses that state these conditions on `term`."""
