"""Sentences of prose are checked in a structure's own symbols, and say when they are certain."""

import json
import re
import warnings

import numpy as np
import pytest

import fragc
from fragc.english.reading.analysis import Analysis
from fragc.english.reading.structures.questions import read_question
from fragc.english.reading.vocabulary import Vocabulary
from fragc.english.syntax.grammars import load_grammar

pytestmark = pytest.mark.filterwarnings("ignore::fragc.AmbiguityWarning")

TOWN = """Ida lives in Paris. Tom lives in Rome. Tom is a friend of Ida. Ida is married to Al.
Ida is taller than Tom. Tom is taller than Bo. Ida, Tom and Bo are judges. Ida and Tom danced.
Bo can sing. Al is a head teacher. Rex is a dog. Ida has Rex. Rex barks. The old king sleeps.
Ida sings loudly. Bo is a smoker. Ida believes that Tom sleeps. It rains. Ida reads Emma."""


@pytest.fixture(scope="module", params=["english", "json", "csv"])
def town(request):
    """JSON and tables keep only the symbols, so every form must give the same answers."""
    stated = fragc.read_structure(TOWN)
    if request.param == "english":
        return stated
    return fragc.read_structure(fragc.format_structure(stated, request.param))


def verdict(structure, sentence, **options):
    explanation = fragc.explain(structure, sentence, **options)
    return explanation.value, explanation.certain


@pytest.mark.parametrize(
    ("sentence", "value"),
    [
        ("Ida lives in Paris", True),
        ("Does Tom live in Paris?", False),
        ("Is Ida taller than Tom?", True),
        ("Every friend of Ida lives in Rome", True),
        ("Every judge who lives in Paris can sing", False),
        ("Bo cannot sing", False),
        ("Al is a head teacher", True),
        ("Ida believes that Tom sleeps", True),
        ("It rains", True),
        # Descriptions.
        ("The old king sleeps", True),
        ("The king sleeps", True),
        ("The dog barks", True),
        ("Does Ida's dog bark?", True),
        ("The judge who can sing lives in Paris", False),
        ("The judges danced", False),
        ("The friends of Ida danced", True),
        # Counts.
        ("Most judges live in Paris", False),
        ("Most of the judges danced", True),
        ("Exactly one judge can sing", True),
        # Safe postulates define these words.
        ("Ida lives", True),
        ("Bo lives", False),
        ("Tom is a friend", True),
        ("Ida sings", True),
        ("Tom is shorter than Ida", True),
        ("Ida is shorter than Tom", False),
        ("Ida is a nonsmoker", True),
        ("Bo is a nonsmoker", False),
        ("Some king sleeps", True),
        # A likely one is used, but the value is the same without it.
        ("Bo is a teacher", False),
    ],
)
def test_certain_values(town, sentence, value):
    assert verdict(town, sentence) == (value, True)
    assert fragc.check(town, sentence, verify=True) is value


@pytest.mark.parametrize(
    ("sentence", "value", "doubt"),
    [
        ("Al is a teacher", True, "usual but not sure.*head teacher"),
        ("Ida reads", True, "usual but not sure"),
        ("Ida's friend danced", True, "usual but not sure"),
        ("Ida is taller than Bo", False, "only where it is stated.*chain"),
        ("Al is married to Ida", False, "only where it is stated"),
        ("One judge danced", True, '"exactly"'),
        ("Either Ida danced or Tom danced", True, '"either'),
        ("No one barks", False, "cover places and things"),
    ],
)
def test_uncertain_values(town, sentence, value, doubt):
    explanation = fragc.explain(town, sentence)
    assert (explanation.value, explanation.certain) == (value, False)
    with pytest.warns(fragc.AmbiguityWarning):
        fragc.check(town, sentence)
    assert any(re.search(doubt, each) for each in explanation.doubts)


@pytest.mark.parametrize(
    ("sentence", "cause"),
    [
        ("The judge can sing", 'column 5: "the judge" may be Ida, Tom or Bo'),
        ("Tom's dog barks", 'no one called "the dog of Tom", and no one fits'),
        ("The queen sleeps", 'no one called "the queen"'),
        ("The dogs who can sing bark", "no one in the structure fits"),
        ("The two judges danced", '2 must fit "the two judges", but 3 do'),
        ("Many judges danced", 'column 1: "many" has no exact meaning'),
        ("Ida is taller than a few judges", 'column 20: "a few" has no exact meaning'),
        ("Ida lives in Pariss", 'column 14: .* no one called "Pariss"; did you mean "Paris"'),
        ("Ida works in Paris", 'column 5: the structure never mentions "work_in"'),
        ("Al is a head", 'never mentions "head"'),
        ("Ida dances", 'never mentions "dance'),
    ],
)
def test_what_has_no_value_is_refused(town, sentence, cause):
    with pytest.raises(fragc.FragcError, match=cause):
        fragc.check(town, sentence)


def test_a_postulate_changes_no_stated_fact():
    structure = fragc.read_structure("Al is a head teacher. Bo is a teacher. Cy is a judge.")
    assert verdict(structure, "Al is a teacher") == (False, False)
    assert verdict(structure, "Cy is a teacher") == (False, True)
    assert verdict(structure, "Bo is a teacher") == (True, True)
    seen = fragc.read_structure("Al sees Bo. Cy is seen.")
    assert [verdict(seen, f"{e} is seen") for e in ("Bo", "Al")] == [(False, False), (False, True)]


@pytest.mark.parametrize(
    ("symbol", "sentence"),
    [
        ("former_judge", "Al is a judge"),
        ("was_judge", "Al is a judge"),
        ("want_to_be_a_judge", "Al is a judge"),
        ("sing_allegedly", "Al sings"),
        ("sing_never", "Al sings"),
        ("can_sing", "Al sings"),
        ("want_to_sing", "Al sings"),
    ],
)
def test_a_word_is_not_defined_by_a_phrase_that_does_not_imply_it(symbol, sentence):
    with pytest.raises(fragc.FragcError, match="never mentions"):
        fragc.check(fragc.Structure(["Al"], {symbol: ["Al"]}), sentence)


def test_unknown_words_may_be_allowed_but_no_unknown_individuals(town):
    assert verdict(town, "No judge works in Paris", allow_unknown=True) == (True, True)
    assert fragc.check(town, "Ida lives", allow_unknown=True)
    assert verdict(town, "Ida wants to leave", allow_unknown=True) == (False, False)
    for sentence in ("Zed works in Paris", "The queen of Rome sleeps"):
        with pytest.raises(fragc.FragcError, match="no one called"):
            fragc.check(town, sentence, allow_unknown=True)


def test_a_compound_is_not_two_words_unless_the_structure_has_just_those():
    both = fragc.Structure(
        ["Al", "Bo"], {"head": ["Al"], "teacher": ["Al"], "head_teacher": ["Bo"]}
    )
    assert not fragc.check(both, "Al is a head teacher")
    assert fragc.check(both, "Bo is a head teacher")
    apart = fragc.Structure(["Al"], {"head": ["Al"], "teacher": ["Al"]})
    assert verdict(apart, "Al is a head teacher") == (True, False)


def test_an_individual_may_be_called_by_a_possessive():
    structure = fragc.Structure(["Ida's dog", "Rex"], {"bark_at": [("Ida's dog", "Rex")]})
    assert fragc.check(structure, "Ida's dog barks at Rex")


def test_a_plural_description_may_be_a_set_or_a_name_of_the_structure():
    facts = {"the_judges": ["Al"], "judge": ["Al", "Bo"], "walk_in": [("Al", "the woods")]}
    structure = fragc.Structure(["Al", "Bo", "the woods"], facts)
    assert fragc.check(structure, "The judges walk in the woods")
    assert not fragc.check(structure, "Bo walks in the woods")


def test_sentence_letters():
    structure = fragc.Structure(["Al"], {"P": [()], "Q": []})
    assert [fragc.check(structure, e) for e in ("If P then Q", "If Q then P")] == [False, True]


def test_person_is_an_ordinary_noun_where_the_structure_has_it():
    structure = fragc.Structure(["Al", "Tik"], {"person": ["Al"], "sing": ["Al"]})
    assert verdict(structure, "Every person sings") == (True, True)
    assert verdict(structure, "Everyone sings") == (False, False)


def test_tenses_differ_unless_they_are_ignored():
    passage = "Ida sang. Tom sings. Bo is singing. Cy will sing. Di was a judge. Di lived in Rome."
    tensed = fragc.read_structure(passage)
    plain = fragc.read_structure(passage, ignore_tense=True)
    assert set(plain.predicates) == {"sing", "judge", "live_in"}
    assert verdict(tensed, "Ida sings") == (False, False)
    assert verdict(tensed, "Di sings") == (False, True)
    for structure in (tensed, plain):
        for sentence in ("Ida sings", "Tom sang", "Cy is singing", "Di is a judge", "Di lives"):
            assert verdict(structure, sentence, ignore_tense=True) == (True, True)
        assert not fragc.check(structure, "Di will sing", ignore_tense=True)
    with pytest.raises(fragc.FragcError, match="contradicts"):
        fragc.read_structure("Ida sang. Ida does not sing.", ignore_tense=True)


def test_a_reading_is_warned_of_only_if_it_changes_the_value():
    structure = fragc.read_structure("Al and Bo are judges. Cy warns Al. Di is sad.")
    with warnings.catch_warnings(action="error"):
        assert fragc.check(structure, "Di does not warn every judge")
    with pytest.warns(fragc.AmbiguityWarning, match="another reading"):
        assert fragc.check(structure, "Cy does not warn every judge")


def test_a_batch_looks_a_description_up_in_each_structure():
    kings = np.array([[1, 0], [0, 1]], bool)
    lives = np.array([[[0, 1], [0, 0]]] * 2, bool)
    batch = fragc.StructureBatch.from_arrays(
        {"king": kings}, {"live_in": lives}, domain=["Al", "Bo"]
    )
    for sentence in ("The king lives in Bo", "Does some king live in Bo?", "Every king lives"):
        assert fragc.check_batch(batch, sentence).tolist() == [True, False]
    crowded = fragc.StructureBatch.from_arrays({"king": np.array([[1, 0], [1, 1]], bool)})
    with pytest.raises(fragc.FragcError, match='item 1: "the king" may be P0 or P1'):
        fragc.check_batch(crowded, "The king is a king")


def test_the_fragments_keep_their_own_analysis(town):
    def read(text):
        return read_question(text, load_grammar(), "ordinary", Vocabulary.of(town), False)

    assert isinstance(read("Every judge has some dog"), Analysis)
    assert read("Ida's dog barks").formula == fragc.parse_formula("bark(Rex)")


@pytest.mark.parametrize(
    ("sentence", "reason"),
    [
        ("Ida lives", "True: Ida lives in Paris"),
        ("Tom can sing", "False: Tom cannot sing"),
        ("Is Tom taller than Ida?", "False: Tom is not taller than Ida"),
        ("Some judge can sing", "True: Bo is a judge and Bo can sing"),
        ("Every judge can sing", "False: Ida is a judge and Ida cannot sing"),
    ],
)
def test_explanations_word_a_phrase_as_a_sentence_would(town, sentence, reason):
    assert str(fragc.explain(town, sentence)) == reason


def test_the_command(cli):
    def check(sentence, *options, structure=TOWN):
        status, out, err = cli("check", sentence, "--structure", structure, "--json", *options)
        result = json.loads(out)
        return status, result["value"], result["certain"], err

    assert check("Does Ida live in Paris?") == (0, True, True, "")
    assert check("live_in(Tom, Paris)", "--formula") == (0, False, True, "")
    *result, err = check("Al is a teacher")
    assert result == [0, True, False]
    assert "If x is a head teacher, then x is a teacher" in err
    *result, err = check("Ida sings", structure="Ida sang. Tom sings.")
    assert result == [0, False, False]
    assert "with --ignore-tense it is true" in err
    assert check("Ida sings", "--ignore-tense", structure="Ida sang.") == (0, True, True, "")
    assert cli("structure", "Ida sang.", "--ignore-tense")[1].endswith("Ida sings.\n")


def test_a_batch_notes_a_doubt_once_but_marks_every_line(cli):
    lines = "Al is a teacher\nBo is a teacher\nSome teacher is a teacher\n"
    _, out, err = cli("check", "--file", "-", "--structure", TOWN, "--json", stdin=lines)
    assert [json.loads(line)["certain"] for line in out.splitlines()] == [False, True, False]
    assert err.count("usual but not sure") == 1
