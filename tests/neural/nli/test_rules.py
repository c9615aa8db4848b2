"""The rules and the tableaux, with a model whose opinions the test sets."""

import pytest

from fragc.neural.nli.closing import Opinion
from fragc.neural.nli.inference import Case, infer
from fragc.neural.nli.parsers import Parser
from fragc.neural.nli.rules import split

pytestmark = pytest.mark.neural


@pytest.fixture(scope="module")
def parse(pipeline):
    return Parser(pipeline)


@pytest.fixture
def decide(parse):
    def decided(premise, hypothesis, opinion, mode="default"):
        case = Case((premise, hypothesis), [parse(premise), parse(hypothesis)], mode)
        return infer([case], lambda pairs: {p: Opinion(opinion(*p), 0.99) for p in pairs})[0]

    return decided


@pytest.mark.parametrize(
    ("sentence", "rule", "parts"),
    [
        ("John loves Mary and Tom loves Sue.", "and (clause)", "John loves Mary|Tom loves Sue"),
        (
            "A man holds a dog or a woman holds a cat.",
            "or (clause)",
            "A man holds a dog|A woman holds a cat",
        ),
        (
            "Either Smith is asleep or Anderson signed the contract.",
            "or (clause)",
            "Smith is asleep|Anderson signed the contract",
        ),
        ("The dog barks or the cat sleeps.", "or (clause)", "The dog barks|The cat sleeps"),
        (
            "Four people and a baby are crossing the street.",
            "and (nsubj)",
            "Four people are crossing the street|A baby is crossing the street",
        ),
        ("Either Ann or Tom signed it.", "or (nsubj)", "Ann signed it|Tom signed it"),
        ("Tom is a judge or a juror.", "or (predicate)", "Tom is a judge|Tom is a juror"),
        ("Ann and Tom are doctors.", "and (nsubj)", "Ann is a doctor|Tom is a doctor"),
        (
            "She bought apples, pears and plums.",
            "and (obj)",
            "She bought apples|She bought pears|She bought plums",
        ),
        (
            "She gave the boy and the girl a book.",
            "and (iobj)",
            "She gave the boy a book|She gave the girl a book",
        ),
        (
            "Reading books and writing letters is fun.",
            "and (csubj)",
            "Reading books is fun|Writing letters is fun",
        ),
        (
            "She knows that he left and that they stayed.",
            "and (ccomp)",
            "She knows that he left|She knows that they stayed",
        ),
        ("She wants to sing and dance.", "and (xcomp)", "She wants to sing|She wants to dance"),
        (
            "The man is sitting and reading a book.",
            "and (predicate)",
            "The man is sitting|The man is reading a book",
        ),
    ],
)
def test_coordination_with_either_sign(sentence, rule, parts, parse):
    for value in (True, False):
        found = split(value, parse(sentence), is_careful=False)
        assert found.rule == f"{str(value).lower()} {rule}"
        assert [(own, part.text) for own, part in found.parts] == [
            (value, each) for each in parts.split("|")
        ]
        assert found.branches == (value == rule.startswith("or"))


@pytest.mark.parametrize("value", [True, False])
def test_negation_and_conditionals(value, parse):
    def parts(sentence):
        found = split(value, parse(sentence), is_careful=True)
        return [(own, part.text) for own, part in found.parts], found.branches

    assert parts("Smith didn't sign it.") == ([(not value, "Smith signed it")], False)
    assert parts("Bob doesn't have any money.") == ([(not value, "Bob has some money")], False)
    assert parts("She won't go.") == ([(not value, "She will go")], False)
    sides = [(not value, "It rains"), (value, "The match stops")]
    assert parts("If it rains, then the match stops.") == (sides, value)
    assert parts("The match stops if it rains.") == (sides, value)


@pytest.mark.parametrize(
    "sentence",
    [
        "Only Ann and Tom passed.",
        "At most two boys sang and danced.",
        "Exactly two boys sang and danced.",
        "Ann and Tom lifted the piano together.",
        "Ann and Tom met.",
        "She mixed flour and water.",
        "A man is not smiling.",
        "Every guest drank tea or coffee.",
        "She goes only if it rains.",
        "The place is a town or city.",
        "Mark denied that he lied and stole.",
        "Ann and Bob weigh 150 kilos.",
    ],
)
def test_what_does_not_distribute_is_not_split(sentence, parse):
    assert split(True, parse(sentence), is_careful=True) is None


@pytest.mark.parametrize(
    ("fact", "hypothesis", "label"),
    [
        ("Ann has visited Peru", "Tom has visited Chad", "entailment"),
        ("Ann has visited Peru", "Tom has not visited Chad", "contradiction"),
        ("Ann has not visited Peru", "Tom has visited Chad", "neutral"),
        ("Tom has not visited Chad", "Ann has not visited Peru", "entailment"),
    ],
)
def test_conditionals_need_no_help_from_the_model(fact, hypothesis, label, decide):
    premise = f"{fact} and if Ann has visited Peru then Tom has visited Chad"
    found = decide(premise, hypothesis, lambda *_: "neutral")
    assert found.label == label
    assert (found.basis == "syntax") == (label != "neutral")


@pytest.mark.parametrize(
    ("premise", "hypothesis", "label"),
    [
        ("If it rains, we stay home. It rains.", "We stay home.", "entailment"),
        ("Ann lost. If Ann won, Bob pays.", "Bob pays.", "neutral"),
        ("Ann left or Bob stayed. Ann didn't leave.", "Bob stayed.", "entailment"),
        ("Ann and Bob wash their cars and go home.", "Ann goes home.", "entailment"),
    ],
)
def test_sentences_are_taken_apart_one_by_one(premise, hypothesis, label, decide):
    assert decide(premise, hypothesis, lambda *_: "neutral").label == label


@pytest.mark.parametrize(
    ("premise", "parts", "relation"),
    [
        (
            "If John bought a car, Mary is happy. John purchased a car.",
            ("John purchased a car.", "John bought a car."),
            "entailment",
        ),
        (
            "If Smith is not asleep, Mary is happy. Smith is awake.",
            ("Smith is awake.", "Smith is asleep."),
            "contradiction",
        ),
    ],
)
def test_a_fact_meets_a_condition_in_other_words(premise, parts, relation, decide):
    pair = premise, "Mary is happy."
    assert decide(*pair, lambda *asked: relation if asked == parts else "neutral").label == (
        "entailment"
    )
    assert decide(*pair, lambda *_: "neutral").label == "neutral"


def test_a_general_premise_may_meet_a_condition_unseen(decide):
    def opinion(premise, _):
        return "entailment" if "purrs, Ann" in premise else "neutral"

    rule = "If Tom purrs, Ann is happy. Tom is a cat."
    assert decide(rule, "Ann is happy.", opinion).label == "neutral"
    found = decide(f"{rule} All cats purr.", "Ann is happy.", opinion)
    assert (found.label, found.basis) == ("entailment", "model")


def test_the_models_word_on_a_condition_settles_no_conditional(decide):
    def opinion(_, hypothesis):
        return "neutral" if hypothesis == "Jones is a fish." else "contradiction"

    pair = "Smith signed the contract.", "If Smith signed the lease, Jones is a fish."
    assert decide(*pair, opinion).label == "neutral"
    assert decide(*pair, opinion, "paper").label == "entailment"


def test_a_denied_conjunction_denies_neither_part(decide):
    pair = "Ann didn't eat the cake and drink the wine.", "Ann ate the cake."
    assert decide(*pair, lambda *_: "contradiction").label == "neutral"


def test_unrelated_parts_close_a_branch_only_in_the_papers_mode(decide):
    def opinion(premise, hypothesis):
        return "entailment" if hypothesis[:3] in premise else "contradiction"

    pair = "Ann has visited Peru and Tom has visited Chad.", "Tom has been to Chad."
    assert decide(*pair, opinion).label == "entailment"
    assert decide(*pair, opinion, "paper").label == "error"


def test_a_long_list_passes_the_bounds_and_is_answered(decide):
    premise = ", ".join(f"Ann has visited room {n}" for n in range(200)) + "."
    found = decide(premise, "Ann left.", lambda *_: "neutral")
    assert (found.label, found.basis, "bounds" in found.reason) == ("neutral", "model", True)
    assert decide(premise, "Ann left.", lambda *_: "neutral", "paper").label == "unknown"
