"""Whole sentences for what the five fragments cannot say: conditionals, denials and donkeys."""

from __future__ import annotations

from collections.abc import Sequence

from fragc.logic.formulas import (
    And,
    Formula,
    Iff,
    Implies,
    Not,
    Or,
    Quantified,
    Quantifier,
    Term,
    Variable,
    Xor,
    conjoin,
    conjuncts,
    quantify,
    regrouped,
)
from fragc.logic.traversal import free_variables, negate, subformulas, terms

from . import morphology
from .phrasing import NoPhrase, split_sign
from .wide_phrasing import WidePhrasing, joined, no_phrase

# Constructions are tried in turn at each level, which could take exponential time.
_ATTEMPTS = 500


class WideSentences(WidePhrasing):
    _attempts = 0

    def sentence(self, formula: Formula) -> str:
        match formula:
            case Implies(condition, outcome):
                return f"if {self.statement(condition)} then {self.sentence(outcome)}"
            case Iff(left, right):
                return f"{self.statement(left)} if and only if {self.statement(right)}"
            case Quantified() if self.style.conditional:
                return self._with_pronouns(formula)
        return self.statement(formula)

    def statement(self, formula: Formula) -> str:
        return (
            joined(formula, self.clause) if isinstance(formula, And | Or) else self.clause(formula)
        )

    def clause(self, formula: Formula) -> str:
        self._attempts += 1
        if self._attempts > _ATTEMPTS:
            raise no_phrase(formula)
        subject = _first_subject(formula)
        referent = None if subject is None or subject in _bound(formula) else self.referent(subject)
        if subject is not None and referent is not None:
            try:
                return f"{referent.subject} {self.verb_phrase(formula, subject, referent.plural)}"
            except NoPhrase:
                pass
        match formula:
            case Quantified():
                return self._quantified(formula)
            case Xor(left, right):
                return self.clause(Not(Iff(left, right)))
            case Not(And() | Or() as denied):
                return f"it is not the case that {joined(denied, self.clause, marked=True)}"
            case Not(denied):
                return f"it is not the case that {self.sentence(denied)}"
        raise no_phrase(formula)

    def _quantified(self, formula: Quantified) -> str:
        variables, inner = _prefix(formula)
        if len(variables) > 1 and inner.kind is Quantifier.ALL and inner.restrictor is not None:
            # "Every farmer who owns a donkey feeds it".
            self.indefinites.update(variables[1:])
            parts = self._introduced(conjuncts(inner.restrictor), variables[1:])
            if formula.variable in free_variables(parts[0]):
                formula = Quantified(inner.kind, formula.variable, conjoin(parts), inner.scope)
        try:
            return self._existence(formula, False) or " ".join(self.subject_and_predicate(formula))
        except NoPhrase:
            # "There is someone whom everyone loves".
            if formula.kind is not Quantifier.ALL and (text := self._existence(formula, True)):
                return text
            raise

    def _existence(self, formula: Quantified, described: bool) -> str | None:
        is_denied = formula.kind is Quantifier.ALL
        claim = negate(formula) if is_denied else formula
        assert isinstance(claim, Quantified)
        head = self.head(conjuncts(claim.body), claim.variable)
        if claim.is_proportional or not (
            described or head == head._replace(adjectives=[], rest=[])
        ):
            return None
        if head.noun is None and not described:
            return None
        first = next(iter(head.adjectives), "non" if head.negated else head.noun)
        word = "no" if is_denied else morphology.article_for(first or "") if head.noun else "some"
        text, plural = self.noun_phrase(claim, word, head)
        return f"there {'are' if plural else 'is'} {text}"

    def _with_pronouns(self, formula: Quantified) -> str:
        """A clause for each condition. A variable is an indefinite at first, and then a pronoun."""
        variables, inner = _prefix(formula)
        is_rule = inner.kind is Quantifier.ALL
        if inner.counts or (is_rule and inner.restrictor is None):
            return self.clause(formula)
        self.indefinites.update(variables)
        conditions = conjuncts(inner.restrictor if is_rule else inner.body)
        given = self.statement(conjoin(self._introduced(conditions, variables)))
        return f"if {given} then {self.sentence(inner.scope)}" if is_rule else given

    def _introduced(
        self, conditions: Sequence[Formula], variables: Sequence[Variable]
    ) -> list[Formula]:
        """The conditions, with an existential around the first mention of each variable."""
        pending, new = list(conditions), list(variables)

        def take() -> Formula:
            mentioned = [each for each in new if each in free_variables(pending[0])]
            if not mentioned:
                return pending.pop(0)
            variable = mentioned[0]
            new.remove(variable)
            head = self.head(pending[:-1], variable)
            described = [pending.pop(0) for _ in range(len(pending) - 1 - len(head.rest))]
            if variable in free_variables(conjoin(pending[:3])):
                described.append(take())
            return quantify(Quantifier.SOME, variable, conjoin(described))

        found = []
        while pending:
            found.append(take())
        if new:
            raise NoPhrase(f"no condition introduces the variable {new[0].name}")
        return found


def _prefix(formula: Quantified) -> tuple[list[Variable], Quantified]:
    """The variables of a run like ∀x∀y, and its last quantifier."""
    formula = regrouped(formula)
    inner = formula.scope
    is_run = isinstance(inner, Quantified) and inner.kind is formula.kind and not inner.counts
    if not (is_run and isinstance(inner, Quantified) and formula.restrictor is None):
        return [formula.variable], formula
    variables, last = _prefix(inner)
    return [formula.variable, *variables], last


def _bound(formula: Formula) -> set[Term]:
    return {part.variable for part in subformulas(formula) if isinstance(part, Quantified)}


def _first_subject(formula: Formula) -> Term | None:
    literal = split_sign(formula)[0]
    if isinstance(literal, Quantified):
        return _first_subject(regrouped(literal).scope)
    if isinstance(literal, And | Or):
        return _first_subject(literal.operands[0])
    return next(iter(terms(literal)), None)
