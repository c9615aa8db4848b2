"""Whether subsets of some statements can be true together, by the quickest method that can tell."""

from __future__ import annotations

from collections.abc import Sequence

from fragc import limits
from fragc.errors import FragcError
from fragc.evidence.faults import InvalidEvidence
from fragc.logic.formulas import conjoin
from fragc.logic.signatures import signature_of

from .grounding import LazyGrounding
from .nodes import ClosedFormula, formula_of


class SubsetDecider:
    """Grounding decides nearly every case. Z3 takes identity, counts and whatever is left."""

    def __init__(self, statements: Sequence[ClosedFormula]) -> None:
        self._statements = statements
        has_identity = any(each.has_identity for each in statements)
        self._grounding = None if has_identity else LazyGrounding(statements)

    def is_satisfiable(self, chosen: Sequence[int]) -> bool:
        """Raises `InvalidEvidence` if no method can tell within its budget."""
        answer = self._grounding.is_satisfiable(chosen) if self._grounding else None
        if answer is None:
            answer = _by_z3([self._statements[at] for at in chosen])
        if answer is None:
            raise InvalidEvidence("the evidence could not be checked within the limits")
        return answer

    def minimal_clash(self, candidates: Sequence[int], given: Sequence[int]) -> list[int]:
        """Drops candidates, the last first, for as long as the rest still clash with the given."""
        kept = list(candidates)
        for at in reversed(candidates):
            if not self.is_satisfiable([*(each for each in kept if each != at), *given]):
                kept.remove(at)
        return kept


def _by_z3(statements: Sequence[ClosedFormula]) -> bool | None:
    """Z3's own count of its work ends each attempt, so the outcome is the same on any machine."""
    # Imported here, since most checks do not need Z3 and it is slow to load.
    from fragc.proving.claims import Claim
    from fragc.proving.satisfiability import Prover
    from fragc.proving.smt.solver import forget_queries

    if not statements:
        return True
    claims = [Claim("", formula_of(each.node)) for each in statements]
    forget_queries()
    try:
        signature = signature_of(conjoin(each.formula for each in claims))
        prover = Prover(signature, limits.EVIDENCE_BACKSTOP_SECONDS)
        return prover.satisfiable([claims], patient=False)[0]
    except FragcError:
        return None
