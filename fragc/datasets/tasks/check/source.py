"""The source of rows for the task "check": a passage, a sentence and its value."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fragc.datasets.primitives.array_types import Indices, Ints
from fragc.errors import FragcError
from fragc.logic.bit_rows import Words

from . import kernel_arrays as tables
from . import rendering
from .kernel_arrays import DrawnRows, PackedMeanings, PackedTemplates, PackedWords
from .rereading import Rereader
from .sampling import SamplerSettings, draw_pairs


class WorldSource(NamedTuple):
    settings: SamplerSettings
    meanings: PackedMeanings
    templates: PackedTemplates
    feasibility: Ints
    packed_words: PackedWords
    schedule: tuple[Ints, ...]
    key: int
    connectives: tuple[str, str]
    rereader: Rereader
    explanations: bool

    @property
    def text_columns(self) -> tuple[str, ...]:
        return "structure", "sentence"

    def strata(self, groups: Indices) -> Ints:
        """Returns the meaning of each pair's main clause.

        Fragments take turns, and so do the meanings of each.
        """
        turns, fragments = np.divmod(groups, len(self.schedule))
        strata = np.empty(len(groups), np.int32)
        for fragment, order in enumerate(self.schedule):
            strata[fragments == fragment] = order[turns[fragments == fragment] % len(order)]
        return strata

    def draw(self, groups: Indices, keys: Words) -> pa.RecordBatch:
        twins, mains = self.settings.twins, self.strata(groups)
        rows, drawn = draw_pairs(
            self.settings, self.meanings, self.feasibility, self.packed_words, mains, keys
        )
        if drawn < len(groups):
            raise FragcError(
                f"no {'twins' if twins else 'rows with both labels'} could be found for some"
                " sentences, whose clauses leave too few possible worlds; allow more predicates or"
                f" fewer coordinators{'' if twins else ', or use the twins sampler'}"
            )
        return _as_batch(self, rows, np.repeat(groups, 2), np.repeat(keys, 2))

    def reread(self, batch: pa.RecordBatch, to_verify: Indices) -> list[str] | None:
        explanations = self.rereader.reread(batch, to_verify, self.explanations)
        return explanations if self.explanations else None


def _as_batch(source: WorldSource, rows: DrawnRows, groups: Indices, keys: Words) -> pa.RecordBatch:
    def texts(which: int, *connectives: str) -> pa.Array:
        return rendering.clause_texts(
            rows, source.meanings, source.templates, source.packed_words, which, connectives
        )

    headers = rows.headers
    pairs = rendering.identifiers(keys)
    places = pa.array(["1", "2"]).take(np.arange(len(keys)) % 2)
    fragments = pa.array([grammar.name for grammar in source.rereader.grammars])
    formulas = texts(tables.FORMULA, "(", ")", " & ", " | ")
    if not source.meanings.first_order.all():
        is_unused = np.arange(rows.clauses.shape[1]) >= headers[:, tables.CLAUSES, None]
        has_formula = source.meanings.first_order[rows.clauses[:, :, tables.MEANING]] | is_unused
        formulas = pc.if_else(has_formula.all(axis=1), formulas, None)
    return pa.record_batch(
        {
            "id": pc.binary_join_element_wise(pairs, places, "-"),
            "structure": rendering.passages(rows, source.packed_words),
            "sentence": texts(rendering.SENTENCE, "", "", *source.connectives),
            "label": headers[:, tables.LABEL] != 0,
            "formula": formulas,
            "fragment": fragments.take(groups % len(fragments)),
            "pair_id": pairs if source.settings.twins else pa.nulls(len(keys), pa.string()),
            "domain_size": headers[:, tables.SIZE].astype(np.int64),
            "predicates": headers[:, tables.PREDICATES].astype(np.int64),
            "quantifiers": texts(tables.QUANTIFIERS, "", "", " and ", " or "),
            "coordinators": headers[:, tables.CLAUSES].astype(np.int64) - 1,
            "vacuous": headers[:, tables.VACUOUS] != 0,
        }
    )
