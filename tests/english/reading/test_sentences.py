import pickle
import warnings

import pytest
from hypothesis import given
from hypothesis import strategies as st

import fragc
from fragc.english.words.lexicon import bundled

MEANINGS = {
    "All A are B": "∀x(a(x) → b(x))",
    "No As are Bs": "∀x(a(x) → ¬b(x))",
    "Some S is not P": "∃x(s(x) ∧ ¬p(x))",
    "All Greeks are men": "∀x(greek(x) → man(x))",
    "Socrates is a man": "man(Socrates)",
    "All wumpuses are fishermen": "∀x(wumpus(x) → fisherman(x))",
    "All wumpuses are luminous": "∀x(wumpus(x) → luminous(x))",
    "Some geese admire every secret_agent": "∃x(goose(x) ∧ ∀y(secret_agent(y) → admire(x, y)))",
    "Zoe\u0308 loves every goose": "∀x(goose(x) → love(Zoë, x))",
    "Every wumpus blicks some zork": "∀x(wumpus(x) → ∃y(zork(y) ∧ blick(x, y)))",
    "Every prince loves some princess": "∀x(prince(x) → ∃y(princess(y) ∧ love(x, y)))",
    "King loves every king": "∀x(king(x) → love(King, x))",
    "All analyses are theses": "∀x(analysis(x) → thesis(x))",
    "All yumpuses are impuses or no impus is a yumpus": "∀x(yumpus(x) → impus(x))"
    " ∨ ∀x(impus(x) → ¬yumpus(x))",
    "Mary Jane loves each judge that admires her": "∀x((judge(x) ∧ admire(x, Mary_Jane))"
    " → love(Mary_Jane, x))",
    "No non-artists are beekeepers": "∀x(¬artist(x) → ¬beekeeper(x))",
    "No judge warns every juror": "∀x(judge(x) → ∃y(juror(y) ∧ ¬warn(x, y)))",
    "Every person loves some person": "∀x(∃y(love(x, y)))",
    "EVERY JUDGE HAS A CAR.": "∀x(judge(x) → ∃y(car(y) ∧ have(x, y)))",
    "\ufeff“Alan isn’t happy.”\r\n": "¬happy(Alan)",
    "All superheroes are spokespeople": "∀x(superhero(x) → spokesperson(x))",
    "All runners-up are attorneys_general": "∀x(runner_up(x) → attorney_general(x))",
    "All yetis are GPUs": "∀x(yeti(x) → gpu(x))",
    "Every yeti warns some yetis": "∀x(yeti(x) → ∃y(yeti(y) ∧ warn(x, y)))",
    "All goods are good": "∀x(goods(x) → good(x))",
    "Paul McCartney admires Henry VIII": "admire(Paul_McCartney, Henry_VIII)",
    "Alan is Hindu": "hindu(Alan)",
    "Al does not found any club": "∀x(club(x) → ¬found(Al, x))",
    "Al is calm, Bo is sad, and Cy is shy": "calm(Al) ∧ sad(Bo) ∧ shy(Cy)",
}


@pytest.mark.parametrize(("sentence", "formula"), MEANINGS.items())
def test_meanings(sentence, formula):
    assert str(fragc.parse(sentence)) == formula


NOT_ALL, NONE = "∃x(judge(x) ∧ ¬love(Alan, x))", "∀x(judge(x) → ¬love(Alan, x))"


@pytest.mark.parametrize(
    ("determiner", "ordinary", "narrow"),
    [
        ("every", NOT_ALL, NONE),
        ("a", NONE, NOT_ALL),
        ("some", NOT_ALL, NOT_ALL),
        ("any", NONE, NONE),
    ],
)
def test_negation_rules_and_their_warning(determiner, ordinary, narrow):
    sentence = f"Alan does not love {determiner} judge"
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        assert str(fragc.parse(sentence)) == ordinary
    assert [each.filename for each in caught] == [__file__] * (ordinary != narrow)
    assert str(fragc.parse(sentence, negation="narrow")) == narrow


@pytest.mark.parametrize(
    "sentence",
    [
        "Every judge is not happy",
        "A whale is a mammal",
        "Man is mortal",
        "Alan loves Women",
        "All newbies are happy",
        "All wumpus are happy",
        "Talia loves every judge who admires him",
    ],
)
def test_other_readings_are_never_silent(sentence):
    with pytest.warns(fragc.AmbiguityWarning):
        fragc.parse(sentence)


@pytest.mark.parametrize(
    ("sentence", "correction"),
    [
        ("Every musician is a artist", '"a" should be "an"'),
        ("Some judge warns no juror who hate him", '"hate" should be "hates"'),
        ("All judges is happy", '"is" should be "are"'),
        ("Every judges is happy", '"judges" should be "judge"'),
        ("Alan is judge", '"judge" should be "a judge"'),
    ],
)
def test_slips_are_read_unless_strict(sentence, correction):
    assert fragc.parse(sentence)
    with pytest.raises(fragc.FragcError, match=correction):
        fragc.parse(sentence, strict=True)


@pytest.mark.parametrize(
    ("sentence", "at", "cause"),
    [
        ("Evry judge is happy", "Evry", 'did you mean "every"'),
        ("Every judge whoo is calm is happy", "whoo", 'did you mean "who"'),
        ("Every judge warns", "", "expected .* or a name, but the sentence ends"),
        ("Alan loves him", "him", "never to the subject of its own verb"),
        ("Al is sad and Bo is sad or Cy is sad", "or Cy", "cannot mix"),
        ("Dogs chase every cat", "Dogs", "needs a determiner"),
        ("Dogs chase cats", "cats", "needs a determiner"),
        ("Every judge loved Alan", "loved", "simple present"),
        ("Alan saw Tony", "saw", 'simple present.*"sees"'),
        ("Alan blicked Tony", "blicked", "simple present"),
        ("Alan isnt a judge", "isnt", "outside the fragments"),
        ("Alan doesnt love Tony", "doesnt", "outside the fragments"),
        ("Alan merely a judge", "merely", "no verb"),
        ("No-one loves Alan", "No-one", 'is in "full"'),
        ("Every judge who is sad likes Al", "likes", 'is in "full"'),
        ("Most judges are happy", "Most", 'is in "counting"'),
        ("Not every judge is happy", "Not", 'is in "full"'),
        ("Everyone loves Alan", "Everyone", 'is in "full"'),
        ("Every judge never warns Alan", "never", "outside the fragments"),
        ("Any judge is happy", "Any", 'only after "no" or "not"'),
        ("Hesperus is Phosphorus", "Phosphorus", "identity"),
        ("Every judge judges Alan", "judges", "both as a noun"),
    ],
)
def test_refusals_point_at_the_place(sentence, at, cause):
    with pytest.raises(fragc.FragcError, match=cause) as caught:
        fragc.parse(sentence, fragment="all")
    column = sentence.index(at) if at else len(sentence)
    assert str(caught.value).splitlines()[1:] == [f"  {sentence}", f"  {' ' * column}^"]
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_the_fragment_that_holds_a_sentence_is_named():
    with pytest.raises(fragc.FragcError, match=r'outside .* "relational"; it is in "anaphora"'):
        fragc.parse("Some judge warns no juror who hates him", fragment="re-syl")


@given(
    st.lists(
        st.sampled_from(
            [*bundled().words_with("closed")[:40], "judge", "warns", "Al", "A", "person", "."]
        )
    )
    | st.lists(st.text())
)
def test_any_text_parses_or_is_refused(words):
    try:
        outcome = fragc.format_formula(fragc.parse(" ".join(words)))
    except fragc.FragcError as error:
        outcome = str(error)
    assert outcome


@pytest.mark.parametrize(
    ("formula", "sentence"),
    [
        ("¬∃x(heir(x) ∧ honest(x))", "No heir is honest"),
        ("∀y(greek(y) → ¬∀z(spy(z) → envy(y, z)))", "No Greek envies every spy"),
        ("∃x(zork(x) ∧ unicorn(x))", "Some zork is a unicorn"),
        (
            "∀x(woman(x) → ∃y(car(y) ∧ suit(y, x) ∧ have(x, y)))",
            "Every woman has some car that suits her",
        ),
        ("pick_up(Al, Bo) ∧ french(Al)", "Al picks up Bo and is French"),
        ("well_known(Al) ∧ attorney_general(Al)", "Al is a well-known attorney general"),
        ("look_at(Al, Bo) ∨ taller(Al)", "Al looks at Bo or Al is taller"),
    ],
)
def test_verbalize(formula, sentence):
    assert fragc.verbalize(fragc.parse_formula(formula)) == sentence


@pytest.mark.parametrize(
    ("formula", "reason"),
    [
        ("give(Al, Bo, Cy)", "3 arguments"),
        ("∀x(judge(x) → love(x, x))", "reflexive"),
        ("sad(Al) → sad(Bo)", "conditional"),
        ("taller(Al, Bo)", "not the infinitive"),
        ("sing(Al)", 'needs the construction "intransitive"'),
        ("Al = Bo", "identity"),
        ("sad(Al) ∧ (sad(Bo) ∨ sad(Cy))", 'mixes "and" with "or"'),
        ("Judge(Al)", "lower-case"),
        ("judge(al)", "capital"),
        ("person(Al)", "ranges over everything"),
    ],
)
def test_verbalize_says_why_not(formula, reason):
    with pytest.raises(fragc.FragcError, match=reason):
        fragc.verbalize(fragc.parse_formula(formula), fragment="all")
