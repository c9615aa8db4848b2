"""Asks MiniSat about a problem's sentences: for a world, or for the premises that clash."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from pysat.solvers import Minisat22

from .forms import FilledForm
from .ground.clause_templates import ClosedDomain, GroundDomain, SkolemDomain, clause_template

# The symbol of identity. Those of words are never negative.
_IDENTITY = -1


class _Atoms(NamedTuple):
    """The solver's literals for one predicate on every tuple. A polarity indexes the first two."""

    negative: list[int]
    positive: list[int]
    arity: int


class GroundWorld(NamedTuple):
    size: int
    model: Sequence[int]
    atoms: Mapping[int, _Atoms]

    def facts(self, predicate: int) -> Iterator[tuple[int, ...]]:
        """Yields the tuples of individuals of which the predicate holds."""
        _, variables, arity = self.atoms[predicate]
        for variable, each in zip(variables, product(range(self.size), repeat=arity), strict=True):
            if variable <= len(self.model) and self.model[variable - 1] > 0:
                yield each


class Hardness(NamedTuple):
    """The measured difficulty of a proof, as docs/problems.md defines it."""

    proof_size: int
    case_splits: int
    quantifier_depth: int


class _SentenceSolver:
    """An incremental solver. A sentence is encoded once, and is switched on by its selector."""

    def __init__(self, domain: GroundDomain) -> None:
        self._domain, self._size = domain, domain.size
        self._solver = Minisat22()
        self._variables = 0
        self._atoms: dict[int, _Atoms] = {}
        self._selectors: dict[FilledForm, int] = {}

    def selectors(self, sentences: Iterable[FilledForm]) -> list[int]:
        known = self._selectors.get
        return [known(each) or self._encode(each) for each in sentences]

    def allows(self, selectors: Sequence[int]) -> bool:
        # Unlike `solve`, this leaves Ctrl-C to Python. No budget is set, so it always answers.
        return bool(self._solver.solve_limited(selectors, expect_interrupt=True))

    def clash(self, selectors: Sequence[int]) -> set[int] | None:
        """Returns some of the selectors whose sentences cannot all be true, if it finds any."""
        return None if self.allows(selectors) else set(self._solver.get_core() or ())

    def _new_variables(self, count: int) -> list[int]:
        self._variables += count
        return list(range(self._variables - count + 1, self._variables + 1))

    def _atoms_of(self, predicate: int, arity: int) -> _Atoms:
        if predicate not in self._atoms:
            variables = self._new_variables(self._size**arity)
            self._atoms[predicate] = _Atoms([-each for each in variables], variables, arity)
        return self._atoms[predicate]

    def _encode(self, sentence: FilledForm) -> int:
        form, symbols, first_witness, first_function = sentence
        names = tuple([symbols[slot] for slot in form.names])
        template = clause_template(
            form.skeleton, self._domain, names, first_witness, first_function
        )
        self._variables += 1
        selector = self._selectors[sentence] = self._variables
        table, known = [-selector], self._atoms.get
        for (slot, is_positive), arity in zip(form.literals, form.skeleton.arities, strict=True):
            atoms = known(symbols[slot]) or self._atoms_of(symbols[slot], arity)
            table += atoms.positive if is_positive else atoms.negative
        if template.has_identity:
            identity = self._atoms_of(_IDENTITY, 2)
            table += identity.positive + identity.negative
        if template.auxiliaries:
            auxiliaries = self._new_variables(template.auxiliaries)
            table += auxiliaries + [-each for each in reversed(auxiliaries)]
        add = self._solver.add_clause
        for clause in template.clauses:
            add(clause(table))
        return selector


class WorldFinder(_SentenceSolver):
    """Finds worlds of one size, in which names are unique and none of these nouns is empty.

    So a world that it finds is one with or without unique names and existential import.
    """

    def __init__(self, size: int, nouns: Iterable[int]) -> None:
        super().__init__(ClosedDomain(size))
        for noun in nouns:
            self._solver.add_clause(self._atoms_of(noun, 1).positive)

    def world(self, sentences: Iterable[FilledForm]) -> GroundWorld | None:
        if not self.allows(self.selectors(sentences)):
            return None
        return GroundWorld(self._size, self._solver.get_model(), self._atoms)

    def needs_each(self, core: Sequence[FilledForm], others: Sequence[FilledForm]) -> bool:
        """Whether the others have a world with the core, whichever of its sentences is dropped."""
        own, kept = self.selectors(core), self.selectors(others)
        return all(self.allows(kept + own[:at] + own[at + 1 :]) for at in range(len(own)))


class Refuter(_SentenceSolver):
    """Finds clashes. They assume neither unique names nor existential import."""

    def __init__(self, domain: SkolemDomain) -> None:
        super().__init__(domain)

    def minimal(self, selectors: Sequence[int], kept: Sequence[int]) -> list[int]:
        """Drops selectors, the first ones first, while the rest still clash with those kept."""
        needed, untried = list(kept), list(selectors)
        while untried:
            first = untried.pop(0)
            if (clash := self.clash(needed + untried)) is None:
                needed.append(first)
            else:
                untried = [each for each in untried if each in clash]
        return needed[len(kept) :]

    def case_splits(self, sentences: Iterable[FilledForm]) -> int | None:
        """Asserts the sentences for good, and counts the guesses that a refutation takes back."""
        for selector in self.selectors(sentences):
            self._solver.add_clause((selector,))
        return None if self.allows(()) else max(0, self._solver.accum_stats()["conflicts"] - 1)


def hardness_of(
    core: Sequence[FilledForm], goal: Sequence[FilledForm], domain: SkolemDomain
) -> Hardness | None:
    """Measures the refutation of the core with the goal. Returns None if none is found."""
    splits = Refuter(domain).case_splits([*core, *goal])
    if splits is None:
        return None
    return Hardness(len(core), splits, max(each.form.skeleton.depth for each in (*core, *goal)))
