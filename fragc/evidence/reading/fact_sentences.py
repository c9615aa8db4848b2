"""Reads a clause with a subject: "Ann is a judge, not tall or happy, and warns Bo and herself"."""

from __future__ import annotations

from .fact_cursor import FactCursor, NoPlainFact
from .fact_tokens import WordRole
from .stated_facts import EVERYONE

_JOINERS = (WordRole.COMMA, WordRole.AND)
# After a denial, "or" adds to what is denied. Anywhere else it would leave the facts open.
_JOINERS_IF_DENIED = {False: _JOINERS, True: (*_JOINERS, WordRole.OR)}
_PROPERTIES = (WordRole.PROPERTY, WordRole.NON)
_VERBS = (WordRole.BE, WordRole.RELATION)
_CLAUSE_ENDS = (*_JOINERS, WordRole.END)
_GENERAL = (WordRole.NO_ONE, WordRole.EVERYONE)
_NEW_CLAUSE = (*_GENERAL, WordRole.THERE, WordRole.PRONOUN, WordRole.END)


def read_sentence(cursor: FactCursor) -> None:
    # "Neither Ann nor Bo is tall" and "Neither is tall"
    is_neither = cursor.peek().value == "neither" and cursor.role(1) in _VERBS
    is_denied = (is_neither or cursor.role(1) is WordRole.NAME) and cursor.skip(WordRole.NOT)
    has_title = cursor.title()
    is_only, count = (
        cursor.peek().is_only and cursor.role() is WordRole.NAME,
        len(cursor.facts.atoms),
    )
    subjects = []
    if word := cursor.take(*_GENERAL):
        is_denied, subjects = word.role is WordRole.NO_ONE, [EVERYONE]
    else:
        while word := cursor.take(WordRole.NAME):
            subjects.append(word.value)
            if not cursor.skip(*_JOINERS_IF_DENIED[is_denied]):
                break
    if has_title and len(subjects) > 1:
        raise NoPlainFact  # The title may be of one of them or of all.
    if len(subjects) == 1 and subjects != [EVERYONE] and not has_title:
        cursor.take(WordRole.WHO)
    if not subjects:
        cursor.take(WordRole.PRONOUN)
        subjects = cursor.context.subjects
    if not subjects:
        raise NoPlainFact
    subjects = list(dict.fromkeys(subjects))
    if cursor.take(WordRole.COLON) and cursor.role() in (WordRole.END, WordRole.NO_ONE):
        # "Ann: nothing" names someone, but "Ann:" may be any heading.
        cursor.facts.name(subjects if cursor.take(WordRole.NO_ONE) else [])
    else:
        read_predicates(cursor, subjects, is_denied)
    if is_only and not has_title:
        _only_subjects(cursor, subjects, count)
    cursor.context.subjects = subjects


def _only_subjects(cursor: FactCursor, subjects: list[str], earlier_facts: int) -> None:
    """ "Only Ann is tall" denies it of the others. "Only Ann is a tall judge" does not."""
    atoms = cursor.facts.atoms_after(earlier_facts)
    claims = {(value, predicate, names[1:]) for value, predicate, names in atoms}
    if len(claims) == 1 and not cursor.facts.has_other_words:
        value, predicate, objects = claims.pop()
        if value and {EVERYONE, *subjects}.isdisjoint(objects):
            cursor.complete(predicate, (EVERYONE, *objects), subjects)


def read_predicates(cursor: FactCursor, subjects: list[str], is_denied: bool) -> None:
    denied_until = -1
    while True:
        has_verb = cursor.skip(WordRole.BE)
        if cursor.skip(WordRole.NOT):
            denied_until = _end_of_denial(cursor)
        is_negative = is_denied or cursor.at <= denied_until
        has_verb |= cursor.skip(WordRole.ARTICLE)
        if cursor.role() is WordRole.RELATION:
            last_object = _relation(cursor, subjects, is_negative)
            # "warns Bo, who is tall" and "warns Bo, a juror" go on about Bo.
            has_comma = cursor.role() is WordRole.COMMA
            if cursor.role(has_comma) in (WordRole.WHO, *[WordRole.ARTICLE] * has_comma):
                cursor.skip(WordRole.COMMA, WordRole.WHO)
                subjects, is_denied = last_object, False
                continue
        elif cursor.role() in _PROPERTIES:
            _properties(cursor, subjects, is_negative)
            if not is_negative and cursor.take(WordRole.WHO):
                continue
        elif cursor.take(WordRole.PEOPLE):
            cursor.facts.name(subjects)
            if not is_negative and cursor.take(WordRole.WHO):
                continue
        else:
            _other_word(cursor, subjects, has_verb)
        end = cursor.at
        if not cursor.skip(*_JOINERS_IF_DENIED[is_negative]) or _is_at_a_new_clause(cursor):
            cursor.at = end
            return


def _end_of_denial(cursor: FactCursor) -> int:
    """ "Not" covers a list up to its last "or", and with no "or" only the first item."""
    end, ahead = cursor.at, 0
    while (role := cursor.role(ahead)) in (
        *_PROPERTIES,
        WordRole.COMMA,
        WordRole.ARTICLE,
        WordRole.OR,
    ):
        ahead += 1
        if role is WordRole.OR:
            end = cursor.at + ahead
    return end


def _properties(cursor: FactCursor, subjects: list[str], is_negative: bool) -> None:
    """Reads "judge", "non-judge", "judge = false", or an adjective with its noun: "tall judge"."""
    if cursor.peek().is_only and cursor.role(1) in _CLAUSE_ENDS and not is_negative:
        cursor.complete(cursor.peek().value, (EVERYONE,), subjects)
    while cursor.role() in _PROPERTIES:
        value = is_negative == cursor.skip(WordRole.NON)
        predicate = cursor.peek().value
        cursor.at += 1
        cursor.state(value == cursor.value(), predicate, subjects)
        if is_negative and cursor.role() in _PROPERTIES:
            raise NoPlainFact


def _other_word(cursor: FactCursor, subjects: list[str], is_property: bool) -> None:
    """Passes over a fact in a word that the problem lacks: "Ann is rich", "Ann pays Bo"."""
    word = cursor.take(WordRole.NAME)
    if word is None or cursor.knows([word.value]) or not cursor.knows(subjects):
        raise NoPlainFact
    if not (is_property or cursor.knows(cursor.names())):
        raise NoPlainFact
    cursor.facts.has_other_words = True


def _is_at_a_new_clause(cursor: FactCursor) -> bool:
    if cursor.role() is WordRole.NAME:
        return cursor.is_at_a_subject() or cursor.knows([cursor.peek().value])
    is_atom = cursor.role() is WordRole.PROPERTY and cursor.role(1) is WordRole.OPEN
    return is_atom or cursor.role() in _NEW_CLAUSE


def _relation(cursor: FactCursor, subjects: list[str], is_negative: bool) -> list[str]:
    """Reads a verb with its objects, and returns the last of them that is named."""
    _, predicate, is_only = cursor.peek()
    cursor.at += 1
    cursor.skip(WordRole.COLON, WordRole.OPEN)
    # "Warns only the judges Ann and Bo" may leave out those who are no judges.
    is_only = (is_only or cursor.peek().is_only) and not (is_negative or cursor.title_length())
    count, has_title = len(cursor.facts.atoms), False
    named: list[str] = []
    while True:
        is_negative |= cursor.skip(WordRole.NOT)
        had_title, has_title = has_title, cursor.title()
        if had_title and not has_title and cursor.role() is WordRole.NAME:
            raise NoPlainFact  # The title may be of one of them or of all.
        word = cursor.take(WordRole.NAME, WordRole.REFLEXIVE, *_GENERAL)
        if word is None or (word.role is WordRole.REFLEXIVE and subjects == [EVERYONE]):
            raise NoPlainFact
        if word.role is WordRole.NAME:
            named = [word.value]
            cursor.state(not is_negative, predicate, subjects, named)
        elif word.role is WordRole.REFLEXIVE:
            for each in subjects:
                cursor.state(not is_negative, predicate, [each], [each])
        elif is_negative and word.value not in ("anyone", "anybody"):
            raise NoPlainFact  # "Does not warn everyone" leaves open whom.
        else:
            value = not is_negative and word.role is WordRole.EVERYONE
            cursor.state(value, predicate, subjects, [EVERYONE])
        end = cursor.at
        if not (cursor.skip(*_JOINERS_IF_DENIED[is_negative]) and _is_at_an_object(cursor)):
            cursor.at = end
            cursor.skip(WordRole.CLOSE)
            if is_only and word.role not in _GENERAL and subjects != [EVERYONE]:
                _only_objects(cursor, predicate, count)
            return named


def _only_objects(cursor: FactCursor, predicate: str, earlier_facts: int) -> None:
    """ "Ann warns only Bo" denies that she warns the others."""
    objects: dict[str, list[str]] = {}
    for value, own, names in cursor.facts.atoms_after(earlier_facts):
        if value and own == predicate:
            objects.setdefault(names[0], []).append(names[1])
    for subject, people in objects.items():
        cursor.complete(predicate, (subject, EVERYONE), people)


def _is_at_an_object(cursor: FactCursor) -> bool:
    if length := cursor.title_length():
        return cursor.role(length + 1) not in (*_VERBS, WordRole.NOT)
    following = cursor.role(cursor.role() is WordRole.NOT)
    is_name = following is WordRole.NAME and not cursor.is_at_a_subject()
    return is_name or following is WordRole.REFLEXIVE
