"""The other reading of a condition beside a list of clauses: it covers only the nearest."""

from __future__ import annotations

from fragc.english.syntax.declarations import phrase_of
from fragc.english.syntax.trees import Leaf, Phrase

_CONDITIONALS = ("conditional", "converse", "unless", "biconditional")


def with_narrow_condition(tree: Phrase) -> Phrase | None:
    """The tree of "A, and (B if C)" or of "(if A then B), and C", where that may be meant."""
    if tree.construction not in _CONDITIONALS:
        return None
    first = tree.parts[0]
    if isinstance(first, Leaf) or not _is_open_list(first):
        return _with_last_clause_apart(tree)
    # A definition may well have a list on its left: "A and B if and only if C".
    if tree.construction == "biconditional" and not _has_pause(first):
        return _with_last_clause_apart(tree)
    nearest = phrase_of(tree.construction, (first.parts[-1], *tree.parts[1:]))
    return phrase_of(first.construction, (*first.parts[:-1], nearest))


def _with_last_clause_apart(tree: Phrase) -> Phrase | None:
    last = tree.parts[-1]
    if isinstance(last, Leaf):
        return None
    inner = _with_last_clause_apart(last) if last.construction in _CONDITIONALS else last
    if inner is None or not (_is_open_list(inner) and _has_pause(inner)):
        return None
    covered = phrase_of(inner.construction, inner.parts[:-3])
    rule = phrase_of(tree.construction, (*tree.parts[:-1], covered))
    return phrase_of(inner.construction, (rule, *inner.parts[-3:]))


def _is_open_list(phrase: Phrase) -> bool:
    """ "Both" and "either" leave no doubt where a list starts."""
    is_list = phrase.construction in ("conjunction", "disjunction")
    return is_list and isinstance(phrase.parts[0], Phrase)


def _has_pause(clauses: Phrase) -> bool:
    """Whether a comma sets the last clause apart, as it does not in "A, B, and C"."""
    commas = [isinstance(part, Leaf) and part.terminal == "COMMA" for part in clauses.parts]
    return sum(commas) == 1 and commas[-3:] == [True, False, False]
