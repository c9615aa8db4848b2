"""The checker's own evaluator, prover and fast reader agree with fragc's independent ones."""

import random
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

import fragc
from fragc.evidence.deciding.equivalence import are_equivalent
from fragc.evidence.deciding.grounding import LazyGrounding
from fragc.evidence.deciding.nodes import closed_formula, formula_of
from fragc.evidence.deciding.printed_formulas import read_closed_formula, read_printed
from fragc.evidence.deciding.small_models import SmallModel
from fragc.logic import And, Atom, Constant, Iff, Implies, Not, Or, Quantifier, reference
from fragc.logic.formulas import quantify, symbol_for, variable_at
from fragc.logic.structures import store_of
from fragc.logic.traversal import map_children, subformulas
from fragc.strategies import first_order_formulas, structures

FORMULAS = first_order_formulas(depth=4, names=2, counting=True)
STRUCTURES = structures(min_size=2, max_size=5)


def value_in(structure, node):
    store = store_of(structure)
    facts = [(each, fact) for each in structure.predicates for fact in store.facts(each)]
    names = {symbol_for(name): at for at, name in enumerate(structure.domain)}
    return SmallModel(structure.domain, facts).holds(node, names)


def random_formula(rng, depth, bound=()):
    """So few words that sets of these formulas often clash."""
    part = partial(random_formula, rng, depth - 1)
    if depth == 0 or (bound and rng.random() < 0.2):
        terms = rng.choices([*bound, *bound, Constant("Ann")], k=rng.choice([1, 1, 2]))
        atom = Atom(rng.choice(["judge", "spy"]) if len(terms) == 1 else "warn", tuple(terms))
        return rng.choice([atom, Not(atom)])
    if not bound or (len(bound) < 2 and rng.random() < 0.6):
        variable = variable_at(len(bound))
        return quantify(rng.choice(list(Quantifier)[:2]), variable, part((*bound, variable)))
    sides = part(bound), part(bound)
    return rng.choice([And(sides), And(sides), Or(sides), Implies(*sides), Iff(*sides)])


@given(FORMULAS, STRUCTURES)
def test_a_small_model_agrees_with_the_reference_evaluator(formula, structure):
    closed = closed_formula(formula)
    expected = reference.holds(structure, formula)
    assert value_in(structure, closed.node) == expected
    assert value_in(structure, closed.negation().node) != expected
    assert reference.holds(structure, formula_of(closed.node)) == expected


@given(first_order_formulas(depth=4, names=2), STRUCTURES, st.sampled_from(["nltk", "unicode"]))
def test_the_fast_reader_agrees_with_the_full_one(formula, structure, form):
    text = fragc.format_formula(formula, form)
    fast, full = read_closed_formula(text), closed_formula(fragc.parse_formula(text))
    assert value_in(structure, fast.node) == value_in(structure, full.node)
    assert (fast.arities, set(fast.constants)) == (full.arities, set(full.constants))


def test_the_fast_reader_takes_what_is_generated(generated):
    rows = generated(rows=20, task="translate", level="1-10")
    for text in (row[column] for row in rows for column in ("label", "formula")):
        assert read_printed(text).node == closed_formula(fragc.parse_formula(text)).node


@pytest.mark.parametrize(
    "text",
    ["P(a) & Q(a) | R(a)", "P(a) -> Q(a) -> R(a)", "P(x)", "(P(a)", "P(a) & P(a,b)", "P(a))", ""],
)
def test_the_fast_reader_leaves_the_rest_to_the_full_one(text):
    assert read_printed(text) is None


@pytest.mark.parametrize("cases", [60, pytest.param(400, marks=pytest.mark.thorough)])
def test_grounding_agrees_with_z3(cases):
    rng, answers = random.Random(0), []
    for _ in range(cases):
        formulas = [random_formula(rng, 3) for _ in range(4)]
        grounding = LazyGrounding(list(map(closed_formula, formulas)))
        # One grounding answers for several subsets in turn, as it does for a list of premises.
        for chosen in ([0, 1, 2, 3], [0, 1, 3]):
            answers.append(grounding.is_satisfiable(chosen))
            expected = fragc.sat([formulas[at] for at in chosen]).label
            assert expected == {True: "satisfiable", False: "unsatisfiable"}[answers[-1]]
    assert min(answers.count(True), answers.count(False)) > cases / 4


@pytest.mark.parametrize("cases", [60, pytest.param(400, marks=pytest.mark.thorough)])
def test_equivalence_agrees_with_z3(cases):
    rng, answers = random.Random(1), []

    def changed(formula, target):
        if formula is target:
            others = [Not(Not(target)), Not(target), Or((target, Atom("spy", (Constant("Ann"),))))]
            return rng.choice(
                [*others, Implies(Not(target), target), Iff(target, Iff(target, target))]
            )
        return map_children(formula, lambda part: changed(part, target))

    for _ in range(cases):
        first = random_formula(rng, 4)
        second = changed(first, rng.choice(list(subformulas(first))))
        answers.append(are_equivalent(closed_formula(first), closed_formula(second)))
        assert answers[-1] == (fragc.sat([Not(Iff(first, second))]).label == "unsatisfiable")
    assert min(answers.count(True), answers.count(False)) > cases / 8
