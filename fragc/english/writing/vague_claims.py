"""The claims behind the atoms that stand for "many judges sing" and its like."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import combinations_with_replacement, count

from fragc.english.semantics.discourse.records import HOLDER, VagueCount
from fragc.english.semantics.discourse.senses import OBJECT
from fragc.english.semantics.discourse.simplification import is_trivial
from fragc.logic.formulas import (
    Atom,
    Equals,
    Formula,
    Quantified,
    Quantifier,
    Term,
    Variable,
    conjoin,
    quantify,
)
from fragc.logic.traversal import map_children, map_terms

from .likeliest_senses import cost_as
from .prose_glossary import ProseGlossary

_VAGUE = ("many", "few", "several", "almost_all", "almost_no")
# These are atoms only for a solver.
_COUNTS = {
    "most": Quantifier.MORE_THAN,
    "half": Quantifier.AT_LEAST,
    "at_least": Quantifier.AT_LEAST,
}
_OTHER = Variable("other")


def with_counts(formula: Formula, claims: Mapping[str, VagueCount]) -> Formula:
    """The formula with "most" and large numbers as the quantifiers that `parse` gives."""
    return _ClaimExpansion({s: e for s, e in claims.items() if e.kind in _COUNTS}).of(formula)


def with_determiners(
    formula: Formula, claims: Mapping[str, VagueCount]
) -> tuple[Formula, dict[Term, str]]:
    """A formula to plan, and the words for each variable whose quantifier only holds a place."""
    expansion = _ClaimExpansion(claims)
    return expansion.of(formula), expansion.determiners


class _ClaimExpansion:
    def __init__(self, claims: Mapping[str, VagueCount]) -> None:
        self._claims, self._numbers = claims, count()
        self.determiners: dict[Term, str] = {}

    def of(self, formula: Formula) -> Formula:
        if not (isinstance(formula, Atom) and formula.predicate in self._claims):
            return map_children(formula, self.of)
        atom, kind, restrictor, scope, number = self._claims[formula.predicate]
        variable = Variable(f"counted{next(self._numbers)}")
        given = {HOLDER: variable, **dict(zip(atom.arguments, formula.arguments, strict=True))}
        restrictor, scope = (self.of(_with_terms(each, given)) for each in (restrictor, scope))
        if kind not in _COUNTS:
            self.determiners[variable] = kind
        quantifier = _COUNTS.get(kind, Quantifier.MORE_THAN)
        own = None if is_trivial(restrictor) else restrictor
        return Quantified(quantifier, variable, own, scope, number)


def _with_terms(formula: Formula, given: Mapping[Term, Term]) -> Formula:
    """A claim's own variables are numbered by their words, so none of them captures a term."""
    if isinstance(formula, Atom | Equals):
        return map_terms(formula, lambda term: given.get(term, term))
    return map_children(formula, lambda part: _with_terms(part, given))


def is_vague(symbol: str) -> bool:
    return symbol.startswith(tuple(f"{each}_" for each in _VAGUE))


def guessed_claim(symbol: str, arity: int, glossary: ProseGlossary) -> VagueCount | None:
    """The symbol lists its predicates in order, so a simple clause can be recovered from it."""
    kind = next((each for each in _VAGUE if symbol.startswith(f"{each}_")), None)
    if kind is None:
        return None
    words = symbol.removeprefix(f"{kind}_").split("_")
    atom = Atom(symbol, tuple(Variable(f"p{at}") for at in range(arity)))
    found = (
        (cost, VagueCount(atom, kind, restrictor, scope))
        for first, second in combinations_with_replacement(range(1, len(words)), 2)
        for cost, restrictor, scope in _clauses(
            words[:first], words[first:second], "_".join(words[second:]), atom.arguments, glossary
        )
    )
    best = min(found, key=lambda each: each[0], default=None)
    return best and best[1]


def _clauses(
    subject: list[str],
    other: list[str],
    predicate: str,
    names: tuple[Term, ...],
    glossary: ProseGlossary,
) -> Iterator[tuple[tuple[bool, int], Formula, Formula]]:
    """The words as a clause, if they are one. The clause with the shortest predicate is best."""
    arguments = (HOLDER, *[_OTHER] * bool(other), *names)
    sense, restrictor = glossary.sense(predicate, len(arguments)), _noun(subject, HOLDER, glossary)
    described = _noun(other, _OTHER, glossary) if other else None
    if sense is None or restrictor is None or (other and described is None):
        return
    # The symbol many_dog_love(Ida) does not show who loves whom.
    is_reversible = names and not other and sense.roles[1] in (OBJECT, "than")
    if "_" in sense.lemma or (is_reversible and sense.part != "preposition"):
        return
    scope: Formula = Atom(predicate, arguments)
    if described:
        scope = quantify(Quantifier.SOME, _OTHER, conjoin([described, scope]))
    is_marked = sense.form.past or bool(sense.form.modal)
    yield (not is_marked, len(predicate.split("_"))), restrictor, scope


def _noun(words: list[str], term: Term, glossary: ProseGlossary) -> Formula | None:
    at = 0
    while words[at + 1 :] and glossary.is_adjective(words[at]):
        at += 1
    lexicon = glossary.lexicon
    is_noun = all(
        cost_as("noun", e, lexicon) < 2 and not lexicon.has(e, "also-open") for e in words[at:]
    )
    symbols = [*words[:at], "_".join(words[at:])]
    return conjoin(Atom(each, (term,)) for each in symbols) if is_noun else None
