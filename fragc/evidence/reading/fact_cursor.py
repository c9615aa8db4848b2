"""A place in the tokens of one statement, with what the statements before it have established."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from math import prod

from fragc import limits
from fragc.evidence.faults import InvalidEvidence

from .fact_tokens import END, FactToken, WordRole
from .stated_facts import StatedFacts

_VALUES = (WordRole.TRUE, WordRole.FALSE, WordRole.NO)
_AFTER_A_SUBJECT = (WordRole.BE, WordRole.RELATION, WordRole.COLON)


class NoPlainFact(Exception):
    """The statement is a remark, or says more than plain facts."""


@dataclass
class FactContext:
    """A line may go on about the last `subjects`, or fill the list under an open `heading`.

    `names` are those of the problem, in lower case. A heading is "Judges:" or "People:".
    """

    arities: Mapping[str, int]
    names: frozenset[str]
    facts: StatedFacts = field(default_factory=StatedFacts)
    subjects: list[str] = field(default_factory=list)
    heading: FactToken | None = None
    facts_left: int = limits.EVIDENCE_FACTS


class FactCursor:
    """Collects the statement's facts apart, since they count only if all of it is read."""

    def __init__(self, tokens: list[FactToken], context: FactContext) -> None:
        self._tokens = [*tokens, END, END, END]
        self.at = 0
        self.context = context
        self.facts = StatedFacts()

    def role(self, ahead: int = 0) -> WordRole:
        return self._tokens[self.at + ahead].role

    def peek(self) -> FactToken:
        return self._tokens[self.at]

    def take(self, *roles: WordRole) -> FactToken | None:
        token = self._tokens[self.at]
        if token.role not in roles:
            return None
        self.at += 1
        return token

    def skip(self, *roles: WordRole) -> bool:
        start = self.at
        while self._tokens[self.at].role in roles:
            self.at += 1
        return self.at > start

    def state(self, value: bool, predicate: str, *places: list[str]) -> None:
        if len(places) != self.context.arities[predicate]:
            raise NoPlainFact
        self.context.facts_left -= prod(map(len, places))
        if self.context.facts_left < 0:
            raise InvalidEvidence(f"over {limits.EVIDENCE_FACTS:,} facts are stated")
        self.facts.state(value, predicate, places)

    def complete(self, predicate: str, places: tuple[str, ...], people: Iterable[str]) -> None:
        """Says that no one but these people fills the place that `EVERYONE` has."""
        self.facts.complete_lists[predicate, places, frozenset(people)] = None

    def title_length(self) -> int:
        """How many words describe the name that comes next, as in "the tall judge Ann"."""
        length = 0
        while self.role(length) is WordRole.PROPERTY:
            length += 1
        following = self._tokens[self.at + length]
        return length if following.role is WordRole.NAME and self.knows([following.value]) else 0

    def title(self) -> bool:
        """Reads the words that describe the next name, if there are any."""
        length = self.title_length()
        for token in self._tokens[self.at : self.at + length]:
            self.state(True, token.value, [self._tokens[self.at + length].value])
        self.at += length
        return length > 0

    def knows(self, names: Iterable[str]) -> bool:
        earlier, given = self.context.facts.people, self.context.names
        return all(n in earlier or n in given or n in self.facts.people for n in names)

    def has_value(self, ahead: int = 0) -> bool:
        """Whether "= true" or ": no" comes here."""
        return self.role(ahead) in (WordRole.COLON, WordRole.BE) and self.role(ahead + 1) in _VALUES

    def value(self) -> bool:
        """Reads the value after a fact. One that has none is true."""
        if not self.has_value():
            return True
        self.at += 2
        return self.role(-1) is WordRole.TRUE

    def is_at_a_subject(self) -> bool:
        """Whether this name opens a clause, as Cy does in "Ann warns Bo, Cy is tall"."""
        return self.role(2 if self.role(1) is WordRole.NOT else 1) in _AFTER_A_SUBJECT

    def names(self, *joiners: WordRole) -> list[str]:
        """Reads a list of names, up to any that opens a clause of its own."""
        self.skip(WordRole.OPEN)
        names = []
        while token := self.take(WordRole.NAME):
            names.append(token.value)
            end = self.at
            self.skip(*joiners or (WordRole.COMMA, WordRole.AND))
            if self.at == end or self.role() is not WordRole.NAME or self.is_at_a_subject():
                self.at = end
                break
        return names
