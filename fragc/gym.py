"""Importing this module registers fragc's tasks with reasoning-gym, as "fragc_check" and so on.

Nothing in it is public: the data sets are reached through `reasoning_gym.create_dataset`.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, ClassVar

import numpy as np

from fragc import limits
from fragc.datasets.options import Range, make_recipe
from fragc.datasets.plans import SplitSource
from fragc.datasets.recipes import Recipe
from fragc.datasets.running.shards import make_shard
from fragc.datasets.tasks.registry import make_plan
from fragc.errors import missing_extra
from fragc.evaluation.answers.grading import grade, shortest_reply
from fragc.evaluation.exporting.prompts import prompt_for
from fragc.io.whole_numbers import whole_number

try:
    from reasoning_gym import register_dataset
    from reasoning_gym.coaching import BaseCurriculum, ScalarAttributeDefinition
    from reasoning_gym.dataset import ProceduralDataset
except ImportError:
    raise missing_extra("fragc.gym", "gym") from None

__all__: list[str] = []

# reasoning-gym's trainers pass on only what is inside a reply's <answer> tags.
_INSIDE_TAGS = "If you are asked to put your answer in tags, put the evidence inside them too.\n"


@dataclass
class GymConfig:
    """`level` is a number, or a range like "1-10" or `(1, 10)`, as for `fragc.generate`."""

    level: Range = 1
    evidence: bool = False
    seed: int | None = None
    size: int = 500

    def validate(self) -> None:
        whole_number("size", self.size, 1, 2**62)
        _recipe("check", self.level, self.evidence, self.seed or 0)


class GymCurriculum(BaseCurriculum):  # type: ignore[misc]
    """reasoning-gym counts a curriculum's steps from 0, so step 0 is level 1."""

    def __init__(self) -> None:
        super().__init__(type(self).__name__, GymConfig)
        levels = list(range(1, limits.LEVELS + 1))
        self._define_attributes(
            ScalarAttributeDefinition(
                name="level", field_name="level", levels=levels, description="fragc's --level"
            )
        )


class GymDataset(ProceduralDataset):  # type: ignore[misc]
    """Each entry is drawn from the seed and its index alone, and is verified by Z3."""

    task: ClassVar[str]

    def __init__(self, config: GymConfig) -> None:
        super().__init__(config, config.seed, config.size)
        recipe = _recipe(self.task, config.level, config.evidence, self.seed)
        self._key = self.task, recipe.level, recipe.evidence, recipe.seed
        self._rows_per_group = recipe.rows_per_group

    @property
    def category(self) -> str:
        return "logic"

    def __getitem__(self, index: int) -> dict[str, Any]:
        # As in reasoning-gym's own data sets, an index may exceed the size, which ends iteration.
        position = int(index) + self.size * (index < 0)
        if position < 0:
            raise IndexError(f"there is no entry {index} among {self.size}")
        group, place = divmod(position, self._rows_per_group)
        row = _group(self._key, group)[place]
        return {
            "question": prompt_for(row) + _INSIDE_TAGS * bool(row.get("evidence")),
            "answer": shortest_reply(row),
            "metadata": {
                **row,
                "source_dataset": f"fragc_{self.task}",
                "source_index": position,
                "difficulty": {"level": row["level"]},
            },
        }

    def score_answer(self, answer: str | None, entry: Mapping[str, Any]) -> float:
        """What `fragc.reward` pays. `answer` is a whole reply, or the text in its answer tags."""
        return float(isinstance(answer, str) and grade(answer, entry["metadata"]).is_right)


# A class for each task, since reasoning-gym rebuilds a data set from its class and its config.
class CheckDataset(GymDataset):
    task = "check"


class EntailDataset(GymDataset):
    task = "entail"


class SatDataset(GymDataset):
    task = "sat"


class SolveDataset(GymDataset):
    task = "solve"


class TranslateDataset(GymDataset):
    task = "translate"


# The task, the levels, whether evidence is asked for, and the seed.
_Key = tuple[str, tuple[int, int] | None, bool, int]


# The caches are outside the data sets, which then stay cheap to copy to a loader's workers.
@lru_cache(maxsize=256)
def _group(key: _Key, number: int) -> list[dict[str, Any]]:
    source, size = _source(key)
    rows: list[dict[str, Any]] = make_shard(source, number, 1, np.arange(size)).batch.to_pylist()
    return rows


@lru_cache(maxsize=64)
def _source(key: _Key) -> tuple[SplitSource, int]:
    plan = make_plan(_recipe(*key))
    (source,) = plan.sources.values()
    return source, plan.recipe.rows_per_group


def _recipe(task: str, level: Range | None, evidence: bool, seed: int) -> Recipe:
    return make_recipe(
        task=task,
        level=1 if level is None else level,
        evidence=evidence,
        seed=seed,
        fragment="all",
        rows=None,
        sampler="twins",
        domain=None,
        predicates=None,
        coordinators=0,
        premises=None,
        needed=None,
        split=None,
        vocabulary=None,
        grammar=None,
        disjoint_words=False,
        vacuous=True,
        explanations=False,
        verify="all",
        negation="ordinary",
    )


for _each in GymDataset.__subclasses__():
    register_dataset(f"fragc_{_each.task}", _each, GymConfig, GymCurriculum)
