"""The traits of a row by which scores are broken down."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from fragc.english.reading.sentences import analyse, fragment_of
from fragc.english.reading.structures.files import read_structure
from fragc.english.syntax.grammars import Grammar
from fragc.english.words.lexicon import Lexicon
from fragc.errors import FragcError
from fragc.evaluation.rows.cells import id_text, without_zero_fraction
from fragc.evaluation.rows.labelled_rows import LabelledRows, Row
from fragc.evaluation.rows.labels import OPEN_TASKS, SAT
from fragc.io.records import plain_name
from fragc.logic.formulas import And, Or
from fragc.logic.traversal import quantifier_pattern

TITLES = {
    "level": "level",
    "fragment": "fragment",
    "quantifiers": "quantifier pattern",
    "coordinators": "coordinators",
    "domain_size": "domain size",
    "predicates": "predicate count",
    "needed": "premises needed",
    "case_splits": "case splits",
    "quantifier_depth": "quantifier depth",
    "label": "label",
    "split": "split",
}
_OF_SENTENCE, _OF_STRUCTURE = (
    ("fragment", "quantifiers", "coordinators"),
    ("domain_size", "predicates"),
)
_UNKNOWN = "unknown"


class Traits:
    """Finds a row's traits in its columns, or in its English if the data set lacks a column."""

    def __init__(self, data: LabelledRows, grammar: Grammar, negation: str) -> None:
        self._grammar, self._negation = grammar, negation
        self._columns = {plain_name(n): n for n in data.names if plain_name(n) in TITLES}
        self._has_classes = data.task not in OPEN_TASKS
        is_described = self._columns.keys() >= set(_OF_SENTENCE) or data.task in (SAT, *OPEN_TASKS)
        self._reads_sentence = not is_described
        self._reads_structure = data.task == "check" and not self._columns.keys() >= set(
            _OF_STRUCTURE
        )

    def of(self, row: Row, fields: Mapping[str, Any]) -> tuple[str, ...]:
        """Returns the row's traits, in the order of `TITLES`."""
        found: dict[str, object] = {}
        if self._reads_sentence:
            found |= self._of_sentence(row.claim)
        if self._reads_structure:
            found |= _of_structure(row.passage, self._grammar.lexicon)
        found |= {trait: fields.get(name) for trait, name in self._columns.items()}
        found |= {"label": row.label if self._has_classes else None, "split": row.split}
        texts = (id_text(found.get(trait)) or _UNKNOWN for trait in TITLES)
        return tuple(map(without_zero_fraction, texts))

    def _of_sentence(self, text: str) -> dict[str, object]:
        try:
            analysis = analyse(text, self._grammar, self._negation)
        except FragcError:
            return {}
        formula = analysis.formula
        is_joined = analysis.shape.tree.construction in ("conjunction", "disjunction")
        clauses = formula.operands if is_joined and isinstance(formula, And | Or) else [formula]
        patterns = (" or " if isinstance(formula, Or) else " and ").join(
            map(quantifier_pattern, clauses)
        )
        return dict(
            zip(_OF_SENTENCE, (fragment_of(analysis), patterns, len(clauses) - 1), strict=True)
        )


def _of_structure(text: str, lexicon: Lexicon) -> dict[str, object]:
    try:
        structure = read_structure(text, lexicon)
    except FragcError:
        return {}
    return {"domain_size": len(structure.domain), "predicates": len(structure.predicates)}


def is_known(value: str) -> bool:
    return value != _UNKNOWN
