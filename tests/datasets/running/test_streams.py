import pytest

import fragc
from fragc.datasets.tasks.check import planning


@pytest.mark.thorough
@pytest.mark.parametrize("sampler", ["twins", "paper"])
def test_rows_depend_on_neither_jobs_nor_shards(generated, monkeypatch, sampler):
    options = {"sampler": sampler, "coordinators": "0-2", "split": {"a": 0.7, "b": 0.3}}
    rows = generated("all", 3000, **options)
    monkeypatch.setattr(planning, "_SHARD_GROUPS", 999)
    assert generated("all", 3000, jobs=2, verify=50, **options) == rows


def test_seeds_and_splits_share_no_rows(generated):
    runs = [generated("syllogistic", 20_000, seed=s, split="a=.5,b=.5") for s in (0, 1, 2)]
    rows = [row for run in runs for row in run]
    assert len({(row["structure"], row["sentence"]) for row in rows}) == len(rows)
    assert len({(row["pair_id"], row["split"]) for row in rows}) == len(rows) // 2
    assert len({row["id"] for row in rows}) == len(rows)


@pytest.mark.parametrize("sampler", ["twins", "paper"])
def test_a_small_vocabulary_gives_no_duplicates_until_it_runs_out(generated, tmp_path, sampler):
    words = tmp_path / "few.toml"
    words.write_text('nouns=["judge","juror"]\nadjectives=["shy"]\nnames.male=["Al","Bo"]')
    options = {"vocabulary": words, "sampler": sampler, "split": "a=0.5,b=0.5"}
    rows = generated("syllogistic", 2000, verify="all", **options)
    assert len({(row["structure"], row["sentence"]) for row in rows}) == len(rows) == 2000
    assert sum(row["label"] for row in rows) == 1000
    with pytest.raises(fragc.FragcError, match="different rows"):
        generated("syllogistic", 1_000_000, **options)
