import hashlib
import json
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import pyarrow.csv
import pyarrow.parquet
import pytest

from fragc.datasets.storing import folders
from fragc.datasets.storing.cards import card_for
from fragc.datasets.tasks.check import planning

SMALL = ("generate", "--fragment", "syllogistic,anaphora", "--rows", 600, "--verify", 20)
SPLIT = ("--split", "train=0.8,test=0.2")
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")


def visible(folder="."):
    return sorted(path.name for path in Path(folder).iterdir() if not path.name.startswith("."))


def contents(folder):
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


@pytest.mark.parametrize("sampler", ["twins", "paper"])
def test_every_format_has_the_same_rows(cli, generated, monkeypatch, sampler):
    monkeypatch.setattr(planning, "_SHARD_GROUPS", 100)
    rows = generated("syllogistic,anaphora", 600, split=SPLIT[1], sampler=sampler)
    command = (*SMALL, *SPLIT, "--sampler", sampler, "--out")
    for name in ("a.jsonl", "b.CSV", "deep/c.parquet"):
        assert cli(*command, name)[:2] == (0, "")
    assert list(map(json.loads, Path("a.jsonl").read_text().splitlines())) == rows
    assert cli(*command, "-")[1] == Path("a.jsonl").read_text()
    assert pyarrow.csv.read_csv("b.CSV").to_pylist() == rows
    assert pyarrow.parquet.read_table("deep/c.parquet").to_pylist() == rows
    assert not any(str(cell)[0] in "=+-@" for row in rows for cell in row.values())


@pytest.mark.harness
def test_hugging_face_opens_a_folder(cli, generated, tmp_path):
    datasets = pytest.importorskip("datasets")
    assert cli(*SMALL, "--split", "train=0.8,no=0.1,held_out=0.1", "--out", "set-v1.2")[0] == 0
    loaded = datasets.load_dataset(str(tmp_path / "set-v1.2"), cache_dir=str(tmp_path / "cache"))
    rows = generated("syllogistic,anaphora", 600, split="train=0.8,no=0.1,held_out=0.1")
    assert [{**row, "split": name} for name in loaded for row in loaded[name]] == rows
    manifest = json.loads(Path("set-v1.2/manifest.json").read_text())
    assert (manifest["format_version"], manifest["seed"], manifest["rows_verified"]) == (1, 0, 20)
    files = contents("set-v1.2")
    assert {part["path"]: part["sha256"] for part in manifest["files"]} == {
        name: hashlib.sha256(data).hexdigest() for name, data in files.items() if "data" in name
    }
    assert len(files) == 5


@pytest.mark.harness
def test_hugging_face_loads_the_new_rows_of_a_folder_generated_anew(cli, generated, tmp_path):
    datasets = pytest.importorskip("datasets")
    for seed in (1, 2, 1):
        assert cli("generate", "--rows", 10, "--seed", seed, "--out", "set", "--overwrite")[0] == 0
        loaded = datasets.load_dataset(str(tmp_path / "set"), cache_dir=str(tmp_path / "cache"))
        assert list(loaded["train"]["id"]) == [row["id"] for row in generated(rows=10, seed=seed)]


def test_the_cards_config_changes_with_the_rows_though_the_options_do_not(cli):
    cli("generate", "--rows", 2, "--verify", "none", "--out", "set")
    manifest = json.loads(Path("set/manifest.json").read_text())
    before = Path("set/README.md").read_text().split("---")[1]
    assert card_for(manifest).split("---")[1] == before
    manifest["files"][0]["sha256"] = "0" * 64
    assert card_for(manifest).split("---")[1] != before


@pytest.mark.parametrize("out", ["rows.csv", "folder"])
def test_nothing_is_overwritten_unasked(cli, out):
    cli(*SMALL, *SPLIT, "--out", f"kept/{out}")
    before = contents("kept")
    status, _, err = cli(*SMALL, "--out", f"kept/{out}")
    assert (status, "--overwrite" in err, contents("kept")) == (2, True, before)
    assert cli(*SMALL, "--out", f"kept/{out}", "--overwrite")[0] == 0
    cli(*SMALL, "--out", f"fresh/{out}")
    assert contents("kept") == contents("fresh")


@pytest.mark.parametrize(
    ("out", "cause"),
    [
        ("mine", "other files"),
        ("rows.json", "a file ends in"),
        ("mine/README.md/x.csv", "cannot write"),
    ],
)
def test_bad_places(cli, out, cause):
    Path("mine").mkdir()
    Path("mine/README.md").write_text("mine")
    status, _, err = cli(*SMALL, "--out", out, "--overwrite")
    assert (status, cause in err, contents("mine")) == (2, True, {"README.md": b"mine"})


def test_a_resumed_folder_equals_an_unbroken_one(cli, monkeypatch):
    """The words are few, so that the resumed run must remember the rows before it."""
    Path("few.toml").write_text(
        'nouns=["judge","juror"]\nadjectives=["shy"]\nnames.male=["Al","Bo"]'
    )
    command = ("generate", "--fragment", "syllogistic", "--rows", 2000, "--vocabulary", "few.toml")
    command += (*SPLIT, "--verify", 100, "--out")
    monkeypatch.setattr(planning, "_SHARD_GROUPS", 10)
    assert cli(*command, "whole")[0] == 0
    write, parts = folders.write_parquet, []

    def interrupted(batches, file):
        write(batches, file)
        parts.append(file)
        if len(parts) == 4:
            raise KeyboardInterrupt

    monkeypatch.setattr(folders, "write_parquet", interrupted)
    assert cli(*command, "broken")[0] == 130
    assert visible("broken") == []
    assert "other options" in cli(*command, "broken", "--seed", 1)[2]
    Path("broken/.partial/data/train-00002.parquet").write_bytes(b"damaged")
    status, _, err = cli(*command, "broken")
    assert (status, "resumed after" in err) == (0, True)
    assert contents("broken") == contents("whole")


def started(out, *options, **popen):
    command = ["generate", "--fragment", "anaphora", "--verify", "none", "--out", out, *options]
    return subprocess.Popen(
        [sys.executable, "-m", "fragc", *map(str, command)],
        stderr=subprocess.PIPE,
        text=True,
        **popen,
    )


def wait_for(pattern, process):
    while not any(path.stat().st_size for path in Path().rglob(pattern)):
        assert process.poll() is None
        time.sleep(0.02)


@pytest.mark.thorough
@posix
@pytest.mark.parametrize(("name", "jobs"), [("SIGINT", 2), ("SIGTERM", 1), ("SIGKILL", 2)])
def test_a_stopped_run_leaves_no_file_and_no_process(cli, name, jobs):
    # A test run that was started in the background would pass on its deafness to SIGINT.
    listening = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    process = started("rows.jsonl", "--rows", 50_000_000, "--jobs", jobs, preexec_fn=listening)
    wait_for("*.partial", process)
    process.send_signal(getattr(signal, name))
    # Workers hold the pipe open, so this returns only when they have gone too.
    _, err = process.communicate(timeout=60)
    assert process.returncode != 0
    assert "Traceback" not in err
    assert visible() == []
    assert bool(list(Path().glob(".*.partial"))) == (name == "SIGKILL")


@pytest.mark.thorough
@posix
def test_a_killed_folder_run_resumes(cli):
    process = started("set", "--rows", 1_000_000)
    wait_for("train-00001.parquet", process)
    process.send_signal(signal.SIGSTOP)
    command = ("generate", "--fragment", "anaphora", "--verify", "none", "--out", "set")
    assert "another run" in cli(*command, "--rows", 1_000_000)[2]
    process.kill()
    process.communicate()
    assert visible("set") == []
    assert "resumed after" in cli(*command, "--rows", 1_000_000)[2]
    ids = pyarrow.parquet.read_table("set/data", columns=["id"])["id"]
    assert len(ids.unique()) == len(ids) == 1_000_000


@pytest.mark.thorough
@posix
@pytest.mark.parametrize("out", ["rows.jsonl", "rows.csv", "rows.parquet", "set"])
def test_a_full_disk_leaves_nothing(cli, generated, out):
    import resource

    generated(rows=2)  # The compiled code is cached while there is room.
    process = started(
        out,
        "--rows",
        100_000,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2_000_000, 2_000_000)),
    )
    _, err = process.communicate()
    assert (process.returncode, err.count("\n")) == (2, 1)
    assert "cannot write" in err
    assert [path.name for path in Path().iterdir()] == []
