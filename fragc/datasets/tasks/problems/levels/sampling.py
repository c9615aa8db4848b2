"""Draws the random sentences of one problem.

Near the phase transition, random rules would leave many a noun with no possible member, and the
label would hinge on existential import. So every general rule is true of two hidden people, one of
whom has just the properties that the other lacks. This favours neither sign of any predicate. The
facts then say that each named person is unlike both.
"""

from __future__ import annotations

import random
from bisect import bisect
from collections.abc import Hashable, Iterator, Sequence

from fragc.datasets.tasks.problems.forms import FilledForm, SentenceForm
from fragc.datasets.tasks.problems.ground.clause_templates import SkolemDomain
from fragc.datasets.tasks.problems.ground.skeletons import holds_of_two
from fragc.datasets.tasks.problems.groups import DeadEnd
from fragc.datasets.words import WordKind

from .pools import FormPools, WeightedForms

HIDDEN_PEOPLE = 2
_TRIES = 200
_FACT_HYPOTHESES = 0.4
# Extensions over the two hidden people, as `holds_of_two` takes them.
_ONLY_FIRST, _ONLY_SECOND, _EVERY_PAIR = 0b01, 0b10, 0b1111


class SentenceSampler:
    def __init__(self, pools: FormPools, rng: random.Random) -> None:
        self._pools, self._rng = pools, rng
        self._symbols: list[list[int]] = [[] for _ in WordKind]
        for symbol, kind in enumerate(pools.kinds):
            self._symbols[kind].append(symbol)
        self._hidden = [
            rng.randrange(1, _EVERY_PAIR)
            if kind is WordKind.VERB
            else rng.choice((_ONLY_FIRST, _ONLY_SECOND))
            for kind in pools.kinds
        ]
        self._drawn: set[Hashable] = set()
        self._roots, self._functions = pools.profile.names, 0

    @property
    def domain(self) -> SkolemDomain:
        """The terms of all that has been drawn. Rules add none."""
        return SkolemDomain(self._roots, self._functions)

    def hypothesis(self) -> tuple[FilledForm, FilledForm]:
        """Returns a hypothesis and its denial."""
        is_fact = self._rng.random() < _FACT_HYPOTHESES or not self._pools.hypotheses.forms
        for _ in range(_TRIES):
            pools = self._pools
            form = self._rng.choice(pools.facts) if is_fact else self._form_from(pools.hypotheses)
            if sentence := self._filled(form):
                denial = sentence._replace(form=form.negation)
                if self.is_admissible(denial) and self.is_admissible(sentence):
                    self._note(sentence)
                    return self._with_witnesses(sentence), self._with_witnesses(denial)
        raise DeadEnd

    def facts(self) -> Iterator[FilledForm]:
        """Yields facts about each name, of which the first two each rule out a hidden person."""
        rng, profile = self._rng, self._pools.profile
        unary = self._symbols[WordKind.NOUN] + self._symbols[WordKind.ADJECTIVE]
        for name in range(profile.names):
            for at, symbol in enumerate(rng.sample(unary, min(profile.facts, len(unary)))):
                unlike = (_ONLY_FIRST, _ONLY_SECOND)[at % 2]
                is_true = self._hidden[symbol] == unlike if at < 2 else rng.random() < 0.5
                form = next(
                    each
                    for each in self._pools.facts
                    if self._pools.kinds[symbol] in each.pattern.slots
                    and each.literals[0][1] == is_true
                )
                symbols = (name if kind is WordKind.NAME else symbol for kind in form.pattern.slots)
                fact = FilledForm(form, tuple(symbols))
                self._note(fact)
                yield fact

    def existentials(self) -> Iterator[FilledForm]:
        """Yields sentences until they have used the Skolem symbols that the level allows."""
        pool, profile = self._pools.existentials, self._pools.profile
        witnesses, functions = profile.witnesses, profile.functions
        for _ in range(_TRIES if pool.forms else 0):
            if not (witnesses or functions):
                return
            form = self._form_from(pool)
            if form.skeleton.witnesses > witnesses or form.skeleton.functions > functions:
                continue
            if (sentence := self._filled(form)) and self.is_new_and_admissible(sentence):
                witnesses -= form.skeleton.witnesses
                functions -= form.skeleton.functions
                self._note(sentence)
                yield self._with_witnesses(sentence)

    def rule(self, including: int | None = None) -> FilledForm:
        pool = self._pools.rules
        for _ in range(_TRIES):
            sentence = self._filled(self._form_from(pool), including)
            if sentence and self.is_new_and_admissible(sentence):
                self._note(sentence)
                return sentence
        raise DeadEnd

    def _note(self, sentence: FilledForm) -> None:
        self._drawn.add(_content(sentence))

    def forget(self, sentence: FilledForm) -> None:
        self._drawn.discard(_content(sentence))

    def is_new_and_admissible(self, sentence: FilledForm) -> bool:
        return self.is_admissible(sentence) and _content(sentence) not in self._drawn

    def is_admissible(self, sentence: FilledForm) -> bool:
        """Whether it is true of the hidden people, or else is about someone in particular."""
        form, symbols = sentence.form, sentence.symbols
        if form.names or form.skeleton.witnesses:
            return True
        hidden = self._hidden
        extensions = [
            hidden[symbols[at]] ^ (0 if sign else _EVERY_PAIR) for at, sign in form.literals
        ]
        return holds_of_two(form.skeleton, tuple(extensions))

    def _form_from(self, pool: WeightedForms) -> SentenceForm:
        totals = pool.cumulative_weights
        return pool.forms[bisect(totals, self._rng.random() * totals[-1], 0, len(totals) - 1)]

    def _filled(self, form: SentenceForm, including: int | None = None) -> FilledForm | None:
        draw, slots = self._rng.random, form.pattern.slots
        symbols = [(own := self._symbols[kind])[int(draw() * len(own))] for kind in slots]
        if including is not None:
            slot = self._rng.randrange(len(slots))
            if slots[slot] is not self._pools.kinds[including]:
                return None
            symbols[slot] = including
        is_usable = len(set(symbols)) == len(symbols) and form.phrasing is not None
        return FilledForm(form, tuple(symbols)) if is_usable else None

    def _with_witnesses(self, sentence: FilledForm) -> FilledForm:
        skeleton = sentence.form.skeleton
        placed = sentence._replace(
            first_witness=self._roots if skeleton.witnesses else 0,
            first_function=self._functions if skeleton.functions else 0,
        )
        self._roots += skeleton.witnesses
        self._functions += skeleton.functions
        return placed


def _content(sentence: FilledForm) -> Hashable:
    """No two premises may have the same two words, or the same words with the same signs."""
    symbols = sentence.symbols
    if len(symbols) == 2:
        return frozenset(symbols)
    return frozenset([(symbols[slot], sign) for slot, sign in sentence.form.literals])


def has_trivial_world(sentences: Sequence[FilledForm]) -> bool:
    """Whether they are all true if every atom is false, or if every atom is true."""

    def holds(form: SentenceForm, value: bool) -> bool:
        extensions = tuple(_EVERY_PAIR * (sign == value) for _, sign in form.literals)
        return holds_of_two(form.skeleton, extensions)

    return any(all(holds(each.form, value) for each in sentences) for value in (False, True))
