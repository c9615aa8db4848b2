"""Choosing the constructions that say a formula: its clauses, conditionals and donkey pronouns.

A plan may have a second reading, so whoever prints it as a sentence reads it back first.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from fragc.english.syntax.trees import Phrase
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
from fragc.logic.traversal import free_variables, negate, split_sign, subformulas, terms

from .noun_phrase_planner import Referent, no_phrase
from .tree_builder import NoPhrase
from .verb_phrase_planner import VerbPhrasePlanner

# Constructions are tried in turn at each level, which could take exponential time.
_ATTEMPTS = 500


class SentencePlanner(VerbPhrasePlanner):
    _attempts = 0

    def sentence(self, formula: Formula) -> Phrase:
        match formula:
            case Implies(Quantified(Quantifier.SOME) as given, outcome) if self.style.conditional:
                return self.build("conditional", self._with_pronouns(given), self.sentence(outcome))
            case Implies(condition, outcome):
                return self.build("conditional", self.statement(condition), self.sentence(outcome))
            case Iff(left, right):
                return self.build("biconditional", self.statement(left), self.statement(right))
            case Quantified() if self.style.conditional:
                return self._with_pronouns(formula)
        return self.statement(formula)

    def statement(self, formula: Formula) -> Phrase:
        if not isinstance(formula, And | Or):
            return self.clause(formula)
        tree = self.joined(formula, self.clause)
        if self.style.plain and any(
            isinstance(p, Phrase) and p.construction != "clause" for p in tree.parts
        ):
            raise NoPhrase('it mixes "and" with "or", whose grouping a sentence would not show')
        return tree

    def clause(self, formula: Formula) -> Phrase:
        subject = self.known_subject(formula)
        if self.style.plain:
            self.mentioned.clear()
            if subject is not None:
                return self.about(subject, formula)
            if isinstance(formula, Quantified):
                return self.quantified_clause(formula)
        self._attempts += 1
        if self._attempts > _ATTEMPTS:
            raise no_phrase(formula)
        if subject is not None:
            with suppress(NoPhrase):
                return self.about(subject, formula)
        match formula:
            case Quantified():
                return self._quantified(formula)
            case Xor(left, right):
                return self.clause(Not(Iff(left, right)))
            case Not(And() | Or() as denied):
                return self.build("denial", self.joined(denied, self.clause, marked=True))
            case Not(denied):
                return self.build("denial", self.sentence(denied))
        raise no_phrase(formula)

    def known_subject(self, formula: Formula) -> Term | None:
        """The individual that a formula is about, if it has a name or has been mentioned."""
        subject = _first_subject(formula)
        if subject is None or (isinstance(subject, Variable) and subject in _bound(formula)):
            return None
        return subject if self.referent(subject) else None

    def about(self, subject: Term, formula: Formula, pronoun: str | None = None) -> Phrase:
        """A clause with a known subject. In the plain style, `pronoun` then stands for it."""
        referent = self.referent(subject)
        assert referent is not None
        if self.style.plain:
            self.mentioned[subject] = Referent(pronoun or self.glossary.pronoun(referent.words))
        noun_phrase = self.mention(referent, as_subject=True)
        return self.build("clause", noun_phrase, self.verb_phrase(formula, subject))

    def quantified_clause(self, formula: Quantified) -> Phrase:
        variable = formula.variable
        if not self.style.plain and (formula.kind is Quantifier.SOME or formula.number is not None):
            # "Some judge sings and dances", not "some judge who sings dances".
            *conditions, last = conjuncts(formula.body)
            head = self.head(conditions, variable)
            try:
                subject = self.noun_phrase(formula, "some", head._replace(rest=[]))
                predicate = self.verb_phrase(conjoin([*head.rest, last]), variable)
                return self.build("clause", subject, predicate)
            except NoPhrase:
                if not head.rest:
                    raise
        word, head, scope = self.divided(formula, None)
        if self.style.plural and head.noun is None:
            word, head, scope = self.exclusive(formula) or (word, head, scope)
        subject = self.noun_phrase(formula, word, head)
        return self.build("clause", subject, self.verb_phrase(scope, variable, word == "no"))

    def _quantified(self, formula: Quantified) -> Phrase:
        variables, inner = _prefix(formula)
        if len(variables) > 1 and inner.kind is Quantifier.ALL and inner.restrictor is not None:
            # "Every farmer who owns a donkey feeds it".
            self.indefinites.update(variables[1:])
            parts = self._introduced(conjuncts(inner.restrictor), variables[1:])
            if formula.variable in free_variables(parts[0]):
                formula = Quantified(inner.kind, formula.variable, conjoin(parts), inner.scope)
        try:
            return self.existence(formula) or self.quantified_clause(formula)
        except NoPhrase:
            # "There is someone whom everyone loves".
            if formula.kind is not Quantifier.ALL and (
                tree := self.existence(formula, described=True)
            ):
                return tree
            raise

    def existence(
        self, formula: Quantified, described: bool = False, plural: bool = False
    ) -> Phrase | None:
        """A clause with "there is". Unless it is `described`, it has only a noun."""
        is_denied = formula.kind is Quantifier.ALL
        claim = negate(formula) if is_denied else formula
        assert isinstance(claim, Quantified)
        head = self.head(conjuncts(claim.body), claim.variable)
        is_noun_alone = head.noun and not (head.adjectives or head.rest)
        is_sayable = described or (is_noun_alone and self.may_build("existence"))
        if claim.is_proportional or not is_sayable:
            return None
        word = "no" if is_denied else "indefinite" if head.noun else "some"
        return self.build("existence", self.noun_phrase(claim, word, head, plural))

    def _with_pronouns(self, formula: Quantified) -> Phrase:
        """A clause for each condition. A variable is an indefinite at first, and then a pronoun."""
        variables, inner = _prefix(formula)
        is_rule = inner.kind is Quantifier.ALL
        if inner.counts or (is_rule and inner.restrictor is None):
            return self.clause(formula)
        if is_rule and self.mentioned and len(free_variables(inner.restrictor or inner)) == 1:
            # "... then every judge warns him" needs no second "if".
            with suppress(NoPhrase):
                return self.clause(formula)
        self.indefinites.update(variables)
        conditions = conjuncts(inner.restrictor if is_rule else inner.body)
        given = self.statement(conjoin(self._introduced(conditions, variables)))
        return self.build("conditional", given, self.sentence(inner.scope)) if is_rule else given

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
