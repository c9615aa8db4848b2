"""The source of rows for the tasks "entail", "sat" and "solve", and their verification."""

from __future__ import annotations

import random
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, Protocol

import numpy as np
import pyarrow as pa

from fragc.datasets.primitives.array_types import Indices, Ints
from fragc.datasets.recipes import Recipe
from fragc.datasets.words import WordKind
from fragc.errors import FragcError
from fragc.logic.bit_rows import Words
from fragc.logic.formulas import And, Or
from fragc.logic.traversal import quantifier_pattern

from .groups import DeadEnd, ProblemGroup
from .rereading import reread_row
from .solvers import Hardness
from .wording import WordedGroup, WordFamilies

_ATTEMPTS = 1000
_WORDINGS = 5
_COLUMNS = """
    id premises hypothesis label premise_formulas formula fragment pair_id premise_count needed core
    domain_size predicates quantifiers coordinators vacuous task level
""".split()
_ONLY_IN_ENTAIL = "hypothesis formula needed domain_size quantifiers coordinators vacuous".split()
_NUMBERS = "premise_count needed domain_size predicates coordinators level".split()
_TYPES = {**dict.fromkeys((*_NUMBERS, *Hardness._fields), pa.int64()), "vacuous": pa.bool_()}


class GroupMaker(Protocol):
    """Makes groups of one level, or of one fragment."""

    @property
    def fragment(self) -> str: ...

    @property
    def level(self) -> int | None: ...

    def attempts(self, rng: random.Random) -> Iterator[ProblemGroup | None]:
        """Yields the outcome of one attempt after another, with None for a dead end."""

    def advice(self) -> str:
        """Says what was asked for and what to change, for when no attempt succeeds."""


class ProblemSource(NamedTuple):
    """Draws groups from the makers, which take turns."""

    recipe: Recipe
    makers: tuple[GroupMaker, ...]
    words: WordFamilies
    key: int

    @property
    def text_columns(self) -> tuple[str, ...]:
        return ("premises", "hypothesis") if self.recipe.task == "entail" else ("premises",)

    def strata(self, groups: Indices) -> Ints:
        return (groups % len(self.makers)).astype(np.int32)

    def draw(self, groups: Indices, keys: Words) -> pa.RecordBatch:
        pairs = zip(self.strata(groups).tolist(), keys.tolist(), strict=True)
        rows = [row for turn, key in pairs for row in self._rows(self.makers[turn], key)]
        return pa.RecordBatch.from_pylist(rows, _schema(self.recipe))

    def _worded_group(self, maker: GroupMaker, key: int) -> tuple[ProblemGroup, WordedGroup]:
        rng = random.Random(key)
        for _, group in zip(range(_ATTEMPTS), maker.attempts(rng), strict=False):
            for _ in range(_WORDINGS) if group else ():
                assert group is not None
                try:
                    return group, WordedGroup(
                        group, self.words, self.recipe.vocabulary.lexicon, rng
                    )
                except DeadEnd:
                    continue
        raise FragcError(
            f'no problem of the fragment "{maker.fragment}" could be found {maker.advice()}'
        )

    def _rows(self, maker: GroupMaker, key: int) -> Iterator[dict[str, object]]:
        group, worded = self._worded_group(maker, key)
        is_single = self.recipe.task == "solve"
        shared = {
            "fragment": maker.fragment,
            "pair_id": None if is_single else f"p{key:016x}",
            "predicates": sum(kind is not WordKind.NAME for kind in group.kinds.values()),
            "task": self.recipe.task,
            "level": maker.level,
            **_hypothesis_columns(group, worded),
        }
        for number, problem in enumerate(group.problems, 1):
            premises, formulas = worded.premises(problem)
            yield {
                **shared,
                **problem.hardness._asdict(),
                "id": f"r{key:016x}" if is_single else f"p{key:016x}-{number}",
                "premises": premises,
                "label": worded.world(problem.worlds[0]) if is_single else problem.label,
                "premise_formulas": formulas,
                "premise_count": len(problem.premises),
                "needed": problem.hardness.proof_size,
                "core": " ".join(str(at + 1) for at in problem.core) or None,
                "evidence": worded.evidence(problem) if has_evidence(self.recipe) else None,
            }

    def reread(self, batch: pa.RecordBatch, to_verify: Indices) -> list[str] | None:
        explain = self.recipe.explanations
        rows = batch if explain else batch.take(pa.array(to_verify, pa.int64()))
        explanations = [reread_row(row, self.recipe) for row in rows.to_pylist()]
        return explanations if explain else None


def has_evidence(recipe: Recipe) -> bool:
    """The answer to "solve" is its own evidence."""
    return recipe.evidence and recipe.task != "solve"


def _schema(recipe: Recipe) -> pa.Schema:
    unused = {"entail": [], "sat": _ONLY_IN_ENTAIL, "solve": [*_ONLY_IN_ENTAIL, "core"]}
    names = [each for each in _COLUMNS if each not in unused[recipe.task]]
    names += [*Hardness._fields, *["evidence"] * has_evidence(recipe)]
    return pa.schema([(name, _TYPES.get(name, pa.string())) for name in names])


def _hypothesis_columns(group: ProblemGroup, worded: WordedGroup) -> Mapping[str, Any]:
    if group.hypothesis is None:
        return {}
    pattern = group.hypothesis.form.pattern.formula
    sentence, formula = worded.texts(group.hypothesis)
    return {
        "hypothesis": sentence,
        "formula": formula,
        "quantifiers": quantifier_pattern(pattern),
        "coordinators": len(pattern.operands) - 1 if isinstance(pattern, And | Or) else 0,
        "vacuous": False,
    }
