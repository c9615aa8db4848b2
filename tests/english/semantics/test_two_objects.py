import pytest

import fragc
from fragc.english.reading.sentences import analyse
from fragc.english.syntax.grammars import load_grammar

WORLD = """Ida, Tom, Ann, Fido and Rex are individuals in a group. Fido and Rex are dogs.
Tom and Ann are children. Ida gives Fido to Tom. Ida gives Ann Rex."""


@pytest.mark.parametrize(
    ("sentence", "formula"),
    [
        ("Ida gives Tom a book", "∃x(book(x) ∧ give_to(Ida, x, Tom))"),
        ("Ida gives a book to Tom", "∃x(book(x) ∧ give_to(Ida, x, Tom))"),
        ("Ida gives every child a book", "∀x(child(x) → ∃y(book(y) ∧ give_to(Ida, y, x)))"),
        ("Ida gives some book to every child", "∃x(book(x) ∧ ∀y(child(y) → give_to(Ida, x, y)))"),
        ("Ida does not give Tom any book", "∀x(book(x) → ¬give_to(Ida, x, Tom))"),
        ("Ida does not give Tom some book", "∃x(book(x) ∧ ¬give_to(Ida, x, Tom))"),
        ("No judge shows Fido to anyone", "∀x(judge(x) → ∀y ¬show_to(x, Fido, y))"),
        ("Ida sends the cat the dog", "send_to(Ida, the_dog, the_cat)"),
        ("Ida blicks Tom a book", "∃x(book(x) ∧ blick_to(Ida, x, Tom))"),
        ("John gives Mary Fido", "give_to(John, Fido, Mary)"),
        ("John gives Mary Jane a book", "∃x(book(x) ∧ give_to(John, x, Mary_Jane))"),
        ("John teaches Mary Jane", "teach(John, Mary_Jane)"),
        ("Ann introduces Tom to herself", "introduce_to(Ann, Tom, Ann)"),
        ("Ann introduces Tom to himself", "introduce_to(Ann, Tom, Tom)"),
        (
            "Every judge who owns a dog gives it to Tom",
            "∀x∀y(judge(x) ∧ dog(y) ∧ own(x, y) → give_to(x, y, Tom))",
        ),
    ],
)
def test_reading_and_writing(sentence, formula):
    formula = fragc.parse_formula(formula)
    assert fragc.parse(sentence, strict=True) == formula
    assert fragc.parse(fragc.verbalize(formula), strict=True) == formula


@pytest.mark.parametrize(
    "sentence", ["Ida owns a ticket to Paris", "Ida calls Tom a fool", "Ida buys Tom a book"]
)
def test_in_the_fragments_other_verbs_take_one_object(sentence):
    with pytest.raises(fragc.FragcError):
        analyse(sentence, load_grammar())


def test_in_prose_they_have_no_recipient():
    assert str(fragc.parse("Ida buys Tom a book")) == "∃x(book(x) ∧ buy_for(Ida, x, Tom))"
    with pytest.warns(fragc.AmbiguityWarning, match="another reading"):
        ticket = fragc.parse("Ida owns a ticket to Paris")
    assert str(ticket) == "∃x(ticket(x) ∧ to(x, Paris) ∧ own(Ida, x))"


def test_to_call_someone_a_fool_is_not_to_say_that_there_is_one():
    verdict = fragc.entail("Ida calls Tom a fool", "There is a fool")
    assert (verdict.label, verdict.certain) != ("entailment", True)


@pytest.mark.parametrize(
    ("sentence", "note"),
    [
        ("John gives Mary Fido", '"Mary" and "Fido" are read as two objects'),
        ("John sends Mary Fido and sings", '"Mary Fido" is read as one name'),
        ("Alan introduces Tom to himself", "another reading"),
    ],
)
def test_a_doubt_is_not_silent(sentence, note):
    with pytest.warns(fragc.AmbiguityWarning, match=note):
        fragc.parse(sentence)


@pytest.mark.parametrize(
    ("sentence", "value"),
    [
        ("Ida gives every child some dog", True),
        ("Ida gives some dog to every child", False),
        ("Ida gives Tom Fido", True),
        ("Ida gives every dog", True),
        ("Tom gives some dog", False),
    ],
)
def test_checking(sentence, value):
    assert fragc.check(fragc.read_structure(WORLD), sentence, verify=True) is value


@pytest.mark.parametrize("form", ["english", "json", "csv"])
def test_a_structure_keeps_such_facts_in_each_form(form):
    structure = fragc.read_structure(f"{WORLD} No one sends anyone to anyone.")
    assert fragc.read_structure(fragc.format_structure(structure, form)) == structure


def test_a_listed_name_is_not_divided():
    structure = fragc.read_structure("Al and Mary Jane are people in a group. Al owes Mary Jane.")
    assert structure.holds("owe", "Al", "Mary Jane")
    assert fragc.check(structure, "Al owes Mary Jane")


def test_two_known_names_are_never_taken_for_a_list():
    assert fragc.check(fragc.read_structure(f"{WORLD} Ida sends Rex to Tom."), "Ida sends Tom Rex")
    with pytest.raises(fragc.FragcError, match="may be a list or two objects"):
        fragc.read_structure(f"{WORLD} Ida sends Tom Rex.")


def test_entailment_shows_the_postulate_that_it_needs():
    premises = "Ida gives a book to every child. Tom is a child."
    assert fragc.entail(premises, "Ida gives Tom a book").as_json()["postulates"] == []
    verdict = fragc.entail(premises, "Ida gives some book", explain=True)
    assert (verdict.label, verdict.notes) == ("entailment", [])
    assert verdict.as_json()["postulates"] == [
        {
            "formula": "∀x(∀y(∀z(give_to(x, y, z) → give(x, y))))",
            "english": "If x gives y to z, then x gives y",
            "safe": True,
        }
    ]
    assert "meaning postulate" in str(verdict)
    assert fragc.entail("Ida gives some book.", "Ida gives Tom some book").label == "neutral"


def test_a_lone_object_that_may_be_the_recipient_is_not_guessed():
    with pytest.raises(fragc.FragcError, match='never mentions "pay'):
        fragc.check(fragc.read_structure("Ida pays Tom the fee."), "Ida pays Tom")
