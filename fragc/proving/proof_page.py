"""Verdicts as one self-contained HTML page, with each tableau drawn as a tree."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from html import escape

from .claims import Claim
from .tableaux.steps import Step, children_of, closure_text, run_from
from .verdicts import OUT_OF_BUDGET, ExampleWorld, Refutation, Verdict

_HEAD = """\
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>fragc: answers and reasons</title>
<style>
:root { color-scheme: light dark; --faint: light-dark(#5a6270, #a5adba); }
body { font: 16px/1.45 system-ui, sans-serif; margin: 2rem; }
section + section { border-top: 1px solid var(--faint); margin-top: 2rem; }
p, blockquote, table { max-width: 60rem; overflow-wrap: anywhere; }
th { color: var(--faint); font-weight: normal; padding-right: 1rem; white-space: nowrap; }
th, td { text-align: left; vertical-align: top; }
h2 { font-size: 1.1rem; margin-top: 2rem; }
blockquote { border-left: 3px solid var(--faint); margin: 0; padding: .3rem 1rem; }
small, .note { color: var(--faint); }
small, small a { color: var(--faint); white-space: nowrap; }
.scroll { overflow-x: auto; padding-bottom: 1rem; }
.branch { align-items: center; display: flex; flex-direction: column; width: max-content; }
.run { border: 1px solid var(--faint); border-radius: 6px; max-width: 22rem; padding: .3rem .6rem; }
.scroll > .branch > .run { max-width: 44rem; }
.step { overflow-wrap: anywhere; padding-left: 1.5rem; text-indent: -1.5rem; }
.step:target { background: light-dark(#fff2b3, #5a4d10); }
.T { color: light-dark(#0b6b34, #6fd59a); }
.F, .closed, .closed a { color: light-dark(#b3261e, #ff9d94); }
.split { display: flex; padding-top: 12px; position: relative; }
.split > .branch { padding: 12px 6px 0; position: relative; }
.split::before, .split > .branch::before, .split > .branch::after {
  border: 0 solid var(--faint); content: ""; height: 12px; position: absolute; top: 0;
}
.split::before, .split > .branch::before { border-left-width: 1px; left: 50%; }
.split > .branch::after { border-top-width: 1px; left: 0; right: 0; }
.split > .branch:first-child::after { left: 50%; }
.split > .branch:last-child::after { right: 50%; }
</style>
"""
_KEY = (
    "T is true and F is false. Each step gives its rule and the step that it came from; point at"
    " one to see its formula. Branches are the possible cases, and each ends in a clash."
)


def page_for(answers: Sequence[tuple[int | None, Verdict | str]]) -> str:
    """Each answer has its line in a batch. One that is text is an error."""
    sections = []
    for line, verdict in answers:
        place = "" if line is None else f"Line {line}: "
        if isinstance(verdict, str):
            sections.append(f"<section><h1>{place}no answer</h1><p>{escape(verdict)}</p></section>")
            continue
        parts = [f"<h1>{place}{verdict.label}</h1>", _pool(verdict._claims, signed=False)]
        parts += [f'<p class="note">Note: {escape(note)}</p>' for note in verdict.notes]
        for number, reason in enumerate(verdict._reasons):
            parts += [f"<h2>{reason.heading}</h2>", *_reason(reason, f"s{line or 0}-{number}-")]
        sections.append("\n".join(["<section>", *parts, "</section>"]))
    return page_of(sections)


def page_of(sections: Sequence[str]) -> str:
    return _HEAD + "\n".join(sections) + "\n</html>\n"


def _pool(claims: Sequence[Claim], signed: bool) -> str:
    rows = (
        f"<tr><th>{claim.source}<td>{_sign(claim.value) if signed else ''}"
        f" {escape(claim.english or str(claim.formula))}"
        for claim in claims
    )
    return f"<table>{''.join(rows)}</table>"


def _sign(value: bool) -> str:
    return '<b class="{0}">{0}</b>'.format("FT"[value])


def _reason(reason: Refutation | ExampleWorld, prefix: str) -> Iterator[str]:
    if isinstance(reason, ExampleWorld) and isinstance(reason.world, str):
        yield f"<p>But {escape(reason.world)}.</p>"
    elif isinstance(reason, ExampleWorld):
        yield f"<p>A smallest such world:</p><blockquote>{escape(str(reason.world))}</blockquote>"
    elif reason.steps is None:
        yield f"<p>{OUT_OF_BUDGET} These clash:</p>{_pool(reason.core, signed=True)}"
    else:
        yield f'<p class="note">{_KEY}</p>{tableau_html(reason.steps, prefix)}'


def tableau_html(steps: Sequence[Step], prefix: str) -> str:
    """`prefix` keeps its steps' anchors apart from those of other tableaux on the page."""
    return f'<div class="scroll">{_branch(steps[0], children_of(steps), prefix)}</div>'


def _branch(first: Step, children: dict[int | None, list[Step]], prefix: str) -> str:
    def links(numbers: list[int]) -> list[str]:
        return [f'<a href="#{prefix}{number}">{number}</a>' for number in numbers]

    html = '<div class="branch"><div class="run">'
    for step in run_from(first, children):
        formula = escape(str(step.formula or ""))
        cited = f" on {', '.join(links(step.sources))}" if step.sources else ""
        html += (
            f'<div class="step" id="{prefix}{step.number}" title="{formula}">{step.number}.'
            f" {_sign(step.value)} {escape(step.english) if step.english else formula}"
            f" <small>{escape(step.rule)}{cited}</small></div>\n"
        )
    if step.closes:
        ending = closure_text(links(step.closes), step.closure)
        return f'{html}<div class="closed">× {ending}</div></div></div>'
    html += '</div><div class="split">'
    for child in children[step.number]:
        html += _branch(child, children, prefix)
    return html + "</div></div>"
