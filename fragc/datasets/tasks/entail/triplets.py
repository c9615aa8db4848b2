"""Builds three problems with one hypothesis, labelled entailment, contradiction and neutral.

Each has an argument for the hypothesis and one against it, as far as there is room, and at most one
of those is valid. So the three problems have nearly the same words.
"""

from __future__ import annotations

import random
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from fragc.datasets.words import DeclaredForms, Word, WordKind
from fragc.english.syntax.grammars import Grammar, load_grammar
from fragc.english.writing.verbalizer import in_fragments
from fragc.errors import FragcError
from fragc.logic.formulas import And, Formula, Or, conjoin, symbol_for
from fragc.logic.signatures import signature_of
from fragc.logic.traversal import negate
from fragc.proving.assumptions import existential_import, unique_names
from fragc.proving.claims import Claim
from fragc.proving.satisfiability import Prover

from .arguments import ArgumentTools, DeadEnd, argument_for, invalid_variant, is_rule
from .patterns import Pattern

# Only Z3's count of its own work may stop a query, or rows would depend on the machine.
_TIMEOUT_SECONDS = 3600
_TRIES = 20


class FragmentInventory(NamedTuple):
    """What the problems of one fragment are made of."""

    grammar: Grammar
    patterns: Sequence[Pattern]
    rules: Sequence[Pattern]
    words: Mapping[WordKind, Sequence[Word]]
    glossary: DeclaredForms


class LabelledPremises(NamedTuple):
    """The premises of one problem. `core` has the indices of those that decide the label."""

    label: str
    premises: list[Formula]
    core: list[int]


class Triplet(NamedTuple):
    hypothesis: Formula
    problems: list[LabelledPremises]
    sentences: dict[Formula, str]


class TripletBuilder:
    """One attempt at a triplet. It raises DeadEnd if it fails."""

    def __init__(self, inventory: FragmentInventory, rng: random.Random) -> None:
        self._inventory, self._rng = inventory, rng
        self._used: dict[str, Word] = {}
        self._cached_sentence = cache(self._sentence)

    def triplet(self, size: int, needed: int) -> Triplet:
        rng = self._rng
        pattern = rng.choice(self._inventory.patterns)
        hypothesis = pattern.filled(list(map(self._new_word, pattern.slots)))
        conclusions = hypothesis, negate(hypothesis)
        if not all(self._in_fragment(each, self._inventory.grammar) for each in conclusions):
            raise DeadEnd
        tools = ArgumentTools(
            rng,
            self._new_word,
            lambda symbol: self._used[symbol].kind,
            lambda formula: self._cached_sentence(formula) is not None,
            self._inventory.rules,
        )
        whole = [argument_for(conclusion, needed, tools) for conclusion in conclusions]
        flawed = [invalid_variant(argument, tools) for argument in whole]
        decoys = [rng.sample(each, min(needed, size - needed)) for each in flawed]
        shared = self._symbols_of([hypothesis, *whole[0], *whole[1]])
        rest = [self._distractor(shared) for _ in range(size - needed - len(decoys[0]))]
        side = rng.randrange(2)
        problems = [
            self._labelled("entailment", whole[0], decoys[1] + rest),
            self._labelled("contradiction", whole[1], decoys[0] + rest),
            self._labelled("neutral", [], flawed[side] + decoys[1 - side] + rest),
        ]
        self._confirm(hypothesis, problems)
        rng.shuffle(problems)
        formulas = [hypothesis, *(each for problem in problems for each in problem.premises)]
        return Triplet(
            hypothesis, problems, {each: self._cached_sentence(each) or "" for each in formulas}
        )

    def _new_word(self, kind: WordKind) -> str:
        words, taken = self._inventory.words[kind], {word.family for word in self._used.values()}
        start = self._rng.randrange(len(words) or 1)
        for at in range(len(words)):
            word = words[(start + at) % len(words)]
            if word.family not in taken:
                self._used[symbol_for(word.lemma)] = word
                return symbol_for(word.lemma)
        raise DeadEnd

    def _in_fragment(self, formula: Formula, grammar: Grammar) -> str | None:
        try:
            sentence = in_fragments(formula, grammar, self._inventory.glossary)
        except FragcError:
            return None
        # One reading is not enough: a reader must also see at once how the parts are grouped.
        connectives = sum(word in ("and", "or", "nor") for word in sentence.split())
        is_hard_to_group = connectives and "not the case" in sentence
        return (
            None
            if is_hard_to_group or (isinstance(formula, And | Or) and connectives > 1)
            else sentence
        )

    def _sentence(self, formula: Formula) -> str | None:
        """Verbalises a formula in the fragment, or else as a syllogistic sentence.

        Most fragments cannot say "Every judge is an artist", and little follows without such
        premises.
        """
        own = self._in_fragment(formula, self._inventory.grammar)
        return own or self._in_fragment(formula, load_grammar("syllogistic"))

    def _symbols_of(self, formulas: Sequence[Formula]) -> list[str]:
        signature = signature_of(conjoin(formulas))
        return [*signature.predicates, *signature.constants]

    def _distractor(self, shared: Sequence[str]) -> Formula:
        """Makes an irrelevant premise.

        It shares one word with the arguments, and its other words are new if the vocabulary has
        enough.
        """
        rng = self._rng
        for pattern in rng.choices(self._inventory.patterns, k=_TRIES):
            symbols: list[str] = []
            tied = rng.randrange(len(pattern.slots))
            for slot, kind in enumerate(pattern.slots):
                old = [
                    s for s, word in self._used.items() if word.kind is kind and s not in symbols
                ]
                own = [symbol for symbol in old if symbol in shared]
                try:
                    symbols += [rng.choice(own) if slot == tied and own else self._new_word(kind)]
                except DeadEnd:
                    symbols += rng.sample(old, min(1, len(old)))
            if len(symbols) == len(pattern.slots) and self._cached_sentence(
                formula := pattern.filled(symbols)
            ):
                return formula
        raise DeadEnd

    def _labelled(self, label: str, core: list[Formula], others: list[Formula]) -> LabelledPremises:
        premises = core + others
        if len(set(premises)) < len(premises):
            raise DeadEnd
        self._rng.shuffle(premises)
        return LabelledPremises(label, premises, sorted(map(premises.index, core)))

    def _confirm(self, hypothesis: Formula, problems: Sequence[LabelledPremises]) -> None:
        """Has Z3 confirm each label, and that every premise of its core is needed.

        A label must hold both with and without existential import and unique names.
        """
        claim = cache(lambda formula, value=True: Claim("", formula, value=value))
        for label, formulas, core in problems:
            signature = signature_of(conjoin([hypothesis, *formulas]))
            nouns = [
                each for each in signature.predicates if self._used[each].kind is WordKind.NOUN
            ]
            assumed = existential_import(nouns) + unique_names(
                [hypothesis, *formulas], [*signature.constants]
            )
            premises, prover = list(map(claim, formulas)), Prover(signature, _TIMEOUT_SECONDS)
            agreed, denied = (claim(hypothesis, v == (label != "contradiction")) for v in (1, 0))
            cases = [([*premises, *assumed, agreed], True)]
            if core:
                cases.append(([*(premises[at] for at in core), denied], False))
            for at in core or [len(premises)]:
                cases.append(([*premises[:at], *premises[at + 1 :], *assumed, denied], True))
            if any(prover.satisfiable([case], patient=False) != [wanted] for case, wanted in cases):
                raise DeadEnd


def inventory_for(
    grammar: Grammar, patterns: Sequence[Pattern], words: Sequence[Word]
) -> FragmentInventory:
    rules = [each for each in patterns if is_rule(each.formula)]
    by_kind = {kind: [word for word in words if word.kind is kind] for kind in WordKind}
    return FragmentInventory(grammar, patterns, rules, by_kind, DeclaredForms(words))
