import nltk
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fragc
from fragc import strategies
from fragc.logic import reference
from fragc.logic.counting import expand

COUNTING = strategies.first_order_formulas(depth=3, counting=True)


@given(COUNTING, strategies.structures(1, 5))
def test_kernel_reference_z3_and_explanation_agree(formula, structure):
    value = reference.holds(structure, formula)
    assert fragc.check(structure, formula, verify=True) == value
    assert fragc.explain(structure, formula).value == value


@given(
    strategies.first_order_formulas(depth=2, variables=2, counting=True),
    strategies.structures(63, 66),
)
def test_counts_across_words(formula, structure):
    assert fragc.check(structure, formula) == reference.holds(structure, formula)


@given(COUNTING, st.sampled_from(["unicode", "json"]))
def test_counts_read_back(formula, form):
    assert fragc.parse_formula(fragc.format_formula(formula, form)) == formula


@pytest.mark.parametrize("sign", ["≥", "<=", ">", "<", "="])
@pytest.mark.parametrize("number", [0, 1, 2])
@given(structure=strategies.structures(1, 4))
def test_the_expansion_is_equivalent(sign, number, structure):
    formula = fragc.parse_formula(f"∃{sign}{number} x(judge(x) ∧ ∃!y warn(y, x))")
    assert fragc.check(structure, expand(formula)) == reference.holds(structure, formula)


def test_formats_without_counting():
    two = fragc.parse_formula("∃≥2 x judge(x)")
    expected = "exists x.(judge(x) & exists y.(-(y = x) & judge(y)))"
    assert str(nltk.sem.Expression.fromstring(fragc.format_formula(two, "nltk"))) == expected
    assert fragc.format_formula(two, "latex") == r"\exists^{\geq 2} x\,(\textit{judge}(x))"
    for form in ("nltk", "tptp", "smtlib"):
        with pytest.raises(fragc.FragcError, match="cannot be expressed"):
            fragc.format_formula(fragc.parse_formula("∃>½ x(judge(x); happy(x))"), form)
        with pytest.raises(fragc.FragcError, match="limit of 20"):
            fragc.format_formula(fragc.parse_formula("∃≥21 x judge(x)"), form)
