"""Whether signed formulas can hold together, according to Z3, and which of them clash."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from ..logic.formulas import Formula
from ..logic.signatures import Signature
from ..logic.solver_formats import smt_declarations
from .encoding import ORDER, assertion
from .solver import Query

# Units of Z3's resource limit for a first try: some tenths of a second.
_QUICK = 500_000
# Z3 often misses a small model when it may also look for large ones.
_FINITE_SIZES = (1, 2, 3, 4, 6, 8, 12)


@dataclass(frozen=True, eq=False)
class Claim:
    """That a formula has a value. `source` is where it is from, and `english` its sentence."""

    source: str
    formula: Formula
    english: str | None = None
    value: bool = True

    @cached_property
    def command(self) -> str:
        return assertion(self.formula, self.value)


class Prover:
    """Questions over one signature, which share so many seconds."""

    def __init__(self, signature: Signature, seconds: float) -> None:
        self._sort, *symbols = smt_declarations(signature)
        self._symbols = "".join([*symbols, ORDER])
        self.deadline = time.monotonic() + seconds

    def satisfiable(
        self, cases: Sequence[Sequence[Claim]], patient: bool = True
    ) -> list[bool | None]:
        """An answer for each case, or None. Without `patient`, only quick tries are made."""
        scripts = [self._symbols + "".join(claim.command for claim in case) for case in cases]
        answers: list[bool | None] = [None] * len(cases)
        for size, effort in self._tries(patient):
            for at, script in enumerate(scripts):
                if answers[at] is None:
                    answers[at] = self._ask(script, size, effort, answers[at:].count(None))
            if None not in answers:
                break
        return answers

    def _tries(self, patient: bool) -> Iterator[tuple[int | None, int]]:
        for effort in (_QUICK, 10 * _QUICK) if patient else (_QUICK,):
            yield from ((size, effort) for size in (None, *_FINITE_SIZES))
        if patient:
            yield None, 0

    def _ask(self, script: str, size: int | None, effort: int, sharers: int) -> bool | None:
        now = time.monotonic()
        deadline = self.deadline if effort else now + (self.deadline - now) / sharers
        if now >= deadline:
            return None
        if size is None:
            return Query(self._sort + script, deadline, effort).check()
        individuals = "".join(f"(i{at})" for at in range(size))
        sort = f"(declare-datatypes ((Individual 0)) (({individuals})))"
        # Having no model of one size settles nothing.
        return Query(sort + script, deadline, effort).check() or None

    def core(self, kept: Sequence[Claim], candidates: Sequence[Claim]) -> list[Claim]:
        """Of candidates that clash with `kept`, some that still do and of which none can go.

        Later ones go first, so the result does not depend on Z3's search. One whose removal is
        left undecided stays.
        """
        core = list(candidates)
        blocks = [(0, len(core))] if core else []
        while blocks:
            start, end = blocks.pop()
            if self.satisfiable([[*core[:start], *core[end:], *kept]], patient=False) == [False]:
                del core[start:end]
            elif end - start > 1 and time.monotonic() < self.deadline:
                middle = (start + end) // 2
                blocks += [(start, middle), (middle, end)]
        return core
