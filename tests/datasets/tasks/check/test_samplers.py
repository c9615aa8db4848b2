import re
from collections import Counter
from itertools import islice

import numpy as np
import pytest

import fragc
from fragc.datasets.tasks.clause_meanings import meanings_of
from fragc.english.syntax.grammars import FRAGMENTS, load_grammar
from fragc.english.writing.derivations import clause_shapes
from fragc.logic.reference import holds
from fragc.logic.signatures import signature_of
from fragc.logic.traversal import rename_symbols
from tests.marks import thorough

pytestmark = pytest.mark.filterwarnings("error::fragc.AmbiguityWarning")

SETTINGS = [
    {},
    {"domain": 2},
    {"domain": "5-9", "predicates": 12},
    {"coordinators": "1-3"},
    {"coordinators": 2, "predicates": 4, "vacuous": False},
]


def skeleton(formula):
    signature = signature_of(formula)
    numbers = {s: str(n) for n, s in enumerate([*signature.predicates, *signature.constants])}
    return rename_symbols(formula, numbers, numbers)


@pytest.mark.parametrize("sampler", ["twins", "paper"])
@pytest.mark.parametrize("settings", [SETTINGS[0], *thorough(*SETTINGS[1:])])
def test_every_column_follows_from_the_english(generated, sampler, settings):
    rows = generated("all", 400, sampler=sampler, **settings)
    assert sum(row["label"] for row in rows) == 200
    for row in rows:
        structure = fragc.read_structure(row["structure"])
        formula = fragc.parse(row["sentence"], fragment=row["fragment"], strict=True)
        assert formula == fragc.parse(row["sentence"], "narrow")
        assert formula == fragc.parse_formula(row["formula"])
        assert row["label"] == holds(structure, formula)
        assert row["vacuous"] == fragc.explain(structure, row["sentence"]).vacuous
        assert row["vacuous"] <= settings.get("vacuous", True)
        assert row["structure"] == fragc.format_structure(structure)
        assert row["domain_size"] == len(structure.domain)
        assert row["predicates"] == len(structure.predicates)
        assert all(list(structure.facts(predicate)) for predicate in structure.predicates)
        clauses = re.split(", and |, or ", row["sentence"])
        assert row["coordinators"] == len(set(clauses)) - 1
        kinds = re.findall(r"\b(all|exists) [xy]\.", row["formula"])
        named = [kind.replace("exists", "some") for kind in kinds]
        assert re.findall("all|some", row["quantifiers"]) == named
        for clause in clauses:
            atoms = re.findall(r"(\w\w+)\(", str(fragc.parse(clause)))
            assert len(atoms) == len(set(atoms))


def counts(row):
    structure = fragc.read_structure(row["structure"])
    names = signature_of(fragc.parse_formula(row["formula"])).constants
    facts = {predicate: list(structure.facts(predicate)) for predicate in structure.predicates}
    every = [fact for own in facts.values() for fact in own]
    words = re.findall(r"\w+", row["structure"])
    return (
        row["sentence"],
        structure.domain,
        {predicate: len(own) for predicate, own in facts.items()},
        [(sum(n in f for f in every), sum(f.count(n) for f in every)) for n in names],
        [words.count(name) for name in names],
        len(words),
    )


@pytest.mark.parametrize("settings", [*SETTINGS, {"domain": 20, "coordinators": "0-1"}])
def test_twins_have_equal_counts_and_opposite_labels(generated, settings):
    rows = generated("all", 600, **settings)
    assert len({row["id"] for row in rows}) == 2 * len({row["pair_id"] for row in rows}) == 600
    for one, other in zip(rows[::2], rows[1::2], strict=True):
        assert one["pair_id"] == other["pair_id"]
        assert one["label"] != other["label"]
        assert counts(one) == counts(other)


@pytest.mark.parametrize("sampler", ["twins", "paper"])
def test_neither_place_nor_id_tells_the_label(generated, sampler):
    rows = generated("all", 40_000, sampler=sampler, domain="2-8")
    by_cue = {}
    for place, row in enumerate(rows):
        for cue in (place % 10, row["id"][-3:], (row["id"][-1], row["quantifiers"])):
            by_cue.setdefault(cue, []).append(row["label"])
    for labels in by_cue.values():
        assert abs(np.mean(labels) - 0.5) < 2.2 / len(labels) ** 0.5


@pytest.mark.thorough
@pytest.mark.parametrize("size", [2, 3, 32, 64])
@pytest.mark.parametrize("fragment", FRAGMENTS)
def test_every_shape_appears_at_every_size(generated, fragment, size):
    grammar = load_grammar(fragment)
    rows = generated(fragment, 2 * len(meanings_of(grammar)), domain=size, predicates=4)
    drawn = {skeleton(fragc.parse_formula(row["formula"])) for row in rows[::2]}
    assert drawn == {skeleton(shape.template) for shape in clause_shapes(grammar)}


@pytest.mark.parametrize("size", [33, 64])
def test_large_domains_are_verified(generated, size):
    rows = generated("all", 20, domain=size, coordinators="0-1", verify="all", explanations=True)
    assert {row["domain_size"] for row in rows} == {size}
    assert all(row["explanation"].startswith(str(row["label"])) for row in rows)


def test_the_papers_chances(generated):
    shares = {1: [], 2: []}
    for row in generated("relational", 400, sampler="paper", domain=8, predicates=8):
        structure = fragc.read_structure(row["structure"])
        used = signature_of(fragc.parse_formula(row["formula"])).predicates
        for predicate, arity in structure.predicates.items():
            if predicate not in used:
                shares[arity].append(len(list(structure.facts(predicate))) / 8**arity)
    assert np.mean(shares[1]) == pytest.approx(0.5, abs=0.015)
    assert np.mean(shares[2]) == pytest.approx(0.75**2, abs=0.01)


def test_the_papers_sampler_may_have_one_individual(generated):
    rows = generated("all", 400, sampler="paper", domain="1-3", verify="all")
    assert {row["domain_size"] for row in rows} == {1, 2, 3}


@pytest.mark.thorough
@pytest.mark.parametrize(("sampler", "low", "high"), [("twins", 0.47, 0.53), ("paper", 0.62, 1)])
def test_counting_works_on_the_papers_rows_and_not_on_twins(generated, sampler, low, high):
    ensemble = pytest.importorskip("sklearn.ensemble")
    rows, shapes, features = generated("relational", 4000, sampler=sampler), {}, []
    for row in rows:
        formula = fragc.parse_formula(row["formula"])
        _, domain, facts, names, _, words = counts(row)
        own = [facts[p] for p in signature_of(formula).predicates] + [n for n, _ in names]
        shape = shapes.setdefault(skeleton(formula), len(shapes))
        features.append([shape, len(domain), words, len(row["structure"]), *own])
    features, labels = np.array(features), [row["label"] for row in rows]
    model = ensemble.HistGradientBoostingClassifier(categorical_features=[0], random_state=0)
    model.fit(features[:3000], labels[:3000])
    assert low < model.score(features[3000:], labels[3000:]) < high


def test_a_mix_is_even_and_a_stream_has_no_end(generated):
    rows = generated("rel,anaphora", 400)
    assert Counter(row["fragment"] for row in rows) == {"relative": 200, "anaphora": 200}
    batches = list(islice(fragc.generate("rel,anaphora", verify=10), 3))
    assert sum(map(len, batches)) > 40_000
    assert batches[0].slice(0, 400).to_pylist() == rows


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"rows": 11}, "must be even"),
        ({"rows": 0}, "rows must be from 1"),
        ({"rows": 1.5}, "whole number"),
        ({"domain": "1-4"}, "two individuals or more"),
        ({"domain": 1, "sampler": "paper"}, "only one label"),
        ({"domain": 65}, "limit of 64"),
        ({"domain": "4-2"}, "backwards"),
        ({"domain": "few"}, "a range like 2-4"),
        ({"predicates": 3}, "need 4 predicates"),
        ({"domain": 32, "sampler": "paper"}, "rejection sampling; use the twins sampler"),
        ({"fragment": "syllogistic", "predicates": 2, "coordinators": 9}, "fewer coordinators"),
        ({"fragment": "anafora"}, "unknown fragment"),
        ({"split": "train=0.8,test=0.1"}, "add up to 0.9"),
        ({"split": "train=0.999,test=0.001"}, "would get none"),
        ({"split": "../x=0.5,test=0.5"}, "cannot name a split"),
        ({"split": "train,test"}, "needs a share"),
        ({"disjoint_words": True}, "two splits or more"),
        ({"verify": "some"}, "all or none"),
        ({"jobs": 0}, "jobs must be"),
    ],
)
def test_what_cannot_be_met_is_refused(generated, options, cause):
    with pytest.raises(fragc.FragcError, match=cause):
        generated(**{"rows": 100, **options})


@pytest.mark.thorough
def test_a_grammar_of_ones_own(generated, tmp_path):
    grammar = tmp_path / "=deep.lark"
    grammar.write_text(
        "%import .constructions (name, pronoun, verb)\n"
        'start: clause\nclause: "indeed" top verb{middle}\n'
        'det: "each" -> every | "some" -> some\nnoun: NOUN\n%declare NOUN WHO\n'
        "top: det noun -> quantified\n"
        "middle: det noun WHO verb{low} -> restricted\n"
        "low: det noun WHO verb{pronoun} -> restricted\n"
    )
    for size in (3, 12):
        rows = generated(rows=300, grammar=grammar, domain=size, verify="all", explanations=True)
        assert len({row["quantifiers"] for row in rows}) == 8
        assert {(row["sentence"].split()[0], row["fragment"]) for row in rows} == {
            ("Indeed", "deep")
        }
    with pytest.raises(fragc.FragcError, match="does not join clauses"):
        generated(rows=2, grammar=grammar, coordinators=1)
