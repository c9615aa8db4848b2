"""Measures the shortest proof that a sentence has its value in a world.

A proof cites facts, each of which says that something is so or is not. That some individual meets
a condition is proved by one witness. That none does, or how many do, takes a case split: a proof
for each individual in turn.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from fragc.logic.bit_rows import Bools
from fragc.logic.counting import COMPARISONS
from fragc.logic.formulas import And, Atom, Formula, Not, Or, Quantified, Quantifier, Term
from fragc.logic.structures import Structure, store_of

Costs = NDArray[np.float64]
# A cost is its facts times this, plus its splits. So the fewest facts win, and then fewest splits.
_FACT = 2**26


class ProofSize(NamedTuple):
    """A fact counts each time that it is cited."""

    facts: int
    case_splits: int


class Worlds(NamedTuple):
    """Some worlds over one domain. A predicate has an axis for the world, then one an argument."""

    size: int
    predicates: Mapping[str, Bools]
    positions: Mapping[str, int]

    @staticmethod
    def of(structure: Structure) -> Worlds:
        store, size, predicates = store_of(structure), len(structure.domain), {}
        for predicate, arity in structure.predicates.items():
            facts = as_booleans(store.rows(predicate)[:, 0], size)
            predicates[predicate] = facts.reshape(1, *[size] * (arity or 0))
        return Worlds(size, predicates, store.positions)


def as_booleans(sets: NDArray[np.uint64], size: int) -> Bools:
    """Spreads each set of individuals along a new last axis."""
    members: Bools = sets[..., None] >> np.arange(size, dtype=np.uint64) & np.uint64(1) != 0
    return members


def proof_sizes(formula: Formula, worlds: Worlds) -> list[ProofSize]:
    """Returns the size of the formula's proof, or else of its refutation, in each world."""
    costs = np.minimum(*_costs(formula, worlds, ()))
    return [ProofSize(*divmod(int(cost), _FACT)) for cost in costs]


def with_difficulty(
    batch: pa.RecordBatch,
    levels: Sequence[int | None],
    proofs: Sequence[ProofSize],
    depths: Sequence[int],
) -> pa.RecordBatch:
    """Adds the columns that a row has only with a level or with evidence."""
    counts = {
        "level": levels,
        "proof_size": [each.facts for each in proofs],
        "case_splits": [each.case_splits for each in proofs],
        "quantifier_depth": depths,
    }
    batch = batch.append_column("task", pa.repeat("check", len(batch)))
    for name, values in counts.items():
        batch = batch.append_column(name, pa.array(values, pa.int64()))
    return batch


def _costs(formula: Formula, worlds: Worlds, bound: tuple[Term, ...]) -> tuple[Costs, Costs]:
    """The costs of a proof and of a refutation, one of which is infinite.

    They have an axis for the world and one for each bound variable, of length 1 if it is not used.
    """
    match formula:
        case Not(operand):
            proof, refutation = _costs(operand, worlds, bound)
            return refutation, proof
        case And(operands):
            proofs, refutations = zip(*(_costs(e, worlds, bound) for e in operands), strict=True)
            return reduce(np.add, proofs), reduce(np.minimum, refutations)
        case Or(operands):
            return _costs(Not(And(tuple(map(Not, operands)))), worlds, bound)
        case Quantified(Quantifier.ALL, variable, restrictor, scope):
            counterexample = Quantified(Quantifier.SOME, variable, restrictor, Not(scope))
            return _costs(Not(counterexample), worlds, bound)
        case Quantified(Quantifier.SOME, variable):
            proof, refutation = _costs(formula.body, worlds, (*bound, variable))
            return proof.min(axis=-1), refutation.sum(axis=-1) + 1
        case Quantified():
            return _count_costs(formula, worlds, (*bound, formula.variable))
    assert isinstance(formula, Atom), f"no sentence of the task has {formula}"
    holds = _truth(formula, worlds, bound)
    return np.where(holds, _FACT, np.inf), np.where(holds, np.inf, _FACT)


def _count_costs(count: Quantified, worlds: Worlds, bound: tuple[Term, ...]) -> tuple[Costs, Costs]:
    assert count.restrictor is not None
    proof, refutation = _costs(count.body, worlds, bound)
    if count.number is None:
        cases = np.isfinite(_costs(count.restrictor, worlds, bound)[0]).sum(axis=-1)
    doubled = cases if count.number is None else 2 * count.number
    holds = COMPARISONS[count.kind](2 * np.isfinite(proof).sum(axis=-1), doubled)
    cost = np.minimum(proof, refutation).sum(axis=-1) + 1
    return np.where(holds, cost, np.inf), np.where(holds, np.inf, cost)


def _truth(atom: Atom, worlds: Worlds, bound: tuple[Term, ...]) -> Bools:
    facts = worlds.predicates[atom.predicate]
    places = [slice(None) if t in bound else worlds.positions[t.name] for t in atom.arguments]
    facts = facts[:, *places]
    axes = [bound.index(term) for term in atom.arguments if term in bound]
    if axes != sorted(axes):
        facts = facts.swapaxes(1, 2)
    return facts.reshape(-1, *[worlds.size if at in axes else 1 for at in range(len(bound))])
