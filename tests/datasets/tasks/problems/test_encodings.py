"""The two ground encodings, against Z3 and the reference evaluator, on random sentences."""

import random
from collections import Counter
from itertools import product

import pytest

from fragc.datasets.tasks.problems.forms import FilledForm, form_of
from fragc.datasets.tasks.problems.ground.clause_templates import SkolemDomain
from fragc.datasets.tasks.problems.ground.skeletons import holds_of_two
from fragc.datasets.tasks.problems.patterns import patterns_of
from fragc.datasets.tasks.problems.solvers import Refuter, WorldFinder, hardness_of
from fragc.datasets.words import WordKind
from fragc.english.syntax.grammars import load_grammar
from fragc.logic import reference
from fragc.logic.formulas import conjoin
from fragc.logic.signatures import signature_of
from fragc.logic.structures import Structure
from fragc.proving.claims import Claim
from fragc.proving.satisfiability import Prover
from tests.marks import thorough

FRAGMENTS = ["relational", "anaphora", *thorough("relative-transitive", "counting", "full")]
SYMBOLS = {
    WordKind.NAME: [0, 1],
    WordKind.NOUN: [2, 3],
    WordKind.ADJECTIVE: [2, 3],
    WordKind.VERB: [4],
}
WORDS = ["P0", "P1", "judge", "poet", "warn"]


def random_sentences(fragment, count, rng):
    """Each form comes with its negation, on few symbols, so that many sets clash or nearly do."""
    grammar, sentences, roots, functions = load_grammar(fragment), [], 2, 0
    forms = [form_of(each, grammar) for each in rng.choices(patterns_of(grammar), k=count)]
    for form in [*forms, *(each.negation for each in forms)]:
        symbols = tuple(rng.choice(SYMBOLS[kind]) for kind in form.pattern.slots)
        sentences.append(FilledForm(form, symbols, roots, functions))
        roots, functions = roots + form.skeleton.witnesses, functions + form.skeleton.functions
    return sentences, SkolemDomain(roots, functions)


def formula_of(sentence):
    return sentence.form.pattern.filled([WORDS[each] for each in sentence.symbols])


def structure_of(size, facts):
    people = [f"P{at}" for at in range(size)]
    named = {
        WORDS[symbol]: [tuple(people[at] for at in each) for each in own]
        for symbol, own in facts.items()
    }
    return Structure(people, named)


@pytest.mark.parametrize("fragment", FRAGMENTS)
def test_a_world_is_a_model_and_a_clash_is_a_proof(fragment):
    rng, outcomes = random.Random(1), Counter()
    for _ in range(50):
        sentences, domain = random_sentences(fragment, rng.randint(1, 2), rng)
        formulas = list(map(formula_of, sentences))
        if world := WorldFinder(4, [2]).world(sentences):
            model = structure_of(4, {each: list(world.facts(each)) for each in world.atoms})
            assert model.count("judge")
            assert all(reference.holds(model, each) for each in formulas)
        refuter = Refuter(domain)
        is_refuted = not refuter.allows(refuter.selectors(sentences))
        is_complete = all(each.form.skeleton.is_bernays_schonfinkel for each in sentences)
        if is_refuted or is_complete:
            prover = Prover(signature_of(conjoin(formulas)), 60)
            assert prover.satisfiable([[Claim("", e) for e in formulas]]) == [not is_refuted]
        outcomes.update(world=bool(world), clash=is_refuted)
    assert min(outcomes.values()) >= 5


@pytest.mark.parametrize("fragment", FRAGMENTS)
def test_the_hidden_world_is_evaluated_as_the_reference_would(fragment):
    rng = random.Random(2)
    for sentence in random_sentences(fragment, 100, rng)[0]:
        form, bits = sentence.form, [0, 0, rng.randrange(4), rng.randrange(4), rng.randrange(16)]
        sentence = sentence._replace(symbols=[e if e > 1 else 0 for e in sentence.symbols])
        facts = {each: [(x,) for x in (0, 1) if bits[each] >> x & 1] for each in (2, 3)}
        facts[4] = [(x, y) for x, y in product((0, 1), (0, 1)) if bits[4] >> 2 * x + y & 1]
        signed = tuple(bits[sentence.symbols[at]] ^ 15 * (not sign) for at, sign in form.literals)
        expected = reference.holds(structure_of(2, facts), formula_of(sentence))
        assert holds_of_two(form.skeleton, signed) == expected


def test_a_chain_needs_no_split_and_four_cases_need_one():
    grammar = load_grammar("syllogistic")
    forms = {str(each.formula): form_of(each, grammar) for each in patterns_of(grammar)}

    def link(first, second):
        signs = ["¬" * (each < 0) for each in (first, second)]
        form = forms["∀x({}0(x) → {}1(x))".format(*signs)]
        return FilledForm(form, (abs(first), abs(second)))

    fact, domain = FilledForm(forms["1(0)"], (0, 2)), SkolemDomain(1, 0)
    chain = [fact, link(2, 3), link(3, 4), link(2, -4)]
    assert hardness_of(chain, [], domain) == (4, 0, 1)
    assert hardness_of(chain[:-1], [], domain) is None
    cases = [link(first, second) for first in (2, -2) for second in (3, -3)]
    assert hardness_of(cases, [], domain) == (4, 1, 1)
