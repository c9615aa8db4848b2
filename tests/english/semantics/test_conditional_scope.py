import json

import pytest


def readings(cli, sentence):
    found = json.loads(cli("parse", sentence, "--readings", "--json")[1])
    others = [each["formula"] for each in found["readings"] if each["reading"] == "condition"]
    assert found["ambiguous"] == bool(others)
    return others


@pytest.mark.parametrize(
    ("sentence", "other"),
    [
        ("Al sings, and Bo dances if Cy sleeps", "sing(Al) ∧ (sleep(Cy) → dance(Bo))"),
        ("Al sings and Bo dances unless Cy sleeps", "sing(Al) ∧ (¬sleep(Cy) → dance(Bo))"),
        ("Al sings or Bo dances only if Cy sleeps", "sing(Al) ∨ (dance(Bo) → sleep(Cy))"),
        ("Al sings, and Bo dances if and only if Cy sleeps", "sing(Al) ∧ (dance(Bo) ↔ sleep(Cy))"),
        ("If Al sings then Bo dances, and Cy sleeps", "(sing(Al) → dance(Bo)) ∧ sleep(Cy)"),
        ("Al sings if Bo dances, or Cy sleeps", "(dance(Bo) → sing(Al)) ∨ sleep(Cy)"),
        (
            "If Al sings then if Di sings then Bo dances, and Cy sleeps",
            "(sing(Al) → (sing(Di) → dance(Bo))) ∧ sleep(Cy)",
        ),
    ],
)
def test_a_condition_may_leave_out_the_furthest_clause(cli, sentence, other):
    assert readings(cli, sentence) == [other]


@pytest.mark.parametrize(
    "sentence",
    [
        "If Al sings then Bo dances and Cy sleeps",
        "If Al sings then Bo dances, Di sings, and Cy sleeps",
        "If Al sings, and Bo dances, then Cy sleeps",
        "Either Al sings or Bo dances if Cy sleeps",
        "Al and Bo sing if Cy sleeps",
        "Al sings and Bo dances if and only if Cy sleeps",
    ],
)
def test_elsewhere_it_covers_them_all(cli, sentence):
    assert readings(cli, sentence) == []


def test_entailment_gives_the_other_answer(cli):
    _, out, err = cli("entail", "Al sings", "--premises", "Al sings, and Bo dances if Cy sleeps.")
    assert out == "neutral\n"
    assert "gives the answer entailment" in err
