"""Separating a statement from the instruction around it, as in "True or false: Al sings"."""

from __future__ import annotations

import re
from typing import NamedTuple

from fragc.evaluation.rows.labels import SENSES

from .answer_options import Options, are_labels, split_off_options


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE | re.DOTALL)


# A longer text is no question, and the patterns below are not linear in it.
_LONGEST_QUESTION = 2000
_LABEL = "|".join(word for word in SENSES if len(word) > 1)
# "true or false", "true, false, or unknown", "yes/no"
_CHOICE = rf"\b(?:{_LABEL})(?:(?:,? or |, | ?/ ?)(?:{_LABEL})\b)+"
_VERDICT = r"true|false|correct|valid|follows?|entail\w*|infer\w*|conclude\w*|deduce\w*|prove\w*"
_NAME_OF_CLAIM = "statement|claim|hypothesis|conclusion|sentence|assertion|proposition"
_SOURCES = r"(?:based on|given|according to|from|using|assuming) [^,?:]{1,60}"
_COMMAND = (
    r"(?:please )?(?:determine|decide|say|state|tell(?: me)?|judge|evaluate|assess|classify|check"
    r"|verify|indicate|consider|read|answer|reply|respond|choose|select)"
)

# Most claims are one plain sentence, and these two tests pass over them quickly.
_has_inner_break = re.compile(r"[?:\n)\]]|[.!]\W*\s\S").search
_opens_with_command = _pattern(_COMMAND).match
# A line, a sentence, or a lead-in that ends with a colon.
_SEGMENT = _pattern(r"""\S.*?(?:[.?!:]["'”’)]?(?=\s)|(?=\n)|\Z)""")
_CHOICES = _pattern(_CHOICE)
_is_only_choice = _pattern(rf"\W*{_CHOICE}\W*").fullmatch
_is_about_the_task = _pattern(rf"{_CHOICE}|\b(?:{_VERDICT}|{_NAME_OF_CLAIM}|following)\b").search
_is_command = _pattern(rf"(?:{_SOURCES}, )?{_COMMAND} (?:whether|if|with|the|{_CHOICE})").match
_is_heading = _pattern(rf"(?:{_NAME_OF_CLAIM}|question|query|answer|q|a) ?:").fullmatch
_asks_what_follows = _pattern(r"\b(?:follows?|entail(?:s|ed)?|valid|(?:infer|deduc|prov)\w+)\b")

_OPENING = rf"(?:{_SOURCES}, )?"
_ENDING = rf"(?:,? {_SOURCES})?[?.]?"
_JUDGED = rf"(?:{_CHOICE}|true|correct)"
# Instructions that share a sentence with the statement.
_FRAMES = [
    _pattern(_OPENING + frame + _ENDING)
    for frame in (
        # Is it true that Al sings?
        rf"is it (?:{_JUDGED}|the case) that (?P<statement>.+?)",
        # Does it follow that Al sings?
        r"does it (?:\w+ly )?follow(?: from [^,?]{1,40}?)? that (?P<statement>.+?)",
        # Can we conclude that Al sings?
        r"can (?:we|you|one|it be) (?:conclude|infer|deduce)\w* that (?P<statement>.+?)",
        # Is the statement "Al sings" true or false?
        rf"""(?:is|{_COMMAND} (?:whether|if))(?: the (?:{_NAME_OF_CLAIM}))?"""
        rf""" (?P<statement>["'“‘].+["'”’])(?: is)? {_JUDGED}""",
    )
]
# Al sings, true or false?
_TAGGED = _pattern(rf"(?P<statement>.+?)(?:,| [-–—]| ?\() ?{_CHOICE}(?:\)[?.]?|\?)")
# In "Is this true, false or unknown?", what comes before the comma is no statement.
_is_part_of_instruction = _pattern(rf"\b(?:(?:{_LABEL})\Z|(?:{_NAME_OF_CLAIM}|following)\b)").search
_QUOTED = _pattern(r"""["'“‘](?P<statement>[^"“”]+)["'”’][.?]?""")


class PosedClaim(NamedTuple):
    statement: str
    instruction: str = ""
    options: Options = ()


def split_question(text: str) -> PosedClaim:
    """A text with no instruction and no options is its own statement."""
    if len(text) > _LONGEST_QUESTION or not (_has_inner_break(text) or _opens_with_command(text)):
        return PosedClaim(text)
    asked, options = split_off_options(text)
    if not (asked and are_labels(options)):
        asked, options = text, ()
    start, end = _span_of_statement(asked)
    statement, around = asked[start:end], [asked[:start].strip(), asked[end:].strip()]
    if framed := _framed(statement):
        around.insert(1, statement.replace(framed, "…", 1))
        statement = framed
    if not options and all(not each or _is_heading(each) for each in around):
        return PosedClaim(text)
    if quotation := _QUOTED.fullmatch(statement):
        statement = quotation["statement"]
    return PosedClaim(statement, " ".join(filter(None, around)), options)


def _span_of_statement(text: str) -> tuple[int, int]:
    """Leaves out the instructions at either end, unless nothing else is there."""
    kept = [each for each in _SEGMENT.finditer(text) if not _is_instruction(each[0].strip())]
    return (kept[0].start(), kept[-1].end()) if kept else (0, len(text))


def _is_instruction(segment: str) -> bool:
    if _is_heading(segment) or _is_only_choice(segment):
        return True
    is_addressed_to_reader = segment.endswith(("?", ":")) or _is_command(segment)
    return bool(is_addressed_to_reader and _is_about_the_task(segment) and not _framed(segment))


def _framed(text: str) -> str | None:
    """The statement inside a sentence such as "Is it true that Al sings?"."""
    for frame in _FRAMES:
        if found := frame.fullmatch(text):
            return found["statement"].strip()
    found = _TAGGED.fullmatch(text)
    if found is None or _is_part_of_instruction(found["statement"]):
        return None
    return found["statement"].strip()


def labels_offered(instruction: str) -> list[str]:
    """The answers that an instruction lists: "true" and "false" in "True or false?"."""
    choices = " or ".join(_CHOICES.findall(instruction.lower()))
    return re.findall(rf"\b(?:{_LABEL})\b", choices)


def asks_what_follows(instruction: str) -> bool:
    """Whether "false" denies only that the statement follows, and not the statement itself."""
    return _asks_what_follows.search(instruction) is not None
