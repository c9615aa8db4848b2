import os
import signal
import socket
import subprocess
import sys

import pytest

import fragc
from fragc.datasets.running import clusters
from fragc.datasets.storing import outputs
from fragc.datasets.tasks.check import planning

GRAMMAR = """%import .constructions (sentence, quantified, restricted, copula, verb)
start: sentence{clause}
clause: restricted{copula} verb{quantified}
"""
SMALL = "--fragment", "syllogistic", "--rows", 2
SERVER = """
import asyncio, sys, distributed

async def serve(scheduler):
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "dashboard": False}
    if scheduler:
        server = await distributed.Worker(scheduler, nthreads=1, **local)
    else:
        server = await distributed.Scheduler(port=0, **local)
    print(server.address, flush=True)
    await server.finished()

asyncio.run(serve(sys.argv[1]))
"""
WITHOUT_FRAGC = "import sys; sys.modules['fragc'] = None"
OLDER_FRAGC = """
import distributed, importlib.metadata as metadata
from unittest.mock import Mock
installed = metadata.distribution
metadata.distribution = lambda name: Mock(version="0.0.1") if name == "fragc" else installed(name)
"""


@pytest.mark.cluster
def test_a_killed_worker_changes_no_row(generated, monkeypatch, tmp_path):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setattr(planning, "_SHARD_GROUPS", 250)
    grammar = tmp_path / "mine.lark"
    grammar.write_text(GRAMMAR)
    options = {"rows": 10_000, "grammar": grammar, "verify": 200}
    expected = generated(**options)
    with (
        distributed.LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        victim = min(client.run(os.getpid).values())
        batches = fragc.generate(**options, cluster=cluster.scheduler_address)
        grammar.unlink()
        rows = []
        for number, batch in enumerate(batches):
            rows += batch.to_pylist()
            if number == 4:
                os.kill(victim, signal.SIGKILL)
        assert victim not in client.run(os.getpid).values()
    assert rows == expected


@pytest.fixture
def start(monkeypatch, tmp_path_factory):
    """Starts a scheduler, or a worker for the scheduler at an address, as a process of its own."""
    pytest.importorskip("distributed")
    monkeypatch.setattr(clusters, "_CONNECT_SECONDS", 2)
    started = []

    def process(address="", setup=""):
        started.append(
            subprocess.Popen(
                [sys.executable, "-c", setup + SERVER, address],
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                cwd=tmp_path_factory.mktemp("dask"),
                text=True,
            )
        )
        return started[-1], started[-1].stdout.readline().strip()

    yield process
    for each in started:
        each.kill()
        each.communicate()


@pytest.fixture
def refusal(cli, tmp_path):
    """The stderr of a run that must fail with a plain error and leave nothing behind."""

    def run(address, out="rows.csv"):
        status, _, err = cli("generate", *SMALL, "--out", out, "--cluster", address)
        assert (status, "Traceback" in err) == (2, False)
        assert [each.name for each in tmp_path.iterdir()] == [".stdin"]
        return err

    return run


@pytest.mark.cluster
def test_no_scheduler(start, refusal):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        assert "cannot reach a Dask scheduler" in refusal(f"127.0.0.1:{closed.getsockname()[1]}")


@pytest.mark.cluster
def test_a_port_that_is_open_but_silent(start, refusal):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        assert "nothing there answers" in refusal(f"127.0.0.1:{silent.getsockname()[1]}")


@pytest.mark.cluster
def test_a_worker_is_no_scheduler(start, refusal):
    _, worker = start(start()[1])
    assert "that is a worker's address" in refusal(worker)


@pytest.mark.cluster
@pytest.mark.parametrize("address", ["127.0.0.1:x", "bogus://127.0.0.1:1"])
def test_a_malformed_address(start, refusal, address):
    assert f"cannot reach a Dask scheduler at {address}" in refusal(address)


@pytest.mark.cluster
def test_no_workers(start, refusal, monkeypatch):
    monkeypatch.setattr(clusters, "_PATIENCE_SECONDS", 2)
    note, error = refusal(start()[1], "folder").splitlines()
    assert note == "note: the cluster has no workers; waiting up to 2 s"
    assert "it had no workers for 2 s" in error


@pytest.mark.cluster
@pytest.mark.parametrize(
    ("setup", "cause"),
    [(WITHOUT_FRAGC, "cannot import fragc"), (OLDER_FRAGC, "has fragc 0.0.1")],
    ids=["none", "older"],
)
def test_a_worker_without_this_fragc_is_named(start, refusal, setup, cause):
    _, address = start()
    _, worker = start(address, setup)
    assert f"the worker at {worker} {cause}" in refusal(address)


@pytest.mark.cluster
def test_the_scheduler_needs_no_fragc(start, generated):
    _, address = start(setup=WITHOUT_FRAGC)
    start(address)
    assert generated(rows=10, cluster=address) == generated(rows=10)


@pytest.mark.cluster
@pytest.mark.parametrize(
    ("end", "cause"), [("SIGKILL", "scheduler was lost"), ("SIGSTOP", "stopped answering")]
)
def test_a_scheduler_that_fails_during_a_run(start, refusal, monkeypatch, end, cause):
    monkeypatch.setattr(clusters, "_PATIENCE_SECONDS", 3)
    scheduler, address = start()
    start(address)
    write_dataset = outputs.write_dataset

    def fail_then_write(*arguments):
        scheduler.send_signal(getattr(signal, end))
        return write_dataset(*arguments)

    monkeypatch.setattr(outputs, "write_dataset", fail_then_write)
    assert cause in refusal(address)


def test_the_missing_extra_is_named(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    status, _, err = cli("generate", *SMALL, "--out", "a.csv", "--cluster", "127.0.0.1:1")
    assert (status, 'pip install ".[cluster]"' in err) == (2, True)
