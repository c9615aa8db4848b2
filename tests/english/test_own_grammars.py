import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fragc
from fragc import strategies

IMPORTS = "%import .constructions (sentence, quantified, restricted, name, copula, verb)\n"


@pytest.fixture(scope="module")
def grammar(tmp_path_factory):
    def write(rules):
        path = tmp_path_factory.mktemp("grammar") / "mine.lark"
        path.write_text(IMPORTS + rules)
        return path

    return write


@pytest.fixture(scope="module")
def nested(grammar):
    return grammar("start: sentence{clause}\nclause: restricted{verb{quantified}} verb{name}")


def test_a_new_fragment_gets_every_feature(nested, court):
    sentence = "Every juror who hates some judge hates Ann"
    formula = fragc.parse(sentence, grammar=nested)
    assert str(formula) == "∀x((juror(x) ∧ ∃y(judge(y) ∧ hate(x, y))) → hate(x, Ann))"
    assert fragc.verbalize(formula, grammar=nested) == sentence
    assert fragc.check(court, sentence, grammar=nested, verify=True)
    assert "(Cy)" in fragc.explain(court, sentence, grammar=nested).reason


@settings(max_examples=50)
@given(data=st.data())
def test_its_strategies_round_trip(nested, data):
    formula = data.draw(strategies.formulas(grammar=nested))
    assert fragc.parse(fragc.verbalize(formula, grammar=nested), grammar=nested) == formula


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ("start: clause\nclause: name copula | start start -> conjunction", "Shift/Reduce"),
        ("start: clause\nclause: a copula | b copula\na: name\nb: name", "Reduce/Reduce"),
        ("start: name copula", '"start" has no meaning'),
        ("start: clause\nclause: copula name", 'misuses the construction "clause"'),
        ("start: clause\nclause: name /is/ copula", "is a pattern"),
        ("start: clause\nclause: name missing", "missing"),
        ("start: (", "mine.lark"),
    ],
)
def test_faults_in_a_grammar_are_refused(grammar, rules, cause):
    with pytest.raises(fragc.FragcError, match=cause):
        fragc.parse("is happy Alan", grammar=grammar(rules))
