"""Remarks beside evidence, spare facts and freer wordings: what they may and may not earn."""

import pytest

from tests.evidence.test_replies import (
    ENTAILED,
    NEUTRAL,
    RULES,
    SATISFIABLE,
    SOLVE,
    TRANSLATE,
    WORLD,
    check_row,
    paid,
    problem,
)

# Ed is a baker and tall, and no one can be a spy.
NO_SPIES = problem(
    "solve",
    ["Ed is a baker", "Every baker is tall", "No baker is a spy", "Every spy is a baker"],
    "Ed is the only person in a group.",
)


@pytest.mark.parametrize(
    "addition",
    [
        " (and a spy).",
        " (he is also a spy).",
        " as well as a spy.",
        ", so he is a spy.",
        ", which makes him a spy.",
        " because every baker is a spy.",
        ". (Ed is a spy.)",
        ". Someone is a spy.",
        ". There is also a spy.",
        ". There is also a baker.",
        ". Every baker is a spy.",
        ". All are spies.",
        ". Everyone else is a spy.",
        ". The spy is tall.",
        ". There are no spies except Ed.",
        ". No one but Ed is a spy.",
        ". It is false that no one is a spy.",
        ". Someone who is not rich is a spy.",
        ". Note: Ed is a spy.",
        ".\n\nIn addition, there is a spy.",
        ".\n\nThat is nearly all.\nEd is a spy.",
        ".\n\nThat is nearly all. Flo is a baker.",
        ".\n\nThere is another baker.",
        ".\nWorld: Someone is a spy.",
        ".\nAnswer: Ed is a spy.",
        ".\n| | tall |\n|---|---|\n| Ed | yes | Ed is a spy |",
        ". Flo is tall. Only Ed is tall.",
    ],
)
def test_nothing_that_a_world_affirms_is_passed_over(addition):
    assert paid(f"World: Ed is tall and a baker{addition}", NO_SPIES) == 0


@pytest.mark.parametrize(
    "world",
    [
        "Ed is a baker and tall (as every baker is tall).",
        "Ed is a baker and tall (and not a spy).",
        "Ed is a baker as well as tall.",
        "Ed is a baker and tall, and nothing else.",
        "There is one person, Ed, who is a baker and tall.",
        "A group with one person, Ed, who is a baker and tall.",
        "Ed is a baker who is tall.",
        "Ed is the only baker. He's tall.",
        "Ed is a baker and tall.\n\nCheck:\n1. Ed is a baker ✓\n2. Every baker is tall ✓\n"
        "3. No baker is a spy ✓\n4. Every spy is a baker, as there are no spies.",
        "Ed is a baker and tall.\n\nThis works: Ed is a baker, so he must be tall.",
    ],
)
def test_a_world_may_be_worded_freely_and_have_true_remarks(world):
    assert paid(f"World: {world}", NO_SPIES) == 1


def test_the_premises_may_be_quoted_after_a_world():
    quotes = "\n".join(f"Premise {at}: {each}. True." for at, each in enumerate(RULES, 1))
    assert paid(f"World: {WORLD}\n\n{quotes}", SOLVE) == 1
    assert paid(f"World: {WORLD}\nAnswer: satisfiable\n\n{'. '.join(RULES)}.", SATISFIABLE) == 1
    assert paid(f"World: {WORLD}\n\n{quotes}\nSome spy warns Al.", SOLVE) == 0


@pytest.mark.parametrize(
    ("first", "second", "reward"),
    [
        (WORLD, "Same as World 1, but Al is also happy.", 1),
        (WORLD, "As above, plus: Al is happy.", 1),
        (f"{WORLD} Al is happy.", "The same as world 1, except that Al is not happy.", 1),
        (WORLD, "Same as World 1, but Bo is happy.", 0),
        (WORLD, "Same as World 1, but Al is happy and tall.", 0),
        (WORLD, "Same as World 1, but Al is happy. Bo is no longer tall.", 0),
        (WORLD, "Same as World 1, but someone is happy.", 0),
        (WORLD, "Same as World 1.", 0),
        (f"Same as World 1, but {WORLD} Al is happy.", WORLD, 0),
        (f"Al is a spy.\nWait.\nWorld 2: {WORLD} Wait.", "Same as World 1, but Al is happy.", 0),
    ],
)
def test_the_second_world_may_be_a_change_to_the_first(first, second, reward):
    assert paid(f"World 1: {first}\nWorld 2: {second}\nAnswer: neutral", NEUTRAL) == reward


@pytest.mark.parametrize(
    ("sentence", "label", "valid", "invalid"),
    [
        (
            "Bo warns no juror who is not happy",
            True,
            ["Facts: Bo warns only Cy. Cy is happy.", "Facts: Bo only warns Cy, who is happy."],
            ["Facts: Bo warns Cy. Cy is happy.", "Facts: Bo warns only Ann."],
        ),
        (
            "Ann warns no judge",
            True,
            [
                "Facts: Ann warns only Cy and Di.",
                "Facts: Ann warns Cy and Di. Cy and Di are not judges.",
                "Facts: Ann and Bo are the only judges. Ann does not warn Ann or Bo. Ann warns Cy.",
            ],
            [
                "Facts: Ann warns only Cy.",
                "Facts: Ann warns Cy. Cy is not a judge.",
                "Facts: Cy and Di are not judges.",
                "Facts: Ann and Bo are the only judges.",
                "Facts: Ann and Bo are judges. Ann warns Cy and Di.",
            ],
        ),
        (
            "Some juror warns Cy",
            False,
            [
                "Facts: Cy and Di are the only jurors. Only Ann and Bo warn Cy.",
                "Facts: Cy and Di are the only jurors. Neither warns Cy.",
                "Facts: The jurors are Cy and Di. Neither of them warns Cy.",
            ],
            [
                "Facts: Only Ann warns Cy.",
                "Facts: Cy is the only juror. Cy and Di do not warn Cy.",
                "Facts: Di is a juror. Neither warns Cy.",
            ],
        ),
        (
            "Every judge warns some juror",
            True,
            [
                "Facts: Ann warns the juror Di. The judge Bo warns the juror Cy.",
                "Facts: Ann warns Di. Bo warns Cy but not Di.",
            ],
            [
                "Facts: Ann warns the judge Di. Bo warns Cy.",
                "Facts: Ann warns Di. Bo warns Cy and does not warn Ann, Bo or Di.",
                "Facts: Ann warns Di. Bo does not warn Di.",
            ],
        ),
        (
            "Some judge who warns Di is happy",
            True,
            ["Facts: Ann is happy. Bo is not happy."],
            ["Facts: Ann and Cy are happy.", "Facts: Ann is happy. Cy is not happy."],
        ),
        (
            "No judge is a juror",
            True,
            ["Facts: Ann and Bo are the only judges. Only Cy and Di are jurors."],
            ["Facts: Ann and Bo are judges. Cy and Di are jurors."],
        ),
        (
            "No judge who is happy is a juror",
            True,
            ["Facts: Ann is a happy judge. Only Cy and Di are jurors."],
            ["Facts: Ann and Bo are judges. Ann and Cy are happy. Only Cy and Di are jurors."],
        ),
        (
            "Ann warns no juror who is happy",
            False,
            ["Counterexample: Ann warns Cy, who is a happy juror."],
            [
                "Counterexample: Ann warns Di, who is a happy juror.",
                "Counterexample: Ann warns Di.",
                "Counterexample: Ann warns Cy or Di.",
                "Counterexample: Ann warns Cy and Di.",
            ],
        ),
    ],
)
def test_facts_may_be_worded_freely_but_not_copied(sentence, label, valid, invalid):
    row = check_row(sentence, label)
    assert [each for each in valid if not paid(f"{each}\nAnswer: {label}", row)] == []
    assert [each for each in invalid if paid(f"{each}\nAnswer: {label}", row)] == []


@pytest.mark.parametrize(
    ("remark", "reward"),
    [
        (" ✅", 1),
        (" (equivalently, ¬∃x(J(x) ∧ ∀y(S(y) → ¬W(x, y))))", 1),
        (", i.e. ∀x∃y(J(x) → S(y) ∧ W(x, y)).", 1),
        (" (each judge has a spy to warn)", 1),
        (" — the spy may vary", 1),
        (", where J(x) means that x is a judge", 1),
        (" (equivalently, ∀x(J(x) → S(x)))", 0),
        (" (or ∀x(J(x) → S(x)))", 0),
        (" ✅ ∧ J(a)", 0),
        (", and J(a)", 0),
        (" (this is wrong)", 0),
    ],
)
def test_a_remark_after_a_formula(remark, reward):
    assert paid(f"Formula: {TRANSLATE['label']}{remark}", TRANSLATE) == reward
    assert paid(f"Formula: ∀x(J(x) → S(x)){remark}", TRANSLATE) == 0


@pytest.mark.parametrize(
    ("listed", "reward"),
    [
        ("3, 4 (3 gives a baker; 4 makes him tall)", 1),
        ("3 (a baker), 4 (with 3, he is tall)", 1),
        ("3, 4 - 3 gives a baker", 1),
        ("3, 4 — 3 gives a baker, and 4 makes him tall", 1),
        ("(3, 4)", 1),
        ("3 (4 makes him tall)", 0),
        ("3, 4 (1 and 5 would do too)", 0),
        ("3, 4 (it is 3 or 4)", 0),
    ],
)
def test_a_remark_after_a_list_may_cite_only_its_premises(listed, reward):
    assert paid(f"Premises: {listed}\nAnswer: entailment", ENTAILED) == reward
