"""The proofs, example worlds and passages of problems in prose."""

import pytest

import fragc
from fragc.english.writing.passages import write_passage

pytestmark = pytest.mark.filterwarnings("ignore::fragc.AmbiguityWarning")


def steps_of(premises, hypothesis):
    (proof,) = fragc.entail(premises, hypothesis, explain=True).as_json()["proofs"]
    return proof["steps"]


def test_each_step_and_each_postulate_is_in_english():
    premises = ["Every friend of Ida lives in Paris with Bo", "Tom is a friend of Ida"]
    steps = steps_of(premises, "Tom lives in Paris")
    assert all(step["english"] and "_" not in step["english"] for step in steps)
    said = [step["english"] for step in steps]
    assert "If Tom is a friend of Ida then Tom lives in Paris with Bo" in said
    assert "For any y and z, if Tom lives in y with z then Tom lives in y" in said
    assert any("postulate" in step["rule"] and "lives in" in step["english"] for step in steps)


@pytest.mark.parametrize(
    ("premises", "hypothesis", "step"),
    [
        (["The judges danced slowly"], "The judges danced", "C1 is one of the judges"),
        (
            ["The judges thanked the actors warmly"],
            "The judges thanked the actors",
            "If C1 is one of the judges then C1 thanked the actors",
        ),
        (["Most judges sing loudly"], "Most judges sing", "Most judges sing loudly"),
        (["Ida reads a book", "Everyone who reads is happy"], "Ida is happy", "Ida reads"),
        (["I can sing", "No dog can sing"], "I am not a dog", "If I am a dog then I cannot sing"),
        (
            ["Everyone who hates working for others is rich", "Ida hates working for others"],
            "Ida is rich",
            "If Ida hates working for others then Ida is rich",
        ),
    ],
)
def test_a_step_has_the_words_of_its_problem(premises, hypothesis, step):
    said = [each["english"] for each in steps_of(premises, hypothesis)]
    assert step in said
    assert not any("most judge " in each.lower() for each in filter(None, said))


def test_an_example_world_is_a_passage_that_check_reads():
    verdict = fragc.entail(["Ida lives in Paris"], "Ida can sing", explain=True)
    passages = [world["passage"] for world in verdict.as_json()["worlds"]]
    assert all("Ida lives in Paris." in each for each in passages)
    values = [fragc.check(fragc.read_structure(each), "Ida can sing") for each in passages]
    assert values == [True, False]


def test_a_world_that_no_passage_states_is_still_described():
    verdict = fragc.entail(["The judges danced"], "The judges sang", explain=True)
    assert [world["passage"] for world in verdict.as_json()["worlds"]] == [None, None]
    assert "Ann is one of the judges." in str(verdict)
    assert "_" not in str(verdict)


def test_a_structure_with_predicates_of_prose_is_written_as_prose():
    structure = fragc.read_structure(
        '{"domain": ["Ida", "Tom", "Paris"], "predicates": {"can_sing": ["Ida", "Tom"],'
        ' "live_in_with": [["Ida", "Paris", "Tom"]], "head_teacher": ["Tom"],'
        ' "taller_than": [["Ida", "Tom"], ["Ida", "Paris"]], "near": [["Tom", "Ida"]]}}'
    )
    passage = write_passage(structure)
    assert passage == (
        "Ida, Tom and Paris are individuals in a group. Ida can sing. Tom can sing."
        " Ida lives in Paris with Tom. Tom is a head teacher. Ida is taller than Tom and Paris."
        " Tom is near Ida."
    )
    assert fragc.read_structure(passage) == structure
