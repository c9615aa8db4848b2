import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import fragc
from fragc import strategies
from fragc.english.reading.sentences import analyse
from fragc.english.syntax.grammars import FRAGMENTS, WIDER, load_grammar
from fragc.english.writing.derivations import clause_shapes, realize
from fragc.logic import reference
from fragc.logic.traversal import normal_form

NEGATIONS = st.sampled_from(["ordinary", "narrow"])


@pytest.mark.parametrize("fragment", [*FRAGMENTS, "all"])
@given(data=st.data(), negation=NEGATIONS)
def test_formula_to_english_to_the_same_formula(fragment, data, negation):
    formula = data.draw(strategies.formulas(fragment, names=4))
    sentence = fragc.verbalize(formula, fragment=fragment)
    assert fragc.parse(sentence, negation, fragment=fragment, strict=True) == formula


@given(strategies.sentences(names=4), NEGATIONS, strategies.structures(4))
def test_english_to_formula_to_english_to_an_equivalent_formula(sentence, negation, structure):
    formula = fragc.parse(sentence, negation, strict=True)
    again = fragc.parse(fragc.verbalize(formula))
    assert again == formula
    assert reference.holds(structure, again) == fragc.check(structure, sentence, negation)


@pytest.mark.parametrize("fragment", WIDER)
@given(data=st.data(), structure=strategies.structures(4))
def test_a_wider_sentence_is_checked_as_its_formula_is(fragment, data, structure):
    sentence = data.draw(strategies.sentences(fragment, names=4))
    formula = fragc.parse(sentence, fragment=fragment)
    assume("the_" not in str(formula))
    assert reference.holds(structure, formula) == fragc.check(structure, sentence)


@pytest.mark.parametrize(
    ("fragment", "sentence"),
    [
        ("full", "Either Alan sings or Talia sings, and Zoë sleeps"),
        ("full", "It is not the case that either Alan sings, Talia sings or Zoë sleeps"),
        ("full", "Some judge does not sing or warn Alan"),
        ("full", "No judge or artist sings"),
        ("full", "Every judge warns only artists"),
        ("full", "Every judge whom only artists or spies warn sings"),
        ("full", "Only judges or artists sing or every spy sleeps"),
        ("rules", "Some judge is not happy and does not warn Alan"),
        ("rules", "If a judge is happy then every artist warns him"),
        ("rules", "If someone is happy and Zoë warns them then Alan is honest"),
    ],
)
def test_a_wording_that_removes_a_second_reading_is_written(fragment, sentence):
    assert fragc.verbalize(fragc.parse(sentence, fragment=fragment), fragment=fragment) == sentence


@pytest.mark.thorough
def test_every_shape_is_verbalised_with_one_reading():
    words = {"NOUN": "judge", "PROPERTY": "happy", "VERB": "warn", "NAME": "Alan"}
    formulas = set()
    for shape in clause_shapes(load_grammar("all")):
        lemmas = {at: words[kind] for at, kind in enumerate(shape.terminals) if kind in words}
        formulas.add(fragc.parse(realize(shape.parse, lemmas), strict=True))
    for formula in formulas:
        analysis = analyse(fragc.verbalize(formula), load_grammar())
        assert analysis.formula == formula
        assert [*analysis.shape.ambiguities, *analysis.shape.generic, *analysis.slips] == []


@given(strategies.first_order_formulas(depth=3))
def test_any_formula_reads_back_or_is_refused_with_a_reason(formula):
    try:
        outcome = fragc.parse(fragc.verbalize(formula), strict=True)
    except fragc.FragcError as error:
        outcome = error.message
    assert outcome == normal_form(formula) or outcome.startswith("the formula ")


@given(strategies.structures(1, 6), st.sampled_from(["english", "json"]))
def test_a_written_structure_reads_back(structure, form):
    assert fragc.read_structure(fragc.format_structure(structure, form)) == structure
