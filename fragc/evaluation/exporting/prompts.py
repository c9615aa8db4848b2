"""Writes a row as a prompt for a language model: instructions, worked examples and the question."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from fragc.errors import FragcError
from fragc.evaluation.rows.labels import ENTAILMENT
from fragc.evidence import rows
from fragc.evidence.rows import RowColumns

from .instructions import Conventions, PromptKind, instructions
from .questions import question_text

__all__ = ["Conventions", "prompt_for"]

_USUAL = Conventions()
# Far from the seeds that people choose, so that no example is also a row of their data.
_EXAMPLE_SEED = 2**61 - 1
_SHARED_OPTIONS: dict[str, Any] = {
    **dict.fromkeys("domain predicates premises needed level split vocabulary grammar".split()),
    "fragment": "all",
    "seed": _EXAMPLE_SEED,
    "sampler": "twins",
    "coordinators": 0,
    "disjoint_words": False,
    "vacuous": True,
    "explanations": False,
    "verify": "all",
    "negation": "ordinary",
}
# Examples are small, so that they leave the model's context to the question.
_EXAMPLE_OPTIONS: dict[str, dict[str, Any]] = {
    "check": {"domain": 3, "predicates": 4},
    "entail": {"premises": 5, "needed": 2},
    "sat": {"level": 1},
    "solve": {"level": 1},
    "translate": {"level": "2-4"},
}


def prompt_for(
    row: RowColumns,
    conventions: Conventions = _USUAL,
    shots: int = 0,
    is_three_way: bool | None = None,
) -> str:
    """The prompt for a row that has the columns of `fragc generate`.

    An entailment row is three-way unless its label is a boolean, or `is_three_way` says otherwise.
    """
    task = rows.task_of(row)
    if rows.needs_checking(row) and (conventions.existential_import or conventions.unique_names):
        raise FragcError(
            "evidence and worlds are checked without existential import and unique names, so their"
            " prompts cannot assume either"
        )
    if is_three_way is None:
        is_three_way = task == "entail" and not isinstance(row.get("label"), bool)
    kind = PromptKind(task, rows.has_evidence(row) and task not in rows.OPEN_TASKS, is_three_way)
    return f"{_preamble(kind, conventions, shots)}\n\n{question_text(row)}"


@lru_cache(maxsize=64)
def _preamble(kind: PromptKind, conventions: Conventions, shots: int) -> str:
    examples = _worked_examples(kind, shots) if shots else ()
    return "\n\n".join([instructions(kind, conventions), *examples])


def _worked_examples(kind: PromptKind, shots: int) -> Iterator[str]:
    """One row of each of some newly generated groups."""
    # Imported here, since generating loads Numba and Z3, which a plain prompt does not need.
    from fragc.datasets.options import make_recipe
    from fragc.datasets.running.streams import Stream, with_split_column
    from fragc.datasets.running.workers import workers_for
    from fragc.datasets.tasks.registry import TASKS, make_plan

    from .worked.replies import worked_reply

    size = TASKS[kind.task].rows_per_group
    options = {"task": kind.task, "evidence": kind.has_evidence, **_EXAMPLE_OPTIONS[kind.task]}
    plan = make_plan(make_recipe(rows=shots * size, **_SHARED_OPTIONS | options))
    with workers_for(1, None) as workers:
        batches = [with_split_column(plan, piece) for piece in Stream(plan, workers)]
    generated = [row for batch in batches for row in batch.to_pylist()]
    for number in range(shots):
        group = sorted(generated[number * size :][:size], key=lambda row: str(row["label"]))
        # Labels take turns, but not in one fixed order.
        row = group[(number + number // size) % size] | {"task": kind.task}
        if kind.task == "entail" and not kind.is_three_way:
            row["label"] = row["label"] == ENTAILMENT
        yield f"{question_text(row)}Reasoning: {worked_reply(row)}"
