"""A user's vocabulary extends the lexicon of every command and function that handles English."""

import json
import pickle
import re
import subprocess
import sys
from pathlib import Path

import pytest

import fragc
from fragc.api.compiling import grammar_from, lexicon_from
from fragc.datasets import vocabulary_files
from fragc.english.words import word_classes
from fragc.english.words.entries import Form, open_class_features
from fragc.english.words.lexicon import bundled

WORDS = """
nouns = ["wug", "wumpus", "zork", "herb"]
adjectives = ["blicky", "shy"]
verbs = ["grok", "warn", "envy"]
[names]
male = ["Alan", "Tony"]
female = ["Zoë", "Talia"]
[features]
non-intersective = ["so-so"]
privative = ["half-baked"]
intransitive = ["zorp"]
feminine = ["vixen", "wumpus"]
neuter = ["goose"]
[plurals]
wug = "wuggen"
[third_person]
zorp = "zorpeth"
grok = "groketh"
[past]
grok = "grak"
[participles]
grok = "grokken"
"""
PASSAGE = "Al and Bo are wuggen. Al zorpeth."
PREMISES = "All wuggen zorp. Al is a wug."
REASON = "False: Bo is a wug and Bo does not zorp"


@pytest.fixture
def saved(tmp_path):
    def save(text):
        path = tmp_path / "words.toml"
        path.write_text(text, encoding="utf-8")
        return path

    return save


@pytest.fixture
def words(saved):
    return saved(WORDS)


@pytest.mark.parametrize(
    ("sentence", "formula"),
    [
        ("All wuggen zorp", "∀x(wug(x) → zorp(x))"),
        ("Al zorpeth", "zorp(Al)"),
        ("Some geese zorp", "∃x(goose(x) ∧ zorp(x))"),
        ("Every vixen groketh herself", "∀x(vixen(x) → grok(x, x))"),
    ],
)
def test_parsing_and_verbalising(words, sentence, formula):
    parsed = fragc.parse(sentence, strict=True, vocabulary=words)
    assert str(parsed) == formula
    assert fragc.parse(fragc.verbalize(parsed, vocabulary=words), vocabulary=words) == parsed
    if sentence.split()[0] not in ("All", "Some"):
        assert fragc.verbalize(parsed, vocabulary=words) == sentence


def test_features_apply_only_when_the_vocabulary_is_given(words):
    assert str(fragc.parse("Al is a so-so actor", vocabulary=words)) == "so_so_actor(Al)"
    with pytest.raises(fragc.FragcError, match="adds no property"):
        fragc.parse("Al is a so-so actor", fragment="rules", vocabulary=words)
    with pytest.warns(fragc.AmbiguityWarning, match="plain property"):
        fragc.parse("Al is a half-baked actor", vocabulary=words)
    assert bundled().features("so-so") == frozenset()


def test_past_forms(words):
    lexicon = lexicon_from(words)
    for form, spelling in ((Form.PAST, "grak"), (Form.PARTICIPLE, "grokken")):
        assert lexicon.inflect("grok", "verb", form) == spelling
        assert lexicon.past_lemmas(spelling, form) == ("grok",)


def test_structures_and_checking(words):
    structure = fragc.read_structure(PASSAGE, vocabulary=words)
    assert set(structure.predicates) == {"wug", "zorp"}
    assert fragc.format_structure(structure, vocabulary=words).endswith(PASSAGE)
    assert fragc.check(structure, "Some wuggen zorp", vocabulary=words, verify=True)
    sentences = ["Al zorpeth", "All wuggen zorp"]
    assert list(fragc.check_batch(structure, sentences, vocabulary=words)) == [True, False]
    assert str(fragc.explain(structure, "All wuggen zorp", vocabulary=words)) == REASON
    formula = fragc.parse_formula("exists x.(wug(x) & zorp(x))")
    assert "Al zorpeth" in fragc.explain(structure, formula, vocabulary=words).reason
    keyed_by_forms = fragc.Structure(["Al"], {"wuggen": ["Al"]})
    assert fragc.check(keyed_by_forms, "Al is a wug", vocabulary=words)


def test_reasoning(words):
    assert fragc.entail(PREMISES, "Al zorpeth", vocabulary=words).label == "entailment"
    assert fragc.sat(f"{PREMISES} Al does not zorp.", vocabulary=words).label == "unsatisfiable"
    same = fragc.equiv("All wuggen zorp", "Every wug zorpeth", vocabulary=words)
    assert same.label == "equivalent"


@pytest.mark.parametrize(
    ("arguments", "printed"),
    [
        (("parse", "All wuggen zorp"), "∀x(wug(x) → zorp(x))"),
        (("verbalize", "zorp(Al)"), "Al zorpeth"),
        (("check", "All wuggen zorp", "--structure", PASSAGE, "--explain"), REASON),
        (("structure", PASSAGE), f"Al and Bo are people in a group. {PASSAGE}"),
        (("entail", "Al zorpeth", "--premises", PREMISES), "entailment"),
        (("sat", f"{PREMISES} Al does not zorp."), "unsatisfiable"),
        (("equiv", "All wuggen zorp", "Every wug zorpeth"), "equivalent"),
    ],
)
def test_commands(cli, words, arguments, printed):
    assert cli(*arguments, "--vocabulary", words) == (0, printed + "\n", "")
    status, _, error = cli(*arguments, "--vocabulary", "absent.toml")
    assert (status, error) == (2, "error: cannot read absent.toml: No such file or directory\n")


@pytest.mark.parametrize(("task", "jobs"), [("check", 1), ("check", 2), ("entail", 1)])
def test_the_audit_confirms_generated_rows(cli, words, task, jobs):
    options = ("--task", task, "--fragment", "relational", "--rows", 60, "--out", "rows.jsonl")
    status, _, notes = cli("generate", *options, "--vocabulary", words)
    assert status == 0
    audit = ("audit", "rows.jsonl", "--sample", 0, "--json", "--jobs", jobs)
    summary = json.loads(cli(*audit, "--vocabulary", words)[1])
    assert (summary["confirmed"], summary["formula_mismatches"]) == (60, 0)
    if task == "check":
        assert "pass --vocabulary" in notes
        assert fragc.audit("rows.jsonl", sample=0)["confirmed"] < 60


def test_scoring(cli, words, written):
    rows = written("rows.jsonl", [{"structure": PASSAGE, "sentence": "Al zorpeth", "label": True}])
    answers = written("answers.jsonl", [{"id": 0, "prediction": True}])
    result = fragc.score(rows, answers, vocabulary=words)
    assert list(result["breakdowns"]["fragment"]) != ["unknown"]
    _, out, _ = cli("score", rows, "--predictions", answers, "--vocabulary", words, "--json")
    assert json.loads(out)["breakdowns"] == result["breakdowns"]


def test_a_grammar_keeps_its_lexicon_when_pickled(words, tmp_path):
    own = tmp_path / "mine.lark"
    own.write_text("%import .constructions (sentence, quantified, copula)\n"
                   "start: sentence{clause}\nclause: quantified copula\n")  # fmt: skip
    for file in (None, own):
        for vocabulary in (None, words):
            grammar = grammar_from(None, file, vocabulary)
            assert pickle.loads(pickle.dumps(grammar)).lexicon is grammar.lexicon


def test_a_file_is_read_once_until_it_is_edited(saved, monkeypatch):
    formula = fragc.parse_formula("all x.(blorg(x) -> love(x,x))")
    path = saved('[features]\nfeminine = ["blorg"]')
    assert fragc.verbalize(formula, vocabulary=path) == "Every blorg loves herself"
    with monkeypatch.context() as patch:
        patch.setattr(vocabulary_files, "reading", None)
        assert fragc.verbalize(formula, vocabulary=path) == "Every blorg loves herself"
    saved('[features]\nmasculine = ["blorg"]')
    assert fragc.verbalize(formula, vocabulary=path) == "Every blorg loves himself"


def test_a_gender_replaces_the_bundled_one(saved):
    lexicon = lexicon_from(saved('features.masculine = ["Talia"]\nfeatures.neuter = ["pilot"]'))
    assert lexicon.features("Talia") == {"name", "masculine"}
    assert (lexicon.pronoun_for("Talia"), lexicon.pronoun_for("pilot")) == ("him", "it")


def test_a_gender_decides_the_pronouns_of_generated_rows(words):
    pronouns = {word.lemma: word.pronoun for word in vocabulary_files.read_vocabulary(words).words}
    assert (pronouns["wumpus"], pronouns["zork"]) == ("her", "him")


@pytest.mark.parametrize("feature", sorted(open_class_features()))
def test_every_bundled_feature_can_be_given(saved, feature):
    word = "Blorg" if feature == "name" else "blorg"
    assert lexicon_from(saved(f'[features]\n{feature} = ["{word}"]')).has(word, feature)


def test_a_new_frame_needs_only_its_data_and_its_declaration(saved, monkeypatch):
    frame = word_classes.Frame("tritransitive", 4, "a verb with three objects")
    word_class = word_classes.WordClass("TRITRANSITIVE", "a verb", ("verb",), frame)
    monkeypatch.setitem(word_classes.WORD_CLASSES, word_class.terminal, word_class)
    monkeypatch.setattr(vocabulary_files, "open_class_features", lambda: {frame.name})
    lexicon = lexicon_from(saved('[features]\ntritransitive = ["blorg"]'))
    assert lexicon.features("blorg") == {"verb", "tritransitive"}


def test_the_documented_features_exist(root):
    text = (root / "docs" / "vocabularies.md").read_text(encoding="utf-8")
    first_cells = re.findall(r"^\| (.+?) \|", text.partition("## Features")[2], re.MULTILINE)
    documented = set(re.findall(r"`([a-z-]+)`", " ".join(first_cells)))
    assert documented == open_class_features() - {"antonyms", "exclusive", "negated"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[features]\nintransitiv = ["zorp"]', 'did you mean "intransitive"'),
        ('[features]\nnonintersective = ["so-so"]', 'did you mean "non-intersective"'),
        ('[features]\nvixen = ["feminine"]', "it has .*feminine"),
        ('[features]\nclosed = ["zorp"]', 'no feature "closed"'),
        ('[features]\nverbs = ["zorp"]', "move it above"),
        ('[features]\nfeminine = ["every"]', '"every" is a function word'),
        ('[features]\nprivative = ["Most"]', '"most" is a function word'),
        ('[features]\nfeminine = ["She"]', '"She" is a function word'),
        ('[features]\nfeminine = "vixen"', "feminine must be a list of words"),
        ('[features]\nfeminine = ["a/b"]', "is no word"),
        ('[features]\nintransitive = ["sleeps"]', 'write "sleep"'),
        ('features = ["vixen"]', "must be a table"),
        ('nouns = ["wug"]\n[features]\ngeneral = ["wug"]', "ranges over everything"),
        ('verbs = ["grok"]\n[past]\ngrock = "grak"', 'no listed verb; did you mean "grok"'),
        ('[participles]\ngrok = "grokken"', "no listed verb; add it to the verbs"),
        ('verbs = ["grok"]\n[past]\ngrok = ["grak"]', "needs one word"),
        ('verbs = ["grok"]\n[past]\ngrok = ""', r'in \[past\] for "grok", "" is no word'),
        ('verbs = ["grok"]\n[past]\ngrok = "the"', "function word"),
        ('verbs = ["grok", "grik"]\n[past]\ngrok = "grak"\ngrik = "grak"', "share a form"),
    ],
)
def test_bad_features_and_forms(saved, text, cause):
    with pytest.raises(fragc.FragcError, match=rf"words\.toml: .*{cause}"):
        fragc.parse("Al is shy", vocabulary=saved(text))


def test_what_is_no_vocabulary_file(tmp_path):
    with pytest.raises(fragc.FragcError, match="must be a file's path, not dict"):
        fragc.parse("Al is shy", vocabulary={"nouns": ["wug"]})
    with pytest.raises(fragc.FragcError, match="cannot read"):
        fragc.parse("Al is shy", vocabulary=tmp_path)


@pytest.mark.parametrize("task", ["check", "entail"])
def test_features_alone_make_no_rows(cli, saved, task):
    words = saved('[features]\nintransitive = ["zorp"]')
    options = ("--task", task, "--rows", 6, "--out", "-", "--vocabulary", words)
    status, _, error = cli("generate", *options)
    assert status == 2
    assert "vocabulary" in error


@pytest.mark.parametrize("command", [("structure",), ("check", "Al is an actor", "--structure")])
@pytest.mark.parametrize("source", ["Al is an aspiring actor.", "passage.txt", "-"])
def test_guesses_in_a_passage_are_noted(cli, command, source):
    passage = "Al is an aspiring actor."
    Path("passage.txt").write_text(passage)
    status, _, notes = cli(*command, source, stdin=passage)
    assert status == 0
    assert notes.startswith('note: in the structure, "aspiring" is read as a plain property')


def test_parse_imports_the_reader_only_for_a_vocabulary(words):
    def imported(*options):
        command = [sys.executable, "-X", "importtime", "-m", "fragc", "parse", "Al is shy"]
        result = subprocess.run([*command, *options], capture_output=True, text=True, check=True)
        return {line.split()[-1] for line in result.stderr.splitlines()}

    assert not imported() & {"fragc.datasets", "tomllib"}
    assert not imported("--vocabulary", words) & {"numba", "z3", "pyarrow"}
