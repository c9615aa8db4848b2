"""Reads one statement: clauses that are lists or atoms here, and sentences in `fact_sentences`."""

from __future__ import annotations

from .fact_cursor import FactContext, FactCursor, NoPlainFact
from .fact_sentences import read_predicates, read_sentence
from .fact_tokens import FactToken, WordRole
from .stated_facts import EVERYONE, StatedFacts

_WORDS = (WordRole.PROPERTY, WordRole.RELATION)
_OPENS_A_LIST = (
    WordRole.NAME,
    WordRole.OPEN,
    WordRole.NO_ONE,
    WordRole.EVERYONE,
    WordRole.COMMA,
    WordRole.END,
)
_NOT_IN_A_LIST = frozenset({*_WORDS, WordRole.BE, WordRole.COLON, WordRole.OTHER})


def read_statement(tokens: list[FactToken], context: FactContext) -> StatedFacts:
    """Raises `NoPlainFact` unless every word of the statement is read."""
    cursor = FactCursor(tokens, context)
    if context.heading and _NOT_IN_A_LIST.isdisjoint(each.role for each in tokens):
        _list_under(context.heading, cursor, True)
    else:
        context.heading = None
    while cursor.skip(WordRole.COMMA, WordRole.AND, WordRole.CLOSE) or cursor.peek().value:
        start = cursor.at
        if cursor.role() is not WordRole.END:
            _clause(cursor)
            if cursor.at == start:
                raise NoPlainFact
    return cursor.facts


def _clause(cursor: FactCursor) -> None:
    is_denied = cursor.role() in (WordRole.NOT, WordRole.NON)
    first, second = cursor.role(is_denied), cursor.role(is_denied + 1)
    # "The tall people are Ann and Bo"
    has_noun = first is WordRole.PROPERTY and second is WordRole.PEOPLE and not is_denied
    second = cursor.role(2) if has_noun else second
    is_heading = first in (*_WORDS, WordRole.PEOPLE) and second in (WordRole.COLON, WordRole.BE)
    if first is WordRole.THERE:
        _existence(cursor)
    elif first in _WORDS and second is WordRole.OPEN:
        _atom(cursor)
    elif is_heading and not cursor.has_value(is_denied + 1):
        cursor.at += is_denied
        heading = cursor.peek()
        cursor.at += 2 + has_noun
        if cursor.role() is WordRole.END and not is_denied:
            cursor.context.heading = heading
        if cursor.role() not in _OPENS_A_LIST:
            raise NoPlainFact  # "The spy is tall" speaks of a spy, and names none.
        count = len(cursor.facts.atoms)
        _list_under(heading, cursor, not is_denied)
        if first is WordRole.PROPERTY and not is_denied:
            listed = [names[0] for _, _, names in cursor.facts.atoms_after(count)]
            if second is WordRole.BE and listed and EVERYONE not in listed:
                cursor.complete(heading.value, (EVERYONE,), listed)
                cursor.context.subjects = listed
    else:
        read_sentence(cursor)


def _existence(cursor: FactCursor) -> None:
    """Reads "There are no judges" or "There are two people: Ann and Bo"."""
    cursor.skip(WordRole.THERE, WordRole.BE)
    if cursor.take(WordRole.NO):
        while True:
            is_opposite = cursor.skip(WordRole.NON)
            if (word := cursor.take(WordRole.PROPERTY)) is None:
                raise NoPlainFact
            cursor.state(is_opposite, word.value, [EVERYONE])
            if not cursor.skip(WordRole.COMMA, WordRole.AND, WordRole.OR, WordRole.NO):
                return
    cursor.skip(WordRole.NAME, WordRole.ARTICLE)
    if not cursor.take(WordRole.PEOPLE):
        raise NoPlainFact
    cursor.skip(WordRole.COLON, WordRole.COMMA)
    names = cursor.names()
    cursor.facts.name(names)
    cursor.context.subjects = names or cursor.context.subjects
    cursor.skip(WordRole.COMMA)
    if len(names) == 1 and cursor.take(WordRole.WHO):
        read_predicates(cursor, names, is_denied=False)


def _atom(cursor: FactCursor) -> None:
    """Reads "warn(a, b)", "¬judge(a)" or "judge(a) = false"."""
    value = not cursor.skip(WordRole.NOT, WordRole.NON)
    predicate = cursor.peek().value
    cursor.at += 1
    arguments = cursor.names(WordRole.COMMA)
    if not cursor.take(WordRole.CLOSE):
        raise NoPlainFact
    cursor.state(value == cursor.value(), predicate, *[[each] for each in arguments])


def _list_under(heading: FactToken, cursor: FactCursor, value: bool) -> None:
    """Reads the people of the world, or a predicate's extension: "a, b" or "(a, b), (b, b)"."""
    if heading.role is WordRole.PEOPLE:
        cursor.facts.name(cursor.names())
        return
    arity = cursor.context.arities[heading.value]
    if word := cursor.take(WordRole.NO_ONE, WordRole.EVERYONE):
        is_everyone = word.role is WordRole.EVERYONE
        if value or is_everyone:
            cursor.state(value and is_everyone, heading.value, *[[EVERYONE]] * arity)
        return
    joiners = (WordRole.COMMA, WordRole.AND, WordRole.ARROW)
    names = cursor.names(*joiners)
    while cursor.role() is WordRole.CLOSE:
        cursor.skip(WordRole.CLOSE, *joiners)
        if cursor.role() is WordRole.OPEN:
            names += cursor.names(*joiners)
    if not arity or len(names) % arity:
        raise NoPlainFact
    for at in range(0, len(names), arity):
        cursor.state(value, heading.value, *[[each] for each in names[at : at + arity]])
