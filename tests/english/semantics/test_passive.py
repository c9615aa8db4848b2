import pytest

import fragc
from fragc.english.reading.sentences import analyse
from fragc.english.syntax.grammars import load_grammar

WORLD = "Ida and Ann are judges. Bob is loved by Ida and Ann. Ida is seen by Bob. Cy is a juror."


@pytest.mark.parametrize(
    ("sentence", "formula"),
    [
        ("Bob is loved by Ida", "love(Ida, Bob)"),
        ("Bob is loved", "loved(Bob)"),
        ("Everyone is loved by someone", "∀x∃y love(y, x)"),
        ("No juror is seen by every judge", "∀x(juror(x) → ∃y(judge(y) ∧ ¬see(y, x)))"),
        ("Bob is not loved by any judge", "∀x(judge(x) → ¬love(x, Bob))"),
        ("Bob is not loved by some judge", "∃x(judge(x) ∧ ¬love(x, Bob))"),
        ("All wumpuses are blicked by Al", "∀x(wumpus(x) → blick(Al, x))"),
        ("Every song written by Ida is long", "∀x(song(x) ∧ write(Ida, x) → long(x))"),
        ("Bob is a judge hated by Ida", "judge(Bob) ∧ hate(Ida, Bob)"),
        ("Bob is loved by Ida and hated by Ann", "love(Ida, Bob) ∧ hate(Ann, Bob)"),
        ("No barber is shaved by himself", "∀x(barber(x) → ¬shave(x, x))"),
        ("Fido is given to Tom by Ida", "give_to(Ida, Fido, Tom)"),
        ("Every child is given a book by Ida", "∀x(child(x) → ∃y(book(y) ∧ give_to(Ida, y, x)))"),
        (
            "Every book is sent by some judge to every child",
            "∀x(book(x) → ∃y(judge(y) ∧ ∀z(child(z) → send_to(y, x, z))))",
        ),
    ],
)
def test_reading_and_writing(sentence, formula):
    formula = fragc.parse_formula(formula)
    assert fragc.parse(sentence, strict=True) == formula
    assert fragc.parse(fragc.verbalize(formula), strict=True) == formula


@pytest.mark.parametrize(
    ("formula", "sentence"),
    [
        ("love(Ida, Bob)", "Ida loves Bob"),
        ("∀x(juror(x) → ∃y(judge(y) ∧ see(y, x)))", "Every juror is seen by some judge"),
    ],
)
def test_it_is_written_only_where_scope_calls_for_it(formula, sentence):
    assert fragc.verbalize(fragc.parse_formula(formula)) == sentence


def test_two_participles_may_share_their_agent(cli):
    readings = cli("parse", "Bob is loved and admired by Ida", "--readings")[1].splitlines()
    # Either may come first, but "Bob is injured and treated by Ida" needs both.
    assert {each.partition(": ")[2] for each in readings} == {
        "loved(Bob) ∧ admire(Ida, Bob)",
        "love(Ida, Bob) ∧ admire(Ida, Bob)",
    }


@pytest.mark.parametrize(
    "sentence", ["Bob is love by Ida", "Bob is saw by Ida", "Al is tall by Bo"]
)
def test_only_a_participle_takes_an_agent(sentence):
    with pytest.raises(fragc.FragcError):
        analyse(sentence, load_grammar())


def test_nor_does_prose_find_an_agent_without_one():
    assert str(fragc.parse("Al is tall by Bo")) == "tall_by(Al, Bo)"
    with pytest.warns(fragc.AmbiguityWarning, match='"love", this noun needs a determiner'):
        assert "love(Ida, Bob)" not in str(fragc.parse("Bob is love by Ida"))
    with pytest.raises(fragc.FragcError):
        fragc.parse("Bob is saw by Ida")


@pytest.mark.parametrize(
    ("sentence", "value"),
    [
        ("Every judge loves Bob", True),
        ("Some judge is seen by Bob", True),
        ("Ida is loved by Bob", False),
        ("Bob is loved", True),
        ("No juror is loved", True),
        ("Every judge is seen", False),
    ],
)
def test_checking(sentence, value):
    assert fragc.check(fragc.read_structure(WORLD), sentence, verify=True) is value


def test_a_postulate_changes_no_stated_fact():
    with pytest.warns(fragc.AmbiguityWarning, match="only where it is stated"):
        assert not fragc.check(fragc.read_structure(f"{WORLD} Cy is loved."), "Bob is loved")


@pytest.mark.parametrize(
    ("premises", "hypothesis", "label"),
    [
        ("Bob is loved by every judge. Ida is a judge.", "Ida loves Bob", "entailment"),
        ("Bob is loved by Ida.", "Bob loves Ida", "neutral"),
        ("Ida despises Bob.", "Bob is despised", "entailment"),
        ("Ida despises Bob.", "No one is despised", "contradiction"),
        ("Ida gives Fido to Tom.", "Fido is given", "entailment"),
        ("Al shoots Bo.", "Bo is a shot", "neutral"),
    ],
)
def test_entailment(premises, hypothesis, label):
    assert fragc.entail(premises, hypothesis, explain=True).label == label
