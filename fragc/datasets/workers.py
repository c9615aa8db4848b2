"""Where shards are made: in this process, in local processes, or on a Dask cluster."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from importlib.metadata import version
from typing import Any, NamedTuple

from ..logic import limits
from ..logic.errors import FragcError, missing_extra
from ..logic.whole_numbers import whole_number
from .processes import process_pool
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
    with process_pool(jobs) as pool:
        yield Workers(lambda *task: pool.submit(make_shard, *task).result, lambda: jobs + 1)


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
