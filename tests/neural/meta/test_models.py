import json
import random
import shlex
import shutil
from pathlib import Path

import pytest

pytest.importorskip("torch")

import fragc
from fragc.meta import KnowledgeBase, Meta, from_formula, parse_meta
from fragc.meta.formulas import joined
from fragc.meta.metas import depth_of, parts_in
from fragc.neural.meta import arguments, deduction, training
from fragc.neural.meta.models import DECODING_DEPTH, MetaModel
from fragc.neural.meta.network import small_tasks

pytestmark = pytest.mark.neural

BARBARA = arguments.ArgumentForm(
    (parse_meta("((all, det, A), be, B)"), parse_meta("((all, det, B), be, C)")),
    parse_meta("((all, det, A), be, C)"),
)
PREMISES = "All wumpuses are zorks. All zorks are geese."


@pytest.fixture(scope="module")
def model():
    return training.train([BARBARA], 4, 300, 0, lambda _: None)


@pytest.fixture
def saved(model, cli):
    model.save(Path("model"))
    return "model"


def test_the_eighteen_tasks():
    tasks = dict(small_tasks(Meta("Jack", "love", "Rose")))
    assert len(tasks) == 18
    assert tasks["<SUBJ>", "love", "Rose"] == "Jack"
    assert tasks["<OBJ>", "<OBJ-PRED>", "love"] == "Rose"
    assert tasks["Rose", "<RELATION>", "Rose"] == "<ID>"


def test_the_forms_that_are_taught_are_valid_and_need_their_premises():
    words, chance = training.training_words(), random.Random(0)
    for form in chance.sample(arguments.valid_forms(), 30):
        premises, conclusion = arguments.argument(form, words, chance)
        formulas = list(map(fragc.meta.to_formula, premises))
        assert deduction.judged(formulas, conclusion)[1:] == ("valid", True)


@pytest.mark.parametrize(
    ("guess", "verdict"),
    [
        ("((all, det, wumpus), be, goose)", ("valid", True)),
        ("((all, det, wumpus), be, zork)", ("valid", False)),
        ("((some, det, wumpus), be, goose)", ("invalid", None)),
        ("((be, det, wumpus), be, goose)", ("ill-formed", None)),
        ("((all, det, who), be, who)", ("ill-formed", None)),
    ],
)
def test_z3_judges_a_guess(guess, verdict):
    premises = list(map(fragc.parse, PREMISES.split(". ")))
    assert deduction.judged(premises, parse_meta(guess))[1:] == verdict


def test_a_premise_is_not_called_needed_where_z3_cannot_tell(monkeypatch):
    premises = list(map(fragc.parse, PREMISES.split(". ")))
    answers = iter(["entailment", "unknown", "neutral"])
    monkeypatch.setattr(deduction, "label_on", lambda *_: next(answers))
    guess = parse_meta("((all, det, wumpus), be, goose)")
    assert deduction.judged(premises, guess)[1:] == ("valid", None)


@pytest.mark.parametrize(
    ("premises", "guess", "english"),
    [
        ("Some dogs are warm", "((some, det, warm), be, dog)", "Some dog is warm"),
        ("No dog is warm", "((no, det, warm), be, dog)", "No thing that is warm is a dog"),
        ("No warm person is a dog", "((no, det, warm), be, dog)", "No person who is warm is a dog"),
    ],
)
def test_a_conclusion_calls_no_dog_a_person(premises, guess, english, saved, cli, monkeypatch):
    monkeypatch.setattr(MetaModel, "answer", lambda *_: parse_meta(guess))
    assert cli("meta", "deduce", premises, "--model", saved)[1].startswith(f"{english}  [Z3: valid")


def test_a_saved_model_deduces_with_words_and_numbers_it_never_saw(saved, cli):
    deduce = ("meta", "deduce", "--model", saved)
    assert cli(*deduce, PREMISES)[:2] == (
        0,
        "Every wumpus is a goose  [Z3: valid, and needs every premise]\n",
    )
    assert cli(*deduce, "calculate 211 + 1700", "--kb", "facts.json")[1].startswith("1911 ")
    assert KnowledgeBase.open("facts.json").derivation("1911")[1] == "computational plus"
    assert cli(*deduce, "write 211 + 1700")[1].startswith("211 + 1700 ")


def test_a_wrong_guess_is_never_shown_as_fact(saved, cli, monkeypatch):
    for text, guess in (
        (PREMISES, "((all, det, goose), be, wumpus)"),
        ("calculate 20 - 30", "(30, computational minus, 20)"),
    ):
        monkeypatch.setattr(MetaModel, "answer", lambda *_, guess=guess: parse_meta(guess))
        status, out, _ = cli("meta", "deduce", text, "--model", saved)
        assert (status, "WRONG GUESS" in out) == (1, True)
        assert cli("meta", "deduce", "--file", "-", "--model", saved, stdin=f"{text}\n?")[0] == 2


def test_decoding_is_bounded_and_uses_no_unassigned_lambda(model):
    given = from_formula(fragc.parse("Some spy is not a spy"))
    for copies in range(1, 9):
        guess = model.answer(joined([given] * copies, "and"))
        assert depth_of(guess) <= DECODING_DEPTH
        assert not any(str(part).startswith("lambda") for part in parts_in(guess))


def test_the_dictionary_grows_without_retraining(model):
    base = KnowledgeBase()
    base.deduce("((9, computational plus, 8), computational times, 2)")
    vector, _ = model.explain("34", base)
    (nested,) = model.network.encode(
        [parse_meta("((9, computational plus, 8), computational times, 2)")]
    )
    assert vector == pytest.approx(nested.tolist(), abs=1e-4)
    with pytest.raises(fragc.FragcError, match='deduced from "211", which has no vector'):
        model.explain(base.deduce("(211, computational plus, 1)"), base)


def test_too_many_words_and_damaged_models(saved, cli):
    many = f"{PREMISES} All spies are heirs."
    assert "4 lambda slots" in cli("meta", "deduce", many, "--model", saved)[2]
    config = json.loads(Path(saved, "config.json").read_text())
    for name, text, cause in (
        ("config.json", json.dumps(config | {"format_version": 2}), "later fragc"),
        ("config.json", json.dumps(config | {"size": 10**6}), "size mismatch"),
        ("model.safetensors", "cut", "cannot load"),
    ):
        shutil.copytree(saved, "damaged", dirs_exist_ok=True)
        Path("damaged", name).write_text(text)
        status, _, err = cli("meta", "deduce", PREMISES, "--model", "damaged")
        assert (status, cause in err) == (2, True)


def test_the_examples_in_the_help(cli):
    for name in ("read", "apply", "substitute", "train", "deduce", "vector"):
        lines = cli("meta", name, "--help")[1].splitlines()
        examples = [shlex.split(each)[1:] for each in lines if each.startswith("    fragc ")]
        assert examples
        # The model of the examples has learnt nothing, so its guess is wrong.
        assert {cli(*each)[0] for each in examples} <= {0, name == "deduce"}


def test_too_few_lambdas_are_refused_before_training(cli, tmp_path):
    status, _, error = cli("meta", "train", "--lambdas", "3", "--out", str(tmp_path / "model"))
    assert (status, "needs 4 lambdas" in error) == (2, True)
    assert not (tmp_path / "model").exists()
