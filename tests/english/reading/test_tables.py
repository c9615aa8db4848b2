"""Structures as tables and as JSON, with predicates of any arity."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import fragc
from fragc import limits

HEADER = "subject,predicate,object,object2\n"
ARITIES = {
    "rain": 0,
    "judge": 1,
    "did_sing": 1,
    "was_happy": 1,
    "loved": 1,
    "warn": 2,
    "did_love": 2,
    "give_to": 3,
    "gives_to": 3,
    "did_give_to": 3,
    "sells": 4,
}


@st.composite
def structures(draw):
    names = st.sampled_from(["Ida", "Tom", "Zoë", "Mary Jane", "O'Neil", "the book", "7"])
    domain = draw(st.lists(names, min_size=1, unique=True))
    predicates = {
        predicate: draw(st.lists(st.tuples(*[st.sampled_from(domain)] * ARITIES[predicate])))
        for predicate in draw(st.lists(st.sampled_from(list(ARITIES)), unique=True))
    }
    return fragc.Structure(domain, predicates)


@pytest.mark.parametrize("form", ["csv", "json"])
@given(structures())
def test_a_structure_reads_back(form, structure):
    assert fragc.read_structure(fragc.format_structure(structure, form)) == structure


@pytest.mark.parametrize("form", ["csv", "json"])
def test_the_largest_arity_reads_back(form):
    structure = fragc.Structure(["Al", "Bo"], {"chain": [("Al", "Bo") * (limits.ARITY // 2)]})
    assert fragc.read_structure(fragc.format_structure(structure, form)) == structure


@pytest.mark.parametrize(
    "titles",
    [
        "object,object2",
        "Object 1,Object 2",
        "object,second object",
        "direct object,Indirect-Object",
    ],
)
def test_the_titles_of_further_columns(titles):
    structure = fragc.read_structure(f"subject,predicate,{titles}\nIda,give_to,book,Tom\nIda,sing")
    assert list(structure.facts("give_to")) == [("Ida", "book", "Tom")]
    assert structure.predicates == {"sing": 1, "give_to": 3}


def test_titles_and_not_places_order_the_arguments():
    table = "indirect object;object;predicate;subject\nTom;book;give to;Ida"
    assert fragc.read_structure(table).holds("give_to", "Ida", "book", "Tom")


def test_a_predicate_with_no_arguments():
    structure = fragc.read_structure(HEADER + "Al,,,\n(),rain,,\n,snow,,\n,rain,,")
    assert structure.domain == ("Al",)
    assert fragc.check(structure, fragc.parse_formula("rain ∧ ¬snow"))


@pytest.mark.parametrize("row", ["Al,did_dice,", "Al,was_glasses,", "Al,did_saw,Al", "Al,taken,"])
def test_a_tensed_symbol_is_not_folded(row):
    assert list(fragc.read_structure(HEADER + row).predicates) == [row.split(",")[1]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HEADER + "Ida,give_to,,Tom", 'line 2: "Tom" follows an empty "object"'),
        (HEADER + ",give_to,book,Tom", "line 2: .* needs a subject and a predicate"),
        (HEADER + "Ida,,book,Tom", "line 2: .* needs a subject and a predicate"),
        (HEADER + "Al,give,Bo,\nAl,give,Bo,Al", "line 3: .* with 2 arguments and with 3"),
        (HEADER + "Al,gives,Bo,\nAl,gives,Bo,Al", "line 3: .* with 2 arguments and with 3"),
        (HEADER + "Al,rain,Bo,Al\n(),rain,,", "line 3: .* with 3 arguments and with 0"),
        (HEADER + "(),rain,,", "names no individual"),
        (HEADER + "(),,,", "line 2: .* needs a predicate"),
        (HEADER + "(),love,Al,", r'line 2: "\(\)" is no name'),
        (HEADER + "Al,sell,Bo,Cy,Di", 'line 2: "Di" is in column 5; .* object3'),
        ("subject,predicate,object2,indirect object\nAl,spy", 'has "object2" twice'),
        ("subject,predicate,object,object16\nAl,sell,Bo,Cy", 'in the column "object16"'),
        (
            "subject,predicate,object,object2,part of speech\nAl,give,Bo,Cy,verb",
            "line 2: .* takes no part of speech",
        ),
    ],
)
def test_what_does_not_fit_is_refused(text, cause):
    with pytest.raises(fragc.FragcError, match=cause):
        fragc.read_structure(text)


def test_two_arguments_need_only_the_three_usual_columns(cli):
    table = "subject,predicate,object\nTalia,actor,\nTalia,love,Alan\n,judge,\n"
    assert cli("structure", table, "--to", "csv")[:2] == (0, table)


def test_a_table_keeps_parts_of_speech():
    passage = "Al and Bo are people in a group. Al is blicky. Al flies. No one groks anyone."
    table = fragc.format_structure(fragc.read_structure(passage), "csv")
    assert fragc.format_structure(fragc.read_structure(table)) == passage


@pytest.mark.parametrize(
    ("domain", "predicates", "cause"),
    [
        (["Al", "al"], {}, "spell it one way"),
        (["Al and Bo"], {}, "not one name"),
        (["Al  Bo"], {}, "names would not read back"),
        (["Al", "Bo"], {"spy": ["Al"], "spies": ["Bo"]}, "forms of one word"),
    ],
)
def test_a_table_that_would_not_read_back_is_not_written(domain, predicates, cause):
    with pytest.raises(fragc.FragcError, match=f"{cause}.* write it as JSON"):
        fragc.format_structure(fragc.Structure(domain, predicates), "csv")
