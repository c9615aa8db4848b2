"""Finds the smallest world in which claims hold: the fewest individuals, then minimal facts."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from fragc import limits
from fragc.english.words.lexicon import bundled
from fragc.english.writing.glossary import Glossary, spoken
from fragc.english.writing.passages import write_passage
from fragc.english.writing.prose_glossary import ProseGlossary
from fragc.english.writing.worlds import described_world, suits_a_passage
from fragc.errors import FragcError, VerificationError
from fragc.logic.fact_store import FactStore
from fragc.logic.formulas import Atom, Constant, Formula, symbol_for
from fragc.logic.signatures import Signature
from fragc.logic.structure_json import write_json_structure
from fragc.logic.structures import Structure, structure_of
from fragc.logic.traversal import rename_symbols

from .claims import Claim
from .smt.grounding import Grounding, ground_atoms
from .smt.solver import Query

Fact = tuple[Any, ...]
_SPARE_NAMES = "Ann Bo Cy Di Ed Flo Gus Hal Ida Jo Kit Lou".split()


class World(NamedTuple):
    """A structure and its passage. `passage` is None if no passage would read back as it.

    The world of a problem in prose may then have a `description`, which is only for people.
    """

    structure: Structure
    passage: str | None
    description: str | None = None

    def __str__(self) -> str:
        return self.passage or self.description or write_json_structure(self.structure)


class NoWorld(Exception):
    """No world was found. The message says how far the search got."""


def smallest_world(
    claims: Sequence[Claim], signature: Signature, glossary: Glossary, deadline: float
) -> World:
    formulas = [claim.asserted for claim in claims]
    least = max(1, len(signature.constants))
    most = len(signature.constants) + limits.UNNAMED_INDIVIDUALS
    for size in range(least, most + 1):
        try:
            facts = _fewest_facts(formulas, signature, size, deadline)
        except NoWorld as stop:
            tried = f"{_none_up_to(size - 1)}, and " if size > least else ""
            raise NoWorld(f"{tried}the search among {size} {stop}") from None
        if facts is not None:
            return _world(formulas, signature, glossary, size, facts)
    raise NoWorld(_none_up_to(most))


def _none_up_to(size: int) -> str:
    return f"there is no such world with distinct names and up to {size} individuals"


def _fewest_facts(
    formulas: Sequence[Formula], signature: Signature, size: int, deadline: float
) -> list[Fact] | None:
    if sum(ground_atoms(formula, size, 1) for formula in formulas) > limits.GROUND_ATOMS // 10:
        raise NoWorld("is too large")
    names: dict[Fact, str] = {}
    positions = {name: at for at, name in enumerate(signature.constants)}
    grounding = Grounding(size, positions, lambda fact: names.setdefault(fact, f"f{len(names)}"))
    claims = [f"(assert {grounding.ground(formula, {})})" for formula in formulas]
    script = [f"(declare-const {name} Bool)" for name in names.values()]
    script += [
        f"(define-fun {name} () Bool {term})" for name, term in grounding.quantifiers.values()
    ]
    query = Query("".join(script + claims), deadline)

    def has_model(*false: str) -> bool:
        answer = query.check(false)
        if answer is None:
            raise NoWorld("ran out of time")
        return answer

    if not has_model():
        return None
    # Facts are dropped in a fixed order, so the world does not depend on Z3's search. Reflexive
    # facts, and those about the last individuals, are dropped first.
    true = query.true_booleans()
    for fact in sorted(names, key=lambda f: (len(f) - len(set(f)), f[1:], f[0]), reverse=True):
        if names[fact] in true and has_model(names[fact]):
            true = query.true_booleans()
        query.fix(names[fact], names[fact] in true)
    return [fact for fact, name in names.items() if name in true]


def _world(
    formulas: Sequence[Formula],
    signature: Signature,
    glossary: Glossary,
    size: int,
    facts: list[Fact],
) -> World:
    # Imported here, since most questions need no world and Numba is slow to load.
    from fragc.checking.evaluation import evaluate

    taken = {symbol.casefold() for symbol in (*signature.constants, *signature.predicates)}
    unused = [
        n
        for n in (*_SPARE_NAMES, *sorted(bundled().words_with("name")))
        if n.casefold() not in taken
    ]
    words_of = (
        (lambda name: name.replace("_", " ")) if isinstance(glossary, ProseGlossary) else spoken
    )
    domain = [*map(words_of, signature.constants), *dict.fromkeys(unused)][:size]
    predicates = {each: symbol_for(each) for each in signature.predicates}
    constants = {each: symbol_for(each) for each in signature.constants}
    try:
        lemmas = {each: (each,) for each in signature.predicates if each in glossary.parts}
        store = FactStore(domain, signature.predicates, lemmas=lemmas)
        for predicate, *positions in facts:
            store.add(predicates[predicate], positions)
        structure = structure_of(store)
        values = [evaluate(structure, rename_symbols(f, predicates, constants)) for f in formulas]
    except FragcError as error:
        raise NoWorld(f"a world was found, but {error.message}") from None
    if not all(values):
        raise VerificationError(
            f"VERIFICATION FAILED: Z3 finds {formulas[values.index(False)]} true in {structure!r},"
            " and the kernel finds it false. This is a fault in fragc; trust neither answer"
        )
    passage = _passage(structure, signature, glossary, facts)
    if passage is None and isinstance(glossary, ProseGlossary):
        individuals = [Constant(symbol_for(name)) for name in domain]
        true = [Atom(own, tuple(individuals[at] for at in places)) for own, *places in facts]
        return World(structure, None, described_world(individuals, true, glossary))
    return World(structure, passage)


def _passage(
    structure: Structure, signature: Signature, glossary: Glossary, facts: list[Fact]
) -> str | None:
    # "LovedBy" has no verb's forms.
    if any(n > 1 and not (p.islower() or p.istitle()) for p, n in signature.predicates.items()):
        return None
    if isinstance(glossary, ProseGlossary) and not suits_a_passage(signature, glossary):
        return None
    # A passage calls every individual a person, which this world may deny.
    people = [each for each in signature.predicates if each.casefold() == "person"]
    if any((each, at) not in facts for each in people for at in range(len(structure.domain))):
        return None
    try:
        passage = write_passage(structure, glossary)
    except FragcError:
        return None
    return None if isinstance(glossary, ProseGlossary) and "_" in passage else passage
