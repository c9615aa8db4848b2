"""Keeps repeated rows out of a data set, in memory that does not grow as rows are written."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
from numba import uint64

from fragc.checking.jit import inlined, kernel
from fragc.datasets.primitives.array_types import Bits, Bytes, Ints
from fragc.datasets.primitives.raw_bytes import load_word
from fragc.datasets.primitives.rng import mix
from fragc.logic.bit_rows import Bools, Words

_WORDS = 2**23
_ROWS_PER_WORD = 4
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


def fingerprints(batch: pa.RecordBatch, text_columns: Sequence[str]) -> Words:
    """Returns a hash of each row's texts."""
    hashes = np.zeros(len(batch), np.uint64)
    for name in text_columns:
        column = batch[name]
        _, starts, text = column.buffers()
        _hash_texts(_viewed(text, np.uint8), _viewed(starts, np.int32)[column.offset :], hashes)
    return hashes


def _viewed(buffer: pa.Buffer, kind: type) -> np.ndarray:
    # Always read-only, so that the kernel is compiled once.
    return np.frombuffer(memoryview(buffer).toreadonly(), kind)


@kernel
def _hash_texts(text: Bytes, starts: Ints, hashes: Words) -> None:
    for row in range(len(hashes)):
        value = hashes[row]
        start, end = starts[row], starts[row + 1]
        tail = end - (end - start) % 8
        for at in range(start, tail, 8):
            value = (value ^ load_word(text, at)) * _MULTIPLIER
            value ^= value >> uint64(32)
        for at in range(tail, end):
            value = (value ^ uint64(text[at])) * _MULTIPLIER
        hashes[row] = mix(value)


class SeenRows:
    """A Bloom filter of rows. It never admits a row twice, but now and then refuses a new one."""

    def __init__(self, rows: int | None, rows_per_group: int) -> None:
        self._unit_rows = rows_per_group
        self._words = np.zeros(max(_WORDS, (rows or 0) // _ROWS_PER_WORD), np.uint64)
        self._room = _ROWS_PER_WORD * len(self._words) if rows is None else None

    def admit(self, hashes: Words, most: int) -> Bools:
        """Marks the rows to keep: whole groups of new rows, until there are `most` rows."""
        if self._room is not None:
            self._room -= len(hashes)
            if self._room < 0:
                # An endless stream would fill the filter, so the filter is cleared.
                self._words[:] = 0
                self._room = _ROWS_PER_WORD * len(self._words)
        kept = np.zeros(len(hashes), np.bool_)
        _admit(self._words, hashes.copy(), self._unit_rows, most, kept)
        return kept


@inlined
def _marks(words: Words, hashed: Bits) -> tuple[Bits, Bits]:
    """Returns the word of the filter that a row hashes to, and a mask of its four bits there."""
    marks = uint64(0)
    for part in range(4):
        marks |= uint64(1) << (hashed >> uint64(6 * part) & uint64(63))
    return (hashed >> uint64(32)) * uint64(len(words)) >> uint64(32), marks


@kernel
def _admit(words: Words, hashes: Words, rows_per_group: int, most: int, kept: Bools) -> None:
    for first in range(0, len(hashes), rows_per_group):
        rows = range(first, min(first + rows_per_group, first + most, len(hashes)))
        is_new = True
        for row in rows:
            word, marks = _marks(words, hashes[row])
            is_new &= words[word] & marks != marks
        if is_new:
            for row in rows:
                word, marks = _marks(words, hashes[row])
                words[word] |= marks
                kept[row] = True
                most -= 1
