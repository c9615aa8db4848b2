"""The source of rows for the task "entail": premises, a hypothesis and their relation."""

from __future__ import annotations

import random
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from fragc.datasets.primitives.array_types import Indices, Ints
from fragc.datasets.recipes import Recipe
from fragc.datasets.tasks.clause_meanings import formula_text
from fragc.datasets.words import Word
from fragc.english.reading.problems.problem import Problem
from fragc.english.reading.problems.statements import Language, Part
from fragc.english.syntax.grammars import load_grammar
from fragc.errors import FragcError, VerificationError
from fragc.logic.bit_rows import Words
from fragc.logic.formulas import And, Or, conjoin
from fragc.logic.signatures import signature_of
from fragc.logic.traversal import quantifier_pattern
from fragc.proving.question_kinds import ENTAILMENT, QuestionOptions
from fragc.proving.questions import answer
from fragc.proving.smt.solver import forget_queries

from .arguments import DeadEnd
from .patterns import Pattern
from .triplets import FragmentInventory, Triplet, TripletBuilder, inventory_for

_ATTEMPTS = 1000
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
    """Draws triplets.

    `patterns` has a list for each of the recipe's fragments, which take turns.
    """

    recipe: Recipe
    premises: tuple[int, int]
    needed: tuple[int, int]
    patterns: Sequence[Sequence[Pattern]]
    words: Sequence[Word]
    key: int

    @property
    def text_columns(self) -> tuple[str, ...]:
        return "premises", "hypothesis"

    def strata(self, groups: Indices) -> Ints:
        return (groups % len(self.patterns)).astype(np.int32)

    def draw(self, groups: Indices, keys: Words) -> pa.RecordBatch:
        inventories = [
            inventory_for(grammar, patterns, self.words)
            for grammar, patterns in zip(self.recipe.grammars, self.patterns, strict=True)
        ]
        pairs = zip(self.strata(groups).tolist(), keys.tolist(), strict=True)
        rows = [row for main, key in pairs for row in self._group(inventories[main], key)]
        return pa.RecordBatch.from_pylist(rows, _SCHEMA)

    def _group(self, inventory: FragmentInventory, key: int) -> Iterator[dict[str, object]]:
        rng = random.Random(key)
        size = rng.randint(*self.premises)
        needed = rng.randint(self.needed[0], min(size, self.needed[1]))
        hypothesis, problems, sentences = _triplet(inventory, rng, size, needed)
        for number, (label, premises, core) in enumerate(problems, 1):
            yield {
                "id": f"p{key:016x}-{number}",
                "premises": " ".join(f"{sentences[each]}." for each in premises),
                "hypothesis": sentences[hypothesis],
                "label": label,
                "premise_formulas": "; ".join(map(formula_text, premises)),
                "formula": formula_text(hypothesis),
                "fragment": inventory.grammar.name,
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

    def reread(self, batch: pa.RecordBatch, to_verify: Indices) -> list[str] | None:
        explain = self.recipe.explanations
        rows = batch if explain else batch.take(pa.array(to_verify, pa.int64()))
        explanations = list(map(self._reread, rows.to_pylist()))
        return explanations if explain else None

    def _reread(self, row: Mapping[str, Any]) -> str:
        """Verifies a row as `fragc entail` would read it.

        A user's grammar may lie outside "full".
        """
        own = self.recipe.grammars[0]
        grammars = (load_grammar(),) if own.is_bundled else (own, load_grammar("syllogistic"))
        parts = [Part(row["premises"], "premises"), Part(row["hypothesis"], "hypothesis")]
        try:
            problem = Problem(parts, Language(grammars, self.recipe.negation, False))
            verdict = answer(
                ENTAILMENT, problem, QuestionOptions(), self.recipe.explanations, is_brief=True
            )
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


def _triplet(inventory: FragmentInventory, rng: random.Random, size: int, needed: int) -> Triplet:
    forget_queries()
    for _ in range(_ATTEMPTS):
        try:
            return TripletBuilder(inventory, rng).triplet(size, needed)
        except DeadEnd:
            continue
    raise FragcError(
        f'no problem of the fragment "{inventory.grammar.name}" could be found with {size}'
        f" premises, of which {needed} are needed; ask for fewer, or add words to the vocabulary"
    )
