import pickle

import pytest

import fragc

GIFTS = fragc.Structure(
    ["Ida", "Mary Jane"],
    {"give_to": [("Ida", "Ida", "Mary Jane")], "rain": [()], "snow": []},
)


def test_facts_are_looked_up_and_counted():
    assert GIFTS.holds("give_to", "Ida", "Ida", "Mary Jane")
    assert not GIFTS.holds("give_to", "Mary Jane", "Ida", "Ida")
    assert (GIFTS.holds("rain"), GIFTS.holds("snow"), GIFTS.holds("snow", "Ida")) == (1, 0, 0)
    assert list(map(GIFTS.count, GIFTS.predicates)) == [1, 1, 0]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["give_too"], 'no predicate "give_too"; did you mean "give_to"'),
        (["give_to", "Ida"], "has 3 arguments, not 1"),
        (["give_to", "Ida", "Ida", "Idaa"], 'no one called "Idaa"; did you mean "Ida"'),
        (["snow", 0], "no one called 0"),
    ],
)
def test_a_bad_question_is_an_error_and_not_false(arguments, cause):
    with pytest.raises(fragc.FragcError, match=cause):
        GIFTS.holds(*arguments)


def test_a_structure_pickles_after_it_has_been_checked():
    formula = fragc.parse_formula("rain")
    assert fragc.check(GIFTS, formula)
    copy = pickle.loads(pickle.dumps(GIFTS))
    assert copy == GIFTS
    assert fragc.check(copy, formula)
