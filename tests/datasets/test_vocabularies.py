import re
from collections import Counter

import pytest

import fragc
from fragc.datasets.vocabulary_checks import require_readable, unknown_forms
from fragc.datasets.vocabulary_files import read_vocabulary
from fragc.datasets.words import WordKind
from fragc.english.words.lexicon import bundled

OWN = """
nouns = ["wumpus", "secret agent", "Newbie", "wug", "herb"]
adjectives = ["blicky", "gloomus"]
verbs = ["zork", "exist", "look_at"]
related = [["wug", "herb"]]
[names]
male = ["Émile", "O'Neil", "Jean-Luc"]
female = ["zoë", "Mary Jane"]
[plurals]
wug = "wuggen"
[articles]
herb = "an"
"""


@pytest.fixture
def vocabulary(tmp_path):
    def saved(text):
        path = tmp_path / "words.toml"
        path.write_bytes(text.encode())
        return path

    return saved


def test_the_bundled_words_are_enough_and_read_back():
    words = read_vocabulary(None).words
    sizes = Counter(word.kind for word in words)
    least = {WordKind.NAME: 2000, WordKind.NOUN: 156, WordKind.ADJECTIVE: 64, WordKind.VERB: 65}
    assert all(sizes[kind] >= least[kind] for kind in WordKind)
    require_readable(words, bundled())
    assert unknown_forms(words) == []
    for word in words:
        if word.kind in (WordKind.NOUN, WordKind.ADJECTIVE):
            assert bundled().is_adjective(word.lemma) == (word.kind is WordKind.ADJECTIVE)
        if word.kind is WordKind.NAME:
            assert str(fragc.parse(f"{word.base} is shy", strict=True)) == f"shy({word.base})"


def test_related_words_never_share_a_row(generated):
    met = set()
    for row in generated("relational", 600, predicates=30, domain=2):
        words = set(fragc.read_structure(row["structure"]).predicates)
        for related in ({"love", "hate", "like"}, {"happy", "sad"}, {"poet", "novelist"}):
            assert len(words & related) <= 1
            met |= words & related
    assert len(met) == 7


def test_pronouns_follow_names(generated):
    pronouns = {word.base: word.pronoun for word in read_vocabulary(None).words}
    sentences = [row["sentence"].split() for row in generated("anaphora", 1000)]
    named = [(pronouns[words[0]], words[-1]) for words in sentences if words[0] in pronouns]
    assert set(named) == {("him", "him"), ("her", "her")}


def test_splits_may_have_disjoint_words(generated):
    words = {}
    for row in generated("all", 4000, split="a=0.98,b=0.01,c=0.01", disjoint_words=True):
        structure = fragc.read_structure(row["structure"])
        words.setdefault(row["split"], set()).update(structure.domain, structure.predicates)
    assert sum(map(len, words.values())) == len(set().union(*words.values()))
    assert len(words["a"]) > 10 * len(words["b"]) > 0


@pytest.mark.parametrize(
    "text", [OWN, "\ufeff" + OWN.replace("\n", "\r\n").replace("nouns", "Nouns")]
)
def test_ones_own_words_and_forms(generated, vocabulary, text):
    with pytest.warns(UserWarning, match='only this vocabulary knows the forms "wuggen"'):
        rows = generated(rows=1000, vocabulary=vocabulary(text), verify="all", explanations=True)
    printed = " ".join(row[c] for row in rows for c in ("structure", "sentence", "explanation"))
    for phrase in ("are wuggen", "an herb", "secret_agents", "is blicky", "looks_at Zoë"):
        assert phrase in printed
    assert not re.search(r"wugs|a herb|a blicky|gloomuses", printed)


def test_shapes_without_twins_are_never_dropped_quietly(generated, vocabulary):
    one_verb = 'nouns=["judge","juror"]\nverbs=["warn"]\nnames.male=["Al","Bo","Cy"]'
    with pytest.warns(UserWarning, match='2 of 50 shapes, like "Alan warns Talia", have no twins'):
        assert len(generated("relational", 100, vocabulary=vocabulary(one_verb))) == 100


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("nouns =", "noun =", 'did you mean "nouns"'),
        ("nouns =", "nouns", "not valid TOML.*line 2"),
        ('"blicky"', '"wumpus"', "both the nouns and adjectives"),
        ('"zoë"', '"Émile"', "listed in two ways"),
        ('"wumpus"', '"judges"', 'write "judge"'),
        ('"wumpus"', '"base", "basis"', "share a form"),
        ('"wumpus"', '"person"', "ranges over everything"),
        ('"wumpus"', '"=SUM(A1)"', "is no word"),
        ('"wumpus"', "7", "list of words"),
        ('"zork"', '"loved"', "not the infinitive"),
        ('"zork"', '"all"', "function word"),
        ('"zoë"', '"Al, Bo"', "capitalised words"),
        ('wug = "', 'wog = "', 'did you mean "wug"'),
        ('"herb"]]', '"hreb"]]', "in no list of words"),
        ('["zork", "exist", "look_at"]', '["zork"]', "may need 2 unrelated verbs"),
        ("[names]", "[names]\nverbs = []", "move it above"),
        (OWN, "", "empty"),
    ],
)
def test_bad_vocabularies(generated, vocabulary, old, new, cause):
    with pytest.raises(fragc.FragcError, match=cause):
        generated(rows=2, vocabulary=vocabulary(OWN.replace(old, new)))
