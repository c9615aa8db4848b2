"""Finds the headed parts of a reply that give evidence, as in "Premises: 2, 5" or "World 1: ...".

Each pattern reads a stretch of text once or looks at a window of fixed size, so time is linear.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Container, Iterator, Mapping
from typing import Generic, NamedTuple, TypeVar

from fragc.evidence.faults import InvalidEvidence

Content = TypeVar("Content")
Content_co = TypeVar("Content_co", covariant=True)

PREMISES, WORLD, WITNESS, FACTS, ANY = "premises", "world", "witness", "facts", "any"
ANSWER = "answer"
_KEY_WORDS = {
    PREMISES: "premises premise sentences core clash conflict",
    WORLD: "world worlds model countermodel solution",
    WITNESS: "witness witnesses counterexample counterexamples counter-example",
    FACTS: "facts fact",
    ANY: "evidence",
    ANSWER: "answer verdict",
}
_KINDS = {word: kind for kind, words in _KEY_WORDS.items() for word in words.split()}
_TAGS = r"answer|evidence|world[_ ]?\d?|premises|witness|counterexample|facts"

_MARKUP = [
    (re.compile(pattern, re.IGNORECASE | re.MULTILINE), replacement)
    for pattern, replacement in (
        # Struck-out text, and the fences of a code block.
        (r"~~[^~\n]{1,400}+~~|```[a-z]{0,12}+", " "),
        # <world>...</world>
        (
            rf"<(?:final[_ ])?({_TAGS})>",
            r"\n\1: ",
        ),
        (r"</\w{1,30}+>|<br ?/?>|\\\\|\\n(?![a-z])|\r\n?", "\n"),
        (r"\\(?:neg|lnot)\b", "¬"),
        (r"\\(?:emptyset|varnothing)\b|∅", " none "),
        (r"\\(?:rightarrow|to)\b|→", "->"),
        (r"\\langle\b|⟨", "("),
        (r"\\rangle\b|⟩", ")"),
        (r"\\[a-z]{2,20}+|\\[][(), ;]?", " "),
        # A heading on a line of its own needs no colon: "### World 1", "**Witness**".
        (r"^ {0,3}+(?:#{1,6}+ |\*\*)([^\n:.]{1,90}+)$", r"\1:"),
        (r"[*`\"“”$#]++|(?<![^\W_])_++|_++(?![^\W_])", ""),
        # Runs of blank lines, which the next pattern would read again from each of their lines.
        (r"\n[^\S\n]*+\n\s*+", "\n\n"),
        # Lists that JSON spreads over several lines.
        (r"(?<=[\[,])\n\s++|\n\s*+(?=\])", " "),
    )
]
_LEAD = "|".join(
    """
    a an the my one so thus here is are final corrected revised first second example satisfying
    possible minimal needed used relevant necessary sufficient supporting clashing conflicting
    contradictory inconsistent unsat unsatisfiable satisfiable true false entailment contradiction
    neutral
""".split()
)
# "World 2", "World where the hypothesis is false", "Premises used", "Witness (second clause)"
_TAIL = r"""
    (?:[ _]?(?:\d|one|two|true|false|used|needed|[ab]\b))?
    (?:\ ?\([^()\n]{0,100}+\) | ,?\ (?:where|in\ which|with|that|which|for|[-–—])\ [^\n:.]{1,100}+)?
"""
_HEADING = re.compile(
    rf"""
    (?:^|(?<=[.;,:|{{(!])) [-•> \t]{{0,12}}+ (?:\d\d?[.)]\ )?
    (?P<lead>(?:(?:{_LEAD}),?[ _]){{0,5}}+)
    (?P<key>{"|".join(sorted(_KINDS, key=len, reverse=True))})
    (?P<tail>{_TAIL}) \ ?(?P<sign>[:=]|\ (?:is|are)\b:?)
    """,
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
# Two pieces of evidence with less than this between them are given together.
_SHORTEST_DIGRESSION = 80
# A reply that is stuck in a loop has thousands of sections, and only the last ones can count.
_MOST_SECTIONS = 64
_SECOND_THOUGHTS = """
    wait actually but however fail violat wrong mistake oops sorry correct revis final
    redundant drop
"""
_CORRECTION = re.compile(rf"\b(?:{'|'.join(_SECOND_THOUGHTS.split())})", re.IGNORECASE)


class Section(NamedTuple):
    """The text after a heading, up to the next one. `start` is where the heading's key word is."""

    kind: str
    lead: str
    start: int
    body_start: int
    body: str


class SectionReading(NamedTuple, Generic[Content_co]):
    """What the start of a section's body says, and how many characters that took."""

    content: Content_co
    length: int


def without_markup(said: str) -> str:
    for pattern, replacement in _MARKUP:
        said = pattern.sub(replacement, said)
    return said


def sections_in(text: str, kinds: Container[str]) -> list[Section]:
    """The sections of these kinds, in a text that has no markup. Other headings are only text."""
    headings = [
        found
        for found in _HEADING.finditer(text)
        if _KINDS.get(found["key"].lower()) in kinds and _is_a_heading(found)
    ]
    # "The witness is Al" counts only in a reply that has no heading with a colon.
    if any(_has_a_colon(each) and _KINDS[each["key"].lower()] != ANSWER for each in headings):
        headings = [e for e in headings if _has_a_colon(e) or _KINDS[e["key"].lower()] == ANSWER]
    ends = [each.start("key") for each in headings[1:]] + [len(text)]
    return [
        Section(
            _KINDS[found["key"].lower()],
            found["lead"],
            found.start("key"),
            found.end(),
            text[found.end() : end],
        )
        for found, end in zip(headings, ends, strict=False)
    ]


def _has_a_colon(found: re.Match[str]) -> bool:
    return found["sign"] in (":", "=")


def _is_a_heading(found: re.Match[str]) -> bool:
    """ "Premise 2: Every judge ..." quotes a premise, and "The sentences are ..." is prose."""
    key = found["key"].lower()
    if key in ("premise", "fact") and found["tail"]:
        return False
    return _has_a_colon(found) or _KINDS.get(key) in (WITNESS, ANSWER) or key == "premises"


def last_run(
    sections: list[Section],
    readers: Mapping[str, Callable[[str], SectionReading[Content] | None]],
    at_least: int = 1,
) -> list[Content]:
    """The last evidence and all that is given together with it, each once. Drafts are left out.

    Evidence from before a digression is taken only to reach `at_least` different pieces.
    """
    found: list[Content] = []
    later: Section | None = None
    for section, reading in _readings_from_the_end(sections, readers):
        if later is not None and len(found) >= at_least:
            rest = section.body[reading.length :]
            distance = later.start - section.body_start - reading.length
            if distance > _SHORTEST_DIGRESSION or _CORRECTION.search(f"{rest} {later.lead}"):
                break
        if reading.content not in found:
            found.insert(0, reading.content)
        later = section
    return found


def _readings_from_the_end(
    sections: list[Section],
    readers: Mapping[str, Callable[[str], SectionReading[Content] | None]],
) -> Iterator[tuple[Section, SectionReading[Content]]]:
    own = [each for each in sections if each.kind in readers][-_MOST_SECTIONS:]
    later_start = None
    for section in reversed(own):
        try:
            reading = readers[section.kind](section.body)
        except InvalidEvidence:
            end = section.body_start + len(section.body)
            is_draft = later_start is not None and (
                later_start - end > _SHORTEST_DIGRESSION or _CORRECTION.search(section.body)
            )
            if is_draft:
                return
            raise
        if reading is not None:
            later_start = section.start
            yield section, reading


def without_evidence(text: str, sections: list[Section]) -> str:
    """The text without the first line of each piece of evidence, so that its label can be read."""
    kept, start = [], 0
    for section in sections:
        if section.kind != ANSWER and text[section.body_start - 1] in ":=":
            kept.append(text[start : section.start])
            start = section.body_start + len(section.body.partition("\n")[0])
    return "\n".join([*kept, text[start:]])
