"""Gives a group's symbols their words, and writes its sentences, formulas and evidence."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Mapping, Sequence

from fragc.datasets.words import DeclaredForms, Word, WordKind, families
from fragc.english.words.lexicon import Lexicon
from fragc.english.writing.readback import fault_in
from fragc.english.writing.realisation import capitalised
from fragc.evidence import writing
from fragc.logic.formulas import symbol_for

from .forms import FilledForm, spellings
from .groups import DeadEnd, LabelledPremises, ProblemGroup
from .solvers import GroundWorld

# For each kind, families of related words. A row has at most one word of a family.
WordFamilies = Mapping[WordKind, Sequence[Sequence[Word]]]


def families_by_kind(words: Sequence[Word]) -> WordFamilies:
    """A family that mixes kinds gives only its words of the first kind."""
    found = families(words)
    for family in found[None]:
        found[family[0].kind].append([each for each in family if each.kind is family[0].kind])
    return {kind: found[kind] for kind in WordKind}


class WordedGroup:
    """Raises DeadEnd if these words would give one of the sentences a second reading."""

    def __init__(
        self, group: ProblemGroup, supply: WordFamilies, lexicon: Lexicon, rng: random.Random
    ) -> None:
        chosen = {
            kind: rng.sample(supply[kind], count)
            for kind, count in Counter(group.kinds.values()).items()
        }
        self._words = {each: rng.choice(chosen[kind].pop()) for each, kind in group.kinds.items()}
        self._lexicon = lexicon
        self._spellings = {symbol: spellings(word) for symbol, word in self._words.items()}
        sentences = {each for problem in group.problems for each in problem.premises}
        sentences.update([group.hypothesis] if group.hypothesis else [])
        self._texts = {each: self._written(each) for each in sentences}

    def _written(self, sentence: FilledForm) -> tuple[str, str]:
        assert sentence.form.phrasing is not None
        english, nltk, grammar = sentence.form.phrasing
        spelt = [self._spellings[symbol] for symbol in sentence.symbols]
        text = capitalised(english.format(*spelt))
        # In an LALR grammar a word's place decides its class. Elsewhere "guards" may be a verb.
        if not grammar.is_lalr:
            formula = sentence.form.pattern.filled(list(map(self._symbol, sentence.symbols)))
            if fault_in(text, formula, grammar.with_lexicon(self._lexicon), as_prose=False):
                raise DeadEnd
        return text, nltk.format(*spelt)

    def _symbol(self, number: int) -> str:
        return symbol_for(self._words[number].lemma)

    def texts(self, sentence: FilledForm) -> tuple[str, str]:
        """Returns the sentence in English, and its formula."""
        return self._texts[sentence]

    def premises(self, problem: LabelledPremises) -> tuple[str, str]:
        """Returns the premises in English, and their formulas."""
        sentences, formulas = zip(*map(self._texts.__getitem__, problem.premises), strict=True)
        return ". ".join(sentences) + ".", "; ".join(formulas)

    def evidence(self, problem: LabelledPremises) -> str:
        if problem.core:
            return writing.premises_evidence(at + 1 for at in problem.core)
        first, *others = map(self.world, problem.worlds)
        return (
            writing.two_worlds_evidence(first, *others) if others else writing.world_evidence(first)
        )

    def world(self, world: GroundWorld) -> str:
        words = self._words
        names = {each for each, word in words.items() if word.kind is WordKind.NAME}
        spare = writing.spare_names(map(self._symbol, words))
        people = [self._symbol(at) if at in names else next(spare) for at in range(world.size)]
        predicates = [each for each in words if each not in names and each in world.atoms]
        facts = [
            (self._symbol(predicate), *(people[at] for at in individuals))
            for predicate in predicates
            for individuals in world.facts(predicate)
        ]
        arities = {self._symbol(each): world.atoms[each].arity for each in predicates}
        return writing.world_text(people, facts, arities, DeclaredForms(list(words.values())))
