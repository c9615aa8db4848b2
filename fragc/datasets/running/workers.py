"""Where shards are made: in this process, in local processes, or on a Dask cluster."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from typing import NamedTuple

from fragc import limits
from fragc.errors import FragcError
from fragc.io.whole_numbers import whole_number

from . import clusters
from .processes import process_pool
from .shards import Shard, make_shard


class Workers(NamedTuple):
    """`start` takes `make_shard`'s arguments, and returns what waits for the shard."""

    start: Callable[..., Callable[[], Shard]]
    ahead: Callable[[], int]


def workers_for(
    jobs: int, cluster: str | None, tell: Callable[[str], None] = warnings.warn
) -> AbstractContextManager[Workers]:
    """`tell` is given a note whenever a cluster keeps the run waiting."""
    jobs = whole_number("jobs", jobs, 1, limits.JOBS)
    if cluster is not None:
        if jobs != 1:
            raise FragcError("give jobs or a cluster, not both")
        return _on_cluster(cluster, tell)
    if jobs > 1:
        return _in_processes(jobs)
    return nullcontext(Workers(partial(partial, make_shard), lambda: 1))


@contextmanager
def _in_processes(jobs: int) -> Iterator[Workers]:
    with process_pool(jobs) as pool:
        yield Workers(lambda *task: pool.submit(make_shard, *task).result, lambda: jobs + 1)


@contextmanager
def _on_cluster(address: str, tell: Callable[[str], None]) -> Iterator[Workers]:
    with clusters.connect(address, tell) as cluster:
        yield Workers(
            lambda *task: cluster.start(partial(make_shard, *task)), lambda: cluster.threads() + 1
        )
