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
from .stated_facts import StatedFacts

_BLANK_LINE = re.compile(r"\n[ \t]*+\n")
_GUESSES = ("or", "alternatively", "maybe", "perhaps")


class FactReader:
    """Reads the sections of one reply. With `is_world`, no fact may be passed over."""

    def __init__(self, arities: Mapping[str, int], names: Collection[str], is_world: bool) -> None:
        self.tokenizer = FactTokenizer(arities, names)
        self._arities, self._is_world = arities, is_world
        self._names = frozenset(name.lower() for name in names)
        self._facts_left, self._statements_left = limits.EVIDENCE_FACTS, limits.EVIDENCE_STATEMENTS

    def __call__(self, text: str) -> SectionReading[StatedFacts] | None:
        """Passes over remarks, and stops at a paragraph that opens with one."""
        context = FactContext(self._arities, self._names, facts_left=self._facts_left)
        length = last_end = 0
        for tokens, start, end in self.tokenizer.statements(text):
            self._statements_left -= 1
            if self._statements_left < 0:
                raise InvalidEvidence(f"over {limits.EVIDENCE_STATEMENTS:,} statements are made")
            is_new_paragraph, last_end = _BLANK_LINE.search(text, last_end, start), end
            try:
                own = read_statement(tokens, context)
            except NoPlainFact:
                if length and is_new_paragraph and tokens[0].value not in _GUESSES:
                    break
                self._require_a_remark(tokens, context.facts)
                continue
            context.facts.include(own)
            length = end if own.people or own.atoms else length
        self._facts_left = context.facts_left
        return SectionReading(context.facts, length) if length else None

    def _require_a_remark(self, tokens: list[FactToken], facts: StatedFacts) -> None:
        if not any(each.role in (WordRole.PROPERTY, WordRole.RELATION) for each in tokens):
            return
        first = tokens[0].value
        if first in _GUESSES and facts.people:
            raise InvalidEvidence("more than one list of facts is offered")
        if self._is_world and (first in facts.people or first in self._names):
            raise InvalidEvidence("a sentence of the world is not a plain fact")
