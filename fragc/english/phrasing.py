"""English phrases for parts of a formula: always singular, and never open to two readings."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from fragc.errors import FragcError
from fragc.logic.formulas import (
    And,
    Atom,
    Constant,
    Equals,
    Formula,
    Iff,
    Implies,
    Not,
    Or,
    Quantified,
    Quantifier,
    Term,
    Xor,
    conjuncts,
    regrouped,
)
from fragc.logic.printing.infix import UNICODE
from fragc.logic.traversal import negate, terms

from . import morphology
from .function_words import PREPOSITIONS
from .lexicon import bundled

_CONNECTIVES = {
    And: 'a conjunction stands where one verb phrase must ("and" joins whole sentences)',
    Or: 'a disjunction stands where one verb phrase must ("or" joins whole sentences)',
    Implies: "it has a conditional that is not the restrictor of a universal quantifier",
    Iff: "it has a biconditional",
    Xor: 'it has an exclusive "or"',
}


class NoPhrase(FragcError):
    """This part of a formula has no English in the fragments; the message says why."""


class Subject(NamedTuple):
    """The main subject, and the pronoun that stands for it in a relative clause."""

    term: Term
    pronoun: str


def split_sign(formula: Formula) -> tuple[Formula, bool]:
    """The formula without its leading negation, and whether it had one."""
    return (formula.operand, True) if isinstance(formula, Not) else (formula, False)


def indefinite(noun: str) -> str:
    return f"{morphology.article_for(noun)} {as_written(noun)}"


def as_written(lemma: str) -> str:
    """A schematic letter is a capital, which keeps "A" apart from the article. So is "Greek"."""
    return lemma.capitalize() if len(lemma) == 1 or lemma in bundled().capitalised else lemma


def spoken(constant: str) -> str:
    """A constant's words, where they would read back as it: "Mary Jane", "the bald eagle"."""
    parts = constant.split("_")
    is_definite = parts[0] == "the" and all(part.islower() for part in parts)
    is_name = all(part.istitle() and part != "A" for part in parts)
    return " ".join(parts) if is_definite or is_name else constant


def is_infinitive(lemma: str) -> bool:
    """Whether a relation can be said as a verb. "taller" and "friend_of" cannot."""
    if morphology.other_tense_of(lemma) or morphology.is_modifier(lemma):
        return False
    classes = morphology.word_classes(lemma) if lemma.rpartition("_")[2] in PREPOSITIONS else None
    return classes is None or "VERB" in classes


class Glossary:
    """The forms of words. `parts` has the part of speech that a problem gave a one-place lemma."""

    def __init__(self, parts: Mapping[str, str] | None = None) -> None:
        self._parts = parts or {}
        # The noun that restricts nothing.
        self.general_noun = "person"

    def has(self, lemma: str) -> bool:
        return lemma in self._parts

    def may_be_noun(self, lemma: str) -> bool:
        if lemma in self._parts:
            return self._parts[lemma] == "NOUN"
        return morphology.may_be_noun(lemma) and not self.is_intransitive(lemma)

    def is_adjective(self, lemma: str) -> bool:
        part = self._parts.get(lemma)
        return part == "ADJ" if part else morphology.is_adjective(lemma)

    def is_intransitive(self, lemma: str) -> bool:
        part = self._parts.get(lemma)
        return part == "VERB" if part else morphology.is_intransitive(lemma)

    def complement(self, lemma: str) -> str:
        return as_written(lemma) if self.is_adjective(lemma) else indefinite(lemma)

    def plural(self, lemma: str) -> str:
        return morphology.inflect(lemma, "NOUN")

    def third_person(self, lemma: str) -> str:
        return morphology.inflect(lemma, "VERB")

    def pronoun(self, noun_or_name: str) -> str:
        return morphology.pronoun_for(noun_or_name.removeprefix("the "))

    def relative_pronoun(self, noun: str) -> str:
        return morphology.relative_pronoun_for(noun)


class Phrasing:
    """`names` says what to call terms, and `lemmas` predicates, where not by their symbols."""

    def __init__(
        self,
        names: Mapping[Term, str] | None = None,
        lemmas: Mapping[str, str] | None = None,
        glossary: Glossary | None = None,
    ) -> None:
        self._glossary = glossary or Glossary()
        self._names = names or {}
        self._lemmas = lemmas or {}

    def name(self, term: Term) -> str | None:
        if term in self._names:
            return self._names[term]
        return spoken(term.name) if isinstance(term, Constant) else None

    def clause(self, formula: Formula) -> str:
        named = self.named_subject(formula)
        if named is not None:
            return f"{self.name(named.term)} {self.verb_phrase(formula, named.term, named)}"
        if not isinstance(formula, Quantified):
            raise self._no_phrase(formula)
        return " ".join(self.subject_and_predicate(formula))

    def subject_and_predicate(self, formula: Quantified) -> tuple[str, str]:
        formula = _uncounted(formula)
        scope, determiner = formula.scope, "some"
        if formula.kind is Quantifier.ALL:
            # "Every judge does not ..." has two readings, so negation moves into "no".
            determiner = "no" if is_negative(scope) else "every"
            scope = negate(scope) if determiner == "no" else scope
        main = Subject(formula.variable, self._glossary.pronoun(self._head(formula)[0]))
        predicate = self.verb_phrase(scope, formula.variable, main, after_no=determiner == "no")
        return f"{determiner} {self.noun_phrase(formula, main)}", predicate

    def named_subject(self, formula: Formula) -> Subject | None:
        """The individual that a clause is about, if it is about one."""
        if isinstance(formula, Quantified):
            formula = regrouped(formula).scope
        for term in terms(split_sign(formula)[0])[:1]:
            name = self.name(term)
            if name is not None:
                return Subject(term, self._glossary.pronoun(name))
        return None

    def noun_phrase(self, formula: Quantified, main: Subject | None) -> str:
        """The restrictor, without a determiner: "juror who hates him"."""
        noun, negated, conditions = self._head(formula)
        text = ("non-" if negated else "") + as_written(noun)
        if not conditions:
            return text
        relatives = [self.verb_phrase(each, formula.variable, main) for each in conditions]
        return f"{text} {self._glossary.relative_pronoun(noun)} {' and '.join(relatives)}"

    def _head(self, formula: Quantified) -> tuple[str, bool, list[Formula]]:
        conditions = conjuncts(formula.restrictor)
        if conditions:
            first, negated = split_sign(conditions[0])
            if first == Equals(formula.variable, formula.variable) and negated:
                return self._glossary.general_noun, True, conditions[1:]
            if isinstance(first, Atom) and first.arguments == (formula.variable,):
                noun = self._lemmas.get(first.predicate, first.predicate)
                if self._glossary.may_be_noun(noun):
                    return noun, negated, conditions[1:]
        return self._glossary.general_noun, False, conditions

    def verb_phrase(
        self, formula: Formula, subject: Term, main: Subject | None, after_no: bool = False
    ) -> str:
        if isinstance(formula, Quantified):
            return self._with_quantified_object(formula, subject, main, after_no)
        literal, negated = split_sign(formula)
        arguments = terms(literal)
        copula = "is not" if negated else "is"
        if arguments == (subject, subject) and isinstance(literal, Equals):
            return f"{copula} a {self._glossary.general_noun}"
        if not isinstance(literal, Atom) or arguments[:1] != (subject,) or len(arguments) > 2:
            raise self._no_phrase(formula)
        if len(arguments) == 1:
            lemma = self._lemmas.get(literal.predicate, literal.predicate)
            if self._glossary.is_intransitive(lemma):
                raise NoPhrase(f'"{lemma}" is a verb, and every verb takes an object')
            return f"{copula} {self._glossary.complement(lemma)}"
        target = arguments[1]
        is_anaphor = main is not None and target == main.term and target != subject
        other = main.pronoun if main and is_anaphor else self.name(target)
        if other is None:
            raise self._no_phrase(formula)
        return f"{self._verb(literal, negated)} {other}"

    def _with_quantified_object(
        self, formula: Quantified, subject: Term, main: Subject | None, after_no: bool
    ) -> str:
        formula = _uncounted(formula)
        literal, negated = split_sign(formula.scope)
        if not (isinstance(literal, Atom) and literal.arguments == (subject, formula.variable)):
            if isinstance(literal, Atom | Quantified):
                raise NoPhrase(
                    f"{UNICODE.write(formula)} does not end in a verb from"
                    f" {subject.name} to {formula.variable.name}"
                )
            raise self._no_phrase(literal)
        if formula.kind is Quantifier.ALL:
            start = f"{self._verb(literal, False)} {'no' if negated else 'every'}"
        else:
            start = f"{self._verb(literal, negated)} {'any' if after_no else 'some'}"
        return f"{start} {self.noun_phrase(formula, main)}"

    def _verb(self, atom: Atom, negated: bool) -> str:
        lemma = self._lemmas.get(atom.predicate, atom.predicate)
        if not is_infinitive(lemma):
            raise NoPhrase(f'"{atom.predicate}" is not the infinitive of a verb')
        return f"does not {lemma}" if negated else self._glossary.third_person(lemma)

    def _no_phrase(self, formula: Formula) -> NoPhrase:
        literal, negated = split_sign(formula)
        written = UNICODE.write(literal)
        if isinstance(literal, Equals):
            return NoPhrase(f"it has an identity, {written}")
        if not isinstance(literal, Atom):
            return NoPhrase(
                "it negates a compound formula" if negated else _CONNECTIVES[type(literal)]
            )
        if len(literal.arguments) == 2 and literal.arguments[0] == literal.arguments[1]:
            return NoPhrase(f"{written} needs a reflexive pronoun")
        return NoPhrase(f"{written} is not about the subject of the clause that it stands in")


def _uncounted(formula: Quantified) -> Quantified:
    if formula.counts:
        raise NoPhrase("it counts")
    return regrouped(formula)


def is_negative(formula: Formula) -> bool:
    if isinstance(formula, Quantified):
        return not formula.counts and is_negative(regrouped(formula).scope)
    return isinstance(formula, Not)
