"""Formats an inference, or the grammar's verdict, as text and as JSON."""

from __future__ import annotations

from collections.abc import Iterator

from fragc.errors import printable
from fragc.proving.tableaux.steps import tableau_lines
from fragc.proving.verdicts import Verdict

from .closing import Opinion, TableauOutcome
from .inference import UNKNOWN, Inference

CAVEAT = "a neural verdict is no proof: the parser and the model can both be wrong"
BY_GRAMMAR = "the grammar answered, and is certain"


def summary(found: Inference) -> str:
    alone = f"{found.alone.label} ({found.alone.confidence:.2f})"
    if found.basis == "model" and found.label != UNKNOWN:
        return f"{found.reason}, so this is the model's answer for the whole pair: {alone}"
    return f"{found.reason}; the model alone says {alone}"


def open_branch_lines(outcome: TableauOutcome) -> list[str]:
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


def as_json(found: Inference, explain: bool, why_not_grammar: str | None) -> dict[str, object]:
    fields: dict[str, object] = {
        "label": found.label,
        "answered_by": "neural",
        "certain": False,
        "why_not_grammar": why_not_grammar,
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


def verdict_as_json(verdict: Verdict, alone: Opinion | None, explain: bool) -> dict[str, object]:
    """Has every key of a neural answer, so that one script reads both, and then `entail`'s."""
    fields: dict[str, object] = {
        "label": verdict.label,
        "answered_by": "grammar",
        "certain": True,
        "why_not_grammar": None,
        "model_label": alone.label if alone else None,
        "model_confidence": round(alone.confidence, 4) if alone else None,
        "decomposed": False,
        "basis": "grammar",
        "reason": BY_GRAMMAR,
        "sizes": {},
        "note": BY_GRAMMAR,
    }
    own = verdict.as_json()
    if explain:
        return fields | {"tableaux": {}} | own
    return fields | {key: own[key] for key in own if key not in ("proofs", "worlds")}
