import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import fragc
from fragc import strategies
from fragc.checking import reference
from fragc.english.reading.sentences import analyse
from fragc.english.syntax.grammars import FRAGMENTS, load_grammar
from fragc.english.writing.derivations import clause_shapes, realize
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


@pytest.mark.parametrize(("fragment", "share"), [("counting", 1), ("rules", 0.95), ("full", 0.75)])
def test_wider_sentences_round_trip_or_are_refused(fragment, share):
    """Long mixes of "and", "or" and "if" may have no sentence that shows their grouping."""
    said = []

    @settings(max_examples=100, phases=[Phase.generate])
    @given(strategies.sentences(fragment, names=4), strategies.structures(4))
    def round_trip(sentence, structure):
        analysis = analyse(sentence, load_grammar(fragment))
        try:
            again = fragc.verbalize(analysis.formula, fragment=fragment)
        except fragc.FragcError:
            said.extend([False] * (not analysis.ambiguous))
            return
        said.append(True)
        assert fragc.parse(again, "narrow", fragment=fragment, strict=True) == analysis.formula
        if "the_" not in str(analysis.formula):
            assert reference.holds(structure, analysis.formula) == fragc.check(structure, sentence)

    round_trip()
    assert sum(said) >= share * len(said)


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
