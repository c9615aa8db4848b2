"""An inference as text, JSON and HTML."""

from __future__ import annotations

from collections.abc import Iterator
from html import escape

from fragc.errors import printable
from fragc.proving.proof_page import tableau_html
from fragc.proving.tableaux.steps import tableau_lines

from .closing import Outcome, Pair
from .inference import UNKNOWN, Inference

CAVEAT = "a neural verdict is no proof: the parser and the model can both be wrong"


def summary(found: Inference) -> str:
    alone = f"{found.alone.label} ({found.alone.confidence:.2f})"
    if found.basis == "model" and found.label != UNKNOWN:
        return f"{found.reason}, so this is the model's answer for the whole pair: {alone}"
    return f"{found.reason}; the model alone says {alone}"


def _open_lines(outcome: Outcome) -> list[str]:
    return [f"{'FT'[entry.value]}: {entry.tree.text}" for entry in outcome.open_branch]


def as_text(found: Inference) -> str:
    def lines() -> Iterator[str]:
        yield from (found.label, "", f"{summary(found).capitalize()}.")
        for name, outcome in found.tableaux.items() if found.decomposed else ():
            if outcome.steps:
                yield from ("", f"The {name} tableau closes:", *tableau_lines(outcome.steps))
            else:
                yield from ("", f"The {name} tableau has an open branch:", *_open_lines(outcome))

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
                "open_branch": _open_lines(outcome),
            }
            for name, outcome in found.tableaux.items()
        }
    return fields


def as_html(found: Inference, texts: Pair, line: int | None) -> str:
    parts = [
        f"<h1>{'' if line is None else f'Line {line}: '}{found.label}</h1>",
        "<table><tr><th>premise<td>{}<tr><th>hypothesis<td>{}</table>".format(*map(escape, texts)),
        f'<p>{escape(summary(found).capitalize())}.</p><p class="note">Note: {CAVEAT}.</p>',
    ]
    for name, outcome in found.tableaux.items() if found.decomposed else ():
        if outcome.steps:
            parts += [
                f"<h2>The {name} tableau closes</h2>",
                tableau_html(outcome.steps, f"{name}{line}-"),
            ]
        else:
            entries = "<br>".join(map(escape, _open_lines(outcome)))
            parts.append(
                f"<h2>The {name} tableau has an open branch</h2><blockquote>{entries}</blockquote>"
            )
    return "\n".join(["<section>", *parts, "</section>"])
