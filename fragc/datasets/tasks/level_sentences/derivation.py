"""Derives a random sentence of a style, as terminals of the grammar "full".

It steers clear of wordings that have two readings or are hard to follow, such as "Every judge is
not ..." and "No judge warns some ...". The parser has the last word on what a derivation means.
"""

from __future__ import annotations

import random
from collections.abc import Callable
from enum import Enum, auto
from typing import TypeVar

from .styles import Feature, SentenceStyle

Terminals = list[str]
Option = TypeVar("Option")

_CONDITIONALS = (['"unless"'], ['"only"', '"if"'], ['"if"', "AND", '"only"', '"if"'])
_COUNTS = (['"at"', '"least"', "2"], ['"at"', '"most"', "1"], ['"exactly"', "1"])
_EVERYONE = {"EVERY": '"everyone"', "SOME": '"someone"', "NO": '"nobody"', "ANY": '"anyone"'}


class Subject(Enum):
    """What kind of subject a verb phrase has, which decides how it may be negated."""

    PLAIN = auto()
    # "Every judge is not happy" has two readings.
    UNIVERSAL = auto()
    # After "no", a second negation or a "some" is hard to follow.
    NEGATIVE = auto()
    # "Only" and "not every" hold a negation too. "Only Alan warns himself" has two readings.
    HALF_NEGATIVE = auto()


_SUBJECTS = {"EVERY": Subject.UNIVERSAL, "SOME": Subject.PLAIN, "NO": Subject.NEGATIVE}
_NEGATIVES = (Subject.NEGATIVE, Subject.HALF_NEGATIVE)


class Derivation:
    """One derivation. Each `depth` is the number of quantified phrases still to be nested."""

    def __init__(self, style: SentenceStyle, rng: random.Random) -> None:
        self._style, self._rng = style, rng
        # The noun phrases so far. After two, a pronoun would have rival antecedents. "Only" counts
        # as several, since a pronoun after it may stand for the subject or for anyone else.
        self._mentions = 0
        self._opens_with_noun = False
        self._open_objects = 0  # How many objects the present phrase stands inside.

    def _uses(self, feature: Feature, chance: float) -> bool:
        return feature in self._style.features and self._rng.random() < chance

    def _one_of(self, *options: tuple[Feature, float, Option]) -> Option:
        """Chooses by weight among the options whose feature the style has."""
        allowed = [each for each in options if each[0] in self._style.features]
        return self._rng.choices(allowed, [weight for _, weight, _ in allowed])[0][2]

    def _side_depth(self, most: int, least: int = 0) -> int:
        return self._rng.randint(least, max(least, min(most, self._style.side_depth)))

    def sentence(self) -> Terminals:
        rng, depth = self._rng, self._style.depth
        count = rng.randint(*self._style.clauses)
        if count == 1 and self._uses(Feature.CONDITIONALS | Feature.PRONOUNS, 0.2):
            return self._rule(depth)
        least = 0 if Feature.NAMED_CLAUSES in self._style.features else min(2, depth)
        depths = [depth, *(self._side_depth(depth, least) for _ in range(count - 1))]
        rng.shuffle(depths)
        *others, last = map(self._clause, depths)
        joint = ["COMMA", rng.choice(("AND", "OR"))]
        opening = [word for clause in others for word in (*joint, *clause)][len(joint) :]
        if not others:
            return last
        if not self._uses(Feature.CONDITIONALS, 0.8):
            return [*opening, *joint, *last]
        if len(others) > 1 or rng.random() < 0.3:
            return ['"if"', *opening, "COMMA", '"then"', *last]
        return [*opening, "COMMA", *rng.choice(_CONDITIONALS), *last]

    def _rule(self, depth: int) -> Terminals:
        """Every judge is happy unless he warns some juror."""
        self._mentions += 1
        opening = ["EVERY", *self._nominal(), "BE", *self._complement()]
        joint = self._rng.choice(_CONDITIONALS)
        return [*opening, *joint, '"he"', *self._verb_phrase(depth - 1, Subject.PLAIN)]

    def _clause(self, depth: int) -> Terminals:
        clause = self._clause_with_quantifiers(depth) if depth else self._named_clause(depth)
        # Readers disagree about a pronoun that picks up a quantifier of an earlier clause.
        self._mentions += 2
        return clause

    def _clause_with_quantifiers(self, depth: int) -> Terminals:
        # "Alan warns every judge" needs a verb, and "Only Alan ..." says its verb phrase twice.
        make: Callable[[int], Terminals] = self._one_of(
            (Feature.NONE, 10, self._quantified_clause),
            (Feature.NAMES | Feature.VERBS, 2, self._named_clause),
            (Feature.NOT_EVERY | Feature.RELATIVES, 1, self._existence),
            (Feature.ONLY, 3, self._only_nouns),
            (Feature.ONLY | Feature.IDENTITY, 2 * (depth <= 2), self._only_name),
            (Feature.DONKEY_PRONOUNS, 3 * (depth >= 2 and not self._mentions), self._donkey),
        )
        return make(depth)

    def _named_clause(self, depth: int) -> Terminals:
        return [*self._name(), *self._verb_phrase(depth, Subject.PLAIN)]

    def _only_name(self, depth: int) -> Terminals:
        self._mentions += 2
        return ['"only"', *self._name(), *self._verb_phrase(depth - 1, Subject.HALF_NEGATIVE)]

    def _only_nouns(self, depth: int) -> Terminals:
        self._mentions += 3
        return ['"only"', "NOUN", *self._verb_phrase(depth - 1, Subject.HALF_NEGATIVE)]

    def _existence(self, depth: int) -> Terminals:
        self._mentions += 1
        determiner = self._rng.choice(("A", "NO"))
        subject = Subject.PLAIN if determiner == "A" else Subject.NEGATIVE
        opening = ['"there"', "BE", determiner, "NOUN"]
        return [*opening, "WHO", *self._verb_phrase(depth - 1, subject)]

    def _donkey(self, depth: int) -> Terminals:
        """Every judge who warns a juror admires him, and perhaps does more."""
        self._mentions += 3
        clause = ["EVERY", *self._nominal(), "WHO", "VERB", "A", "NOUN", "VERB", '"him"']
        if depth == 2:
            return clause
        return [*clause, "AND", *self._simple_phrase(depth - 2, Subject.UNIVERSAL)]

    def _quantified_clause(self, depth: int) -> Terminals:
        determiner = self._rng.choice(list(_SUBJECTS))
        kind, opening = _SUBJECTS[determiner], []
        if determiner == "SOME" and self._uses(Feature.NOT_EVERY, 0.3):
            kind, opening, determiner = Subject.HALF_NEGATIVE, ["NOT"], "EVERY"
        inner, outer = self._side_depth(depth - 1), depth - 1
        if self._uses(Feature.RELATIVES, 0.4):
            inner, outer = outer, inner
        subject = self._noun_phrase(determiner, inner)
        return [*opening, *subject, *self._verb_phrase(outer, kind, is_main=True)]

    def _name(self) -> Terminals:
        self._mentions += 1
        return ["NAME"]

    def _nominal(self) -> Terminals:
        return ["ADJECTIVE", "NOUN"] if self._uses(Feature.ATTRIBUTES, 0.2) else ["NOUN"]

    def _complement(self) -> Terminals:
        return self._rng.choice((["PROPERTY"], ["PROPERTY"], ["A", "NOUN"]))

    def _noun_phrase(self, determiner: str, depth: int, is_closed: bool = False) -> Terminals:
        """`depth` is that of its relative clause. A closed phrase has none."""
        self._mentions += 1
        if self._uses(Feature.EVERYONE, 0.15):
            head = [_EVERYONE[determiner]]
        else:
            head = [determiner, *self._nominal()]
            self._opens_with_noun |= self._mentions == 1
        if is_closed:
            return head
        if self._mentions == 2 and self._uses(Feature.PRONOUNS, 0.5):
            return [*head, *self._relative_with_pronoun(depth)]
        has_relative = depth or self._uses(Feature.RELATIVES, 0.4)
        return [*head, *self._relative(depth)] if has_relative else head

    def _relative(self, depth: int) -> Terminals:
        if depth == 1 and self._uses(Feature.OBJECT_RELATIVES, 0.25):
            subject = self._noun_phrase(self._rng.choice(list(_SUBJECTS)), 0, is_closed=True)
            return ['"whom"', *subject, "VERB"]
        return ["WHO", *self._verb_phrase(depth, Subject.PLAIN)]

    def _relative_with_pronoun(self, depth: int) -> Terminals:
        if depth == 0:
            return ["WHO", *self._verb(self._rng.random() < 0.25), '"him"']
        self._mentions += 1
        opening, joint, kind = self._coordinator(Subject.PLAIN, is_main=False)
        return ["WHO", *opening, "VERB", '"him"', joint, *self._simple_phrase(depth, kind)]

    def _coordinator(self, subject: Subject, is_main: bool) -> tuple[Terminals, str, Subject]:
        """Returns the words before and between two phrases, and how those may be negated.

        In a relative clause, "both" or "neither" shows where the list begins. "Either" is never
        used, since it can be read as exclusive. So an object has no "or" inside it: in "Al warns
        every judge who sings or dances", it may be Al who dances.
        """
        is_negative = subject in _NEGATIVES
        return self._one_of(
            (Feature.NONE, (3 if is_main else 2) * (not self._open_objects), ([], "OR", subject)),
            (Feature.NONE, 3 * (is_main and not is_negative), ([], "AND", subject)),
            (Feature.NONE, 3 * (is_negative or not is_main), (['"both"'], "AND", subject)),
            (Feature.NONE, 2 * (not is_negative), (['"neither"'], '"nor"', Subject.NEGATIVE)),
        )

    def _verb_phrase(self, depth: int, subject: Subject, is_main: bool = False) -> Terminals:
        if not self._uses(Feature.COORDINATION, 0.3):
            return self._simple_phrase(depth, subject)
        opening, joint, kind = self._coordinator(subject, is_main)
        if depth == 0:
            return ["BE", *opening, *self._complement(), joint, *self._complement()]
        # The first phrase is short and has no "not", which could be taken to cover the second.
        first_kind = Subject.UNIVERSAL if kind is Subject.PLAIN else kind
        first = self._simple_phrase(self._side_depth(1), first_kind, is_closed=True)
        if opening and first[0] == "BE":
            # "Both is happy and ..." is clumsy.
            first = self._simple_phrase(1, first_kind, is_closed=True)
        return [*opening, *first, joint, *self._simple_phrase(depth, kind)]

    def _verb(self, is_negated: bool) -> Terminals:
        return ["DO", "NOT", "VERB"] if is_negated else ["VERB"]

    def _simple_phrase(self, depth: int, subject: Subject, is_closed: bool = False) -> Terminals:
        is_negated = subject is Subject.PLAIN and self._rng.random() < (0.15 if depth else 0.3)
        if depth:
            self._open_objects += 1
            other = self._object(depth, subject, is_negated, is_closed)
            self._open_objects -= 1
            return [*self._verb(is_negated), *other]
        target = self._one_of(
            (Feature.NONE, 6, ""),
            (Feature.NAMES | Feature.VERBS, 3, "NAME"),
            (Feature.REFLEXIVES, 1.5 * (subject is not Subject.HALF_NEGATIVE), '"himself"'),
        )
        if not target:
            return ["BE", *["NOT"] * is_negated, *self._complement()]
        self._mentions += 1
        return [*self._verb(is_negated), target]

    def _object(self, depth: int, subject: Subject, is_negated: bool, is_closed: bool) -> Terminals:
        if is_negated:
            return self._noun_phrase("ANY", depth - 1, is_closed)
        if subject is Subject.NEGATIVE:
            return self._noun_phrase(self._rng.choice(("ANY", "EVERY")), depth - 1, is_closed)
        if self._mentions == 1 and self._uses(Feature.IDENTITY, 0.35):
            self._mentions += 2
            others = [['"someone"', '"else"'], ['"everyone"', '"else"']]
            head = self._rng.choice(others + [['"another"', "NOUN"]] * 2 * self._opens_with_noun)
            return [*head, *(self._relative(depth - 1) if depth > 1 else [])]
        if depth == 1 and self._uses(Feature.COUNTS, 0.3):
            self._mentions += 1
            return [*self._rng.choice(_COUNTS), "NOUN"]
        determiner = self._rng.choices(list(_SUBJECTS), (2, 2, subject not in _NEGATIVES))[0]
        return self._noun_phrase(determiner, depth - 1, is_closed)
