"""A plan: all that is worked out from a recipe before the first row is drawn."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

import pyarrow as pa

from fragc.english.syntax.grammars import Grammar
from fragc.logic.bit_rows import Words

from .primitives.array_types import Indices, Ints
from .recipes import Recipe
from .words import Word, divide


class SplitSource(Protocol):
    """All that a worker needs to draw the rows of one split.

    Rows are drawn in groups. A group has one sentence or hypothesis, and one row for each label.
    """

    @property
    def key(self) -> int:
        """The number from which the random key of each group is derived."""

    @property
    def text_columns(self) -> tuple[str, ...]:
        """The columns whose texts tell two rows apart."""

    def strata(self, groups: Indices) -> Ints:
        """Numbers each group's kind of sentence.

        The rows to verify are spread evenly over these.
        """

    def draw(self, groups: Indices, keys: Words) -> pa.RecordBatch: ...

    def reread(self, batch: pa.RecordBatch, to_verify: Indices) -> list[str] | None:
        """Verifies these rows. Returns every row's explanation, if they are wanted."""


@dataclass(frozen=True)
class Plan:
    """A recipe, with a source of rows for each split.

    `options` holds all that decides the rows. `notes` say what part of the request cannot be met.
    """

    recipe: Recipe
    options: dict[str, object]
    sources: Mapping[str, SplitSource]
    groups_per_shard: int
    # How many groups to draw at a time in place of duplicates.
    replacement_groups: int
    notes: list[str]


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]


def _rules_of(grammar: Grammar) -> list[list[object]]:
    return [[(rule.construction, rule.symbols) for rule in own] for own in grammar.rules.values()]


def deciding_options(recipe: Recipe, **own: object) -> dict[str, object]:
    """Returns the options that decide the rows, as JSON values. `own` are the task's options."""
    grammar, vocabulary = recipe.grammars[0], recipe.vocabulary
    return {
        "fragments": [each.name for each in recipe.grammars],
        "seed": recipe.seed,
        **{name: list(value) if isinstance(value, tuple) else value for name, value in own.items()},
        "disjoint_words": recipe.disjoint_words,
        "vocabulary": "bundled" if vocabulary.is_bundled else digest(vocabulary.words),
        "grammar": "bundled" if grammar.is_bundled else digest(_rules_of(grammar)),
    }


def word_lists_for(recipe: Recipe, needs: Sequence[int]) -> list[Sequence[Word]]:
    """Returns one word list that all splits share, or a disjoint list for each split.

    Even a small split gets as many words of each kind as a row `needs`.
    """
    words = recipe.vocabulary.words
    if not recipe.disjoint_words:
        return [words]
    shares = [rows or 0 for rows in recipe.splits.values()]
    return list(divide(words, shares, needs, recipe.seed))
