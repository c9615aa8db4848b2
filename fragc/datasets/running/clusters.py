"""Runs work on a Dask cluster, and turns Dask's failures into errors that name their cause."""

from __future__ import annotations

import asyncio
import pickle
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from importlib.metadata import version
from typing import Any, TypeVar

from fragc.errors import FragcError, missing_extra

Result = TypeVar("Result")

_CONNECT_SECONDS = 10
# How long a scheduler may take to answer, or be without any worker.
_PATIENCE_SECONDS = 30
_POLL_SECONDS = 1
_CLOSE_SECONDS = 2
# How long a finished task's result may take to arrive.
_TRANSFER_SECONDS = 300


@contextmanager
def connect(address: str, notify: Callable[[str], None]) -> Iterator[Cluster]:
    """Connects to a cluster and runs a trial task. `notify` is told of any wait for workers."""
    try:
        import distributed
    except ImportError:
        raise missing_extra("a cluster", "cluster") from None
    try:
        # In a thread of its own, since a notebook's thread already runs an event loop.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, _probe_scheduler(address)).result()
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except Exception as error:  # Dask has no one error for a bad address, TLS or protocol.
        first = error if isinstance(error, TimeoutError) else error.__cause__ or error
        cause = "nothing there answers" if isinstance(first, TimeoutError) else _cause(first)
        raise FragcError(f"cannot reach a Dask scheduler at {address}: {cause}") from None
    try:
        cluster = Cluster(client, address, notify)
        # An empty task finds faults before any file is made, and wakes an adaptive cluster.
        cluster.start(_do_nothing)()
        yield cluster
    finally:
        with suppress(OSError):
            client.close(timeout=_CLOSE_SECONDS)


async def _probe_scheduler(address: str) -> None:
    """Checks that a scheduler answers. Dask's client would wait for ever on a silent open port."""
    import distributed

    security = distributed.Security().get_connection_args("client")
    # The connection gives up first, so that its own error can name the cause.
    async with (
        asyncio.timeout(_CONNECT_SECONDS + 1),
        distributed.rpc(address, timeout=_CONNECT_SECONDS, connection_args=security) as server,
    ):
        kind = (await server.identity())["type"]
    if kind == "Worker":
        raise ConnectionError("that is a worker's address")


class Cluster:
    def __init__(self, client: Any, address: str, notify: Callable[[str], None]) -> None:
        self._client = client
        self._address = address
        self._notify = notify
        self._version = version("fragc")

    def threads(self) -> int:
        with self._translating_errors():
            self._require_scheduler()
            return int(sum(self._client.nthreads(callback_timeout=_PATIENCE_SECONDS).values()))

    def start(self, work: Callable[[], Result]) -> Callable[[], Result]:
        """Submits the work, and returns a function that waits for its result."""
        task = _task(pickle.dumps(work), self._version)
        with self._translating_errors():
            self._require_scheduler()
            return partial(self._result, self._client.submit(task, pure=False))

    def _result(self, future: Any) -> Any:
        with self._translating_errors():
            self._wait_for(future)
            refusal, result = future.result(timeout=_TRANSFER_SECONDS)
        if refusal:
            raise FragcError(f"{refusal}; install fragc {self._version} on every worker")
        return result

    def _wait_for(self, future: Any) -> None:
        """Waits for a task, for as long as the scheduler answers and has a worker."""
        deadline = None
        while not _finishes_soon(future):
            if self.threads():
                deadline = None
            elif deadline is None:
                deadline = time.monotonic() + _PATIENCE_SECONDS
                self._notify(f"the cluster has no workers; waiting up to {_PATIENCE_SECONDS} s")
            elif time.monotonic() > deadline:
                raise self._failure(
                    f"it had no workers for {_PATIENCE_SECONDS} s; start one with:"
                    f" dask worker {self._address}"
                )

    def _require_scheduler(self) -> None:
        if self._client.status != "running":
            raise ConnectionError

    @contextmanager
    def _translating_errors(self) -> Iterator[None]:
        import distributed

        try:
            yield
        except FragcError:
            raise
        except distributed.KilledWorker:
            raise self._failure("its workers keep dying, perhaps for lack of memory") from None
        except Exception as error:
            if self._client.status != "running" or isinstance(
                error, distributed.comm.CommClosedError
            ):
                cause = "the connection to its scheduler was lost"
            elif isinstance(error, TimeoutError):
                cause = "its scheduler stopped answering"
            else:
                cause = _cause(error)
            raise self._failure(cause) from None

    def _failure(self, cause: str) -> FragcError:
        return FragcError(f"the cluster at {self._address} failed: {cause}")


def _do_nothing() -> None:
    pass


def _cause(error: BaseException) -> str:
    """Returns Dask's message, without the addresses of Python objects that it may start with."""
    return str(error).rpartition(">: ")[2] or type(error).__name__


def _finishes_soon(future: Any) -> bool:
    import distributed

    with future.client.as_current(), suppress(TimeoutError):
        distributed.wait(future, timeout=_POLL_SECONDS)
    return bool(future.done())


def _task(pickled_work: bytes, own_version: str) -> Callable[[], tuple[str | None, Any]]:
    """Wraps the work in a task that returns a reason for refusing it, or else its result.

    Dask sends an inner function by value, and this one refers to nothing in fragc. So the scheduler
    needs no fragc, and a worker without it can say so.
    """

    def fragc_task() -> tuple[str | None, Any]:
        import distributed

        worker = f"the worker at {distributed.get_worker().address}"
        try:
            if version("fragc") != own_version:
                return f"{worker} has fragc {version('fragc')}", None
            work = pickle.loads(pickled_work)
        except ImportError as error:
            return f"{worker} cannot import fragc ({error})", None
        return None, work()

    return fragc_task
