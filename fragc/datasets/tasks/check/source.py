"""The source of rows for the task "check": a passage, a sentence and its value."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fragc.datasets.running.shards import Places
from fragc.datasets.tasks.rng import Table
from fragc.errors import FragcError
from fragc.logic.structures import Words

from . import kernel_arrays as tables
from . import rendering
from .kernel_arrays import Lexicon, Meanings, Rows, Templates
from .rereading import Rereader
from .sampling import Settings, draw_units


class WorldSource(NamedTuple):
    settings: Settings
    meanings: Meanings
    templates: Templates
    reach: Table
    lexicon: Lexicon
    schedule: tuple[Table, ...]
    key: int
    joints: tuple[str, str]
    rereader: Rereader
    explanations: bool

    def mains(self, units: Places) -> Table:
        """Each unit's main clause. Fragments take turns, and so do the meanings of each."""
        turns, fragments = np.divmod(units, len(self.schedule))
        mains = np.empty(len(units), np.int32)
        for fragment, order in enumerate(self.schedule):
            mains[fragments == fragment] = order[turns[fragments == fragment] % len(order)]
        return mains

    def draw(self, units: Places, keys: Words) -> pa.RecordBatch:
        twins, mains = self.settings.twins, self.mains(units)
        rows, drawn = draw_units(
            self.settings, self.meanings, self.reach, self.lexicon, mains, keys
        )
        if drawn < len(units):
            raise FragcError(
                f"no {'twins' if twins else 'rows with both labels'} could be found for some"
                " sentences, whose clauses leave too few possible worlds; allow more predicates or"
                f" fewer coordinators{'' if twins else ', or use the twins sampler'}"
            )
        return _as_batch(self, rows, np.repeat(units, 2), np.repeat(keys, 2))

    def reread(self, batch: pa.RecordBatch, to_verify: Places) -> list[str] | None:
        explanations = self.rereader.reread(batch, to_verify, self.explanations)
        return explanations if self.explanations else None


def _as_batch(source: WorldSource, rows: Rows, units: Places, keys: Words) -> pa.RecordBatch:
    def texts(which: int, *joints: str) -> pa.Array:
        return rendering.clause_texts(
            rows, source.meanings, source.templates, source.lexicon, which, joints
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
            "structure": rendering.passages(rows, source.lexicon),
            "sentence": texts(rendering.SENTENCE, "", "", *source.joints),
            "label": headers[:, tables.LABEL] != 0,
            "formula": formulas,
            "fragment": fragments.take(units % len(fragments)),
            "pair_id": pairs if source.settings.twins else pa.nulls(len(keys), pa.string()),
            "domain_size": headers[:, tables.SIZE].astype(np.int64),
            "predicates": headers[:, tables.PREDICATES].astype(np.int64),
            "quantifiers": texts(tables.QUANTIFIERS, "", "", " and ", " or "),
            "coordinators": headers[:, tables.CLAUSES].astype(np.int64) - 1,
            "vacuous": headers[:, tables.VACUOUS] != 0,
        }
    )
