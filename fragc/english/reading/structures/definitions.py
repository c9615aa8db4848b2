"""What the predicates of a question stand for in a structure.

A stated predicate stands for its facts. One that the structure never mentions is true just where a
postulate makes it so: live(x) where live_in(x, y).
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import count
from typing import NamedTuple

from fragc.english.semantics.discourse.records import Discourse
from fragc.english.semantics.discourse.senses import INNER, OBJECT, PLAIN, SUBJECT, Sense
from fragc.english.semantics.postulating.links import links
from fragc.english.semantics.postulating.oppositions import oppositions
from fragc.english.semantics.postulating.records import MeaningPostulate, X
from fragc.english.semantics.postulating.weakening import weakenings
from fragc.logic.formulas import (
    FALSUM,
    And,
    Atom,
    Constant,
    Equals,
    Formula,
    Iff,
    Implies,
    Not,
    Quantified,
    Quantifier,
    Term,
    Variable,
    conjuncts,
    disjoin,
    quantify,
)
from fragc.logic.traversal import (
    free_variables,
    map_children,
    negate,
    normal_form,
    subformulas,
    substitute,
)

from .predicate_index import PredicateIndex
from .symbol_senses import Spelt


class Asked(NamedTuple):
    """A predicate of a question. `stated` is the structure's own, if it has one."""

    senses: Sequence[Spelt]
    stated: str | None


class Stance(NamedTuple):
    """How far postulates are trusted. An answer is certain only if every stance gives it."""

    trusts_likely: bool = True
    # Whether they also add to the predicates that are stated.
    widens: bool = False
    ignores_tense: bool = False
    # Whether "everyone" leaves out places, animals and things.
    narrows_people: bool = False


class Source(NamedTuple):
    """A postulate, as a condition under which a predicate holds of `parameters`."""

    parameters: tuple[Term, ...]
    condition: Formula
    is_safe: bool
    english: str


class Definitions:
    """Each sense has a symbol of its own here, since read(x) and read(x, y) may both be needed."""

    def __init__(self, asked: Mapping[str, Asked], index: PredicateIndex, stance: Stance) -> None:
        self._asked, self._index, self._stance = asked, index, stance
        self._symbols: dict[Sense, str] = {}
        self._senses: dict[str, Sense] = {}
        # The structure's predicates that have each sense. Tenses may share one.
        self._stated: dict[str, dict[str, None]] = defaultdict(dict)
        self._own = {symbol: list(map(self._add, each.senses)) for symbol, each in asked.items()}
        self._variables = (Variable(f"other_{number}") for number in count())
        # The English of each postulate that has been used, and whether it is safe.
        self.used: dict[str, bool] = {}
        relatives: dict[str, None] = {}
        for sense in (spelt.sense for each in asked.values() for spelt in each.senses):
            is_plain = sense.form == PLAIN and sense.part in ("noun", "verb", "adjective")
            lemmas = [sense.lemma, *(e for e in sense.roles if e not in (SUBJECT, OBJECT, INNER))]
            relatives |= {p: None for each in lemmas for p in index.relatives(each, is_plain)}
        for predicate in relatives:
            for spelt in index.senses(predicate):
                self._stated[self._add(spelt)][predicate] = None

    def _add(self, spelt: Spelt) -> str:
        sense, symbol = (
            spelt.without_tense(self._index.lexicon) if self._stance.ignores_tense else spelt
        )
        if sense not in self._symbols:
            while symbol in self._senses and _use(self._senses[symbol]) != _use(sense):
                symbol += "'"
            self._symbols[sense] = symbol
            self._senses.setdefault(symbol, sense)
        return self._symbols[sense]

    def gives_meaning_to(self, symbol: str) -> bool:
        return bool(self._predicates_for(symbol) or self._sources_of(self._own[symbol]))

    def _predicates_for(self, symbol: str) -> list[str]:
        stated = self._asked[symbol].stated
        found = [stated] if stated else []
        if self._stance.ignores_tense or not stated:
            found += [each for own in self._own[symbol] for each in self._stated.get(own, ())]
        return list(dict.fromkeys(found))

    def applied_to(self, formula: Formula) -> Formula:
        """The formula in the structure's own predicates. Any that was not asked is left."""
        is_changed = False

        def rewritten(part: Formula) -> Formula:
            nonlocal is_changed
            if not (isinstance(part, Atom) and part.predicate in self._asked):
                return map_children(part, rewritten)
            found = self._meaning(part) if self.gives_meaning_to(part.predicate) else part
            is_changed |= not isinstance(found, Atom)
            return found

        result = rewritten(formula)
        return normal_form(result) if is_changed else result

    def _stating(
        self, predicates: Iterable[str], symbols: Sequence[str], arguments: tuple[Term, ...]
    ) -> list[Formula]:
        parts: list[Formula] = [Atom(each, arguments) for each in predicates]
        if self._stance.widens and any(_is_order(self._senses[each]) for each in symbols):
            parts += [self._in_chain(each, *arguments) for each in predicates]
        return parts

    def _implying(
        self, symbols: Sequence[str], arguments: tuple[Term, ...], is_last: bool
    ) -> Iterator[Formula]:
        """At most two postulates are used in a row."""
        for source in self._sources_of(symbols):
            if source.is_safe or self._stance.trusts_likely:
                self.used[source.english] = source.is_safe
                yield self._instance(source, arguments, is_last)

    def _meaning(self, atom: Atom) -> Formula:
        symbol, arguments = atom.predicate, atom.arguments
        parts = self._stating(self._predicates_for(symbol), self._own[symbol], arguments)
        if self._stance.widens or not self._asked[symbol].stated:
            parts += self._implying(self._own[symbol], arguments, not self._stance.widens)
        if not parts:
            return Not(Equals(arguments[0], arguments[0])) if arguments else FALSUM
        return disjoin(parts)

    def _instance(self, source: Source, arguments: Sequence[Term], is_last: bool) -> Formula:
        def rewritten(part: Formula) -> Formula:
            if not isinstance(part, Atom):
                return map_children(part, rewritten)
            own = part.predicate
            further = () if is_last else self._implying([own], part.arguments, True)
            return disjoin([*self._stating(self._stated[own], [own], part.arguments), *further])

        condition, free = source.condition, free_variables(source.condition)
        fresh = {each: next(self._variables) for each in sorted(free, key=lambda e: e.name)}
        for old, new in fresh.items():
            condition = substitute(condition, old, new)
        condition = rewritten(condition)
        for old, new in fresh.items():
            if old in source.parameters:
                condition = substitute(condition, new, arguments[source.parameters.index(old)])
            else:
                condition = quantify(Quantifier.SOME, new, condition)
        return condition

    def _in_chain(self, predicate: str, first: Term, last: Term) -> Formula:
        """No formula states a chain of any length, so this holds wherever one could be."""
        self.used[f"{predicate} holds along a chain of comparisons"] = True
        other = next(self._variables)
        ends = (Atom(predicate, pair) for pair in ((first, other), (other, last)))
        apart = Not(Equals(first, last)), Not(Atom(predicate, (last, first)))
        return And((*(quantify(Quantifier.SOME, other, each) for each in ends), *apart))

    def _sources_of(self, symbols: Sequence[str]) -> list[Source]:
        return [each for own in dict.fromkeys(symbols) for each in self._sources.get(own, ())]

    @cached_property
    def _sources(self) -> dict[str, list[Source]]:
        """Those whose conditions the structure settles."""
        found: dict[str, dict[Formula, Source]] = defaultdict(dict)
        for postulate in self._postulates():
            for outcome, condition in _implications(postulate):
                atoms = (each for each in subformulas(condition) if isinstance(each, Atom))
                if self._may_be_recipient(outcome, condition):
                    continue
                if all(self._stated.get(each.predicate) for each in atoms):
                    # That no one is said to be taller hardly shows that all are as tall.
                    is_safe = (
                        postulate.is_safe and self._senses[outcome.predicate].part != "equative"
                    )
                    source = Source(outcome.arguments, condition, is_safe, postulate.english)
                    found[outcome.predicate].setdefault(condition, source)
        for sense, symbol in self._symbols.items():
            for name, is_safe in self._index.described_as(sense):
                english = f'What is called "{name.replace("_", " ")}" fits that description'
                condition = Equals(X, Constant(name))
                found[symbol][condition] = Source((X,), condition, is_safe, english)
        return {symbol: list(own.values()) for symbol, own in found.items()}

    def _may_be_recipient(self, outcome: Atom, condition: Formula) -> bool:
        """Who pays Tom the fee pays the fee, but also pays Tom, so that gives no definition."""
        sense = self._senses[outcome.predicate]
        has_recipient = (
            isinstance(condition, Atom) and "to" in self._senses[condition.predicate].roles
        )
        is_lone = OBJECT in sense.roles and "to" not in sense.roles
        return (
            has_recipient and is_lone and self._index.lexicon.has(sense.lemma, "recipient-object")
        )

    def _postulates(self) -> Iterator[MeaningPostulate]:
        discourse = Discourse(self._index.lexicon)
        # What a phrase kept whole implies depends on its analysis, which a structure does not keep.
        pairs = [(sense, own) for sense, own in self._symbols.items() if not sense.wholes]
        discourse.table.symbols = dict(pairs)
        yield from weakenings(discourse)
        # These know one sense for each symbol, the last, and friend_of may be a verb or a noun.
        for part in dict.fromkeys(sense.part for sense, _ in pairs):
            discourse.table.symbols = dict(sorted(pairs, key=lambda pair: pair[0].part == part))
            yield from oppositions(discourse)
            yield from links(discourse)


def _use(sense: Sense) -> tuple[int, bool]:
    """Senses that are spelt alike are one predicate if they agree in this."""
    return len(sense.roles), sense.is_bare_verb


def _is_order(sense: Sense) -> bool:
    return len(sense.roles) == 2 and (sense.roles[1].endswith("than") or sense.part == "equative")


def _implications(postulate: MeaningPostulate) -> Iterator[tuple[Atom, Formula]]:
    """Each atom that the postulate makes true, with the condition on which it does."""
    body = postulate.formula
    while isinstance(body, Quantified):
        body = body.body
    pairs = [(body.right, body.left)] if isinstance(body, Implies | Iff) else []
    if isinstance(body, Iff):
        pairs += [(body.left, body.right), (negate(body.right), negate(body.left))]
    for outcome, condition in pairs:
        yield from ((each, condition) for each in conjuncts(outcome) if isinstance(each, Atom))
