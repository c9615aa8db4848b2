"""Running SMT-LIB text in Z3, which is much faster than building its terms from Python."""

from __future__ import annotations

import threading
from collections.abc import Mapping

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
