"""The lines of a data set card that the tasks "entail", "sat" and "solve" share."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

CONVENTIONS = """\
- No label changes if every noun is taken to have members, or different names to be different people.
- The subject outscopes the object, and "every judge" as an object includes the subject, if a judge.
"""  # noqa: E501
_COLUMNS = """\
| `premise_count`, `predicates` | How many premises and predicates the problem has |
| `task`, `level` | The task, and the level from 1 to 10 if one was asked for |
| `proof_size`, `case_splits`, `quantifier_depth` | The premises in a minimal proof, the guesses that MiniSat takes back in it, and its deepest nesting of quantifiers. A row with no proof has the figures of a problem that is one swap of words away |
"""  # noqa: E501
_EVIDENCE = "| `evidence` | One valid piece of evidence, as a reply would give it |\n"


def shared_columns(manifest: Mapping[str, Any]) -> str:
    return _COLUMNS + _EVIDENCE * ("evidence" in manifest["options"])
