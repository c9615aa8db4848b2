"""fragc's tasks, used through reasoning-gym's own functions."""

import importlib
import json
import pickle
import sys
from itertools import islice

import pytest

import fragc
from fragc.datasets.tasks.registry import TASKS
from tests.marks import thorough

pytestmark = pytest.mark.training

EACH_TASK = ["sat", *thorough(*(name for name in TASKS if name != "sat"))]


@pytest.fixture(scope="module")
def gym():
    importlib.import_module("fragc.gym")
    return importlib.import_module("reasoning_gym")


@pytest.mark.parametrize("task", EACH_TASK)
def test_entries_are_generated_rows_in_any_order(gym, generated, task):
    options = {"level": "2-3", "evidence": True, "seed": 5}
    data = gym.create_dataset(f"fragc_{task}", size=6, **options)
    backwards = [data[index] for index in range(-1, -7, -1)]
    assert list(pickle.loads(pickle.dumps(data))) == backwards[::-1]
    for entry, row in zip(data, generated("all", 6, task=task, **options), strict=True):
        assert row.items() <= entry["metadata"].items()
        assert entry["metadata"]["difficulty"] == {"level": row["level"]}
        assert (row.get("sentence") or row["premises"].partition(".")[0]) in entry["question"]


@pytest.mark.parametrize("task", EACH_TASK)
def test_only_an_entrys_own_answer_is_paid(gym, task):
    data = gym.create_dataset(f"fragc_{task}", level=2, evidence=True, seed=1)
    entry, other = json.loads(json.dumps(data[0])), data[6]
    score = gym.get_score_answer_fn(f"fragc_{task}")
    reply = f"<think>Let me see.</think>\n<answer>{entry['answer']}</answer>"
    assert (score(reply, entry), score(gym.utils.extract_answer(reply), entry)) == (1, 1)
    assert [score(each, entry) for each in (other["answer"], "", None)] == [0, 0, 0]


def test_a_label_is_enough_only_without_evidence(gym):
    for evidence in (False, True):
        data = gym.create_dataset("fragc_sat", evidence=evidence, seed=1)
        assert data.score_answer(data[0]["metadata"]["label"], data[0]) == (not evidence)


def test_no_seed_gives_new_entries(gym):
    first, second = (gym.create_dataset("fragc_entail") for _ in range(2))
    assert first[0] != second[0]
    assert gym.create_dataset("fragc_entail", seed=first.seed)[0] == first[0]


def test_reseeding_goes_on_with_new_entries(gym):
    data = gym.create_dataset("fragc_entail", seed=1, size=3)
    entries = islice(gym.dataset.ReseedingDataset(data, chunk_size=3), 6)
    assert len({entry["question"] for entry in entries}) == 6


def test_a_curriculum_over_a_composite_raises_the_level(gym):
    from reasoning_gym.coaching.curriculum_config import (
        CurriculumAttributeConfig,
        CurriculumExperimentConfig,
    )
    from reasoning_gym.coaching.experiment import CurriculumExperiment

    names = ("fragc_sat", "fragc_entail", "leg_counting")
    config = CurriculumExperimentConfig({n: CurriculumAttributeConfig({"*": 0}) for n in names})
    experiment = CurriculumExperiment("mixed", config, size=12, seed=0)
    experiment.update_difficulty("fragc_sat", "increment")
    levels = set()
    for entry in experiment.composite:
        about = entry["metadata"]
        assert experiment.score_answer_with_id(entry["answer"], about["entry_id"]) == 1
        levels.add((about["source_dataset"], about.get("level")))
    assert levels == {("fragc_sat", 2), ("fragc_entail", 1), ("leg_counting", None)}
    assert experiment.score_board.aggregate()["fragc_sat"].total_scores


@pytest.mark.parametrize("options", [{"level": 11}, {"level": "hard"}, {"size": 0}, {"seed": "x"}])
def test_bad_options_are_refused_at_once(gym, options):
    with pytest.raises(fragc.FragcError, match=next(iter(options))):
        gym.create_dataset("fragc_check", **options)


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "reasoning_gym", None)
    monkeypatch.delitem(sys.modules, "fragc.gym", raising=False)
    with pytest.raises(fragc.FragcError, match=r'pip install ".\[gym\]"'):
        importlib.import_module("fragc.gym")
