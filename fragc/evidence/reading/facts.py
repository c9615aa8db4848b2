"""Reads a list of facts, as English sentences, extensions, atoms, JSON or a table.

The words of the problem are known, so this needs no grammar and forgives any slip of agreement:

    Ann and Bo are people in a group. Ann is a judge and not tall. Ann warns Bo and herself.
    People: a, b; judge: a; warn: (a, b), (a, a)
    judge(a), ¬tall(a), warn(a, b)
"""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping

from fragc import limits
from fragc.evidence.faults import InvalidEvidence

from .fact_cursor import FactContext, NoPlainFact
from .fact_lists import read_statement
from .fact_tokens import FactToken, FactTokenizer, WordRole
from .sections import SectionReading
from .stated_facts import StatedFacts, WorldRemark

_BLANK_LINE = re.compile(r"\n[ \t]*+\n")
_SAME_WORLD = re.compile(
    r"""\s*+(?:the\ )?(?:same|identical|exactly|just)?\ ?(?:as\ in|as|to|like)?\ ?
    (?:world[ _]?(?:1|one|a)|the\ first(?:\ world)?|above|before)\b
    [ ,.;]{0,3}+(?:but|except|plus|and|with)\b(?:\ that\b)?[,:]?""",
    re.IGNORECASE | re.VERBOSE,
)
_GUESSES = ("or", "alternatively", "maybe", "perhaps")
_CHECKING = ("check", "verification", "premise", "sentence", "hypothesis")


class FactReader:
    """Reads the sections of one reply. With `is_world`, what is no fact is kept as a remark."""

    def __init__(self, arities: Mapping[str, int], names: Collection[str], is_world: bool) -> None:
        self.tokenizer = FactTokenizer(arities, names)
        self._arities, self._is_world = arities, is_world
        self._names = frozenset(name.lower() for name in names)
        self._facts_left, self._statements_left = limits.EVIDENCE_FACTS, limits.EVIDENCE_STATEMENTS

    def __call__(self, text: str) -> SectionReading[StatedFacts] | None:
        """The facts end at a paragraph that opens with a remark."""
        context = FactContext(self._arities, self._names, facts_left=self._facts_left)
        if self._is_world and (opening := _SAME_WORLD.match(text)):
            context.facts.is_a_change = True
            text = " " * opening.end() + text[opening.end() :]
        length = last_end = 0
        has_ended = False
        for tokens, asides, start, end in self.tokenizer.statements(text):
            self._count_a_statement()
            is_new_paragraph, last_end = _BLANK_LINE.search(text, last_end, start), end
            if has_ended:
                self._keep(tokens, context, is_aside=True)
            elif tokens:
                try:
                    own = read_statement(tokens, context)
                except NoPlainFact:
                    if length and is_new_paragraph and tokens[0].value not in _GUESSES:
                        if not self._is_world:
                            break
                        has_ended = True
                    else:
                        self._require_a_remark(tokens, context.facts)
                    self._keep(tokens, context, has_ended or tokens[0].value in _CHECKING)
                else:
                    context.facts.include(own)
                    length = end if own.people or own.atoms else length
            for aside in asides:
                self._keep(aside, context, is_aside=True)
        self._facts_left = context.facts_left
        return SectionReading(context.facts, length) if length else None

    def remarks_in(self, text: str) -> list[WorldRemark]:
        """Takes all of a text as remarks."""
        context = FactContext(self._arities, self._names)
        for statement in self.tokenizer.statements(text):
            self._count_a_statement()
            for tokens in (statement.tokens, *statement.asides):
                self._keep(tokens, context, is_aside=True)
        return context.facts.remarks

    def _count_a_statement(self) -> None:
        self._statements_left -= 1
        if self._statements_left < 0:
            raise InvalidEvidence(f"over {limits.EVIDENCE_STATEMENTS:,} statements are made")

    def _keep(self, tokens: list[FactToken], context: FactContext, is_aside: bool) -> None:
        if not self._is_world:
            return
        if any(each.role in (WordRole.PROPERTY, WordRole.RELATION) for each in tokens):
            context.facts.remarks.append(WorldRemark(tokens, context.subjects, is_aside))
        if tokens and (tokens[0].value in context.facts.people or tokens[0].value in self._names):
            context.subjects = [tokens[0].value]

    def _require_a_remark(self, tokens: list[FactToken], facts: StatedFacts) -> None:
        if not any(each.role in (WordRole.PROPERTY, WordRole.RELATION) for each in tokens):
            return
        first = tokens[0].value
        if first in _GUESSES and facts.people:
            raise InvalidEvidence("more than one list of facts is offered")
        if self._is_world and (first in facts.people or first in self._names):
            raise InvalidEvidence("a sentence of the world is not a plain fact")
