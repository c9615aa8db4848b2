import re
from itertools import permutations

import pytest
from hypothesis import given

import fragc
from fragc import strategies
from fragc.checking.vacuity import affirmative
from fragc.logic import reference
from fragc.logic.formulas import And, Not, Quantified, Quantifier, conjoin, conjuncts, quantify
from fragc.logic.traversal import map_children

SENTENCES = {
    "Some judge warns every juror": "True: Ann is a judge and warns every juror (Cy, Di)",
    "Every judge warns every juror": "False: Bo is a judge and does not warn some juror (Di)",
    "Every judge warns some juror": "True: every judge (Ann, Bo) warns some juror:"
    " Ann warns some juror (Cy, Di); Bo warns some juror (Cy)",
    "Every judge is happy": "False: Bo is a judge and is not happy",
    "Some judge is a juror": "False: no judge (Ann, Bo) is a juror",
    "Every spy is happy": "True, vacuously: there is no spy",
    "Some spy is happy": "False, vacuously: there is no spy",
    "Some judge warns every spy": "True, vacuously: Ann is a judge and warns every spy"
    " (there is none)",
    "Bo warns every juror": "False: Bo does not warn some juror (Di)",
    "Bo warns Di": "False: Bo does not warn Di",
    "Some judge warns no juror who hates him": "True, vacuously: Bo is a judge and warns no"
    " juror who hates Bo (there is none)",
    "Ann warns no juror who hates her": "False: Ann warns some juror who hates her (Cy)",
    "Every judge who warns some juror is happy": "False: Bo is a judge, warns some juror (Cy)"
    " and is not happy",
    "Every spy is happy or Ann is happy": "True: Ann is happy",
    "Bo is happy or some juror warns Ann": "False: Bo is not happy;"
    " and no juror (Cy, Di) warns Ann",
    "Every person warns some person": "False: Cy warns no person",
}
FORMULAS = {
    "∀x∀y(warn(x,y) → hate(y,x))": "False: Ann warns Di and Di does not hate Ann",
    "∀x ¬warn(x,x)": "True: no one warns themselves",
    "∀x(spy(x) → x = Ann)": "True, vacuously: there is no spy",
    "judge(Ann) ↔ happy(Ann)": "True: Ann is a judge; and Ann is happy",
}


@pytest.mark.parametrize(("sentence", "expected"), SENTENCES.items())
def test_sentences(court, sentence, expected):
    assert str(fragc.explain(court, sentence)) == expected


@pytest.mark.parametrize(("formula", "expected"), FORMULAS.items())
def test_formulas_outside_english(court, formula, expected):
    assert str(fragc.explain(court, fragc.parse_formula(formula))) == expected


def test_a_witness_that_is_not_vacuous_is_preferred():
    structure = fragc.read_structure(
        "Alan and Tony are judges. Talia is a juror. Talia hates Tony. No one warns anyone."
    )
    explanation = fragc.explain(structure, "Some judge warns no juror who hates him")
    assert str(explanation) == "True: Tony is a judge and warns no juror who hates him (Talia)"


def test_long_lists_are_cut_short():
    structure = fragc.Structure.from_arrays({"judge": [1] * 100, "happy": [1] * 100})
    assert "P7 and 92 more)" in fragc.explain(structure, "Every judge is happy").reason


@given(strategies.structures(2, 3), strategies.formulas(coordinated=False, names=2))
def test_what_is_said_of_a_witness_is_true(structure, formula):
    explanation = fragc.explain(structure, formula)
    assert explanation.value == reference.holds(structure, formula)
    reason = re.sub(r" \([^)]*\)", "", explanation.reason).removesuffix("; and so on")
    for claim in re.split("[:;] ", reason):
        claim = re.sub("^there is no (.*)", r"no \1 is a person", claim)
        subject = claim.partition(" ")[0]
        clauses = re.sub("(,| and) ", f" and {subject} ", claim)
        try:
            fragc.parse(clauses)
        except fragc.FragcError:
            continue  # Explanations may combine constructions more freely than the fragments.
        assert fragc.check(structure, clauses), explanation


@given(strategies.structures(), strategies.first_order_formulas())
def test_any_formula_is_explained(structure, formula):
    value = reference.holds(structure, formula)
    assert reference.holds(structure, affirmative(Not(formula))) != value
    explanation = fragc.explain(structure, formula)
    assert str(explanation).startswith(str(value))
    assert fragc.explain(structure, with_conjuncts_reversed(formula)).vacuous == explanation.vacuous


NO_CATS = "Rex is a dog. Al is a judge. There are no cats. Rex chases Al."


@pytest.mark.parametrize(
    ("frame", "parts", "vacuous"),
    [
        ("∃x({})", ["cat(x)", "dog(x)"], True),
        ("¬∃x({})", ["cat(x)", "dog(x)"], True),
        ("∃≥2x({})", ["cat(x)", "dog(x)"], True),
        ("∀y(dog(y) → ¬∃x({}))", ["cat(x)", "chase(y, x)"], True),
        ("∃x∃y({})", ["cat(x)", "dog(y)", "chase(x, y)"], True),
        ("∃x({})", ["dog(x)", "judge(x)", "chase(x, Al)"], False),
        ("∃x({})", ["dog(x)", "chase(x, Rex)"], False),
    ],
)
def test_the_order_of_conjuncts_has_no_say_in_vacuity(frame, parts, vacuous):
    structure = fragc.read_structure(NO_CATS)
    for order in permutations(parts):
        formula = fragc.parse_formula(frame.format(" ∧ ".join(order)))
        assert fragc.explain(structure, formula).vacuous == vacuous, formula


def test_a_formula_has_no_subject_but_english_has(cli):
    def explained(*question):
        return cli("check", *question, "--explain", "--structure", NO_CATS)[1]

    assert explained("--formula", "∃x(cat(x) ∧ dog(x))") == "False, vacuously: there is no cat\n"
    assert explained("--formula", "∃x(dog(x) ∧ cat(x))") == "False, vacuously: there is no cat\n"
    assert explained("Some cat is a dog") == "False, vacuously: there is no cat\n"
    assert explained("Some dog is a cat") == "False: no dog (Rex) is a cat\n"


def with_conjuncts_reversed(formula):
    formula = map_children(formula, with_conjuncts_reversed)
    if isinstance(formula, Quantified) and formula.kind is Quantifier.SOME:
        return quantify(formula.kind, formula.variable, conjoin(conjuncts(formula.body)[::-1]))
    return And(formula.operands[::-1]) if isinstance(formula, And) else formula
