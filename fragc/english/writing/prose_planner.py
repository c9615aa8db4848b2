"""Choosing the constructions that say a formula: the clauses of prose."""

from __future__ import annotations

from itertools import groupby

from fragc.english.syntax.trees import Phrase
from fragc.english.words.word_classes import PRESENT, Tense
from fragc.errors import listed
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
    Variable,
    conjoin,
    conjuncts,
    disjoin,
)
from fragc.logic.traversal import free_variables, split_sign, terms

from .noun_phrase_planner import Referent, is_negative
from .only_these import OnlyThese, with_only
from .prose_glossary import follows_be, is_letter, is_set
from .prose_names import words_for
from .prose_noun_phrases import ProseNounPhrasePlanner
from .prose_predicates import Part, innermost, is_owned
from .tree_builder import NoPhrase

_WEATHER = Constant("it")


def _is_letter(formula: Formula) -> bool:
    return isinstance(formula, Atom) and is_letter(formula.predicate, len(formula.arguments))


def _exclusive(formula: Formula) -> Or | None:
    """The options of "either A or B, but not both"."""
    match formula:
        case And((Or(options) as either, Not(And(both)))) if options == both:
            return either
    return None


class ProsePlanner(ProseNounPhrasePlanner):
    """It adds the predicates and phrases of prose to all that the fragments' planner says."""

    def complements(
        self, formula: Formula, term: Term, denied: bool
    ) -> tuple[Phrase, Tense] | None:
        """One "is" does not serve both a noun and a verb: "is a man and dancing"."""
        if self.style.spelt_out and formula == Equals(term, term) and self.name(term):
            return self.build("identity", self.object(term, term, [])), PRESENT
        parts = formula.operands if isinstance(formula, And | Or) else ()
        senses = filter(None, (self.sense(split_sign(each)[0]) for each in parts))
        is_mixed = len({each.form.progressive for each in senses}) > 1
        return None if is_mixed and not denied else super().complements(formula, term, denied)

    def verb_phrase(self, formula: Formula, subject: Term, after_no: bool = False) -> Phrase:
        if options := _exclusive(formula):
            return self._not_both(
                self.joined(options, lambda e: self.verb_phrase(e, subject), True)
            )
        try:
            return super().verb_phrase(formula, subject, after_no)
        except NoPhrase:
            literal, negated = split_sign(formula)
            if (
                negated
                and isinstance(literal, And | Or)
                and (found := self._denied(literal, subject))
            ):
                return found
            head = self.head(conjuncts(literal), subject)
            if not (negated and head.noun and head.rest):
                raise
        # "Is not a judge who sings".
        relative = self.relatives(head.rest, subject, self.glossary.relative_pronoun(head.noun))
        complement = self.build("is_a", self.nominal(head, head.noun), relative)
        return self.build("negated_copula", complement)

    def _not_both(self, options: Phrase) -> Phrase:
        ending = [self.leaf("COMMA"), *self.fixed("but not both")]
        return self.phrase(options.category, [options, *ending])

    def _denied(self, verbs: And | Or, subject: Term) -> Phrase | None:
        """Verbs that share their auxiliary and its "not": "cannot live in Rome or sing"."""
        senses = [self.sense(innermost(each)) for each in verbs.operands]
        forms = {e.form if e and not follows_be(e) else None for e in senses}
        form = forms.pop()
        if (
            forms
            or form is None
            or (form.modal and form.past)
            or any(map(is_negative, verbs.operands))
        ):
            return None
        bare = self.joined(
            verbs,
            lambda e: self.verb_with_objects(e, subject, is_bare=True),
            isinstance(verbs, And),
        )
        return self.phrase("VerbPhrase", [*self.auxiliary(form, negated=True), bare])

    def quantified_clause(self, formula: Quantified) -> Phrase:
        word, head, scope = self.divided(formula, None)
        if isinstance(scope, Quantified) and scope.kind is Quantifier.SOME:
            owned = self.divided(scope, None)
            is_subject = terms(innermost(owned[2]))[:1] == (scope.variable,)
            is_apart = formula.variable not in free_variables(owned[2])
            if is_subject and is_apart and is_owned(owned[1], formula.variable, scope.variable):
                subject = self.with_owner((formula, word, head), (scope, "some", owned[1]))
                verb = self.verb_phrase(owned[2], scope.variable, word == "no")
                return self.build("clause", subject, verb)
        is_placed = word == "some" and self.is_place(head.rest, formula.variable)
        if word != "the" and not is_placed:
            return super().quantified_clause(formula)
        subject = self.noun_phrase(formula, word, head)
        return self.build("clause", subject, self.verb_phrase(scope, formula.variable))

    def _membership(self, formula: Formula) -> Phrase | None:
        """ "Al is one of the judges". It would read back as "Al is a judge"."""
        atom, negated = split_sign(formula)
        if not (isinstance(atom, Atom) and is_set(atom.predicate) and len(atom.arguments) == 1):
            return None
        members = words_for(atom.predicate, self.glossary.lexicon)
        if not (members and (referent := self.referent(atom.arguments[0]))):
            return None
        parts = [self.leaf("BE"), *self.fixed("not" * negated, "one of", members)]
        return self.build("clause", self.mention(referent, True), self.phrase("VerbPhrase", parts))

    def statement(self, formula: Formula) -> Phrase:
        if not isinstance(formula, And | Or):
            return self.clause(formula)
        if options := _exclusive(formula):
            return self._not_both(self.joined(options, self.clause, marked=True))
        join = conjoin if isinstance(formula, And) else disjoin
        *parts, last = conjuncts(formula) if join is conjoin else formula.operands
        if isinstance(last, Implies | Iff):  # "Al sings, and if Bo sings then Cy dances"
            clauses = [self.sentence(each) for each in (*parts, last)]
            return self._list(clauses, "AND" if join is conjoin else "OR")
        if (
            join is disjoin
            or self.style.spelt_out
            or any(isinstance(e, Or) for e in (*parts, last))
        ):
            return super().statement(formula)
        clauses = []
        # Clauses that follow one another share their subject.
        for subject, group in groupby(with_only([*parts, last]), self._named_subject):
            if subject is None:
                clauses += map(self.clause, group)
            else:
                clauses.append(self.about(subject, conjoin(self._with_lists(list(group)))))
        return clauses[0] if len(clauses) == 1 else self.join("conjunction", clauses)

    def _named_subject(self, formula: Formula) -> Term | None:
        said = formula.restrictor if isinstance(formula, OnlyThese) else innermost(formula)
        return terms(said)[0] if said and terms(said) and self.name(terms(said)[0]) else None

    def _with_lists(self, facts: list[Formula]) -> list[Formula]:
        """Facts that differ only in their last name become one: "is taller than Al and Bo"."""

        def shared(fact: Formula) -> object:
            if not (isinstance(fact, Atom) and fact.arguments[1:]):
                return object()
            last = fact.arguments[-1]
            is_named = isinstance(last, Constant) and last not in fact.arguments[:-1]
            return (fact.predicate, fact.arguments[:-1]) if is_named else object()

        found: list[Formula] = []
        for _, (first, *others) in groupby(facts, shared):
            if others and isinstance(first, Atom):
                names = [self.name(terms(each)[-1]) or "" for each in (first, *others)]
                everyone = Variable(f"list{len(self.mentioned)}")
                self.mentioned[everyone] = Referent(listed(names))
                found.append(Atom(first.predicate, (*first.arguments[:-1], everyone)))
            else:
                found.append(first)
        return found

    def join(self, name: str, phrases: list[Phrase], opening: str = "", gap: str = "") -> Phrase:
        """ "A, B and C", and not "A and B and C"."""
        if name != "conjunction" or opening or gap or self.style.spelt_out:
            return super().join(name, phrases, opening, gap)
        wording = "Same COMMA " * (len(phrases) - 2) + "Same AND Same"
        return self.build(name, *phrases, wording=wording)

    def _list(self, clauses: list[Phrase], coordinator: str) -> Phrase:
        parts: list[Part] = []
        for clause in clauses[:-1]:
            parts += [clause, self.leaf("COMMA")]
        return self.phrase("Clause", [*parts, self.leaf(coordinator), clauses[-1]])

    def clause(self, formula: Formula) -> Phrase:
        literal, negated = split_sign(formula)
        if negated and isinstance(literal, And | Or) and all(map(_is_letter, literal.operands)):
            pair = self.joined(literal, self.clause, marked=True)
            return self.phrase("Clause", [*self.fixed("not"), pair])
        if negated and isinstance(literal, And | Or) and self.style.spelt_out:
            return self.build("denial", self.joined(literal, self.clause, marked=True))
        if not isinstance(literal, Atom) or literal.arguments:
            return self._membership(formula) or super().clause(formula)
        if _is_letter(literal):
            return self.phrase("Clause", self.fixed("not" * negated, literal.predicate))
        return self.about(_WEATHER, formula)
