"""Three problems with one hypothesis: one entails it, one contradicts it, and one does neither.

Each has an argument for the hypothesis and one against it, as far as there is room, and at most
one of those is whole. So the three have nearly the same words.
"""

from __future__ import annotations

import random
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from fragc.datasets.words import DeclaredForms, Kind, Word
from fragc.english.grammars import Grammar, load_grammar
from fragc.english.verbalizer import verbalize
from fragc.errors import FragcError
from fragc.logic.formulas import And, Formula, Or, conjoin, symbol_for
from fragc.logic.signatures import signature_of
from fragc.logic.traversal import negate
from fragc.proving.assumptions import existential_import, unique_names
from fragc.proving.satisfiability import Claim, Prover

from .arguments import Materials, Stuck, argument_for, broken, is_rule
from .patterns import Pattern

# Only Z3's count of its own work may stop a query, or rows would depend on the machine.
_NO_HURRY = 3600
_TRIES = 20


class Stock(NamedTuple):
    """What the problems of one fragment are made of."""

    grammar: Grammar
    patterns: Sequence[Pattern]
    rules: Sequence[Pattern]
    words: Mapping[Kind, Sequence[Word]]
    glossary: DeclaredForms


class Labelled(NamedTuple):
    """`core` has the places of the premises that decide the label."""

    label: str
    premises: list[Formula]
    core: list[int]


class Triplet(NamedTuple):
    hypothesis: Formula
    problems: list[Labelled]
    sentences: dict[Formula, str]


class Draft:
    """One try at a triplet. Raises Stuck if it comes to nothing."""

    def __init__(self, stock: Stock, chance: random.Random) -> None:
        self._stock, self._chance = stock, chance
        self._used: dict[str, Word] = {}
        self._say = cache(self._sentence)

    def triplet(self, size: int, needed: int) -> Triplet:
        chance = self._chance
        pattern = chance.choice(self._stock.patterns)
        hypothesis = pattern.filled(list(map(self._new_word, pattern.slots)))
        conclusions = hypothesis, negate(hypothesis)
        if not all(self._in_fragment(each, self._stock.grammar) for each in conclusions):
            raise Stuck
        materials = Materials(
            chance,
            self._new_word,
            lambda symbol: self._used[symbol].kind,
            lambda formula: self._say(formula) is not None,
            self._stock.rules,
        )
        whole = [argument_for(conclusion, needed, materials) for conclusion in conclusions]
        flawed = [broken(argument, materials) for argument in whole]
        decoys = [chance.sample(each, min(needed, size - needed)) for each in flawed]
        shared = self._symbols_of([hypothesis, *whole[0], *whole[1]])
        rest = [self._distractor(shared) for _ in range(size - needed - len(decoys[0]))]
        side = chance.randrange(2)
        problems = [
            self._labelled("entailment", whole[0], decoys[1] + rest),
            self._labelled("contradiction", whole[1], decoys[0] + rest),
            self._labelled("neutral", [], flawed[side] + decoys[1 - side] + rest),
        ]
        self._confirm(hypothesis, problems)
        chance.shuffle(problems)
        formulas = [hypothesis, *(each for problem in problems for each in problem.premises)]
        return Triplet(hypothesis, problems, {each: self._say(each) or "" for each in formulas})

    def _new_word(self, kind: Kind) -> str:
        words, taken = self._stock.words[kind], {word.family for word in self._used.values()}
        start = self._chance.randrange(len(words) or 1)
        for at in range(len(words)):
            word = words[(start + at) % len(words)]
            if word.family not in taken:
                self._used[symbol_for(word.lemma)] = word
                return symbol_for(word.lemma)
        raise Stuck

    def _in_fragment(self, formula: Formula, grammar: Grammar) -> str | None:
        try:
            sentence = verbalize(formula, grammar, self._stock.glossary)
        except FragcError:
            return None
        # One reading is not enough: a reader must also see at once how the parts are grouped.
        joints = sum(word in ("and", "or", "nor") for word in sentence.split())
        is_tangled = joints and "not the case" in sentence
        return None if is_tangled or (isinstance(formula, And | Or) and joints > 1) else sentence

    def _sentence(self, formula: Formula) -> str | None:
        """Most fragments cannot say "Every judge is an artist", and little follows without it."""
        own = self._in_fragment(formula, self._stock.grammar)
        return own or self._in_fragment(formula, load_grammar("syllogistic"))

    def _symbols_of(self, formulas: Sequence[Formula]) -> list[str]:
        signature = signature_of(conjoin(formulas))
        return [*signature.predicates, *signature.constants]

    def _distractor(self, shared: Sequence[str]) -> Formula:
        """It has one word of the arguments, and others of its own while they last."""
        chance = self._chance
        for pattern in chance.choices(self._stock.patterns, k=_TRIES):
            symbols: list[str] = []
            tied = chance.randrange(len(pattern.slots))
            for slot, kind in enumerate(pattern.slots):
                old = [
                    s for s, word in self._used.items() if word.kind is kind and s not in symbols
                ]
                own = [symbol for symbol in old if symbol in shared]
                try:
                    symbols += [
                        chance.choice(own) if slot == tied and own else self._new_word(kind)
                    ]
                except Stuck:
                    symbols += chance.sample(old, min(1, len(old)))
            if len(symbols) == len(pattern.slots) and self._say(formula := pattern.filled(symbols)):
                return formula
        raise Stuck

    def _labelled(self, label: str, core: list[Formula], others: list[Formula]) -> Labelled:
        premises = core + others
        if len(set(premises)) < len(premises):
            raise Stuck
        self._chance.shuffle(premises)
        return Labelled(label, premises, sorted(map(premises.index, core)))

    def _confirm(self, hypothesis: Formula, problems: Sequence[Labelled]) -> None:
        """What is impossible must be so with no assumption, and what is possible with them all."""
        claim = cache(lambda formula, value=True: Claim("", formula, value=value))
        for label, formulas, core in problems:
            signature = signature_of(conjoin([hypothesis, *formulas]))
            nouns = [each for each in signature.predicates if self._used[each].kind is Kind.NOUN]
            assumed = existential_import(nouns) + unique_names([hypothesis, *formulas], signature)
            premises, prover = list(map(claim, formulas)), Prover(signature, _NO_HURRY)
            agreed, denied = (claim(hypothesis, v == (label != "contradiction")) for v in (1, 0))
            cases = [([*premises, *assumed, agreed], True)]
            if core:
                cases.append(([*(premises[at] for at in core), denied], False))
            for at in core or [len(premises)]:
                cases.append(([*premises[:at], *premises[at + 1 :], *assumed, denied], True))
            if any(prover.satisfiable([case], patient=False) != [wanted] for case, wanted in cases):
                raise Stuck


def stock_for(grammar: Grammar, patterns: Sequence[Pattern], words: Sequence[Word]) -> Stock:
    rules = [each for each in patterns if is_rule(each.formula)]
    by_kind = {kind: [word for word in words if word.kind is kind] for kind in Kind}
    return Stock(grammar, patterns, rules, by_kind, DeclaredForms(words))
