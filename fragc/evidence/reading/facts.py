"""Reads a list of facts, as English sentences, extensions, atoms or a table.

The words of the problem are known, so this needs no grammar and forgives any slip of agreement:

    Ann and Bo are people in a group. Ann is a judge and not tall. Ann warns Bo and herself.
    People: a, b; judge: a; warn: (a, b), (a, a)
    judge(a), ¬tall(a), warn(a, b)
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import product

from fragc import limits
from fragc.evidence.faults import InvalidEvidence

from .fact_tokens import END, FactToken, FactTokenizer, WordRole
from .sections import SectionReading

# Stands for each person in "Ann warns everyone" and "No one is a judge".
EVERYONE = "*"
# The value, the predicate and the names of its arguments in lower case.
StatedAtom = tuple[bool, str, tuple[str, ...]]

_JOINERS = (WordRole.COMMA, WordRole.AND, WordRole.OR)
_VERBS = (WordRole.BE, WordRole.RELATION)
_BLANK_LINE = re.compile(r"\n[ \t]*+\n")
_GUESSES = ("or", "alternatively", "maybe", "perhaps")


@dataclass
class StatedFacts:
    """`has_other_words` says that something was said in words that the problem does not have."""

    people: dict[str, None] = field(default_factory=dict)
    atoms: dict[StatedAtom, None] = field(default_factory=dict)
    has_other_words: bool = False


class _Unreadable(Exception):
    pass


class FactReader:
    """With `is_complete`, the facts are a whole world, so none of them may be passed over."""

    def __init__(self, arities: Mapping[str, int], names: Iterable[str], is_complete: bool) -> None:
        self.tokenizer = FactTokenizer(arities, names := list(names))
        self._arities, self._is_complete = arities, is_complete
        self._names = {name.lower() for name in names}

    def __call__(self, text: str) -> SectionReading[StatedFacts] | None:
        """Passes over remarks, and stops at a paragraph that opens with one."""
        facts, length, topic = StatedFacts(), 0, _Topic()
        last_end = 0
        for tokens, start, end in self.tokenizer.statements(text):
            is_new_paragraph, last_end = _BLANK_LINE.search(text, last_end, start), end
            parser = _StatementParser(tokens, self._arities, self._names, facts.people, topic)
            try:
                own = parser.statement()
            except _Unreadable:
                self._require_a_remark(tokens, facts)
                if length and is_new_paragraph:
                    break
                continue
            facts.people |= own.people
            facts.atoms |= own.atoms
            facts.has_other_words |= own.has_other_words
            length = end if own.people or own.atoms else length
            if len(facts.people) > limits.EVIDENCE_INDIVIDUALS:
                raise InvalidEvidence(f"over {limits.EVIDENCE_INDIVIDUALS} people are named")
            if len(facts.atoms) > limits.EVIDENCE_FACTS:
                raise InvalidEvidence(f"over {limits.EVIDENCE_FACTS:,} facts are stated")
        return SectionReading(facts, length) if length else None

    def _require_a_remark(self, tokens: list[FactToken], facts: StatedFacts) -> None:
        if not any(each.role in (WordRole.PROPERTY, WordRole.RELATION) for each in tokens):
            return
        first = tokens[0].value
        if first in _GUESSES and facts.people:
            raise InvalidEvidence("more than one list of facts is offered")
        if self._is_complete and (first in facts.people or first in self._names):
            raise InvalidEvidence("a sentence of the world is not a plain fact")


@dataclass
class _Topic:
    """What a line may go on with: the last subject, or the predicate of a heading like "Judges:"."""

    subjects: list[str] = field(default_factory=list)
    predicate: str | None = None
    is_roster: bool = False


class _StatementParser:
    def __init__(
        self,
        tokens: list[FactToken],
        arities: Mapping[str, int],
        names: set[str],
        people: Mapping[str, None],
        topic: _Topic,
    ) -> None:
        self._tokens, self._at = [*tokens, END, END, END], 0
        self._arities, self._names, self._people, self._topic = arities, names, people, topic
        self._facts = StatedFacts()

    def statement(self) -> StatedFacts:
        while self._role() is not WordRole.END:
            start = self._at
            self._clause()
            self._skip(WordRole.COMMA, WordRole.AND, WordRole.CLOSE)
            if self._at == start:
                raise _Unreadable
        return self._facts

    def _role(self, ahead: int = 0) -> WordRole:
        return self._tokens[self._at + ahead].role

    def _take(self, *roles: WordRole) -> FactToken | None:
        token = self._tokens[self._at]
        if token.role not in roles:
            return None
        self._at += 1
        return token

    def _skip(self, *roles: WordRole) -> bool:
        start = self._at
        while self._tokens[self._at].role in roles:
            self._at += 1
        return self._at > start

    def _state(self, value: bool, predicate: str, *places: list[str]) -> None:
        if len(places) != self._arities[predicate]:
            raise _Unreadable
        places = tuple(list(dict.fromkeys(each)) for each in places)
        for each in places:
            self._name(each)
        for arguments in product(*places):
            self._facts.atoms[value, predicate, arguments] = None

    def _name(self, people: list[str]) -> None:
        self._facts.people.update({each: None for each in people if each != EVERYONE})
        if len(self._facts.people) > limits.EVIDENCE_INDIVIDUALS:
            raise InvalidEvidence(f"over {limits.EVIDENCE_INDIVIDUALS} people are named")

    def _is_known(self, name: str) -> bool:
        return name in self._people or name in self._names or name in self._facts.people

    def _clause(self) -> None:
        is_denied = self._role() is WordRole.NOT
        first, second = self._role(is_denied), self._role(is_denied + 1)
        is_word = first in (WordRole.PROPERTY, WordRole.RELATION)
        if first is WordRole.THERE:
            self._existence()
        elif first is WordRole.PEOPLE and second in (WordRole.COLON, WordRole.BE):
            self._at += 2
            self._topic.predicate, self._topic.is_roster = None, self._role() is WordRole.END
            self._name(self._list_of_names())
        elif is_word and second is WordRole.OPEN:
            self._atom()
        elif is_word and second in (WordRole.COLON, WordRole.BE) and not self._is_a_value(2):
            predicate = self._tokens[self._at + is_denied].value
            self._at += 2 + is_denied
            self._topic.is_roster = False
            self._topic.predicate = predicate if self._role() is WordRole.END else None
            self._extension(predicate, not is_denied)
        elif self._topic.predicate and all(t.role not in _NOT_IN_A_LIST for t in self._tokens):
            self._extension(self._topic.predicate, True)
        else:
            self._sentence()

    def _is_a_value(self, ahead: int) -> bool:
        return self._role(ahead) in (WordRole.TRUE, WordRole.FALSE, WordRole.NO) and bool(
            self._topic.subjects
        )

    def _value(self) -> bool:
        """Reads an optional "= true" or ": no"."""
        if self._role() in (WordRole.COLON, WordRole.BE) and self._role(1) in (
            WordRole.TRUE,
            WordRole.FALSE,
            WordRole.NO,
        ):
            self._at += 2
            return self._role(-1) is WordRole.TRUE
        return True

    def _existence(self) -> None:
        """Reads "There are no judges" or "There are two people: Ann and Bo"."""
        self._at += 1
        self._skip(WordRole.BE)
        if self._take(WordRole.NO):
            while word := self._take(WordRole.PROPERTY):
                self._state(False, word.value, [EVERYONE])
                self._skip(*_JOINERS, WordRole.NO)
            return
        self._skip(WordRole.NAME, WordRole.ARTICLE)
        if not self._take(WordRole.PEOPLE):
            raise _Unreadable
        self._skip(WordRole.COLON, WordRole.COMMA)
        self._name(self._list_of_names())

    def _atom(self) -> None:
        value = not self._take(WordRole.NOT)
        predicate = self._tokens[self._at].value
        self._at += 2
        arguments = self._list_of_names(is_tuple=True)
        if not self._take(WordRole.CLOSE):
            raise _Unreadable
        self._state(value == self._value(), predicate, *[[each] for each in arguments])

    def _extension(self, predicate: str, value: bool) -> None:
        arity = self._arities[predicate]
        if self._take(WordRole.NO_ONE, WordRole.EVERYONE):
            self._state(
                value == (self._role(-1) is WordRole.EVERYONE), predicate, *[[EVERYONE]] * arity
            )
            return
        names = self._list_of_names(is_tuple=arity > 1)
        while (
            self._skip(WordRole.CLOSE)
            and self._role(1) is WordRole.OPEN
            and self._take(WordRole.COMMA, WordRole.AND)
        ):
            names += self._list_of_names(is_tuple=arity > 1)
        while self._role() is WordRole.OPEN:
            names += self._list_of_names(is_tuple=arity > 1)
            self._skip(WordRole.CLOSE)
        if len(names) % arity:
            raise _Unreadable
        for at in range(0, len(names), arity):
            self._state(value, predicate, *[[each] for each in names[at : at + arity]])

    def _list_of_names(self, is_tuple: bool = False) -> list[str]:
        """Stops before a name that opens a clause of its own, as Cy does in "Bo, Cy is tall"."""
        self._skip(WordRole.OPEN)
        names = []
        while self._role() is WordRole.NAME:
            names.append(self._tokens[self._at].value)
            self._at += 1
            end = self._at
            joiners = (
                (WordRole.COMMA, WordRole.ARROW) if is_tuple else (WordRole.COMMA, WordRole.AND)
            )
            if (
                not self._skip(*joiners)
                or self._role() is not WordRole.NAME
                or self._opens_a_clause()
            ):
                self._at = end
                break
        return names

    def _opens_a_clause(self) -> bool:
        after = self._role(2) if self._role(1) is WordRole.NOT else self._role(1)
        return after in (*_VERBS, WordRole.COLON)

    def _sentence(self) -> None:
        is_denied = bool(self._take(WordRole.NOT)) if self._role(1) is WordRole.NAME else False
        if self._take(WordRole.NO_ONE, WordRole.EVERYONE):
            is_denied, subjects = self._role(-1) is WordRole.NO_ONE, [EVERYONE]
        elif self._role() is WordRole.NAME:
            subjects = self._subjects(is_denied)
            if self._role() is WordRole.END and self._topic.is_roster:
                self._name(subjects)
                return
        else:
            self._take(WordRole.PRONOUN)
            subjects = self._topic.subjects
        if not subjects:
            raise _Unreadable
        self._topic.predicate = None
        self._predicates(subjects, is_denied)
        self._topic.subjects = subjects

    def _subjects(self, is_denied: bool) -> list[str]:
        subjects = []
        while token := self._take(WordRole.NAME):
            subjects.append(token.value)
            if not self._skip(WordRole.COMMA, WordRole.AND, *[WordRole.OR] * is_denied):
                break
        return subjects

    def _predicates(self, subjects: list[str], is_denied: bool) -> None:
        """Reads "is a judge, not tall or happy, and warns Bo". "Or" carries a denial on."""
        is_known = all(map(self._is_known, subjects))
        if self._take(WordRole.COLON) and self._role() in (WordRole.END, WordRole.NO_ONE):
            self._take(WordRole.NO_ONE)
            self._name(subjects if is_known else [])
            return
        denial_reaches = False
        while True:
            has_be = self._skip(WordRole.BE)
            has_not = self._skip(WordRole.NOT)
            has_article = self._skip(WordRole.ARTICLE)
            is_negative = has_not or is_denied or (denial_reaches and not has_be)
            if self._role() is WordRole.RELATION:
                subjects = self._relation(subjects, is_negative) or subjects
            elif self._take(WordRole.PEOPLE):
                self._name(subjects)
            elif self._role() in (WordRole.PROPERTY, WordRole.NON):
                # An adjective may stand before its noun: "a tall judge".
                while self._role() in (WordRole.PROPERTY, WordRole.NON):
                    value = is_negative == self._skip(WordRole.NON)
                    predicate = self._tokens[self._at].value
                    self._at += 1
                    self._state(value == self._value(), predicate, subjects)
                    if is_negative and self._role() is WordRole.PROPERTY:
                        raise _Unreadable
            elif (
                is_known
                and self._role() is WordRole.NAME
                and not self._is_known(self._tokens[self._at].value)
            ):
                self._at += 1
                if not (has_be or has_article) and not all(
                    map(self._is_known, self._list_of_names())
                ):
                    raise _Unreadable
                self._facts.has_other_words = True
            else:
                raise _Unreadable
            denial_reaches = is_negative and self._list_ends_in_or()
            end = self._at
            if not self._skip(WordRole.COMMA, WordRole.AND, *[WordRole.OR] * is_negative):
                return
            if self._opens_another_subject():
                self._at = end
                return

    def _list_ends_in_or(self) -> bool:
        ahead = 0
        while (
            self._role(ahead) in (WordRole.COMMA, WordRole.ARTICLE, WordRole.PROPERTY, WordRole.NON)
            and ahead < 400
        ):
            ahead += 1
        return self._role(ahead) is WordRole.OR

    def _opens_another_subject(self) -> bool:
        role = self._role()
        if role is WordRole.NAME:
            return self._opens_a_clause() or self._is_known(self._tokens[self._at].value)
        if role in (WordRole.PROPERTY, WordRole.RELATION):
            return self._role(1) is WordRole.OPEN
        return role in (
            WordRole.END,
            WordRole.NO_ONE,
            WordRole.EVERYONE,
            WordRole.THERE,
            WordRole.PRONOUN,
        )

    def _relation(self, subjects: list[str], is_negative: bool) -> list[str]:
        """Returns the last object if the statement goes on about it: "warns Bo, who is tall"."""
        predicate = self._tokens[self._at].value
        self._at += 1
        self._skip(WordRole.COLON, WordRole.OPEN)
        objects: list[str] = []
        while True:
            is_negative |= self._skip(WordRole.NOT)
            if token := self._take(WordRole.NAME):
                objects = [token.value]
                self._state(not is_negative, predicate, subjects, objects)
            elif self._take(WordRole.REFLEXIVE):
                if subjects == [EVERYONE]:
                    raise _Unreadable
                for each in subjects:
                    self._state(not is_negative, predicate, [each], [each])
            elif self._take(WordRole.EVERYONE, WordRole.NO_ONE):
                value = not is_negative and self._role(-1) is WordRole.EVERYONE
                self._state(value, predicate, subjects, [EVERYONE])
            else:
                raise _Unreadable
            end = self._at
            has_joiner = self._skip(WordRole.COMMA, WordRole.AND, *[WordRole.OR] * is_negative)
            if self._role() is WordRole.WHO or (
                self._role() is WordRole.ARTICLE
                and self._at == end + 1
                and self._role(-1) is WordRole.COMMA
            ):
                # The caller goes on after a joiner, so the word before the next phrase becomes one.
                self._at -= self._role() is not WordRole.WHO
                self._tokens[self._at] = FactToken(WordRole.COMMA, ",")
                return objects
            following = self._role(1) if self._role() is WordRole.NOT else self._role()
            is_object = following is WordRole.REFLEXIVE or (
                following is WordRole.NAME and not self._opens_a_clause()
            )
            if not (has_joiner and is_object):
                self._at = end
                self._skip(WordRole.CLOSE)
                return []


_NOT_IN_A_LIST = (WordRole.BE, WordRole.PROPERTY, WordRole.RELATION, WordRole.COLON, WordRole.OTHER)
