"""A passage is read by the grammar, and its fast path agrees with the grammar."""

from itertools import product

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import fragc
from fragc.english.reading.structures.common_facts import read_common_fact
from fragc.english.reading.structures.fact_records import PassageStyle
from fragc.english.reading.structures.fact_sentences import read_with_grammar
from fragc.english.words.lexicon import bundled
from fragc.errors import listed
from fragc.logic.formulas import conjuncts

NAMES = ["Al", "Bo", "Cy", "Di", "Mary Jane", "Zoë", "O'Brien", "P", "A", "Rose", "Six", "Dogs"]
WORDS = """judge judges wumpus wumpuses yetis sheep people thing happy Apathetic blicky abroad Zork
love loves warn blicks text hit read pet sing sings flies cook sees saw merely can
group every B""".split()
name_lists = st.lists(st.sampled_from(NAMES), min_size=1, max_size=7, unique=True).map(listed)
words = st.sampled_from(WORDS)
common_sentences = st.one_of(
    st.builds(
        "{} {} {}{}{}".format,
        name_lists,
        st.sampled_from(["is", "are"]),
        st.sampled_from(["", "not "]),
        st.sampled_from(["", "a ", "an "]),
        words,
    ),
    st.builds("{} {} {}".format, name_lists, words, name_lists),
    st.builds("{} {}".format, name_lists, words),
    st.builds("{} are people in {} group".format, name_lists, st.sampled_from(["a", "the"])),
    st.builds("{} is the only person in a group".format, name_lists),
    st.builds("There are no {}".format, words),
    st.builds("No one {} anyone".format, words),
)


def comparable(sentence):
    """The two readers may group the same facts differently."""
    facts = set()
    for use, arguments, denied, capitalised in sentence.facts:
        choices = [[each] if isinstance(each, str) else each for each in arguments]
        word = use.likeliest, use.arity, use.part_of_speech(use.lemmas[0])
        facts |= {(word, each, denied, capitalised) for each in product(*choices)}
    return list(sentence.names), facts, list(sentence.roster), list(sentence.plural_subjects)


@settings(max_examples=400)
@given(common_sentences)
def test_the_fast_path_agrees_with_the_grammar(text):
    style = PassageStyle(bundled(), odd_names=frozenset({"Six"}))
    fast = read_common_fact(text, style)
    assume(fast is not None)
    assert comparable(fast) == comparable(read_with_grammar(text, style))


@pytest.mark.parametrize(
    "sentence",
    [
        "Al is a tall judge and sings",
        "Al is tall and smokes",
        "Al and Bo are tall and smoke",
        "Both Al and Bo love Cy",
        "Al loves and admires Bo",
        "Al is a judge who loves Bo",
        "Al is a judge whom Bo fears",
        "Al is a judge and he loves Bo",
        "Al, Bo, Cy, Di, Ed and Flo love themselves and sing",
        "The old cat is a tall, rich judge",
    ],
)
def test_a_passage_has_the_facts_of_a_sentences_formula(sentence):
    structure = fragc.read_structure(sentence)
    stated = {
        f"{predicate}({', '.join(name.replace(' ', '_') for name in fact)})"
        for predicate in structure.predicates
        for fact in structure.facts(predicate)
    }
    assert stated == set(map(str, conjuncts(fragc.parse(sentence))))


@pytest.mark.parametrize(
    ("stated", "denial"),
    [
        ("Al sings", "Neither Al nor Bo sings"),
        ("Al sings", "It is not the case that Al sings"),
        ("Al loves Al", "No one loves himself"),
        ("Al loves Cy", "Al does not love Bo, Cy or Di"),
    ],
)
def test_any_denial_is_checked(stated, denial):
    assert fragc.read_structure(f"Bo loves Al. {denial}.").count("love") == 1
    with pytest.raises(fragc.FragcError, match="contradicts"):
        fragc.read_structure(f"{stated}. {denial}.")


def test_a_long_list_is_read_by_the_grammar_too():
    names = [f"P{number}" for number in range(5000)]
    structure = fragc.read_structure(f"{listed(names)} are tall judges and love themselves.")
    assert structure.domain == tuple(names)
    assert [structure.count(each) for each in ("tall", "judge", "love")] == [5000] * 3


def test_a_guess_about_an_adjective_is_not_silent():
    with pytest.warns(fragc.AmbiguityWarning, match="its noun holds too"):
        fragc.read_structure("Al is an aspiring actor.")


def test_a_verb_keeps_its_object_on_the_next_line():
    assert fragc.read_structure("Al loves\nBo and Cy loves Di.").holds("love", "Al", "Bo")


@pytest.mark.parametrize(("joint", "objects"), [(" and ", "Al"), (", ", "Al and Bo")])
def test_one_sentence_may_list_hundreds_of_facts(joint, objects):
    structure = fragc.read_structure(joint.join(f"P{n} loves {objects}" for n in range(300)))
    assert structure.count("love") == 300 * len(objects.split(" and "))
