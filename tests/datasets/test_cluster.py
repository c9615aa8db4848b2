import os
import signal
import socket
import sys

import pytest

import fragc
from fragc.datasets import plans, workers

GRAMMAR = """%import .constructions (sentence, quantified, restricted, copula, verb)
start: sentence{clause}
clause: restricted{copula} verb{quantified}
"""


def test_a_killed_worker_changes_no_row(generated, monkeypatch, tmp_path):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setattr(plans, "_SHARD_UNITS", 250)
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


def test_a_cluster_that_cannot_work_is_refused(generated, monkeypatch):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setattr(workers, "_PATIENCE_SECONDS", 2)
    with (
        distributed.LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None) as empty,
        pytest.raises(fragc.FragcError, match="failed"),
    ):
        generated(rows=2, cluster=empty.scheduler_address)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(fragc.FragcError, match="cannot reach"):
            generated(rows=2, cluster=f"127.0.0.1:{closed.getsockname()[1]}")


def test_the_missing_extra_is_named(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    status, _, err = cli("generate", "--rows", 2, "--out", "a.csv", "--cluster", "127.0.0.1:1")
    assert (status, 'pip install ".[cluster]"' in err) == (2, True)
