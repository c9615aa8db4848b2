"""Keeping repeated rows out of a data set, in memory that does not grow as it is written."""

from __future__ import annotations

import numpy as np
import pyarrow as pa
from numba import uint64

from fragc.checking.jit import inlined, kernel
from fragc.datasets.tasks.check.kernel_arrays import Bytes
from fragc.datasets.tasks.check.raw_bytes import load_word
from fragc.datasets.tasks.rng import Bits, Table, mix
from fragc.logic.structures import Bools, Words

_WORDS = 2**23
_ROWS_PER_WORD = 4
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


# The two columns that tell rows apart, in each task.
TEXT_COLUMNS = ("structure", "sentence", "premises", "hypothesis")


def fingerprints(batch: pa.RecordBatch) -> Words:
    """A hash of each row's texts."""
    hashes = np.zeros(len(batch), np.uint64)
    for name in filter(batch.column_names.__contains__, TEXT_COLUMNS):
        column = batch[name]
        _, starts, text = column.buffers()
        _hash_texts(_viewed(text, np.uint8), _viewed(starts, np.int32)[column.offset :], hashes)
    return hashes


def _viewed(buffer: pa.Buffer, kind: type) -> np.ndarray:
    # Always read-only, so that the kernel is compiled once.
    return np.frombuffer(memoryview(buffer).toreadonly(), kind)


@kernel
def _hash_texts(text: Bytes, starts: Table, hashes: Words) -> None:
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
    """A Bloom filter. It never admits a row twice; the rare new row that it refuses is replaced."""

    def __init__(self, rows: int | None, unit_rows: int) -> None:
        self._unit_rows = unit_rows
        self._words = np.zeros(max(_WORDS, (rows or 0) // _ROWS_PER_WORD), np.uint64)
        self._room = _ROWS_PER_WORD * len(self._words) if rows is None else None

    def admit(self, hashes: Words, most: int) -> Bools:
        """Which rows to keep: whole units of new rows, until there are `most` rows."""
        if self._room is not None:
            self._room -= len(hashes)
            if self._room < 0:
                # A stream with no end would fill the filter, so it forgets.
                self._words[:] = 0
                self._room = _ROWS_PER_WORD * len(self._words)
        kept = np.zeros(len(hashes), np.bool_)
        _admit(self._words, hashes.copy(), self._unit_rows, most, kept)
        return kept


@inlined
def _marks(words: Words, hashed: Bits) -> tuple[Bits, Bits]:
    """The word of the filter that a row belongs in, and four bits of it."""
    marks = uint64(0)
    for part in range(4):
        marks |= uint64(1) << (hashed >> uint64(6 * part) & uint64(63))
    return (hashed >> uint64(32)) * uint64(len(words)) >> uint64(32), marks


@kernel
def _admit(words: Words, hashes: Words, unit_rows: int, most: int, kept: Bools) -> None:
    for first in range(0, len(hashes), unit_rows):
        rows = range(first, min(first + unit_rows, first + most, len(hashes)))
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
