"""Running SMT-LIB text in Z3, which is much faster than building its terms from Python."""

from __future__ import annotations

import threading
import time
from collections.abc import Mapping, Sequence

import z3

from ..logic.errors import UndecidedError

# The resource limit gives the same outcome on every machine; the timeout is a backstop.
_RESOURCE_LIMIT = 200_000_000
_TIMEOUT_MILLISECONDS = 120_000
# Z3 never frees a context's symbols, so a context is retired after this much text.
_CONTEXT_CHARACTERS = 20_000_000


class _Session(threading.local):
    """One context to a thread, since contexts are not thread-safe."""

    context: z3.Context | None = None
    characters = 0
    defined: set[str]
    # Queries have a context of their own, which holds no definitions.
    query_context: z3.Context | None = None
    query_characters = 0


_session = _Session()


def is_satisfiable(script: str, definitions: Mapping[str, str] | None = None) -> bool:
    """Whether the script's assertions have a model. `unknown` is never taken for an answer.

    `definitions` are commands by the name that each defines, and are run once in a context.
    """
    context, _session.context = _session.context, None
    settings = ""
    if context is None or _session.characters > _CONTEXT_CHARACTERS:
        context, _session.characters, _session.defined = z3.Context(), 0, set()
        settings = (
            f"(set-option :rlimit {_RESOURCE_LIMIT})(set-option :timeout {_TIMEOUT_MILLISECONDS})"
        )
    for name, definition in (definitions or {}).items():
        if name not in _session.defined:
            _session.defined.add(name)
            settings += definition
    try:
        text = f"{settings}(push){script}(check-sat)(pop)"
        answer = z3.Z3_eval_smtlib2_string(context.ref(), text).strip()
    except z3.Z3Exception as error:
        answer = str(error)
    if answer not in ("sat", "unsat"):
        raise UndecidedError(f"Z3 reached no answer within its budget ({answer[:200]})")
    _session.context = context
    _session.characters += len(text)
    return bool(answer == "sat")


def forget_queries() -> None:
    """Earlier queries steer Z3's search, and so what it can decide within an effort."""
    _session.query_context = None


class Query:
    """A script that may take until `deadline`, and `effort` units of work unless that is 0."""

    def __init__(self, script: str, deadline: float, effort: int = 0) -> None:
        if _session.query_context is None or _session.query_characters > _CONTEXT_CHARACTERS:
            _session.query_context, _session.query_characters = z3.Context(), 0
        _session.query_characters += len(script)
        self._deadline, self._effort = deadline, effort
        self._solver = z3.SimpleSolver(_session.query_context)
        self._solver.from_string(script)

    def check(self, false: Sequence[str] = ()) -> bool | None:
        """Whether there is a model in which these Booleans are false; None if Z3 cannot tell."""
        milliseconds = max(1, int(1000 * (self._deadline - time.monotonic())))
        self._solver.set(timeout=milliseconds, rlimit=self._effort)
        answer = self._solver.check([z3.Not(self._boolean(name)) for name in false])
        if answer != z3.unknown:
            return bool(answer == z3.sat)
        if "keyboard" in self._solver.reason_unknown():
            raise KeyboardInterrupt
        return None

    def fix(self, name: str, value: bool) -> None:
        self._solver.add(self._boolean(name) == value)

    def true_booleans(self) -> set[str]:
        """In the model that the last check found."""
        model = self._solver.model()
        return {each.name() for each in model.decls() if z3.is_true(model[each])}

    def _boolean(self, name: str) -> z3.BoolRef:
        return z3.Bool(name, self._solver.ctx)
