import json
from pathlib import Path

import pytest

pytestmark = pytest.mark.neural

CROSSING = (
    "Four people and a baby are crossing the street at a crosswalk",
    "People and a baby crossing the street",
)
UNRELATED = "Danielle has visited Kuwait", "Kimberly has visited Saint Lucia"


@pytest.fixture
def nli(cli, pipeline, hub_model):
    model = hub_model("cross-encoder/nli-deberta-v3-xsmall")
    return lambda *given, **more: cli("nli", "--no-grammar", "--model", model, *given, **more)


def lines_of(*pairs):
    return "".join(json.dumps({"premise": p, "hypothesis": h}) + "\n" for p, h in pairs)


def test_a_batch_with_bad_lines(nli):
    pairs = lines_of(CROSSING, (" ", "A dog"), UNRELATED, ("dog " * 600, "A dog"))
    status, out, err = nli("--file", "-", "--json", stdin=pairs + "[\n")
    crossing, empty, unrelated, long, broken = map(json.loads, out.splitlines())
    assert (status, err.count("no proof")) == (2, 1)
    assert (crossing["label"], crossing["decomposed"]) == ("entailment", True)
    assert (unrelated["label"], unrelated["model_label"]) == ("neutral", "contradiction")
    assert "premise" in empty["error"]
    assert "window of 512" in long["error"]
    assert broken["line"] == 5


@pytest.mark.browser
def test_the_explanation_tells_syntax_from_the_model(nli, rendered):
    premise = "Either Smith or Anderson signed the <mark>contract."
    pair = (
        premise.replace("<mark>", ""),
        "If Smith didn't sign the contract, Anderson signed a deal.",
    )
    given = lines_of(pair, (premise, "A deal was signed."))
    _, out, _ = nli("--file", "-", "--json", "--explain", "--report", "page.html", stdin=given)
    steps = json.loads(out.splitlines()[0])["tableaux"]["entailment"]["steps"]
    closures = {each["closure"]["by"]: each["closure"] for each in steps if each.get("closure")}
    assert closures.keys() == {"syntax", "model"}
    assert 0.5 < closures["model"]["confidence"] <= 1
    dom, tags = rendered("page.html")
    assert "no proof" in dom
    assert "mark" not in tags


def test_the_order_of_labels_comes_from_the_config(nli, hub_model):
    import transformers

    name = hub_model("cross-encoder/nli-deberta-v3-xsmall")
    model = transformers.AutoModelForSequenceClassification.from_pretrained(name)
    for each in model.classifier.parameters():
        each.data = each.data.roll(1, 0)
    old = model.config.id2label
    model.config.id2label = {(at + 1) % 3: label.upper() for at, label in old.items()}
    model.save_pretrained("turned")
    transformers.AutoTokenizer.from_pretrained(name).save_pretrained("turned")
    assert nli("A dog sleeps", "An animal sleeps", "--model", "turned")[1] == "entailment\n"


def test_conllu_needs_no_parser(nli):
    row = "{}\t{}\t{}\t_\t{}\t_\t{}\t{}\t_\t_\n".format
    Path("p.conllu").write_text(
        row(1, "Al", "Al", "NNP", 4, "nsubj")
        + row(2, "does", "do", "VBZ", 4, "aux")
        + row(3, "not", "not", "RB", 4, "advmod")
        + row(4, "sing", "sing", "VB", 0, "root")
    )
    sings = row(1, "Al", "Al", "NNP", 2, "nsubj") + row(2, "sings", "sing", "VBZ", 0, "root")
    found = json.loads(nli("p.conllu", sings, "--conllu", "--parser", "none", "--json")[1])
    assert (found["label"], found["basis"]) == ("contradiction", "syntax")


def test_a_missing_pipeline_and_a_model_of_another_kind(nli, tiny_models):
    assert "python -m spacy download en_none" in nli(*UNRELATED, "--parser", "en_none")[2]
    assert "no NLI model" in nli(*UNRELATED, "--model", tiny_models["bert"])[2]
