"""A shard: a run of units as one Arrow batch. Any process can make any shard."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from ..logic.errors import FragcError
from ..logic.structures import Words
from . import rendering, tables
from .chance import Table
from .duplicates import fingerprints
from .rereading import Rereader
from .sampling import Settings, draw_units
from .tables import Lexicon, Meanings, Rows, Templates

Places = NDArray[np.int64]
# Odd, so that multiplying by it gives each unit of a split its own key.
_STRIDE = np.uint64(0xD1342543DE82EF95)


class Source(NamedTuple):
    """All that a worker needs to draw the rows of one split."""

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


class Shard(NamedTuple):
    batch: pa.RecordBatch
    fingerprints: Words


def make_shard(source: Source, first: int, count: int, to_verify: Places) -> Shard:
    shard = draw_shard(source, first, count)
    return shard._replace(batch=finish(source, shard.batch, to_verify))


def finish(source: Source, batch: pa.RecordBatch, to_verify: Places) -> pa.RecordBatch:
    """The slow part of the work: verify these rows, and add explanations if they are wanted."""
    explanations = source.rereader.reread(batch, to_verify, source.explanations)
    if not source.explanations:
        return batch
    return batch.append_column("explanation", pa.array(explanations, pa.string()))


def draw_shard(source: Source, first: int, count: int) -> Shard:
    units = np.arange(first, first + count, dtype=np.int64)
    keys = units.astype(np.uint64) * _STRIDE + np.uint64(source.key)
    settings = source.settings
    rows, drawn = draw_units(
        settings, source.meanings, source.reach, source.lexicon, source.mains(units), keys
    )
    if drawn < count:
        raise FragcError(
            f"no {'twins' if settings.twins else 'rows with both labels'} could be found for some"
            " sentences, whose clauses leave too few possible worlds; allow more predicates or"
            f" fewer coordinators{'' if settings.twins else ', or use the twins sampler'}"
        )
    batch = _as_batch(source, rows, np.repeat(units, 2), np.repeat(keys, 2))
    return Shard(batch, fingerprints(batch))


def _as_batch(source: Source, rows: Rows, units: Places, keys: Words) -> pa.RecordBatch:
    def texts(which: int, *joints: str) -> pa.Array:
        return rendering.clause_texts(
            rows, source.meanings, source.templates, source.lexicon, which, joints
        )

    headers = rows.headers
    pairs = rendering.identifiers(keys)
    places = pa.array(["1", "2"]).take(np.arange(len(keys)) % 2)
    fragments = pa.array([grammar.name for grammar in source.rereader.grammars])
    return pa.record_batch(
        {
            "id": pc.binary_join_element_wise(pairs, places, "-"),
            "structure": rendering.passages(rows, source.lexicon),
            "sentence": texts(rendering.SENTENCE, "", "", *source.joints),
            "label": headers[:, tables.LABEL] != 0,
            "formula": texts(tables.FORMULA, "(", ")", " & ", " | "),
            "fragment": fragments.take(units % len(fragments)),
            "pair_id": pairs if source.settings.twins else pa.nulls(len(keys), pa.string()),
            "domain_size": headers[:, tables.SIZE].astype(np.int64),
            "predicates": headers[:, tables.PREDICATES].astype(np.int64),
            "quantifiers": texts(tables.QUANTIFIERS, "", "", " and ", " or "),
            "coordinators": headers[:, tables.CLAUSES].astype(np.int64) - 1,
            "vacuous": headers[:, tables.VACUOUS] != 0,
        }
    )
