"""What the wider fragments must not misread. Their plain meanings are tested from the docs."""

import re
import warnings

import pytest

import fragc
from fragc.english.reading.sentences import analyse
from fragc.english.syntax.grammars import load_grammar

MEANINGS = {
    "Ed loves only Al and Bo": "love(Ed, Al) ∧ love(Ed, Bo) ∧ ∀x(love(Ed, x) → x=Al ∨ x=Bo)",
    "Only cats and dogs bark": "∀x(bark(x) → cat(x) ∨ dog(x))",
    "No cat, dog or mouse sings": "∀x(cat(x) ∨ dog(x) ∨ mouse(x) → ¬sing(x))",
    "A dog bites if it is hungry": "∀x(dog(x) ∧ hungry(x) → bite(x))",
    "No dog bites if it is hungry": "∀x(dog(x) ∧ hungry(x) → ¬bite(x))",
    "John does not smoke and drinks": "¬smoke(John) ∧ drink(John)",
    "John does not love Al or hate Bo": "¬(love(John, Al) ∨ hate(John, Bo))",
    "If someone sings then they love someone else": "∀x(sing(x) → ∃y(y ≠ x ∧ love(x, y)))",
    "If a red dog barks then the dog bites": "∀x(red(x) ∧ dog(x) ∧ bark(x) → bite(x))",
    "If a dog barks then the red dog bites": "∃x(dog(x) ∧ bark(x)) → bite(the_red_dog)",
    "Every dog chases the dog": "∀x(dog(x) → chase(x, the_dog))",
    "If John loves anyone then he loves Mary": "∃x love(John, x) → love(John, Mary)",
    "There is only one god": "∃!x god(x)",
    "Ps are Qs": "∀x(p(x) → q(x))",
    "All Bloops are Zorks or Blicks": "∀x(bloop(x) → zork(x) ∨ blick(x))",
    "Al and Bo are not Zorks": "¬zork(Al) ∧ ¬zork(Bo)",
    "If some Bloops are Zorks then Al sings": "∃x(bloop(x) ∧ zork(x)) → sing(Al)",
    "Rex is P and Q": "p(Rex) ∧ q(Rex)",
    "Every judge is Higgins or Al": "∀x(judge(x) → x=Higgins ∨ x=Al)",
    "All judges are James or Al": "∀x(judge(x) → x=James ∨ x=Al)",
}


@pytest.mark.parametrize(("sentence", "formula"), MEANINGS.items())
def test_meanings(sentence, formula):
    assert fragc.parse(sentence, strict=True) == fragc.parse_formula(formula)


ONLY_IN_PROSE = {
    "Some students pass unless they sleep": "∃x(student(x) ∧ (¬sleep(x) → pass(x)))",
    "Some cats and dogs bark": "∃x(cat(x) ∧ bark(x)) ∧ ∃x(dog(x) ∧ bark(x))",
    "John owns a dog and Mary owns another dog": (
        "∃x(dog(x) ∧ own(John, x) ∧ ∃y(dog(y) ∧ y ≠ x ∧ own(Mary, y)))"
    ),
    "John drinks water": "∃x(water(x) ∧ drink(John, x))",
    "Mary walks home": "walk_home(Mary)",
    "Every old man and woman sleeps": ("∀x(old(x) ∧ man(x) → sleep(x)) ∧ ∀x(woman(x) → sleep(x))"),
    "All tall judges or jurors sleep": "∀x((tall(x) ∧ judge(x)) ∨ juror(x) → sleep(x))",
    "I bought a dog": "∃x(dog(x) ∧ did_buy(I, x))",
    "I sing": "sing(I)",
    "Alan is no judge": "¬judge(Alan)",
    "Every second judge sleeps": "∀x(second_judge(x) → sleep(x))",
    "Alan is a purported spy": "purported_spy(Alan)",
    "Neither judge sleeps": "∀x(judge(x) → ¬sleep(x))",
    "Either Al sings loudly or Bo dances": "sing_loudly(Al) ∨ dance(Bo)",
    "Al thinks Bo sleeps": "think_that_Bo_sleeps(Al)",
}


@pytest.mark.filterwarnings("ignore::fragc.AmbiguityWarning")
@pytest.mark.parametrize(("sentence", "formula"), ONLY_IN_PROSE.items())
def test_what_the_fragments_refuse_is_read_as_prose(sentence, formula):
    with pytest.raises(fragc.FragcError):
        analyse(sentence, load_grammar())
    assert fragc.parse(sentence) == fragc.parse_formula(formula)


def test_every_in_a_condition_never_binds_a_pronoun_outside_it_silently():
    with pytest.warns(fragc.AmbiguityWarning, match="covering the whole conditional"):
        fragc.parse("If every student passes then he studies")


def test_each_other_is_no_adverb():
    formula = fragc.parse_formula("love(Alan, Bo) ∧ love(Bo, Alan)")
    assert fragc.parse("Alan and Bo love each other") == formula


@pytest.mark.parametrize(
    ("sentence", "formula"),
    [
        ("No robot is a person", "∀x(robot(x) → ¬person(x))"),
        ("Alan sleeps a lot", "sleep_a_lot(Alan)"),
        ("Every judge who works all night sings", "∀x(judge(x) ∧ work_all_night(x) → sing(x))"),
        ("If someone sings then they are Zorks", "∀x(sing(x) → zork(x))"),
    ],
)
def test_prose_settles_what_the_fragments_would_misread(sentence, formula):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert fragc.parse(sentence) == fragc.parse_formula(formula)


@pytest.mark.parametrize(
    ("sentence", "cause"),
    [
        ("Every old man and woman sleeps", '"old" covers "woman"'),
        ("All tall judges or jurors sleep", '"tall" covers "jurors"'),
        ("I bought a dog", "use a name"),
        ("I sing", "use a name"),
        ("Alan is no judge", "is not a"),
        ("Every second judge sleeps", '"second" adds no property'),
        ("Alan is a purported spy", '"purported" adds no property'),
        ("Neither judge sleeps", "only opens a list"),
        ("Either Al sings loudly or Bo dances", "no adverbs"),
        ("Alan and Bo love each other", "both directions"),
    ],
)
def test_a_refusal_by_the_fragments_names_its_cause(sentence, cause):
    with pytest.raises(fragc.FragcError, match=cause):
        analyse(sentence, load_grammar())


@pytest.mark.parametrize(
    ("sentence", "note"),
    [
        ("Students don't smoke and drink", "another reading"),
        ("John isn't tall and happy", "another reading"),
        ("Alan loves some judge who sings and dances", "another reading"),
        ("Some cats and dogs bark", "another reading"),
        ("Every old man and woman sleeps", "first noun of a list"),
        ("All tall judges or jurors sleep", "first noun of a list"),
        ("John and Mary are siblings", "each alone"),
        ("John seeks a unicorn", "something that exists"),
        ("Unicorns do not exist", "plain property"),
        ("Al sings and status quo", "a plural noun and a verb"),
        ("Pandas are rare", "each alone"),
        ("All animals are equal", "each alone"),
        ("No people are dogs", "any dog too"),
        ("Every number has a unique successor", "to count write"),
        ("Al loves at least two distinct judges", "to count write"),
        ("All human beings are mortal", "a noun of its own"),
        ("Alan owns a light blue car", "not as a degree"),
        ("Alan is a pretty tall judge", "not as a degree"),
        ("Alan is an aspiring actor", "its noun holds too"),
        ("Some forged banknote is red", "its noun holds too"),
        ("Alan is French or Klingon", '"Klingon" is read as a name'),
        ("Alan is Happy and Calm", '"Happy" is read as a name'),
        ("If A is B then A sings", '"B" is read as a name'),
        ("Every P loves Qs", '"Qs" is read as a name'),
        ("Al loves some Bloops who are Zorks or Blicks", '"Blicks" is read as a name'),
    ],
)
def test_a_doubtful_reading_is_never_silent(sentence, note):
    with pytest.warns(fragc.AmbiguityWarning, match=note):
        fragc.parse(sentence)


@pytest.mark.parametrize(
    ("sentence", "note"),
    [
        ("No robot is a person", "true of everything"),
        ("Alan sleeps a lot", "not as when or how much"),
        ("Every judge who works all night sings", "not as when or how much"),
        ("If someone sings then they are Zorks", '"Zorks" is read as a name'),
    ],
)
def test_the_fragments_alone_note_their_guess(sentence, note):
    assert any(note in each.message for each in analyse(sentence, load_grammar()).guesses)


@pytest.mark.parametrize(
    "sentence",
    [
        "Every friend sings",
        "The cat needs the dog",
        "All Greeks love Higgins",
        "Every day is long",
        "Alan is a pretty, tall judge",
        "All mythical things are red",
    ],
)
def test_the_same_words_elsewhere_get_no_note(sentence):
    with warnings.catch_warnings(record=True) as notes:
        warnings.simplefilter("always")
        fragc.parse(sentence)
    assert notes == []


@pytest.mark.parametrize(
    "sentence",
    [
        "There is a woman whom every man loves",
        "If someone is not tall then they are a drummer",
        "Every surfer is a lazy librarian",
    ],
)
def test_sentences_that_verbalise_as_themselves(sentence):
    fragment = "rules" if sentence.startswith("If") else None
    assert fragc.verbalize(fragc.parse(sentence), fragment=fragment) == sentence


def test_a_name_is_no_misspelt_determiner():
    with pytest.raises(fragc.FragcError) as error:
        analyse("Al thinks Bo sleeps", load_grammar())
    assert "did you mean" not in error.value.message


@pytest.mark.parametrize(
    "sentence", ["Every light, blue judge sleeps", "Al loves some pretty, tall judge"]
)
def test_a_comma_keeps_an_adjective_from_grading_the_next(sentence):
    assert fragc.verbalize(fragc.parse(sentence)) == sentence


@pytest.mark.parametrize(
    ("premises", "count"),
    [
        ("All people are mortal. Zeus is a god.", 1),
        ("No people are dogs. Zeus is a dog. Zeus is mortal.", 1),
        ("All people are mortal. Zeus is a man.", 0),
        ("All things are mortal. Zeus is a god.", 0),
    ],
)
def test_people_among_other_things_get_one_note(premises, count):
    notes = fragc.entail(premises, "Zeus is mortal").notes
    assert sum(bool(re.search("cover(ing)? everything", note)) for note in notes) == count
