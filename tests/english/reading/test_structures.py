import numpy as np
import pytest

import fragc

CLEAN = fragc.Structure(
    ["Talia", "Alan", "Tony"],
    {"actor": ["Talia", "Tony"], "love": [("Talia", "Alan"), ("Talia", "Tony")]},
)
TABLE = "subject,predicate,object\nTalia,actor,\nTalia,love,Alan\nTony,actor,\nTalia,love,Tony\n"


def facts(structure):
    return {predicate: set(structure.facts(predicate)) for predicate in structure.predicates}


@pytest.mark.parametrize(
    "text",
    [
        "Talia and Tony are actors. Talia loves Alan and Tony.",
        "Talia is an actor and loves Alan\r\n\r\nTony is a actor\r\nTalia loves Tony\r\n",
        "Talia and Tony are\nactors. Talia loves Alan\nand Tony.",
        "Talia, Alan, Tony are people in the group.Talia Tony are actor.Talia love Alan and Tony",
        "Talia loves Alan and Tony, Tony is an actor. Talia is an actor. Alan is not an actor.",
        '\ufeff{"domain": ["Talia", "Alan", "Tony"], "predicates": {"actor": ["Talia", ["Tony"]],'
        ' "love": [["Talia", "Alan"], ["Talia", "Tony"]]}}',
        TABLE,
        "\ufeff" + TABLE.replace("\n", "\r\n"),
        "Our cast\n\n" + TABLE.replace(",", ";").replace("subject", "Subject") + ";;\n",
        TABLE.replace("Tony", "\uff34ony", 1),
        TABLE.replace(",", "\t").replace("love", "Loves"),
    ],
)
def test_the_forms_that_people_write(text):
    structure = fragc.read_structure(text)
    assert facts(structure) == facts(CLEAN)
    assert set(structure.domain) == set(CLEAN.domain)


def test_the_list_of_people_settles_names():
    one = fragc.read_structure("Mary Jane and Al are people in a group. Mary Jane is a spy.")
    two = fragc.read_structure("Mary, Jane and Al are people in a group. Mary Jane are spies.")
    assert facts(one) == {"spy": {("Mary Jane",)}}
    assert facts(two) == {"spy": {("Mary",), ("Jane",)}}
    assert fragc.check(one, "Mary Jane is a spy")


def test_a_listed_name_may_spell_a_function_word():
    structure = fragc.read_structure("Six and An are people in a group. An loves Six.")
    assert fragc.check(structure, "An loves Six")
    assert not fragc.check(structure, "Six loves An")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Every judge is happy.", "column 1: not a plain fact"),
        ("Al is a judge or a juror.", "not a plain fact"),
        ("Al is a judge.\nDogs are animals.", "line 2, column 1: not a plain fact"),
        ("Al is a judge. Al is not a judge.", "contradicts"),
        ("Al warns Bo. No one warns anyone.", "contradicts"),
        ("Al is a judge. Al judges Bo.", "both as a noun or an adjective and as a verb"),
        ("Alan and Bo are people in a group. Alam is sad.", 'not in the list.*"Alan"'),
        ("Al does not warn Bo and Cy.", "unclear"),
        ("Al loves Bo and Cy, Di and Ed are sad.", "unclear whether this means"),
        ("Al is a judge. Note, Bo is a judge.", "not a plain fact"),
        ("Al is a judge. Similarly, Bo and Cy are judges.", "does not read as a name"),
        ("Al is a judge. Finally Bo is a judge.", "does not read as a name"),
        ("Cast\n\nAl and Bo are people in a group.", "line 1, .* heading"),
        ("alan eats fish.", "does not read as a name"),
        ("Al is a judge and Tony.", "not a plain fact"),
        ("Clark is Superman.", "looks like a name"),
        ("Al is tall, allegedly.", "not a plain fact"),
        ("subject,predicate,object\nAl,love,nobody\n", "not one name"),
        ("subject,predicate,object\nAl,happy,false\n", "not one name"),
        ("subject,predicate,object\nAl,love,Bo and Cy\n", "not one name"),
        ("subject,predicate,object\nAl,is,actor\n", "no noun, adjective or verb"),
        ("Al loving Bo.", "simple present"),
        ("There are no judges.", "names no one"),
        ('{"domain": [], "predicates": {}}', "domain is empty"),
        ('{"domain": ["Al", "Al"], "predicates": {}}', "twice"),
        ('{"domain": ["Al"], "predicates": {"p": ["Bo"]}}', "not in the domain"),
        ('{"domain": ["Al"], "predicates": {"p": ["Al"], "p": []}}', "appears twice"),
        ('{"domain": ["Al"], "predicates": {"p": ["Al", ["Al", "Al"]]}}', "1 argument and with 2"),
        ('{"domain": ["Al"],', "not valid JSON"),
        ("subject,predicate,object,true\nAl,love,Bo,no\n", 'line 2: "no" is in the column "true"'),
        ("subject,predicate,object\nAl,judge,\nAl,judge,Bo\n", "line 3: .* both as a noun"),
        ("subject,predicate,object\nAl,judge,NULL\n", "leave the cell empty"),
    ],
)
def test_what_is_unclear_is_refused(text, cause):
    with pytest.raises(fragc.FragcError, match=cause):
        fragc.read_structure(text)


def test_english_is_written_grammatically():
    structure = fragc.Structure(
        ["Al", "Zoë"],
        {"heir": ["Al"], "goose": ["Al", "Zoë"], "spy": [], "envy": [("Zoë", "Al")], "warn": []},
    )
    assert fragc.format_structure(structure) == (
        "Al and Zoë are people in a group. Al is an heir. Al and Zoë are geese."
        " There are no spies. Zoë envies Al. No one warns anyone."
    )


def test_unknown_words(court):
    with pytest.raises(fragc.FragcError, match='did you mean "juror"'):
        fragc.check(court, "No jurer is happy")
    assert fragc.check(court, "No jurer is happy", allow_unknown=True)
    with pytest.raises(fragc.FragcError, match='no one called "Anne"; did you mean "Ann"'):
        fragc.check(court, "Anne is happy", allow_unknown=True)


def test_a_formula_needs_no_predicate_for_everyone(court):
    with pytest.raises(fragc.FragcError, match="leave it out"):
        fragc.check(court, fragc.parse_formula("∀x(person(x) → happy(x))"), allow_unknown=True)


@pytest.mark.parametrize("arguments", [(None, {}), ("Al", {}), (["Al"], None)])
def test_bad_arguments(arguments):
    with pytest.raises(fragc.FragcError, match="must be"):
        fragc.Structure(*arguments)


@pytest.mark.parametrize(
    "sentence", ["All wumpuses blickies Al", "Every wumpus does not blickie Cy"]
)
def test_a_word_stated_in_one_doubtful_form_is_found_in_any(sentence):
    passage = "Al and Bo are wumpuses. Al blickies Al. Bo blickies Al. Cy is shy."
    assert fragc.check(fragc.read_structure(passage), sentence)


def test_any_form_of_a_word_finds_its_predicate():
    structure = fragc.Structure(["al"], {"Geese": ["al"], "loves": [("al", "al")]})
    assert fragc.check(structure, "Every goose loves Al")
    assert fragc.check(structure, fragc.parse_formula("∀x(goose(x) → love(x, Al))"))


@pytest.mark.parametrize(
    ("arrays", "cause"),
    [
        ({"unary": {"p": [1, 0], "q": [1]}}, "has shape"),
        ({"binary": {"r": [1, 0]}}, "1 dimensions, not 2"),
        ({"unary": {"p": [0.5]}}, "must hold booleans"),
        ({"binary": {"r": np.broadcast_to(True, (10**6, 10**6))}}, "over the limit of 4 GiB"),
        ({}, "at least one predicate"),
    ],
)
def test_bad_arrays(arrays, cause):
    with pytest.raises(fragc.FragcError, match=cause):
        fragc.Structure.from_arrays(**arrays)


@pytest.mark.parametrize("title", ["Dr", "Mr", "Mrs", "Ms", "Mx", "Prof"])
def test_the_stop_after_a_title_ends_no_sentence(title):
    passage = f"Al loves {title}. Wu and Bo loves Cy."
    structure = fragc.read_structure(passage)
    assert facts(structure) == {"love": {("Al", f"{title} Wu"), ("Bo", "Cy")}}
    assert fragc.check(structure, f"Al loves {title}. Wu")
    assert fragc.entail(passage, "Wu loves Cy").label == "neutral"


@pytest.mark.parametrize("rule", ["All dogs are Ms", "All Ps are dogs and Ms"])
def test_the_stop_after_a_plural_letter_does(rule):
    assert fragc.entail(f"{rule}. Rex is a dog. Rex is a P.", "Rex is an M").label == "entailment"


@pytest.mark.parametrize(
    ("stated", "asked"), [("Tweety flies", "Tweety is a fly"), ("Al is a cook", "Al cooks")]
)
def test_a_noun_is_not_the_verb_of_the_same_spelling(stated, asked):
    structure = fragc.read_structure(stated)
    assert str(fragc.explain(structure, stated)) == f"True: {stated}"
    with pytest.raises(fragc.FragcError, match="in the structure, but"):
        fragc.check(structure, asked)
    with pytest.raises(fragc.FragcError, match="is used both as"):
        fragc.read_structure(f"{stated}. {asked}.")


@pytest.mark.parametrize(
    "text",
    ['{"domain": ["Al"], "predicates": {"cook": ["Al"]}}', "subject,predicate,object\nAl,cook,"],
)
def test_a_bare_predicate_may_be_either(text):
    structure = fragc.read_structure(text)
    assert fragc.check(structure, "Al cooks")
    assert fragc.check(structure, "Al is a cook")


def test_a_stray_quotation_mark_swallows_no_row_of_a_table():
    header = "subject\tpredicate\n"
    with pytest.raises(fragc.FragcError, match="line 4: a cell takes in several rows"):
        fragc.read_structure(f'{header}"Al\tspy\nBo\tspy\nCy"\tspy\n')
    assert fragc.read_structure(f'{header}"Mary\nJane"\tspy\n').domain == ("Mary Jane",)
