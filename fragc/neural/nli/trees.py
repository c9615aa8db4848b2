"""Dependency trees in Universal Dependencies, and the sentence that a tree spells."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from fragc import limits
from fragc.errors import FragcError

SUBJECTS = ("nsubj", "csubj", "expl")
SENTENCE = "conj:sentence"
FINITE_TAGS = ("VBZ", "VBP", "VBD", "MD")
_EDGE_MARKS = frozenset(",;:.!-–—")
_CLINGING = frozenset({*",;:.!?)", "n't", "'s", "'re", "'ve", "'ll", "'d", "'m"})


@dataclass
class Token:
    """A word as a parser lists it. `head` is a position in the list, or None for a root.

    `tag` is the Penn Treebank's. `is_glued` says that no space comes before it.
    """

    form: str
    lemma: str
    tag: str
    head: int | None
    relation: str
    is_glued: bool = False


@dataclass(frozen=True, eq=False)
class Node:
    """A word with all that depends on it. Words keep their `place` wherever a rule moves them."""

    form: str
    lemma: str
    tag: str
    relation: str
    place: float
    is_glued: bool = False
    dependents: tuple[Node, ...] = ()

    @property
    def role(self) -> str:
        """The relation without its subtype: "nsubj" for "nsubj:pass"."""
        return self.relation.partition(":")[0]

    def having(self, *roles: str) -> list[Node]:
        return [each for each in self.dependents if each.role in roles]

    def without(self, gone: Iterable[Node]) -> Node:
        gone = set(gone)
        return replace(self, dependents=tuple(e for e in self.dependents if e not in gone))

    def plus(self, added: Iterable[Node]) -> Node:
        dependents = sorted((*self.dependents, *added), key=lambda each: each.place)
        return replace(self, dependents=tuple(dependents))

    def swapping(self, old: Node, new: Node) -> Node:
        return self.without([old]).plus([new])

    def nodes(self) -> Iterator[Node]:
        pending = [self]
        while pending:
            yield (node := pending.pop())
            pending += node.dependents

    @cached_property
    def words(self) -> list[Node]:
        """In order, without the punctuation that splitting leaves at an end or doubled."""
        found: list[Node] = []
        for word in sorted(self.nodes(), key=lambda each: each.place):
            is_stray = word.form in _EDGE_MARKS and (
                not found or found[-1].form == word.form == ","
            )
            found += [] if is_stray else [word]
        while found and found[-1].form in _EDGE_MARKS:
            found.pop()
        return found

    @cached_property
    def text(self) -> str:
        text = ""
        for before, word in zip([None, *self.words], self.words, strict=False):
            is_next = before is not None and before.place == word.place - 1
            is_glued = word.is_glued if is_next else word.form in _CLINGING
            text += word.form if is_glued or not text else f" {word.form}"
        return text[:1].upper() + text[1:]

    @property
    def finite_verb(self) -> Node | None:
        """The word that carries the clause's tense: its first auxiliary, or else its head."""
        first = (self.having("aux", "cop") or [self])[0]
        return first if first.tag in FINITE_TAGS else None


def tree_of(tokens: Sequence[Token]) -> Node:
    """Several sentences are one tree, as if "and" joined them."""
    below: list[list[int]] = [[] for _ in tokens]
    roots = [at for at, token in enumerate(tokens) if token.head is None]
    for at, token in enumerate(tokens):
        if at not in roots[:1]:
            below[roots[0] if token.head is None and roots else token.head or 0].append(at)

    def built(at: int, depth: int) -> Node:
        if depth > limits.FORMULA_DEPTH:
            raise FragcError(f"it is nested deeper than the limit of {limits.FORMULA_DEPTH} levels")
        token = tokens[at]
        relation = token.relation if token.head is not None else SENTENCE if depth else "root"
        dependents = tuple(built(each, depth + 1) for each in below[at])
        form = token.form.replace("’", "'")
        return Node(form, token.lemma.lower(), token.tag, relation, at, token.is_glued, dependents)

    tree = built(roots[0], 0) if roots else None
    if tree is None or sum(1 for _ in tree.nodes()) < len(tokens):
        raise FragcError("its heads form a cycle, and so no tree")
    return tree
