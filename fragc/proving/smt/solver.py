"""Running SMT-LIB text in Z3, which is much faster than building its terms from Python."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

import z3

from fragc.errors import UndecidedError

# The resource limit gives the same outcome on every machine; the timeout is a backstop.
_RESOURCE_LIMIT = 200_000_000
_TIMEOUT_MILLISECONDS = 120_000
# Z3 never frees a context's symbols, so a context is retired after this much text.
_CONTEXT_CHARACTERS = 20_000_000
# Work below these sizes ends within some tenths of a second, so Ctrl-C can wait for it.
_BRIEF_CHARACTERS = 500_000
_BRIEF_EFFORT = 500_000

Result = TypeVar("Result")


class _Session(threading.local):
    """The Z3 contexts of one thread. Contexts are not thread-safe."""

    verifier: z3.Solver | None = None
    characters = 0
    defined: set[str]
    # Queries have a context of their own, which holds no definitions.
    query_context: z3.Context | None = None
    query_characters = 0


_session = _Session()


def _new_solver(context: z3.Context) -> z3.Solver:
    """Options go to the solver, since SMT-LIB's `set-option` changes them for the whole process.

    Z3's own handler for Ctrl-C is off, since it reports the signal as it does a spent budget.
    """
    solver = z3.SimpleSolver(context)
    solver.set(ctrl_c=False)
    return solver


def _run(work: Callable[[], Result], context: z3.Context, is_brief: bool) -> Result:
    """Long work runs in a thread, so that Python can act on a signal in the meantime."""
    if is_brief:
        return work()
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(work)
        try:
            # Windows delivers no signal during a wait that has no timeout.
            while wait([running], timeout=0.2).not_done:
                pass
        except BaseException:
            forget_queries()
            while wait([running], timeout=0.01).not_done:
                context.interrupt()
            raise
        return running.result()


def is_satisfiable(script: str, definitions: Mapping[str, str] | None = None) -> bool:
    """Whether the script's assertions have a model. `unknown` is never taken for an answer.

    `definitions` are commands by the name that each defines, and are run once in a context.
    """
    solver, _session.verifier = _session.verifier, None
    if solver is None or _session.characters > _CONTEXT_CHARACTERS:
        solver, _session.characters, _session.defined = _new_solver(z3.Context()), 0, set()
        solver.set(rlimit=_RESOURCE_LIMIT, timeout=_TIMEOUT_MILLISECONDS)
    new = {name: text for name, text in (definitions or {}).items() if name not in _session.defined}
    text = "".join(new.values()) + script

    def check() -> z3.CheckSatResult:
        solver.push()
        solver.from_string(text)
        return solver.check()

    try:
        answer = _run(check, solver.ctx, len(text) < _BRIEF_CHARACTERS)
        cause = solver.reason_unknown() if answer == z3.unknown else None
    except z3.Z3Exception as error:
        cause = str(error)
    if cause is not None:
        raise UndecidedError(f"Z3 reached no answer within its budget ({cause[:200]})")
    solver.pop()
    _session.verifier = solver
    _session.defined.update(new)
    _session.characters += len(text)
    return bool(answer == z3.sat)


def forget_queries() -> None:
    """Drops the queries' context, since earlier queries affect what Z3 decides within an effort."""
    _session.query_context = None


class Query:
    """A script that can grow, and be checked again and again until `deadline`."""

    def __init__(self, script: str, deadline: float) -> None:
        if _session.query_context is None or _session.query_characters > _CONTEXT_CHARACTERS:
            _session.query_context, _session.query_characters = z3.Context(), 0
        self._deadline = deadline
        self._solver = _new_solver(_session.query_context)
        self.add(script)

    def add(self, script: str) -> None:
        _session.query_characters += len(script)
        is_brief = len(script) < _BRIEF_CHARACTERS
        _run(lambda: self._solver.from_string(script), self._solver.ctx, is_brief)

    def check(self, false: Sequence[str] = (), effort: int = 0) -> bool | None:
        """Whether there is a model in which these Booleans are false; None if Z3 cannot tell.

        Z3 may spend `effort` units of work, or any number if that is 0.
        """
        milliseconds = int(1000 * (self._deadline - time.monotonic()))
        if milliseconds < 0:
            return None
        self._solver.set(timeout=milliseconds + 1, rlimit=effort)
        assumed = [z3.Not(self._boolean(name)) for name in false]
        is_brief = 0 < effort <= _BRIEF_EFFORT
        answer = _run(lambda: self._solver.check(assumed), self._solver.ctx, is_brief)
        return None if answer == z3.unknown else bool(answer == z3.sat)

    def fix(self, name: str, value: bool) -> None:
        self._solver.add(self._boolean(name) == value)

    def true_booleans(self) -> set[str]:
        """Returns the Booleans that are true in the model that the last check found."""
        model = self._solver.model()
        return {each.name() for each in model.decls() if z3.is_true(model[each])}

    def model(self) -> Callable[[str], bool]:
        """Gives a Boolean's value in the model that the last check found."""
        model = self._solver.model()
        return lambda name: bool(z3.is_true(model[self._boolean(name)]))

    def core(self) -> list[str]:
        """Returns the unsatisfiable core of the last check, among the Booleans assumed false."""
        return [each.arg(0).decl().name() for each in self._solver.unsat_core()]

    def _boolean(self, name: str) -> z3.BoolRef:
        return z3.Bool(name, self._solver.ctx)
