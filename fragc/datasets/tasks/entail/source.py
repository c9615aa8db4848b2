"""The source of rows for the task "entail": premises, a hypothesis and their relation."""

from __future__ import annotations

import random
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from fragc.datasets.recipes import Recipe
from fragc.datasets.running.shards import Places
from fragc.datasets.tasks.catalogue import formula_text
from fragc.datasets.tasks.rng import Table
from fragc.datasets.words import Word
from fragc.english.grammars import load_grammar
from fragc.english.notes import RULES
from fragc.english.problems import Language, Part, Problem
from fragc.errors import FragcError, VerificationError
from fragc.logic.formulas import And, Or, conjoin
from fragc.logic.signatures import signature_of
from fragc.logic.structures import Words
from fragc.logic.traversal import quantifier_pattern
from fragc.proving.questions import ENTAILMENT, Terms, answer
from fragc.proving.solver import forget_queries

from .arguments import Stuck
from .patterns import Pattern
from .triplets import Draft, Stock, Triplet, stock_for

_DRAFTS = 1000
_TEXTS = "id premises hypothesis label premise_formulas formula fragment pair_id".split()
_SCHEMA = pa.schema(
    [
        *((name, pa.string()) for name in _TEXTS),
        *((name, pa.int64()) for name in ("premise_count", "needed")),
        ("core", pa.string()),
        *((name, pa.int64()) for name in ("domain_size", "predicates")),
        ("quantifiers", pa.string()),
        ("coordinators", pa.int64()),
        ("vacuous", pa.bool_()),
    ]
)


class ProblemSource(NamedTuple):
    """`patterns` are those of each of the recipe's fragments, which take turns."""

    recipe: Recipe
    patterns: Sequence[Sequence[Pattern]]
    words: Sequence[Word]
    key: int

    def mains(self, units: Places) -> Table:
        return (units % len(self.patterns)).astype(np.int32)

    def draw(self, units: Places, keys: Words) -> pa.RecordBatch:
        stocks = [
            stock_for(grammar, patterns, self.words)
            for grammar, patterns in zip(self.recipe.grammars, self.patterns, strict=True)
        ]
        pairs = zip(self.mains(units).tolist(), keys.tolist(), strict=True)
        rows = [row for main, key in pairs for row in self._unit(stocks[main], key)]
        return pa.RecordBatch.from_pylist(rows, _SCHEMA)

    def _unit(self, stock: Stock, key: int) -> Iterator[dict[str, object]]:
        chance = random.Random(key)
        size = chance.randint(*self.recipe.premises)
        needed = chance.randint(self.recipe.needed[0], min(size, self.recipe.needed[1]))
        hypothesis, problems, sentences = _triplet(stock, chance, size, needed)
        for number, (label, premises, core) in enumerate(problems, 1):
            yield {
                "id": f"p{key:016x}-{number}",
                "premises": " ".join(f"{sentences[each]}." for each in premises),
                "hypothesis": sentences[hypothesis],
                "label": label,
                "premise_formulas": "; ".join(map(formula_text, premises)),
                "formula": formula_text(hypothesis),
                "fragment": stock.grammar.name,
                "pair_id": f"p{key:016x}",
                "premise_count": size,
                "needed": needed,
                "core": " ".join(str(at + 1) for at in core) or None,
                "predicates": len(signature_of(conjoin([hypothesis, *premises])).predicates),
                "quantifiers": quantifier_pattern(hypothesis),
                "coordinators": len(hypothesis.operands) - 1
                if isinstance(hypothesis, And | Or)
                else 0,
                "vacuous": False,
            }

    def reread(self, batch: pa.RecordBatch, to_verify: Places) -> list[str] | None:
        explain = self.recipe.explanations
        rows = batch if explain else batch.take(pa.array(to_verify, pa.int64()))
        explanations = list(map(self._reread, rows.to_pylist()))
        return explanations if explain else None

    def _reread(self, row: Mapping[str, Any]) -> str:
        """As `fragc entail` would read the row. A grammar of one's own may lie outside "full"."""
        own = self.recipe.grammars[0]
        grammars = (load_grammar(),) if own.is_bundled else (own, load_grammar("syllogistic"))
        parts = [Part(row["premises"], "premises"), Part(row["hypothesis"], "hypothesis")]
        try:
            problem = Problem(parts, Language(grammars, self.recipe.negation, False))
            verdict = answer(ENTAILMENT, problem, Terms(), self.recipe.explanations, RULES)
            if verdict.label != row["label"]:
                raise FragcError(f"its label is {row['label']}, but Z3 gets {verdict.label}")
            if verdict.as_json()["ambiguous"]:
                raise FragcError("a sentence has two readings")
        except FragcError as error:
            raise VerificationError(
                f"VERIFICATION FAILED on row {row['id']}: {error.message}. This is a fault in"
                f' fragc; trust none of these rows. The hypothesis is "{row["hypothesis"]}", and'
                f' the premises are "{row["premises"][:2000]}"'
            ) from None
        return str(verdict)


def _triplet(stock: Stock, chance: random.Random, size: int, needed: int) -> Triplet:
    forget_queries()
    for _ in range(_DRAFTS):
        try:
            return Draft(stock, chance).triplet(size, needed)
        except Stuck:
            continue
    raise FragcError(
        f'no problem of the fragment "{stock.grammar.name}" could be found with {size} premises, of'
        f" which {needed} are needed; ask for fewer, or add words to the vocabulary"
    )
