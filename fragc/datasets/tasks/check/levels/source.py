"""The source of rows for the task "check" with a level."""

from __future__ import annotations

import random
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from fragc.datasets.primitives.array_types import Indices, Ints
from fragc.datasets.recipes import Recipe
from fragc.datasets.tasks.check import kernel_arrays as tables
from fragc.datasets.tasks.check import rendering
from fragc.datasets.tasks.check.kernel_arrays import DrawnRows, PackedWords
from fragc.datasets.tasks.check.proof_sizes import (
    ProofSize,
    Worlds,
    as_booleans,
    proof_sizes,
    with_difficulty,
)
from fragc.datasets.tasks.check.rereading import Rereader
from fragc.datasets.tasks.level_sentences.planning import levels_of
from fragc.datasets.tasks.level_sentences.shapes import forget_parses
from fragc.datasets.tasks.level_sentences.wording import WordPool, formula_in_words, sentence_text
from fragc.datasets.words import WordKind
from fragc.logic.bit_rows import Words

from .table import LEVELS
from .twins import Twins, find_twins


class _Pair(NamedTuple):
    """Twins in words. `words` has a word for each line of the worlds, as a place in the pool.

    `order` lists the lines of the predicates as the passage does.
    """

    twins: Twins
    words: list[int]
    names: list[int]
    order: list[int]


class LevelSource(NamedTuple):
    recipe: Recipe
    levels: tuple[int, int]
    pool: WordPool
    packed_words: PackedWords
    rereader: Rereader
    key: int

    @property
    def text_columns(self) -> tuple[str, ...]:
        return "structure", "sentence"

    def strata(self, groups: Indices) -> Ints:
        return levels_of(groups, self.levels).astype(np.int32)

    def draw(self, groups: Indices, keys: Words) -> pa.RecordBatch:
        levels = self.strata(groups).tolist()
        pairs = [self._pair(*each) for each in zip(levels, keys.tolist(), strict=True)]
        sentences = [pair.twins.sentence for pair in pairs]
        texts, formulas = zip(*map(self._texts, pairs), strict=True)
        twice = np.arange(2 * len(pairs)) // 2
        pair_ids = rendering.identifiers(keys[twice])
        batch = pa.record_batch(
            {
                "id": [f"{each}-{1 + at % 2}" for at, each in enumerate(pair_ids.to_pylist())],
                "structure": rendering.passages(_as_drawn_rows(pairs), self.packed_words),
                "sentence": pa.array(texts).take(twice),
                "label": [label for pair in pairs for label in pair.twins.labels],
                "formula": pa.array(formulas).take(twice),
                "fragment": pa.repeat(self.rereader.grammars[0].name, len(twice)),
                "pair_id": pair_ids,
                "domain_size": pa.array([len(pair.names) for pair in pairs]).take(twice),
                "predicates": pa.array([len(pair.order) for pair in pairs]).take(twice),
                "quantifiers": pa.array([each.quantifiers for each in sentences]).take(twice),
                "coordinators": pa.array([each.coordinators for each in sentences]).take(twice),
                "vacuous": pa.repeat(False, len(twice)),
            }
        )
        proofs = [proof for pair in pairs for proof in _proofs(pair.twins)]
        depths = [sentences[at].quantifier_depth for at in twice]
        return with_difficulty(batch, [levels[at] for at in twice], proofs, depths)

    def _pair(self, level: int, key: int) -> _Pair:
        rng = random.Random(key)
        size = rng.randint(*(self.recipe.domain or LEVELS[level].domain))
        twins = find_twins(LEVELS[level], size, self.pool, rng)
        names = self.pool.choose([WordKind.NAME] * size, rng)
        order = [line for line, kind in enumerate(twins.kinds) if kind is not WordKind.NAME]
        words = self.pool.choose([twins.kinds[line] for line in order], rng)
        for slot, individual in twins.named.items():
            words.insert(slot, names[individual])
        rng.shuffle(order)
        return _Pair(twins, words, names, order)

    def _texts(self, pair: _Pair) -> tuple[str, str]:
        shape, words = pair.twins.sentence.shape, [self.pool.words[at] for at in pair.words]
        return sentence_text(shape, words), formula_in_words(shape, words)

    def reread(self, batch: pa.RecordBatch, to_verify: Indices) -> list[str] | None:
        explanations = self.rereader.reread(batch, to_verify, self.recipe.explanations)
        forget_parses()
        return explanations if self.recipe.explanations else None


def _as_drawn_rows(pairs: list[_Pair]) -> DrawnRows:
    """Lays out what the writer of passages reads."""
    most_names, most_words = max(len(e.names) for e in pairs), max(len(e.words) for e in pairs)
    rows = tables.blank_rows(2 * len(pairs), most_names, most_words, clauses=0, slots=0)
    for number, (twins, words, names, order) in enumerate(pairs):
        both = slice(2 * number, 2 * number + 2)
        rows.headers[both, tables.SIZE] = len(names)
        rows.headers[both, tables.PREDICATES] = len(order)
        rows.predicates[both, : len(words), tables.KIND] = twins.kinds
        rows.predicates[both, : len(words), tables.WORD] = words
        rows.predicates[both, : len(order), tables.ORDER] = order
        rows.names[both, : len(names)] = names
        rows.worlds[both, : len(words), : len(names)] = twins.worlds
    return rows


def _proofs(twins: Twins) -> list[ProofSize]:
    shape, size = twins.sentence.shape, twins.worlds.shape[-1]
    facts = as_booleans(twins.worlds, size)
    predicates = {
        str(slot): facts[:, slot] if kind is WordKind.VERB else facts[:, slot, 0]
        for slot, kind in enumerate(shape.slots)
    }
    positions = {str(slot): individual for slot, individual in twins.named.items()}
    return proof_sizes(shape.formula, Worlds(size, predicates, positions))
