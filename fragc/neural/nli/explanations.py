"""Formats an inference as text and as JSON."""

from __future__ import annotations

from collections.abc import Iterator

from fragc.errors import printable
from fragc.proving.tableaux.steps import tableau_lines

from .closing import Outcome
from .inference import UNKNOWN, Inference

CAVEAT = "a neural verdict is no proof: the parser and the model can both be wrong"


def summary(found: Inference) -> str:
    alone = f"{found.alone.label} ({found.alone.confidence:.2f})"
    if found.basis == "model" and found.label != UNKNOWN:
        return f"{found.reason}, so this is the model's answer for the whole pair: {alone}"
    return f"{found.reason}; the model alone says {alone}"


def open_branch_lines(outcome: Outcome) -> list[str]:
    return [f"{'FT'[entry.value]}: {entry.tree.text}" for entry in outcome.open_branch]


def as_text(found: Inference) -> str:
    def lines() -> Iterator[str]:
        yield from (found.label, "", f"{summary(found).capitalize()}.")
        for name, outcome in found.tableaux.items() if found.decomposed else ():
            if outcome.steps:
                yield from ("", f"The {name} tableau closes:", *tableau_lines(outcome.steps))
            else:
                yield from (
                    "",
                    f"The {name} tableau has an open branch:",
                    *open_branch_lines(outcome),
                )

    return "\n".join(map(printable, lines()))


def as_json(found: Inference, explain: bool) -> dict[str, object]:
    fields: dict[str, object] = {
        "label": found.label,
        "model_label": found.alone.label,
        "model_confidence": round(found.alone.confidence, 4),
        "decomposed": found.decomposed,
        "basis": found.basis,
        "reason": found.reason,
        "sizes": found.sizes,
        "note": CAVEAT,
    }
    if explain:
        fields["tableaux"] = {
            name: {
                "closed": outcome.steps is not None,
                "steps": [step.as_json() for step in outcome.steps or ()],
                "open_branch": open_branch_lines(outcome),
            }
            for name, outcome in found.tableaux.items()
        }
    return fields
