"""The entries that a signed sentence can give rise to, and which of them a model may compare."""

from __future__ import annotations

from dataclasses import dataclass, field

from fragc import limits
from fragc.proving.tableaux.engine import Move, OutOfBudget

from .distribution import subject_kind
from .rules import split
from .trees import Node


@dataclass(frozen=True)
class Entry:
    """Two entries are one if they have the same sign and words. `said` is what the model reads."""

    value: bool
    words: str
    tree: Node = field(compare=False)
    said: str = field(compare=False)

    @staticmethod
    def of(value: bool, tree: Node, said: str | None = None) -> Entry:
        return Entry(value, tree.text.casefold(), tree, said or f"{tree.text}.")

    @property
    def opposite(self) -> Entry:
        return Entry(not self.value, self.words, self.tree, self.said)


class Expansion:
    """Every entry below `root`, with its move. `leaves` have none. Raises OutOfBudget."""

    def __init__(self, root: Entry, is_careful: bool) -> None:
        self.root = root
        self.moves: dict[Entry, Move[Entry] | None] = {}
        # The entries that stand on only some branches, each with the connective that split them.
        self.optional: dict[Entry, str] = {}
        # The entries that come from the condition of a false "if".
        self.supposed: set[Entry] = set()
        pending = [root]
        while pending:
            entry = pending.pop()
            if entry in self.moves:
                continue
            found = split(entry.value, entry.tree, is_careful)
            if found is None:
                self.moves[entry] = None
                continue
            if len(self.moves) + len(pending) + len(found.parts) > limits.NLI_ENTRIES:
                raise OutOfBudget
            parts = tuple(Entry.of(*part) for part in found.parts)
            branches = tuple((part,) for part in parts) if found.branches else (parts,)
            self.moves[entry] = Move(found.rule, (entry,), branches)
            if connective := self.optional.get(entry) or (found.branches and found.rule.split()[1]):
                self.optional |= dict.fromkeys(parts, connective)
            if entry in self.supposed or found.rule == "false if":
                self.supposed.update(parts if entry in self.supposed else parts[:1])
            pending += reversed(parts)
        self.leaves = [entry for entry, move in self.moves.items() if move is None]

    def facts_and_cases(self) -> list[tuple[Entry, Entry]]:
        """Each part that holds outright, with each on the same subject that it may rule out."""
        facts = [each for each in self.leaves if each not in self.optional]
        cases = [each for each in self.leaves if each in self.optional]
        return [(a, b) for a in facts for b in cases if _topic(a.tree) == _topic(b.tree)]

    def may_hide_steps(self) -> bool:
        """No rule applies "all cats purr" to Tom, so a branch may stay open for want of one."""
        move = self.moves[self.root]
        has_several = move is not None and len(move.branches[0]) > 1
        return has_several and any(subject_kind(each.tree) != "definite" for each in self.leaves)


def _names(tree: Node) -> set[str]:
    return {
        w.form.lower()
        for w in tree.words
        if w.tag.startswith("NNP") or (w.form[0].isupper() and w is not tree.words[0])
    }


def _topic(tree: Node) -> str:
    """The words of the subject, or of the whole if it is only a phrase."""
    subject = (tree.having("nsubj") or [tree])[0]
    return " ".join(w.form.lower() for w in subject.words if w.lemma not in ("a", "an", "the"))


def about_the_same_thing(first: Entry, second: Entry) -> bool:
    """Models call any two unrelated sentences a contradiction, with full confidence."""
    if first.value != second.value:
        given, claimed = (first, second) if first.value else (second, first)
        return _names(claimed.tree) <= {word.form.lower() for word in given.tree.words}
    return _topic(first.tree) == _topic(second.tree) and _names(first.tree) == _names(second.tree)


def are_unrelated(premise: Node, hypothesis: Node) -> bool:
    """The hypothesis is about someone whom the premise never names, and cannot be at odds with it.

    "Al won the race" does rule out "Bo won the race", but not "Bo did not win it".
    """
    subjects = [each.having("nsubj")[:1] for each in (premise, hypothesis)]
    if not all(own and own[0].tag == "NNP" and not own[0].having("det") for own in subjects):
        return False
    said = {word.lemma for word in premise.words}
    if not said.isdisjoint(word.lemma for word in subjects[1][0].words):
        return False
    is_denial = any(each.lemma in ("not", "never") for each in hypothesis.having("advmod"))
    things = {word.lemma for word in hypothesis.words if word.tag.startswith(("NN", "PRP"))}
    return is_denial or (said.isdisjoint(things) and len(things) > 1)
