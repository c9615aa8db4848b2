"""A proof that claims cannot hold together: a closed tableau as numbered steps."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import count

from fragc import limits
from fragc.logic.formulas import Formula
from fragc.logic.signatures import signature_of
from fragc.logic.traversal import rename_symbols

from .first_order_rules import FormulaBranch, Signed, Table
from .guidance import guided_branch
from .satisfiability import Claim
from .steps import Root, Step, numbered
from .tableau import Budget, OutOfBudget, Tree, close

_UNGUIDED_WORK = 50_000


def prove(
    claims: Sequence[Claim], english: Callable[[Formula], str | None], deadline: float
) -> list[Step] | None:
    """None if a branch stays open, and so the claims can all hold. Raises OutOfBudget."""
    constants = {name: None for each in claims for name in signature_of(each.formula).constants}
    table = Table(constants, Budget(deadline))
    roots = [table.signed(claim.formula, claim.value) for claim in claims]
    tree = _closed_tableau(table, roots, deadline)
    if tree is None:
        return None
    names = _Names(list(constants))

    def describe(entry: Signed) -> tuple[bool, Formula, str | None]:
        formula = names.given(entry.formula)
        return entry.value, formula, english(formula)

    given = [
        Root(root, claim.source, claim.value, claim.formula, claim.english)
        for claim, root in zip(claims, roots, strict=True)
    ]
    return numbered(given, tree, describe)


def _closed_tableau(table: Table, roots: Sequence[Signed], deadline: float) -> Tree[Signed] | None:
    """The plain search gives the most natural proofs, so Z3 guides only where that is slow."""
    empty, budget = FormulaBranch(table), table.budget
    with suppress(OutOfBudget), budget.at_most(_UNGUIDED_WORK):
        return close(empty, roots, budget)
    with suppress(OutOfBudget), budget.at_most(limits.TABLEAU_WORK // 2):
        if (guided := guided_branch(table, roots, deadline)) is not None:
            return close(guided, roots, budget)
    return close(empty, roots, budget)


class _Names:
    """Witnesses are called C1, C2, ... in the order in which the proof meets them."""

    def __init__(self, constants: list[str]) -> None:
        self._names = {name: name for name in constants}
        taken = {name.upper() for name in constants}
        self._unused = (name for number in count(1) if (name := f"C{number}") not in taken)

    def given(self, formula: Formula) -> Formula:
        signature = signature_of(formula)
        for constant in signature.constants:
            if constant not in self._names:
                self._names[constant] = next(self._unused)
        return rename_symbols(formula, {each: each for each in signature.predicates}, self._names)
