"""The kernel for batches of small structures, where a whole relation is one machine word.

A tile is an 8 x 8 matrix of bits: byte i, bit j is the value with one variable at i (the row) and
the other at j (the column). There is one instruction, and it has no branch:

    target = a & b & c, and then, if it quantifies, each row set throughout if any bit of it is

An operand may be transposed or negated. A clause of the fragments takes one to four instructions.
"""

from __future__ import annotations

import numpy as np
from numba import uint64
from numpy.typing import NDArray

from fragc.logic.bit_rows import Bools, Words

from .jit import inlined, kernel
from .row_kernel import Integers

SIDE = 8
# An instruction is three operands and a target, each `index << FLAG_BITS | flags`.
Code = NDArray[np.uint32]
FLAG_BITS = 3
NEGATED, TRANSPOSED, IS_FACT = 1, 2, 4
QUANTIFIES = 1
# Registers that never change: all pairs, equal pairs, then "the column is individual i".
ALL_PAIRS, EQUAL_PAIRS, FIRST_INDIVIDUAL = range(3)
FIRST_FREE = FIRST_INDIVIDUAL + SIDE

EVERY_ROW = 0x0101010101010101
# Structures that go through an instruction together; their registers stay in the first cache.
BLOCK = 256


def fixed_registers(size: int) -> list[int]:
    all_pairs = sum(((1 << size) - 1) << SIDE * row for row in range(size))
    return [all_pairs, 0x8040201008040201, *(EVERY_ROW << at for at in range(SIDE))]


@inlined
def _mask(flags: int, flag: int) -> np.uint64:
    return uint64(0) - uint64(flags & flag != 0)  # type: ignore[no-any-return]


@inlined
def _read(tile: np.uint64, flags: int) -> np.uint64:
    turn = _mask(flags, TRANSPOSED)
    swapped = (tile ^ (tile >> uint64(7))) & uint64(0x00AA00AA00AA00AA) & turn
    tile ^= swapped ^ (swapped << uint64(7))
    swapped = (tile ^ (tile >> uint64(14))) & uint64(0x0000CCCC0000CCCC) & turn
    tile ^= swapped ^ (swapped << uint64(14))
    swapped = (tile ^ (tile >> uint64(28))) & uint64(0x00000000F0F0F0F0) & turn
    tile ^= swapped ^ (swapped << uint64(28))
    return tile ^ _mask(flags, NEGATED)


@inlined
def _finish(tile: np.uint64, flags: int) -> np.uint64:
    low = uint64(0x7F7F7F7F7F7F7F7F)
    tops = (((tile & low) + low) | tile) & ~low
    filled = tops | (tops - (tops >> uint64(7)))
    return tile | (filled & _mask(flags, QUANTIFIES))  # type: ignore[no-any-return]


@inlined
def _fetch(tiles: Words, structure: int, registers: Words, operand: int) -> np.uint64:
    # Both places are read, since a branch here would be mispredicted half the time.
    is_fact, index = _mask(operand, IS_FACT), uint64(operand >> FLAG_BITS)
    fact, held = tiles[index & is_fact, structure], registers[index & ~is_fact]
    return _read((fact & is_fact) | (held & ~is_fact), operand)


@inlined
def decide(
    code: Code, start: int, end: int, tiles: Words, structure: int, registers: Words
) -> bool:
    """Run one program on one structure. `tiles` has a line for each predicate."""
    tile = uint64(0)
    for at in range(uint64(start), uint64(end)):
        tile = registers[ALL_PAIRS]
        for operand in range(3):
            tile &= _fetch(tiles, uint64(structure), registers, code[at, operand])
        tile = _finish(tile, code[at, 3])
        registers[uint64(code[at, 3] >> FLAG_BITS)] = tile
    return bool(tile & uint64(1))


@kernel
def run_each(
    code: Code,
    starts: Integers,
    negated: Bools,
    tiles: Words,
    registers: Words,
    low: int,
    high: int,
    values: Bools,
) -> None:
    """Run its own program on each structure."""
    for structure in range(low, high):
        value = decide(code, starts[structure], starts[structure + 1], tiles, structure, registers)
        values[structure] = value != negated[structure]


@kernel
def run_all(
    code: Code, negated: bool, tiles: Words, registers: Words, low: int, high: int, values: Bools
) -> None:
    """Run one program on every structure, a block at a time, in vector instructions."""
    all_pairs = registers[ALL_PAIRS, 0]
    for start in range(low, high, BLOCK):
        end = min(start + BLOCK, high)
        target = registers[ALL_PAIRS]
        for at in range(len(code)):
            a, b, c, result = code[at, 0], code[at, 1], code[at, 2], code[at, 3]
            i, j, k = a >> FLAG_BITS, b >> FLAG_BITS, c >> FLAG_BITS
            first = tiles[i, start:end] if a & IS_FACT else registers[i]
            second = tiles[j, start:end] if b & IS_FACT else registers[j]
            third = tiles[k, start:end] if c & IS_FACT else registers[k]
            target = registers[result >> FLAG_BITS]
            for n in range(end - start):
                tile = _read(first[n], a) & _read(second[n], b) & _read(third[n], c)
                target[n] = _finish(tile & all_pairs, result)
        answers = values[start:end]
        for n in range(end - start):
            answers[n] = (target[n] & uint64(1) != 0) != negated


@kernel
def pack(bools: NDArray[np.uint8], size: int, every_row: np.uint64, tiles: Words) -> None:
    """Pack each line of `bools`, which is one row of `size` values or several, into a tile."""
    for structure in range(len(tiles)):
        tile = uint64(0)
        for row in range(bools.shape[1]):
            for column in range(size):
                bit = uint64(bools[structure, row, column] != 0)
                tile |= bit << uint64(row * SIDE + column)
        tiles[structure] = tile * every_row
