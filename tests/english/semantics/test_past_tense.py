import pytest

import fragc
from fragc.english.reading.sentences import analyse
from fragc.english.syntax.grammars import load_grammar

WORLD = """Ida and Tom were judges. Ida is a juror. Ida sang. Tom has seen Ida. Ida hit Tom.
Ida gave Fido to Tom. Tom was loved by Ida. Tom did not sing. No one sings."""


@pytest.mark.parametrize(
    ("sentence", "formula"),
    [
        ("Ida sang", "did_sing(Ida)"),
        ("Ida has sung", "did_sing(Ida)"),
        ("Ida did sing", "did_sing(Ida)"),
        ("Ida didn't sing", "¬did_sing(Ida)"),
        ("Ida hasn't visited Chile", "¬did_visit(Ida, Chile)"),
        ("Ida was happy", "was_happy(Ida)"),
        ("Ida has been a judge", "was_judge(Ida)"),
        ("Al and Bo weren't judges", "¬was_judge(Al) ∧ ¬was_judge(Bo)"),
        ("Ida was a tall judge who sings", "was_tall(Ida) ∧ was_judge(Ida) ∧ sing(Ida)"),
        ("Every judge who slept is calm", "∀x(judge(x) ∧ did_sleep(x) → calm(x))"),
        ("No judge loved any juror", "∀x(judge(x) → ∀y(juror(y) → ¬did_love(x, y)))"),
        ("Ida had a dog", "∃x(dog(x) ∧ did_have(Ida, x))"),
        ("Alan saw Tony", "did_see(Alan, Tony)"),
        ("Alan hit Tony", "did_hit(Alan, Tony)"),
        ("All judges hit Tony", "∀x(judge(x) → hit(x, Tony))"),
        (
            "Al and Bo slept and hit Cy",
            "did_sleep(Al) ∧ did_hit(Al, Cy) ∧ did_sleep(Bo) ∧ did_hit(Bo, Cy)",
        ),
        ("Alan blicked Tony", "did_blick(Alan, Tony)"),
        ("Ida gave Tom a book", "∃x(book(x) ∧ did_give_to(Ida, x, Tom))"),
        ("John gave Mary Fido", "did_give_to(John, Fido, Mary)"),
        ("The lawyer was helped by the doctor", "did_help(the_doctor, the_lawyer)"),
        ("Bob has been loved by Ida", "did_love(Ida, Bob)"),
        ("Some judge whom Al did not fear sings", "∃x(judge(x) ∧ ¬did_fear(Al, x) ∧ sing(x))"),
        ("Dogs barked", "∃x(dog(x) ∧ did_bark(x))"),
        ("Dogs that barked bite", "∀x(dog(x) ∧ did_bark(x) → bite(x))"),
        ("Cats and dogs barked", "∃x(cat(x) ∧ did_bark(x)) ∧ ∃x(dog(x) ∧ did_bark(x))"),
        ("Dogs barked and are happy", "∃x(dog(x) ∧ did_bark(x) ∧ happy(x))"),
        ("Rex barked", "did_bark(Rex)"),
        ("Ida was a judge and died", "was_judge(Ida) ∧ did_die(Ida)"),
        ("Higgins sang", "did_sing(Higgins)"),
    ],
)
def test_reading_and_writing(sentence, formula):
    formula = fragc.parse_formula(formula)
    assert fragc.parse(sentence, strict=True) == formula
    assert fragc.parse(fragc.verbalize(formula), strict=True) == formula


@pytest.mark.parametrize(
    "sentence",
    [
        "Ida did not sang",
        "Ida has sang",
        "Ida sung Tom to",
    ],
)
def test_refusals(sentence):
    with pytest.raises(fragc.FragcError):
        fragc.parse(sentence)


@pytest.mark.filterwarnings("ignore::fragc.AmbiguityWarning")
@pytest.mark.parametrize(
    ("sentence", "formula"),
    [
        ("Bob was given money", "∃x(money(x) ∧ was_given_to(x, Bob))"),
        ("All hens lay some egg", "∀x(hen(x) → ∃y(egg(y) ∧ lay(x, y)))"),
        ("Ida fed the dog yesterday", "did_feed_yesterday(Ida, the_dog)"),
    ],
)
def test_prose_reads_what_the_fragments_refuse_or_guess(sentence, formula):
    assert fragc.parse(sentence) == fragc.parse_formula(formula)


@pytest.mark.parametrize(
    ("sentence", "note"),
    [
        ("All hens lay some egg", 'the past of "lie"'),
        ("Ida fed the dog yesterday", "one description"),
    ],
)
def test_the_fragments_alone_note_their_guess(sentence, note):
    assert any(note in each.message for each in analyse(sentence, load_grammar()).guesses)


@pytest.mark.parametrize(
    ("sentence", "note"),
    [
        ("Zorks sang", 'for a plural write "all Zorks"'),
        ("There was a dog", '"there was" is read as "there is"'),
        ("Ida fed the dog yesterday", "another reading"),
        ("Ida bought and gave Tom a book", "with no object"),
        ("Every task was finished by Friday", "not as when"),
        ("Bob was neither loved nor admired by Ida", "another reading"),
    ],
)
def test_a_doubt_is_not_silent(sentence, note):
    with pytest.warns(fragc.AmbiguityWarning, match=note):
        fragc.parse(sentence)


@pytest.mark.parametrize(
    ("passage", "note"),
    [("Ida and Bo hit Tom. Cy sang.", "is read as present"), ("Ida sent Tom Fido.", "one name")],
)
def test_nor_is_one_in_a_passage(passage, note):
    with pytest.warns(fragc.AmbiguityWarning, match=note):
        fragc.read_structure(passage)


def test_a_word_in_two_tenses_gets_a_note():
    verdict = fragc.entail("Socrates was a man. Every man died.", "Socrates died")
    assert (verdict.label, verdict.certain) == ("neutral", False)
    assert verdict.notes == ["tenses are unrelated; with --ignore-tense the answer is entailment"]


def test_a_structure_with_both_tenses_of_hurt_is_asked_in_the_right_one():
    assert fragc.check(fragc.read_structure("Tom hurt Ida. Bo hurts Tom."), "Tom hurt Ida")


def test_a_determiner_shows_a_noun_that_the_dictionary_lacks():
    assert str(fragc.parse("Ida saw a log")) == "∃x(log(x) ∧ did_see(Ida, x))"


def test_only_a_bare_plural_has_a_general_reading(cli):
    assert "plural: ∀x(dog(x) → did_bark(x))" in cli("parse", "Dogs barked", "--readings")[1]
    assert cli("parse", "A dog barked") == (0, "∃x(dog(x) ∧ did_bark(x))\n", "")


@pytest.mark.parametrize(
    ("sentence", "value"),
    [
        ("Some juror was a judge", True),
        ("Everyone who was a judge sang", False),
        ("Tom saw Ida", True),
        ("Ida did not hit Tom", False),
        ("Ida gave Tom Fido", True),
        ("Ida gave Fido", True),
        ("Tom was loved", True),
        ("Ida sings", False),
    ],
)
def test_checking(sentence, value):
    assert fragc.check(fragc.read_structure(WORLD), sentence, verify=True) is value


def test_the_past_does_not_answer_for_the_present():
    with pytest.raises(fragc.FragcError, match='never mentions "judge"'):
        fragc.check(fragc.read_structure(WORLD), "Ida is a judge")


@pytest.mark.parametrize("form", ["english", "json", "csv"])
def test_a_structure_keeps_its_tenses_in_each_form(form):
    structure = fragc.read_structure(WORLD)
    assert fragc.read_structure(fragc.format_structure(structure, form)) == structure


@pytest.mark.parametrize(
    ("passage", "predicate"),
    [
        ("Al love Bo. Al hit Bo.", "hit"),
        ("Al loves Bo. Al feed Bo.", "feed"),
        ("Al loves Bo. Al hit Bo.", "did_hit"),
    ],
)
def test_a_passage_that_inflects_no_verb_is_in_the_present(passage, predicate):
    assert fragc.read_structure(passage).holds(predicate, "Al", "Bo")


@pytest.mark.parametrize(
    ("premises", "hypothesis", "label"),
    [
        ("Bruce has visited Chile.", "Bruce didn't visit Chile", "contradiction"),
        ("Ida was a judge.", "Ida is a judge", "neutral"),
        ("Every judge sang. Ida is a judge.", "Ida has sung", "entailment"),
        ("Ida loved Bob.", "Bob was loved", "entailment"),
        ("Ida loved Bob.", "Bob is loved", "neutral"),
    ],
)
def test_entailment(premises, hypothesis, label):
    assert fragc.entail(premises, hypothesis, explain=True).label == label


def test_a_users_grammar_may_have_the_past(tmp_path):
    path = tmp_path / "past.lark"
    path.write_text(
        "%import .constructions (quantified, name, complement)\n%declare WAS PAST_VERB\n"
        "start: quantified predicate -> clause\n"
        "predicate: PAST_VERB name -> verb | WAS complement -> copula"
    )
    for sentence in ("Every juror saw Ida", "No juror was a judge"):
        formula = fragc.parse(sentence, grammar=path)
        assert (formula, fragc.verbalize(formula, grammar=path)) == (
            fragc.parse(sentence),
            sentence,
        )
        assert not fragc.check(fragc.read_structure(WORLD), sentence, grammar=path)
