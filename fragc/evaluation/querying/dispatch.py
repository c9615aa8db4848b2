"""Keeps several requests in flight, retries those that fail, and knows when to give up."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterable, Iterator
from queue import Empty, SimpleQueue
from threading import Event, Thread
from typing import NamedTuple

from .responses import FailureKind, RequestFailure, ServedReply

FIRST_WAIT_SECONDS = 0.5
_LONGEST_WAIT_SECONDS = 60
# A server that asks for a longer wait than this is left until the run is resumed.
_LONGEST_RETRY_AFTER_SECONDS = 600
_FAILURES_IN_A_ROW = 10
_POLL_SECONDS = 0.1

Outcome = ServedReply | RequestFailure


class ChatRequest(NamedTuple):
    id: str
    sample: int
    prompt: str


class Dispatcher:
    """Sends requests from threads, and gives their outcomes to the thread that calls `outcomes`.

    Once `stop` is set, nothing more is sent or retried, and the requests in flight are awaited.
    `has_replies` says that an earlier run has shown the options to be right.
    """

    def __init__(
        self,
        ask: Callable[[str, int], Outcome],
        concurrency: int,
        retries: int,
        stop: Event,
        notify: Callable[[str], None],
        has_replies: bool,
    ) -> None:
        self._ask, self._concurrency, self._retries = ask, concurrency, retries
        self._stop, self._notify, self._has_replies = stop, notify, has_replies
        self._finished: SimpleQueue[tuple[ChatRequest, Outcome | BaseException]] = SimpleQueue()
        self._retried: SimpleQueue[RequestFailure] = SimpleQueue()
        self._notes: set[str] = set()
        self._is_connected = False
        self._failures_in_a_row = 0
        # While this is set, no request is sent. A reply to one in flight clears it.
        self.obstacle: RequestFailure | None = None

    def outcomes(self, requests: Iterable[ChatRequest]) -> Iterator[tuple[ChatRequest, Outcome]]:
        """A request is replaced only once the caller has dealt with its outcome.

        So at no moment have more than `concurrency` requests been sent and not stored.
        """
        waiting, in_flight = iter(requests), 0
        while True:
            while in_flight < self._concurrency and not (self._stop.is_set() or self.obstacle):
                if (request := next(waiting, None)) is None:
                    break
                # A daemon, so that a second Ctrl-C need not wait for it.
                Thread(target=self._work, args=(request,), daemon=True).start()
                in_flight += 1
            if not in_flight:
                return
            request, outcome = self._next_finished()
            in_flight -= 1
            self._take_account_of(outcome)
            yield request, outcome

    def _next_finished(self) -> tuple[ChatRequest, Outcome]:
        while True:
            if self._stop.is_set():
                self._note("stop", "waiting for the replies in flight; Ctrl-C again drops them")
            while not self._retried.empty():
                failure = self._retried.get()
                self._note(f"status {failure.status}", f"retrying after a failure: {failure.cause}")
            try:
                request, outcome = self._finished.get(timeout=_POLL_SECONDS)
            except Empty:
                continue
            if isinstance(outcome, BaseException):
                raise outcome
            return request, outcome

    def _note(self, topic: str, message: str) -> None:
        if topic not in self._notes:
            self._notes.add(topic)
            self._notify(message)

    def _take_account_of(self, outcome: Outcome) -> None:
        if isinstance(outcome, ServedReply):
            self._has_replies = self._is_connected = True
            self._failures_in_a_row, self.obstacle = 0, None
        elif not (outcome.kind is FailureKind.REJECTED and self._has_replies):
            self._failures_in_a_row += 1
            is_wrong_setup = outcome.kind in (FailureKind.SETUP, FailureKind.UNREACHABLE)
            if self._failures_in_a_row >= _FAILURES_IN_A_ROW or (
                is_wrong_setup and not self._is_connected
            ):
                self.obstacle = outcome

    def _work(self, request: ChatRequest) -> None:
        try:
            self._finished.put((request, self._with_retries(request)))
        except BaseException as error:  # Otherwise the caller would wait for this thread for ever.
            self._finished.put((request, error))

    def _with_retries(self, request: ChatRequest) -> Outcome:
        outcome = self._ask(request.prompt, request.sample)
        for attempt in range(self._retries):
            if isinstance(outcome, ServedReply) or not self._is_worth_retrying(outcome):
                break
            self._retried.put(outcome)
            backoff = min(FIRST_WAIT_SECONDS * 2**attempt, _LONGEST_WAIT_SECONDS)
            # The jitter keeps threads that failed together from trying again together.
            if self._stop.wait(max(outcome.retry_after, backoff * random.uniform(0.75, 1))):
                break
            outcome = self._ask(request.prompt, request.sample)
        return outcome

    def _is_worth_retrying(self, failure: RequestFailure) -> bool:
        if self.obstacle or failure.retry_after > _LONGEST_RETRY_AFTER_SECONDS:
            return False
        if failure.kind is FailureKind.UNREACHABLE:
            return self._is_connected
        return failure.kind is FailureKind.TRANSIENT
