"""Where shards are made: in this process, in local processes, or on a Dask cluster."""

from __future__ import annotations

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from importlib.metadata import version
from typing import Any, NamedTuple

from ..logic import limits
from ..logic.errors import FragcError, missing_extra
from .recipes import whole_number
from .shards import Shard, make_shard

# How long a cluster may take to answer, or be without any worker.
_PATIENCE_SECONDS = 30


class Workers(NamedTuple):
    """`start` takes `make_shard`'s arguments, and returns what waits for the shard."""

    start: Callable[..., Callable[[], Shard]]
    ahead: Callable[[], int]


def workers_for(jobs: int, cluster: str | None) -> AbstractContextManager[Workers]:
    jobs = whole_number("jobs", jobs, 1, limits.JOBS)
    if cluster is not None:
        if jobs != 1:
            raise FragcError("give jobs or a cluster, not both")
        return _on_cluster(cluster)
    if jobs > 1:
        return _in_processes(jobs)
    return nullcontext(Workers(partial(partial, make_shard), lambda: 1))


@contextmanager
def _in_processes(jobs: int) -> Iterator[Workers]:
    # Arrow's threads make a fork unsafe.
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _follow_parent)
    try:
        yield Workers(lambda *task: pool.submit(make_shard, *task).result, lambda: jobs + 1)
    except BrokenProcessPool:
        raise FragcError(
            "a worker process died. It may have run out of memory, or the calling script may lack"
            ' an `if __name__ == "__main__":` guard'
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def wait() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        parent.join()
        os._exit(1)

    threading.Thread(target=wait, daemon=True).start()


@contextmanager
def _on_cluster(address: str) -> Iterator[Workers]:
    try:
        import distributed
    except ImportError:
        raise missing_extra("a cluster", "cluster") from None
    try:
        client = distributed.Client(address, timeout=_PATIENCE_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise FragcError(f"cannot reach a Dask scheduler at {address}: {error}") from None

    def wait(future: Any) -> Shard:
        while True:
            try:
                shard: Shard = future.result(timeout=1)
                return shard
            except TimeoutError:
                client.wait_for_workers(1, timeout=_PATIENCE_SECONDS)

    def start(*task: object) -> Callable[[], Shard]:
        # One callable, since Dask would take tuples among the arguments for tasks.
        work = partial(_make_remotely, version("fragc"), *task)
        return partial(wait, client.submit(work, pure=False))

    try:
        yield Workers(start, lambda: sum(client.nthreads().values()) + 1)
    except (
        distributed.KilledWorker,
        distributed.CancelledError,
        TimeoutError,
        distributed.comm.CommClosedError,
    ) as error:
        raise FragcError(f"the cluster at {address} failed: {error}") from None
    except ImportError as error:
        raise FragcError(f"the workers at {address} need fragc installed: {error}") from None
    finally:
        client.close()


def _make_remotely(own_version: str, *task: Any) -> Shard:
    if version("fragc") != own_version:
        raise FragcError(f"a worker has fragc {version('fragc')}, but this is {own_version}")
    return make_shard(*task)
