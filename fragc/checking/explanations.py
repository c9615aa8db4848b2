"""Saying in English why a formula has its value: a witness, a counterexample, or every case."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from fragc.english.passage_writer import glossary_of
from fragc.english.phrasing import Glossary, NoPhrase, Phrasing, Subject, split_sign
from fragc.english.vocabulary import Vocabulary
from fragc.english.wide_phrasing import Style
from fragc.english.wide_sentences import WideSentences
from fragc.errors import listed
from fragc.logic.formulas import (
    And,
    Constant,
    Formula,
    Iff,
    Implies,
    Not,
    Or,
    Quantified,
    Quantifier,
    Term,
    Xor,
    conjoin,
    conjuncts,
    quantify,
)
from fragc.logic.printing.infix import UNICODE
from fragc.logic.signatures import signature_of
from fragc.logic.structures import Structure, store_of
from fragc.logic.traversal import negate, with_usual_variables

from .evaluation import evaluate, satisfiers
from .vacuity import affirmative, with_import, with_subjects

# An explanation names this many individuals in a list, and goes through this many cases.
_NAMES_SHOWN = 8
_CASES_SHOWN = 4

Bindings = Mapping[Term, int]


@dataclass(frozen=True)
class Explanation:
    """`vacuous` says that the value hinges on a restrictor that no one meets."""

    value: bool
    reason: str
    vacuous: bool

    def __str__(self) -> str:
        return f"{self.value}{', vacuously' if self.vacuous else ''}: {self.reason}"

    def __bool__(self) -> bool:
        return self.value


def explain(
    structure: Structure, formula: Formula, glossary: Glossary | None = None
) -> Explanation:
    """For the meaning of an English sentence, where each restrictor is a noun phrase."""
    value = evaluate(structure, formula)
    truth = affirmative(with_usual_variables(formula if value else Not(formula)))
    vacuous = not evaluate(structure, with_import(truth))
    explainer = _Explainer(
        structure, signature_of(formula).constants, glossary or glossary_of(structure)
    )
    return Explanation(value, explainer.why(truth, {}), vacuous)


def explain_formula(structure: Structure, formula: Formula) -> Explanation:
    """For a formula that was given as one. The order of its conjuncts has no say in vacuity."""

    def is_empty(predicate: str) -> bool:
        return predicate not in structure.predicates or structure.count(predicate) == 0

    regrouped = explain(structure, with_subjects(formula, is_empty))
    if regrouped.vacuous:
        return regrouped
    # The reason reads best in the order that was written.
    return replace(explain(structure, formula), vacuous=False)


class _Explainer:
    """Every formula given to these methods is true under its bindings."""

    def __init__(self, structure: Structure, constants: Iterable[str], glossary: Glossary) -> None:
        self.glossary = glossary
        self.structure = structure
        self.constants: dict[Term, str] = {
            Constant(name): structure.domain[store_of(structure).positions[name]]
            for name in constants
        }
        self.lemmas = Vocabulary.of(structure).lemmas

    def why(self, truth: Formula, bound: Bindings) -> str:
        match truth:
            case And(parts):
                reasons = [self.why(part, bound) for part in conjuncts(truth)]
                is_plain = bound and not any(isinstance(each, Quantified) for each in parts)
                return listed(reasons) if is_plain else "; and ".join(reasons)
            case Or(parts):
                return self.why(self.best(parts, bound), bound)
            case Implies(left, right):
                return self.why(self.best([right, affirmative(Not(left))], bound), bound)
            case Iff(left, right) | Xor(left, right):
                sides = [self.best([p, Not(p)], bound) for p in (left, right)]
                return self.why(And(tuple(map(affirmative, sides))), bound)
        counted = split_sign(truth)[0]
        if isinstance(counted, Quantified) and counted.counts:
            return self.how_many(counted, bound)
        for say in (self.in_english, self.in_wider_english):
            with suppress(NoPhrase):
                return say(truth, bound)
        return self.in_symbols(truth, bound)

    def how_many(self, counted: Quantified, bound: Bindings) -> str:
        """The true number of witnesses, which shows whether any count holds."""
        witnesses = self.meeting(counted.body, counted, bound)
        exact = replace(counted, kind=Quantifier.EXACTLY, number=len(witnesses))
        aside = f" ({self.names(witnesses)})" if witnesses else ""
        try:
            shown = (
                exact if witnesses else negate(replace(exact, kind=Quantifier.SOME, number=None))
            )
            claim = self.wide_clause(shown, bound) + aside
        except NoPhrase:
            body, name = UNICODE.write(counted.body), counted.variable.name
            claim = self.where(bound, f"{body} holds for exactly {len(witnesses):,} {name}{aside}")
        if not counted.is_proportional:
            return claim
        among = self.meeting(counted.restrictor, counted, bound)
        return f"{claim}, out of {len(among):,} ({self.names(among)})"

    def meeting(self, condition: Formula | None, binder: Quantified, bound: Bindings) -> list[int]:
        return satisfiers(self.structure, conjoin(conjuncts(condition)), binder.variable, bound)

    def in_wider_english(self, truth: Formula, bound: Bindings) -> str:
        if not isinstance(truth, Quantified):
            return self.wide_clause(truth, bound)
        cases = self.cases(truth, bound)
        if truth.kind is Quantifier.SOME:
            return self.why(truth.body, {**bound, truth.variable: cases[0]})
        if not cases:
            assert truth.restrictor is not None
            someone = quantify(Quantifier.SOME, truth.variable, truth.restrictor)
            return self.wide_clause(negate(someone), bound)
        summary = self.wide_clause(truth, bound)
        if bound or not isinstance(truth.scope, Quantified):
            return summary
        each = [self.why(truth.scope, {**bound, truth.variable: c}) for c in cases[:_CASES_SHOWN]]
        more = "; and so on" * (len(cases) > _CASES_SHOWN)
        return f"{summary}: {'; '.join(each)}{more}"

    def wide_clause(self, truth: Formula, bound: Bindings) -> str:
        return WideSentences(Style(), self.term_names(bound), self.lemmas, self.glossary).clause(
            truth
        )

    def best(self, options: Sequence[Formula], bound: Bindings) -> Formula:
        """A true option, and one that is not vacuous if there is any."""
        true = [option for option in options if evaluate(self.structure, option, bound)]
        return next((o for o in true if evaluate(self.structure, with_import(o), bound)), true[0])

    def cases(self, truth: Quantified, bound: Bindings) -> list[int]:
        """Whoever meets a universal's restrictor, or an existential's best witnesses."""
        if truth.kind is Quantifier.ALL:
            conditions = [conjoin(conjuncts(truth.restrictor))]
        else:
            conditions = [with_import(truth.body), truth.body]
        found = (satisfiers(self.structure, each, truth.variable, bound) for each in conditions)
        return next(filter(None, found), [])

    def names(self, positions: Sequence[int]) -> str:
        shown = ", ".join(self.structure.domain[at] for at in positions[:_NAMES_SHOWN])
        others = len(positions) - _NAMES_SHOWN
        return f"{shown} and {others:,} more" if others > 0 else shown or "there is none"

    def subject(self, term: Term, name: str) -> Subject:
        """A name is repeated where "them" could be taken for the several people in a list."""
        pronoun = self.glossary.pronoun(name)
        return Subject(term, name if pronoun == "them" else pronoun)

    def term_names(self, bound: Bindings) -> dict[Term, str]:
        return self.constants | {term: self.structure.domain[at] for term, at in bound.items()}

    def phrasing(self, bound: Bindings) -> Phrasing:
        return Phrasing(self.term_names(bound), self.lemmas, self.glossary)

    def in_english(self, truth: Formula, bound: Bindings) -> str:
        phrasing = self.phrasing(bound)
        named = phrasing.named_subject(truth)
        if named is not None:
            name = phrasing.name(named.term) or ""
            return f"{name} {self.verb_phrase(truth, self.subject(named.term, name), bound)}"
        if not isinstance(truth, Quantified):
            return phrasing.clause(truth)
        cases = self.cases(truth, bound)
        if truth.kind is Quantifier.SOME:
            return self.about(truth, conjuncts(truth.body), {**bound, truth.variable: cases[0]})
        subject, predicate = phrasing.subject_and_predicate(truth)
        if not cases:
            return f"there is no {subject.partition(' ')[2]}"
        summary = f"{subject}{self.aside(truth, cases)} {predicate}"
        if not isinstance(truth.scope, Quantified):
            return summary
        each = [
            self.about(truth, [truth.scope], {**bound, truth.variable: case})
            for case in cases[:_CASES_SHOWN]
        ]
        return f"{summary}: {'; '.join(each)}{'; and so on' * (len(cases) > _CASES_SHOWN)}"

    def about(self, truth: Quantified, facts: Sequence[Formula], bound: Bindings) -> str:
        name = self.structure.domain[bound[truth.variable]]
        subject = self.subject(truth.variable, name)
        phrases = [self.verb_phrase(fact, subject, bound) for fact in facts]
        return f"{name} {listed(phrases)}"

    def verb_phrase(self, truth: Formula, subject: Subject, bound: Bindings) -> str:
        text = self.phrasing(bound).verb_phrase(truth, subject.term, subject)
        if not isinstance(truth, Quantified):
            return text
        return text + self.aside(truth, self.cases(truth, bound))

    def aside(self, truth: Quantified, cases: Sequence[int]) -> str:
        is_everyone = truth.kind is Quantifier.ALL and truth.restrictor is None
        return "" if is_everyone else f" ({self.names(cases)})"

    def in_symbols(self, truth: Formula, bound: Bindings) -> str:
        """For what the fragments cannot say: the values of the variables, and what they satisfy."""
        if isinstance(truth, Quantified) and not truth.counts:
            cases, variable = self.cases(truth, bound), truth.variable
            if truth.kind is Quantifier.SOME:
                return self.in_symbols(truth.body, {**bound, variable: cases[0]})
            restrictor = truth.restrictor and UNICODE.write(truth.restrictor, bracketed=True)
            those = f"{variable.name} with {restrictor}" if restrictor else variable.name
            claim = f"there is no {those}"
            if cases:
                scope = UNICODE.write(truth.scope)
                claim = f"{scope} holds for every {those}{self.aside(truth, cases)}"
        else:
            literal, negated = split_sign(truth)
            claim = f"{UNICODE.write(literal)} {'does not hold' if negated else 'holds'}"
        return self.where(bound, claim)

    def where(self, bound: Bindings, claim: str) -> str:
        values = [f"{term.name} is {self.structure.domain[at]}" for term, at in bound.items()]
        return f"where {listed(values)}, {claim}" if values else claim
