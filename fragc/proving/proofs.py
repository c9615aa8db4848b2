"""A proof that claims cannot hold together: a closed tableau as numbered steps."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count

from ..logic.formulas import Formula
from ..logic.signatures import signature_of
from ..logic.traversal import rename_symbols
from .first_order_rules import FormulaBranch, Signed, Table
from .satisfiability import Claim
from .tableau import Budget, Move, Tree, close


@dataclass
class Step:
    """`rule` is a claim's source at the root. `closes` has the steps that end the branch here.

    The steps that one use of a rule adds have one `move`, which is 0 at the root.
    """

    number: int
    parent: int | None
    value: bool
    formula: Formula
    english: str | None
    rule: str
    sources: list[int] = field(default_factory=list)
    move: int = 0
    closes: list[int] = field(default_factory=list)

    @property
    def sign(self) -> str:
        return "FT"[self.value]

    @property
    def reason(self) -> str:
        return f"{self.rule} on {', '.join(map(str, self.sources))}" if self.sources else self.rule

    def as_json(self) -> dict[str, object]:
        return {
            "step": self.number,
            "parent": self.parent,
            "sign": self.sign,
            "formula": str(self.formula),
            "english": self.english,
            "rule": self.rule,
            "sources": self.sources,
            "move": self.move,
            "closes": self.closes,
        }


def closure(closes: Sequence[object]) -> str:
    if len(closes) == 1:
        return f"{closes[0]} denies that something is itself"
    return f"{' and '.join(map(str, closes))} clash"


def prove(
    claims: Sequence[Claim], english: Callable[[Formula], str | None], deadline: float
) -> list[Step] | None:
    """None if a branch stays open, and so the claims can all hold. Raises OutOfBudget."""
    constants = {name: None for each in claims for name in signature_of(each.formula).constants}
    budget = Budget(deadline)
    table = Table(constants, budget)
    roots = [table.signed(claim.formula, claim.value) for claim in claims]
    tree = close(FormulaBranch(table), roots, budget)
    if tree is None:
        return None
    writer = _Writer(list(constants), english)
    numbers: dict[Signed, int] = {}
    for claim, root in zip(claims, roots, strict=True):
        number = len(writer.steps) + 1
        writer.steps.append(
            Step(
                number,
                number - 1 or None,
                claim.value,
                claim.formula,
                claim.english,
                claim.source,
            )
        )
        numbers.setdefault(root, number)
    writer.write(tree, numbers, len(claims))
    return writer.steps


class _Writer:
    def __init__(self, constants: list[str], english: Callable[[Formula], str | None]) -> None:
        self.steps: list[Step] = []
        self._english = english
        self._moves = count(1)
        self._names = {name: name for name in constants}
        taken = {name.upper() for name in constants}
        self._unused = (name for number in count(1) if (name := f"C{number}") not in taken)

    def write(self, tree: Tree[Signed], numbers: dict[Signed, int], last: int) -> None:
        for move in tree.moves:
            last = self._add(move, next(self._moves), move.branches[0], numbers, last)
        if tree.split is None:
            self.steps[last - 1].closes = sorted(numbers[entry] for entry in tree.clash)
            return
        split = next(self._moves)
        for entries, subtree in zip(tree.split.branches, tree.subtrees, strict=True):
            own = numbers.copy()
            self.write(subtree, own, self._add(tree.split, split, entries, own, last))

    def _add(
        self,
        move: Move[Signed],
        serial: int,
        entries: Sequence[Signed],
        numbers: dict[Signed, int],
        last: int,
    ) -> int:
        cited = [numbers[source] for source in move.sources]
        for entry in entries:
            formula, number = self._named(entry.formula), len(self.steps) + 1
            english = self._english(formula)
            step = Step(number, last, entry.value, formula, english, move.rule, cited, serial)
            self.steps.append(step)
            last = numbers[entry] = number
        return last

    def _named(self, formula: Formula) -> Formula:
        """Witnesses are called C1, C2, ... in the order in which the proof meets them."""
        signature = signature_of(formula)
        for constant in signature.constants:
            if constant not in self._names:
                self._names[constant] = next(self._unused)
        return rename_symbols(formula, {each: each for each in signature.predicates}, self._names)


def children_of(steps: Sequence[Step]) -> dict[int | None, list[Step]]:
    children: dict[int | None, list[Step]] = {}
    for step in steps:
        children.setdefault(step.parent, []).append(step)
    return children


def run_from(step: Step, children: dict[int | None, list[Step]]) -> Iterator[Step]:
    """The step and those below it, until the branch ends or splits."""
    yield step
    while len(below := children.get(step.number, [])) == 1:
        step = below[0]
        yield step


def drawn(steps: Sequence[Step]) -> Iterator[str]:
    """The tableau as lines of text."""
    children = children_of(steps)
    pending = [(steps[0], "", "")]
    while pending:
        first, lead, indent = pending.pop()
        for step in run_from(first, children):
            said = step.english or step.formula
            yield f"{lead}{step.number}. {step.sign}: {said}  [{step.reason}]"
            lead = indent
        if step.closes:
            yield f"{indent}× {closure(step.closes)}"
        for at, child in enumerate(reversed(children.get(step.number, []))):
            twig, stem = ("├─ ", "│  ") if at else ("└─ ", "   ")
            pending.append((child, indent + twig, indent + stem))
