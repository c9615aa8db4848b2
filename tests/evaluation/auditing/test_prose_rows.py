import json
from pathlib import Path

import pytest

import fragc

LIVES = "Everyone who lives in Paris is happy. Ida lives in Paris."
TOWN = "Ida and Tom are bakers. Ida lives in Paris. Tom lives in Rome. Ida is happy."


def argument(premises, hypothesis, label, **more):
    return {"premises": premises, "hypothesis": hypothesis, "label": label, **more}


def outcome(row, **options):
    found = fragc.audit([row], sample=0, **options)
    names = ("confirmed", "mislabelled", "doubtful", "unreadable")
    (name,) = (name for name in names if found[name])
    return name


@pytest.mark.parametrize(
    ("premises", "hypothesis", "label", "expected"),
    [
        (LIVES, "Ida is happy.", "entailment", "confirmed"),
        (LIVES, "Ida is happy.", "contradiction", "mislabelled"),
        # The world may link a new word to the others.
        (LIVES, "Ida is cheerful.", "entailment", "doubtful"),
        ("Ida is a head teacher in Paris.", "Ida is a teacher.", "neutral", "doubtful"),
        (LIVES, "Ida happy is the.", "neutral", "unreadable"),
        # Template English is taken at its formulas, even where prose would not be certain.
        ("Ida is happy.", "Ida is cheerful.", "entailment", "mislabelled"),
        ("Ida is a baker.", "Ida is a head teacher.", "entailment", "mislabelled"),
        # The past, the passive and two objects are beyond it.
        ("Ida was happy.", "Ida was cheerful.", "entailment", "doubtful"),
        ("Ida was happy.", "Ida was not happy.", "entailment", "mislabelled"),
        ("Ida is loved by Tom.", "Ida is cheerful.", "entailment", "doubtful"),
        ("Ida gives Tom a piano.", "Ida gives Tom a keyboard.", "entailment", "doubtful"),
        ("Ida is loved. Tom loves Ann.", "Someone loves Ida.", "contradiction", "doubtful"),
    ],
)
def test_a_label_on_prose_is_wrong_only_if_the_verdict_is_certain(
    premises, hypothesis, label, expected
):
    assert outcome(argument(premises, hypothesis, label)) == expected


@pytest.mark.parametrize(
    ("structure", "sentence", "label", "expected"),
    [
        (TOWN, "Every baker who lives in Paris is happy", True, "confirmed"),
        (TOWN, "Every baker who lives in Rome is happy", True, "mislabelled"),
        (TOWN, "Does Tom live in Paris?", True, "mislabelled"),
        (TOWN, "A baker lives in Rome", False, "doubtful"),
        ("Ida sang. Tom sings.", "Ida sings", True, "doubtful"),
        ("Ida dances. Tom sings.", "Ida sings", True, "mislabelled"),
    ],
)
def test_model_checking_rows_in_prose(structure, sentence, label, expected):
    assert outcome({"structure": structure, "sentence": sentence, "label": label}) == expected


def test_a_doubtful_row_is_reported_everywhere_and_is_no_fault(cli, written):
    rows = [
        argument(LIVES, "Ida is happy.", "entailment"),
        argument("Ida is either in Paris or in Rome. Ida is in Rome.", "Ida is in Paris.", "False"),
        argument(LIVES, "Tom is cheerful.", "neutral"),
    ]
    path = written("rows.jsonl", rows)
    status, out, _ = cli("audit", path, "--findings", "f.jsonl", "--report", "page.html")
    assert status == 0
    assert out.startswith("0 of 3 rows mislabelled on every reading; 1 doubtful\n")
    assert "1  … of which by a verdict that is not certain" in out
    findings = map(json.loads, Path("f.jsonl").read_text("utf-8").splitlines())
    (finding,) = (each for each in findings if each["kind"] == "doubtful")
    assert (finding["row"], finding["answer"]) == (2, "neutral")
    assert "It can also exclude that" in finding["reason"]
    assert "Doubtful, by cause" in out
    assert "It can also exclude that" in Path("page.html").read_text("utf-8")


def test_a_note_counts_template_rows_that_rest_on_an_exclusive_or():
    premises = "Al is either a judge or a spy. Al is a spy."
    labels = ("contradiction", "entailment")
    found = fragc.audit([argument(premises, "Al is a judge.", each) for each in labels], sample=0)
    assert found["mislabelled"] == 2
    assert '1 of the wrong labels would be right if "either … or" excluded both' in found["notes"]


@pytest.mark.parametrize(
    "row",
    [
        argument("Ida sang.", "Ida sings.", "entailment"),
        argument("Ida is singing.", "Ida sings.", "entailment"),
        {"structure": "Ida sang. Tom sings.", "sentence": "Ida sings", "label": True},
    ],
)
def test_ignore_tense(row):
    assert outcome(row) != "confirmed"
    assert outcome(row, ignore_tense=True) == "confirmed"


@pytest.mark.parametrize(
    ("hypothesis", "label", "expected"),
    [
        ("Ida is happy.", "entailment", "confirmed"),
        ("Ida is happy.", "contradiction", "doubtful"),
        ("Tom is happy.", "neutral", "unreadable"),
    ],
)
def test_skip_unreadable(hypothesis, label, expected):
    row = argument(f"{LIVES} Of the the of.", hypothesis, label)
    assert outcome(row) == "unreadable"
    assert outcome(row, skip_unreadable=True) == expected


def test_background(cli, written):
    row = argument("Ida owns a piano.", "Ida owns a keyboard.", "entailment")
    path, known = written("rows.jsonl", [row]), written("known.txt", ["Every piano is a keyboard."])
    assert cli("audit", path)[0] == 1
    assert cli("audit", path, "--background", known)[0] == 0
    twice = fragc.audit([row, row], background=iter(["Every piano is a keyboard."]))
    assert twice["confirmed"] == 2
    status, out, error = cli("audit", path, "--background", "Of the the of.")
    assert (status, out) == (2, "")
    assert "the background" in error


@pytest.mark.parametrize("option", [{"background": "Al is a spy."}, {"skip_unreadable": True}])
def test_options_for_premises_are_refused_on_other_rows(option, row):
    with pytest.raises(fragc.FragcError, match="is for rows of premises"):
        fragc.audit([row("Ann is a judge", True)], **option)


def test_baselines_and_scores_on_prose():
    towns = [
        f"{first}{last}" for first in "BCDFGHKLMNPRST" for last in ("alia", "oria", "unia", "esia")
    ]
    rows = [
        argument(f"Ida lives in {town}.", f"Ida {verb} in {town}.", label, id=f"{town} {label}")
        for town in towns
        for verb, label in (("lives", "entailment"), ("does not live", "contradiction"))
    ]
    found = fragc.audit(rows)
    assert found["confirmed"] == len(rows)
    assert "sentence_only" in found["shortcuts_found"]
    predictions = [{"id": each["id"], "prediction": "entailment"} for each in rows]
    assert fragc.score(rows, predictions)["accuracy"] == 0.5


@pytest.mark.parametrize(
    ("name", "share"),
    [
        ("layouts/prontoqa.json", 1),
        ("layouts/proofwriter.json", 0.95),
        ("layouts/semantic_fragments.json", 0.95),
        ("layouts/semantic_fragments.tsv", 0.95),
        pytest.param("nli_conditional.jsonl", 0.95, marks=pytest.mark.thorough),
    ],
)
def test_published_files_are_confirmed_as_they_are(shared, name, share):
    found = fragc.audit(shared / "data" / name, sample=0)
    assert found["confirmed"] >= share * found["rows"]
    assert found["mislabelled"] == 0


@pytest.mark.thorough
def test_proverqa(shared):
    found = fragc.audit(shared / "data/layouts/proverqa.json", sample=0)
    assert found["confirmed"] >= 0.5 * found["rows"]
