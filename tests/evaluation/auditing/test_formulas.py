import json

import pytest

import fragc

CONFIRMED, WRONG, DOUBTFUL, UNCOMPARED = OUTCOMES = (
    "confirmed",
    "formula_mismatches",
    "doubtful",
    "uncompared_formulas",
)


@pytest.mark.parametrize(
    ("sentence", "formula", "expected"),
    [
        ("Ida lives in Paris", "LivesIn(ida, paris)", CONFIRMED),
        ("Ida lives in Paris", "LivesInParis(ida)", CONFIRMED),
        ("Ida lives in Paris", "¬LivesInParis(ida)", WRONG),
        ("Every seal eats a raw fish", "∀x (Seal(x) → EatsRawFish(x))", CONFIRMED),
        ("Every seal eats a raw fish", "∀x (EatsRawFish(x) → Seal(x))", WRONG),
        ("No seal has a hat", "∀x (Seal(x) → ¬HasHat(x))", CONFIRMED),
        ("Ida has a hat or has a cap", "HasHat(ida) ∨ HasCap(ida)", CONFIRMED),
        ("Emma was written by Jane Austen", "WrittenBy(emma, austen)", CONFIRMED),
        ("Ida was born in 1990", "BornIn(ida, y1990)", CONFIRMED),
        ("Ida was not honest", "NotHonest(ida)", CONFIRMED),
        ("Some bakers live in Paris", "∃x (Baker(x) → LivesInParis(x))", WRONG),
        ("Someone lives in Paris", "∃x (Person(x) → LivesInParis(x))", WRONG),
        ("Ida loves Tom", "Loves(tom, ida)", WRONG),
        # Another reading, another order of the arguments, or a domain of seals would do.
        ("Ida is either a baker or a judge", "Baker(ida) ⊕ Judge(ida)", DOUBTFUL),
        ("Ida is a friend of Tom", "Friend(tom, ida)", DOUBTFUL),
        ("Every seal that swims is happy", "∀x (Swims(x) → Happy(x))", DOUBTFUL),
        # The symbols may mean anything that their author had in mind.
        ("Ida lives in Paris", "Parisian(ida)", UNCOMPARED),
        ("Ida owns a pet", "Pet(ida)", UNCOMPARED),
        ("Ida plays a guitar", "Play(ida, guitar)", UNCOMPARED),
        ("Ida loves all cats", "LovesCats(ida)", UNCOMPARED),
        ("Ida owns at least two cats", "OwnsCats(ida)", UNCOMPARED),
        ("Ida loves Tom", "love(Ida)", UNCOMPARED),
    ],
)
def test_a_formula_is_wrong_only_if_its_symbols_are_matched(sentence, formula, expected):
    found = fragc.audit([{"sentence": sentence, "formula": formula}])
    assert [name for name in OUTCOMES if found[name]] == [expected]


def test_a_formula_that_cannot_be_compared_leaves_its_row_undecided(cli, written):
    path = written("rows.jsonl", [{"sentence": "Ida lives in Paris", "formula": "Parisian(ida)"}])
    status, out, _ = cli("audit", path)
    assert (status, out.splitlines()[0]) == (
        3,
        "0 of 1 row with a wrong formula on every reading; 1 not checked",
    )


PREMISES = ["All bakers live in Paris.", "Ida is a baker."]
FORMULAS = ["∀x (Baker(x) → LivesInParis(x))", "Baker(ida)"]


def story(
    formulas, label="entailment", premises=PREMISES, hypothesis="Ida lives in Paris.", **more
):
    row = {"premises": premises, "hypothesis": hypothesis, "label": label}
    return {**row, "premise_formulas": formulas, **more}


def findings_on(rows, tmp_path):
    summary = fragc.audit(rows, findings=tmp_path / "f.jsonl", report=tmp_path / "page.html")
    lines = (tmp_path / "f.jsonl").read_text("utf-8").splitlines()
    return summary, [json.loads(line) for line in lines]


@pytest.mark.parametrize(
    "row",
    [
        story(FORMULAS),
        story(FORMULAS, formula="LivesInParis(ida)"),
        story("; ".join(FORMULAS), premises=" ".join(PREMISES)),
    ],
)
def test_english_formulas_and_label_agree(row, tmp_path):
    summary, findings = findings_on([row], tmp_path)
    assert findings == []
    assert summary["premise_formulas"] == summary["premise_formulas_confirmed"] == 2
    assert summary["confirmed"] == summary["labels_confirmed_by_formulas"] == 1


def test_a_wrong_formula_of_a_shared_premise_counts_once(tmp_path, cli, written):
    formulas = ["∀x (Baker(x) → ¬LivesInParis(x))", FORMULAS[1]]
    rows = [story(formulas), story(formulas, hypothesis="Ida is a baker.")]
    summary, findings = findings_on(rows, tmp_path)
    assert [(each["row"], each["kind"]) for each in findings] == [
        (1, "doubtful_formula"),
        (1, "premise_formula_mismatch"),
    ]
    assert findings[0]["answer"] == "contradiction"
    assert (findings[1]["premise"], findings[1]["formula"]) == (PREMISES[0], formulas[0])
    assert (summary["confirmed"], summary["premise_formulas"]) == (2, 2)
    path = written("rows.jsonl", rows)
    assert cli("audit", path)[0] == 1
    assert cli("audit", path, "--allow", "formula")[0] == 0


@pytest.mark.parametrize(
    ("row", "kinds"),
    [
        (
            story(FORMULAS, "neutral", formula="LivesInParis(ida)"),
            ["mislabelled", "label_formula_mismatch"],
        ),
        (story(["Q ∧ ¬Q", FORMULAS[1]]), ["label_formula_mismatch", "uncompared_formula"]),
        (story(["∀x (Baker(x) →", FORMULAS[1]]), ["unreadable_formula"]),
        (story([*FORMULAS, "Happy(ida)"]), ["uncompared_formula"]),
        (
            story(FORMULAS, premises=["Of the the of.", PREMISES[1]]),
            ["unreadable", "uncompared_formula"],
        ),
    ],
)
def test_faults_in_the_formulas_of_a_row(row, kinds, tmp_path):
    rows = [row, story(FORMULAS, "neutral", hypothesis="Tom is a baker.")]
    _, findings = findings_on(rows, tmp_path)
    assert [each["kind"] for each in findings] == kinds


def test_formulas_in_another_order_are_no_mismatch(tmp_path):
    premises = ["If Al sings then Al dances.", "If Al dances then Al sings."]
    formulas = ["Dances(al) → Sings(al)", "Sings(al) → Dances(al)"]
    _, findings = findings_on([story(formulas, "neutral", premises, "Al sings.")], tmp_path)
    assert findings == []
