"""Builds triplets whose argument is a chain of links, of exactly the length that was asked for.

For the hypothesis "Every judge warns Alan", all three rows have one premise that would support it,
"Every poet warns Alan", and one that would refute it, "Some cynic does not warn Alan". A chain of
links such as "Every judge is a poet" starts at "judge" or "non-judge", and ends at one of those two
premises. Two of the four choices decide the hypothesis, and the others leave it neutral. Decoy
links lead from the other start and to the other end, so the rows differ only in how words are
paired.
"""

from __future__ import annotations

import random
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import count, pairwise
from typing import NamedTuple

from fragc.datasets.tasks.problems.forms import FilledForm, SentenceForm, form_of
from fragc.datasets.tasks.problems.groups import DeadEnd, ProblemGroup
from fragc.datasets.tasks.problems.patterns import Pattern, patterns_of
from fragc.datasets.tasks.problems.solvers import WorldFinder
from fragc.datasets.words import WordKind
from fragc.english.syntax.grammars import Grammar
from fragc.logic.formulas import Atom, Formula, Not, Quantified, Quantifier, variable_at
from fragc.logic.traversal import map_children, negate, normal_form

from .chain_labels import ChainRow, labelled_triplet, world_size

# Balance takes three premises beside the argument: the other end's premise, and two decoy links.
BALANCING_PREMISES = 3
# After this many dead ends, the grammar is taken to lack the sentences that exact balance needs.
_STRICT_ATTEMPTS = 300
_NEGATIVE_LINKS = 0.2
_TRIES = 20
# Symbols below this are names. Distractors share the first few, which keeps worlds small.
_NAME_SYMBOLS, _DISTRACTOR_NAMES = 8, 3

# A symbol, and whether it is unnegated.
SignedSymbol = tuple[int, bool]


class ChainMaker(NamedTuple):
    """Where `needed` is a range, its top is lowered to leave `spare` other premises.

    `balancing` is for how many of the premises that balance a triplet there are enough nouns.
    """

    grammar: Grammar
    premises: tuple[int, int]
    needed: tuple[int, int]
    spare: int
    balancing: int
    supply: Mapping[WordKind, int]

    @property
    def fragment(self) -> str:
        return self.grammar.name

    @property
    def level(self) -> None:
        return None

    def attempts(self, rng: random.Random) -> Iterator[ProblemGroup | None]:
        size = rng.randint(*self.premises)
        least, most = self.needed
        needed = rng.randint(least, max(least, min(most, size - self.spare)))
        for attempt in count():
            try:
                yield _ChainBuilder(self, rng, attempt < _STRICT_ATTEMPTS).triplet(size, needed)
            except DeadEnd:
                yield None

    def advice(self) -> str:
        return "with so many premises, or so many needed; ask for fewer, or add to the vocabulary"


class _ChainBuilder:
    """One attempt at a triplet."""

    def __init__(self, maker: ChainMaker, rng: random.Random, is_strict: bool) -> None:
        self._maker, self._rng, self._is_strict = maker, rng, is_strict
        self._kinds: dict[int, WordKind] = {}
        self._by_kind: dict[WordKind, list[int]] = {kind: [] for kind in WordKind}
        self._forms = _forms_of(maker.grammar)
        form = _sayable(rng.choice(self._forms))
        self._hypothesis = FilledForm(form, tuple(map(self._new_symbol, form.pattern.slots)))
        # The chain starts from a word in which the hypothesis is monotone, upwards or downwards.
        self._slot, self._is_upward = rng.choice(form.literals or [(0, True)])
        if (self._slot, not self._is_upward) in form.literals or not form.literals:
            raise DeadEnd
        self._kind = form.pattern.slots[self._slot]
        # Links are written all forwards, or all as their contrapositives.
        self._is_contraposed = rng.random() < 0.5

    def triplet(self, size: int, needed: int) -> ProblemGroup:
        balancing = min(self._maker.balancing, size - needed)
        if needed == 1:
            rows = self._without_links(balancing)
        else:
            rows = self._with_links(needed, balancing, size - needed - balancing)
        if balancing > 1 and self._is_strict and len(set(map(_word_count, rows))) > 1:
            raise DeadEnd
        spare = size - len(rows[0].argument) - len(rows[0].decoys)
        tied = list(self._kinds)
        distractors = [self._distractor(tied) for _ in range(spare)]
        return labelled_triplet(self._kinds, self._hypothesis, rows, distractors, self._rng)

    def _new_symbol(self, kind: WordKind) -> int:
        own = self._by_kind[kind]
        is_name = kind is WordKind.NAME
        if len(own) >= self._maker.supply[kind] or (is_name and len(own) >= _NAME_SYMBOLS):
            raise DeadEnd
        own.append(len(own) if is_name else _NAME_SYMBOLS + len(self._kinds))
        self._kinds[own[-1]] = kind
        return own[-1]

    def _links(self, path: Sequence[SignedSymbol]) -> list[FilledForm]:
        if self._is_contraposed:
            path = [(symbol, not sign) for symbol, sign in reversed(path)]
        grammar = self._maker.grammar
        return [
            FilledForm(_sayable(_link_form(grammar, self._kind, sign, next_sign)), (first, second))
            for (first, sign), (second, next_sign) in pairwise(path)
        ]

    def _end(self, is_for: bool, symbol: int, is_negated: bool = False) -> FilledForm:
        """The hypothesis or its denial, with another word in the chain's slot."""
        form = _variant(self._hypothesis.form, is_for, self._slot if is_negated else None)
        return FilledForm(_sayable(form), self._hypothesis.symbols).with_symbol(self._slot, symbol)

    def _nodes(self, number: int, sign: bool) -> list[SignedSymbol]:
        return [(self._new_symbol(self._kind), sign) for _ in range(number)]

    def _with_links(self, needed: int, balancing: int, spare: int) -> list[ChainRow]:
        """Returns a row for each choice of a start and an end."""
        rng, start = self._rng, self._hypothesis.symbols[self._slot]
        is_whole = balancing == BALANCING_PREMISES
        # Where the two ends trade places, they need one sign, so one of them takes "non-".
        do_ends_trade = balancing > 1 and self._is_strict and (needed == 2 or not is_whole)
        negated = rng.random() < 0.5 if do_ends_trade else None
        end_signs = {side: (side != self._is_upward) != (side == negated) for side in (True, False)}
        sign = (rng.random() < _NEGATIVE_LINKS) == self._is_contraposed
        sign = end_signs[True] if needed == 2 else sign
        middle = self._nodes(needed - 2, sign)
        ends = [self._new_symbol(self._kind) for _ in range(1 + min(balancing, 1))]
        # As far as there is room, the decoys are as long as the chain.
        room = self._maker.supply[self._kind] - len(self._by_kind[self._kind]) - 2
        longer = max(0, min(spare, room, 2 * (needed - 2))) if is_whole else 0
        after_start = self._nodes((balancing > 1) + longer // 2, sign)
        before_end = self._nodes(is_whole + longer - longer // 2, sign)

        def row(starts_for: bool, ends_for: bool) -> ChainRow:
            first = starts_for != self._is_upward
            own, other = (ends[0], ends[-1]) if ends_for or not is_whole else (ends[-1], ends[0])
            argument = self._links([(start, first), *middle, (own, end_signs[ends_for])])
            argument.append(self._end(ends_for, own, negated == ends_for))
            decoys = self._links([(start, not first), *after_start])
            decoys += self._links([*before_end, (other, end_signs[not ends_for])])
            if balancing:
                decoys.append(self._end(not ends_for, other, negated == (not ends_for)))
            return ChainRow(argument, decoys)

        side = rng.random() < 0.5
        return [row(True, True), row(False, False), row(side, not side), row(not side, side)]

    def _without_links(self, balancing: int) -> list[ChainRow]:
        """The hypothesis or its denial is itself a premise. A neutral row negates one word of it.

        A link then gives that word its other sign.
        """
        rng, start = self._rng, self._hypothesis.symbols[self._slot]
        other, other_sign = self._new_symbol(self._kind), rng.random() < 0.5
        holders = self._nodes(balancing > 1 and self._is_strict, True)

        def row(side: bool, decides: bool) -> ChainRow:
            sign = side == self._is_upward
            if decides or self._is_strict:
                argument = self._end(side, start, not decides)
            else:
                argument = self._end(not side, other)
            decoys = self._links([*holders, (start, sign != decides)]) if holders else []
            if balancing and self._is_strict:
                decoys.append(self._end(not side, other, sign == other_sign))
            return ChainRow([argument], decoys)

        side = rng.random() < 0.5
        return [row(True, True), row(False, True), row(side, False), row(not side, False)]

    def _distractor(self, tied: Sequence[int]) -> FilledForm:
        """Makes a premise with one of the tied words. Its others are new, if there are enough."""
        rng = self._rng
        for form in rng.choices(self._forms, k=_TRIES):
            slots = form.pattern.slots
            is_fit = all(slots.count(kind) <= self._maker.supply[kind] for kind in slots)
            if not (is_fit and form.phrasing and _has_world(form)):
                continue
            symbols: list[int] = []
            tied_slot = rng.randrange(len(slots))
            for slot, kind in enumerate(slots):
                used = self._by_kind[kind]
                old = [each for each in used if each not in symbols]
                own = [each for each in old if each in tied] if slot == tied_slot else []
                most = _DISTRACTOR_NAMES if kind is WordKind.NAME else self._maker.supply[kind]
                is_spent = old and len(used) >= min(most, self._maker.supply[kind])
                symbols.append(
                    rng.choice(own or old) if own or is_spent else self._new_symbol(kind)
                )
            return FilledForm(form, tuple(symbols))
        raise DeadEnd


def _word_count(row: ChainRow) -> int:
    phrasings = (each.form.phrasing for each in (*row.argument, *row.decoys))
    return sum(len(each.english.split()) for each in phrasings if each)


def _sayable(form: SentenceForm | None) -> SentenceForm:
    if form is None or form.phrasing is None:
        raise DeadEnd
    return form


@lru_cache(maxsize=16)
def _forms_of(grammar: Grammar) -> list[SentenceForm]:
    return [form_of(pattern, grammar) for pattern in patterns_of(grammar)]


@lru_cache(maxsize=2**12)
def _has_world(form: SentenceForm) -> bool:
    """Rules out sentences such as "No one is a judge" and "Everyone is Alan"."""
    slots = form.pattern.slots
    symbols = [
        form.names.index(at) if at in form.names else _NAME_SYMBOLS + at for at in range(len(slots))
    ]
    sentence = FilledForm(form, tuple(symbols))
    nouns = [each for each, kind in zip(symbols, slots, strict=True) if kind is WordKind.NOUN]
    finder = WorldFinder(world_size(len(form.names), [sentence]), nouns)
    return finder.world([sentence]) is not None


@lru_cache(maxsize=256)
def _link_form(grammar: Grammar, kind: WordKind, *signs: bool) -> SentenceForm | None:
    if kind is WordKind.VERB:
        return None
    x = variable_at(0)
    atoms = [Atom(str(slot), (x,)) for slot in range(2)]
    first, second = (atom if sign else Not(atom) for atom, sign in zip(atoms, signs, strict=True))
    return form_of(Pattern(Quantified(Quantifier.ALL, x, first, second), (kind, kind)), grammar)


@lru_cache(maxsize=2**14)
def _variant(form: SentenceForm, is_asserted: bool, negated_slot: int | None) -> SentenceForm:
    def changed(part: Formula) -> Formula:
        if isinstance(part, Atom) and part.predicate == str(negated_slot):
            return Not(part)
        return map_children(part, changed)

    formula = normal_form(changed(form.pattern.formula))
    formula = formula if is_asserted else negate(formula)
    return form_of(form.pattern._replace(formula=formula), form.grammar)
