"""Scores the replies of a run, and counts what became of its requests."""

from __future__ import annotations

import json
import tempfile
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from fragc.errors import listed, quoted
from fragc.evaluation.answers.grading import is_cut_off_for
from fragc.evaluation.rows.labelled_rows import LabelledRows
from fragc.evaluation.rows.usual_fields import usual_fields
from fragc.evaluation.scoring.breakdowns import Traits
from fragc.evaluation.scoring.predictions import Predictions
from fragc.evaluation.scoring.scores import run_score

from .stored_runs import StoredRun

_CAUSES_SHOWN = 5


@dataclass
class _ReplyCounts:
    answered: set[tuple[str, int]] = field(default_factory=set)
    # Each different reply to a row, as the row's id and a hash of the text.
    different: set[tuple[str, int]] = field(default_factory=set)
    cut_off: int = 0
    tokens: Counter[str] = field(default_factory=Counter)
    served_models: set[str] = field(default_factory=set)

    def add(self, reply: Mapping[str, Any], is_cut_off: bool) -> None:
        self.answered.add((reply["id"], reply["sample"]))
        self.different.add((reply["id"], hash((reply["prediction"], str(reply.get("reasoning"))))))
        self.cut_off += is_cut_off
        for name in ("prompt_tokens", "completion_tokens"):
            if isinstance(reply.get(name), int):
                self.tokens[name] += reply[name]
        if served := reply.get("served_model"):
            self.served_models.add(str(served))


def summarise(
    run: StoredRun,
    data: LabelledRows,
    split: str,
    traits: Traits,
    row_ids: Collection[str],
    samples: int,
    model: str,
) -> dict[str, Any] | None:
    """Returns the score of the first `samples` replies to these rows, or None if there are none.

    A request without a reply is in no score, and neither is a row that has no reply at all.
    """
    counts = _ReplyCounts()

    def is_awaited(entry: Mapping[str, Any]) -> bool:
        is_wanted = entry["id"] in row_ids and 0 <= entry["sample"] < samples
        return is_wanted and (entry["id"], entry["sample"]) not in counts.answered

    @cache
    def rows_by_id() -> dict[str, dict[str, object]]:
        rows = (row for row, _ in data.sound(split) if row.id in row_ids)
        return {row.id: usual_fields(data.task, row) for row in rows}

    def is_cut_off(reply: Mapping[str, Any]) -> bool:
        """The text decides only if the server does not say why a reply ended."""
        if reason := reply.get("finish_reason"):
            return bool(reason == "length")
        return is_cut_off_for(reply["prediction"], rows_by_id()[reply["id"]])

    # Through a file, since the replies of a reasoning model may not fit in memory.
    with tempfile.TemporaryDirectory(prefix="fragc-") as folder:
        chosen = Path(folder, run.replies.path.name)
        with chosen.open("w", encoding="utf-8", errors="backslashreplace") as file:
            for reply in filter(is_awaited, run.replies):
                counts.add(reply, is_cut_off(reply))
                prediction = {"id": reply["id"], "prediction": reply["prediction"]}
                print(json.dumps(prediction, ensure_ascii=False), file=file)
        if not counts.answered:
            return None
        answered_rows = {row_id for row_id, _ in counts.answered}
        score = run_score(data, Predictions(chosen, data), split, traits, only=answered_rows)
    errors = {(e["id"], e["sample"]): e["error"] for e in filter(is_awaited, run.failures)}
    requests = len(row_ids) * samples
    notes = [*score["notes"], *_model_notes(model, counts.served_models)]
    if len(counts.different) == len(answered_rows) < len(counts.answered):
        notes.append("each row's replies are all the same, so the server may not be sampling")
    return score | {
        "model": model,
        "served_models": sorted(counts.served_models),
        "samples": samples,
        "requests": requests,
        "replies": len(counts.answered),
        "failed": len(errors),
        "unsent": requests - len(counts.answered) - len(errors),
        "failure_causes": dict(Counter(errors.values()).most_common(_CAUSES_SHOWN)),
        "rows_left_out": len(row_ids) - len(answered_rows),
        "cut_off": counts.cut_off,
        "prompt_tokens": counts.tokens.get("prompt_tokens"),
        "completion_tokens": counts.tokens.get("completion_tokens"),
        "notes": notes,
    }


def _model_notes(model: str, served: Collection[str]) -> list[str]:
    """Some servers answer with whatever model they have, whichever was asked for."""
    if len(served) <= 1 and all(model.lower() in name.lower() for name in served):
        return []
    names = listed(map(quoted, sorted(served)[:_CAUSES_SHOWN]))
    return [f"the server says that the replies are from {names}"]
