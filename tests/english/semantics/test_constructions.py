"""Each construction works in a user's own grammar, or is refused there with the reason."""

import pytest

import fragc
from fragc.english.reading.sentences import analyse
from fragc.english.syntax.declarations import CONSTRUCTIONS
from fragc.english.syntax.grammars import load_grammar
from tests.english.semantics.construction_examples import EXAMPLES, WORLD, write_grammar

# The verbaliser searches no lists of a user's grammar, and words these in another way.
NOT_WRITTEN = ["neither"]
# The reason why the task "check" refuses a grammar. It takes all the others.
NOT_GENERATED = {
    name: reason
    for reason, names in {
        "an identity": "other another identity roster",
        "no noun of its own": "any_noun all_nouns unrestricted anyone_else existence"
        " negated_existence",
        "whose subject is its object": "reflexive",
        "a connective": "conditional converse unless biconditional comma_splice comma_list",
        'no descriptions with "the"': "definite",
        "no words of the class": "intransitive dative double_object passive passive_dative"
        " passive_dative_agent_first passive_double_object auxiliary",
    }.items()
    for name in names.split()
}


def test_every_construction_has_an_example():
    """Those of prose have theirs in test_prose_constructions.py."""
    assert EXAMPLES.keys() == {name for name, each in CONSTRUCTIONS.items() if not each.is_weighted}


@pytest.mark.parametrize("parser", ["lalr", "earley"])
@pytest.mark.parametrize("name", EXAMPLES)
def test_reading_checking_and_writing(name, parser, tmp_path):
    rules, sentence, written = EXAMPLES[name]
    grammar, formula = write_grammar(tmp_path, rules, parser), fragc.parse_formula(written)
    analysis = analyse(sentence, load_grammar(file=grammar))
    assert name in [phrase.construction for phrase in analysis.shape.tree.phrases()]
    assert (analysis.formula, analysis.slips) == (formula, [])
    world = fragc.read_structure(WORLD)
    assert fragc.check(world, sentence, grammar=grammar) == fragc.check(world, formula)
    assert fragc.entail(sentence, formula, grammar=grammar).label == "entailment"
    if name in NOT_WRITTEN:
        with pytest.raises(fragc.FragcError, match=r"outside the fragment .* it would be"):
            fragc.verbalize(formula, grammar=grammar)
    else:
        assert fragc.parse(fragc.verbalize(formula, grammar=grammar), grammar=grammar) == formula


@pytest.mark.parametrize("name", EXAMPLES)
def test_generating_worlds(name, tmp_path):
    def generate():
        grammar = write_grammar(tmp_path, EXAMPLES[name][0])
        return sum(map(len, fragc.generate(rows=10, seed=1, grammar=grammar, verify="all")))

    if name in NOT_GENERATED:
        with pytest.raises(fragc.FragcError, match=NOT_GENERATED[name]):
            generate()
    else:
        assert generate() == 10


def test_generating_problems_with_a_reflexive(tmp_path):
    grammar = write_grammar(tmp_path, EXAMPLES["reflexive"][0])
    (rows,) = fragc.generate(task="entail", rows=3, seed=1, grammar=grammar, verify="all")
    assert all("self" in premises for premises in rows["premises"].to_pylist())
