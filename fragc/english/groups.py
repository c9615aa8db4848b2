"""The noun phrases of a syntax tree, each with the words that depend on its number."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from .constructions import COORDINATIONS
from .function_words import OPEN_CLASSES, VERBS
from .meaning import COUNTS
from .syntax import Leaf, Phrase


@dataclass(eq=False)
class Group:
    """A noun phrase, with the positions of the words that agree with it.

    `kind` is "noun" (after a determiner), "bare", "name", "definite", "anyone" ("everyone",
    "something"), "pronoun" or "joined". `plural` is set where the construction fixes the number.
    """

    kind: str
    head: Leaf
    determiner: int | None = None
    quantifier: str = ""  # The determiner's construction.
    plural: bool | None = None
    relative: int | None = None
    # The words before the head, and the adjectives before a complement's noun.
    adjectives: list[int] = field(default_factory=list)
    modifiers: list[int] = field(default_factory=list)
    # "is", "does" and main verbs that have no "does".
    finite: list[Leaf] = field(default_factory=list)
    infinitives: list[Leaf] = field(default_factory=list)
    # Each complement's article, if it has one, and its noun or adjective.
    complements: list[tuple[int | None, int]] = field(default_factory=list)
    # The pronouns below a main subject, which in the five fragments refer to it.
    pronouns: list[int] = field(default_factory=list)
    reflexives: list[int] = field(default_factory=list)
    is_main_subject: bool = False
    # The later nouns of "all cats and dogs".
    fellows: list[int] = field(default_factory=list)
    # The subject whose object this is, and whether "other" or "else" sets this apart from it.
    subject: Group | None = None
    is_other: bool = False
    # Whether it follows "is" or "are", and so is said to be its subject.
    is_identified: bool = False

    @property
    def has_noun(self) -> bool:
        return self.kind in ("noun", "bare")


def find_groups(tree: Phrase, numbers: Mapping[int, int]) -> list[Group]:
    finder = _Finder(numbers)
    finder.sentence(tree)
    return finder.groups


class _Finder:
    def __init__(self, numbers: Mapping[int, int]) -> None:
        self.numbers = numbers
        self.groups: list[Group] = []

    def sentence(self, phrase: Phrase) -> None:
        parts = _phrases(phrase)
        if phrase.construction == "clause":
            subject = self.noun_phrase(parts[0], None, None)
            self.verb_phrase(parts[1], subject, subject)
        elif phrase.construction.endswith("existence"):
            subject = self.noun_phrase(parts[0], None, None)
            subject.finite += [leaf for leaf in _own_leaves(phrase) if leaf.terminal == "BE"]
            subject.is_main_subject = False
        else:
            for part in parts:
                self.sentence(part)

    def noun_phrase(self, phrase: Phrase, subject: Group | None, main: Group | None) -> Group:
        name, parts, first = phrase.construction, _phrases(phrase), next(phrase.leaves())
        if name == "only" and parts[0].construction in ("name", "definite", *COORDINATIONS):
            return self.noun_phrase(parts[0], subject, main)
        group = Group(name, first, is_main_subject=main is None, subject=subject)
        if name == "reflexive":
            (subject or group).reflexives.append(first.position)
            return group
        self.groups.append(group)
        if name in COORDINATIONS:
            for part in parts:
                self.noun_phrase(part, subject, main)
            group.kind, group.plural = "joined", name == "conjunction" or None
        elif name == "pronoun":
            (main or group).pronouns.append(first.position)
        elif name in ("name", "definite"):
            *before, group.head = (p for p in phrase.leaves() if p.terminal in OPEN_CLASSES)
            group.plural, group.adjectives = False, [leaf.position for leaf in before]
        else:
            self.general(phrase, group, main or group)
        return group

    def general(self, phrase: Phrase, group: Group, main: Group) -> None:
        name, parts = phrase.construction, _phrases(phrase)
        group.is_other = name in ("another", "anyone_else") or any(
            part.construction == "other" for part in parts
        )
        if name in ("quantified", "restricted", "unrestricted", "anyone_else"):
            determiner = parts.pop(0)
            group.kind, group.quantifier = "noun", determiner.construction
            words = [leaf.position for leaf in determiner.leaves()]
            group.determiner = words[-1]
            if group.quantifier in COUNTS:
                group.plural = all(self.numbers.get(at) != 1 for at in words)
        else:
            group.kind, group.plural = ("noun", False) if name == "another" else ("bare", True)
            group.determiner = group.head.position if name == "another" else None
            group.quantifier = "some" if name in ("another", "some_plural") else name
        if name in ("unrestricted", "anyone_else"):
            group.kind, group.plural = "anyone", False
            group.adjectives += _positions(_own_leaves(phrase), "ADJECTIVE")
        else:
            nominal = list(parts.pop(0).leaves())
            group.head = next(leaf for leaf in nominal if leaf.terminal == "NOUN")
            group.fellows = _positions(nominal, "NOUN")[1:]
            group.adjectives += _positions(nominal, "ADJECTIVE")
        if parts:
            group.relative = next(iter(_positions(phrase.leaves(), "WHO")), None)
            self.verb_phrase(parts[0], group, main)

    def verb_phrase(
        self, phrase: Phrase, subject: Group, main: Group, helped: bool = False
    ) -> None:
        name, parts = phrase.construction, list(phrase.parts)
        if name.endswith("object_relative"):
            inner = _phrases(phrase)[0]
            parts.remove(inner)
            subject = self.noun_phrase(inner, None, main)
        elif name in ("is_a", "property", "non_property"):
            described = _phrases(phrase)[0] if name == "is_a" else phrase
            parts = [part for part in parts if part is not described]
            nominal = list(described.leaves())
            article = next(iter(_positions(_own_leaves(phrase), "A")), None)
            subject.complements.append((article, nominal[-1].position))
            subject.modifiers += _positions(nominal, "ADJECTIVE")
        for part in parts:
            if isinstance(part, Phrase):
                is_object = name == "identity" or (name.endswith("verb") and part is parts[-1])
                if is_object:
                    self.noun_phrase(part, subject, main).is_identified = name == "identity"
                else:
                    self.verb_phrase(part, subject, main, helped)
            elif part.terminal in VERBS and helped:
                subject.infinitives.append(part)
            elif part.terminal in ("BE", "DO", *VERBS):
                subject.finite.append(part)
                helped = part.terminal == "DO"


def _phrases(phrase: Phrase) -> list[Phrase]:
    return [part for part in phrase.parts if isinstance(part, Phrase)]


def _own_leaves(phrase: Phrase) -> list[Leaf]:
    return [part for part in phrase.parts if isinstance(part, Leaf)]


def _positions(leaves: Iterable[Leaf], terminal: str) -> list[int]:
    return [leaf.position for leaf in leaves if leaf.terminal == terminal]
