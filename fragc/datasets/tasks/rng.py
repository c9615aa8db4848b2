"""Random numbers for the kernels: SplitMix64, which any row can start from its own number."""

from __future__ import annotations

import numpy as np
from numba import int64, uint64
from numpy.typing import NDArray

from fragc.checking.jit import inlined, popcount
from fragc.logic.structures import Words

Table = NDArray[np.int32]
Bits = np.uint64


@inlined
def mix(value: Bits) -> Bits:
    """A permutation of the 64-bit numbers that leaves no trace of their order."""
    value = (value ^ (value >> uint64(30))) * uint64(0xBF58476D1CE4E5B9)
    value = (value ^ (value >> uint64(27))) * uint64(0x94D049BB133111EB)
    mixed: Bits = value ^ (value >> uint64(31))
    return mixed


@inlined
def bits(state: Words) -> Bits:
    state[0] += uint64(0x9E3779B97F4A7C15)
    return mix(state[0])


@inlined
def below(state: Words, count: int) -> int:
    chosen: int = int64((bits(state) >> uint64(32)) * uint64(count) >> uint64(32))
    return chosen


@inlined
def between(state: Words, low: int, high: int) -> int:
    return low + below(state, high - low + 1)


@inlined
def bit(position: int) -> Bits:
    single: Bits = uint64(1) << uint64(position)
    return single


@inlined
def has(members: Bits, position: int) -> bool:
    return bool(members & bit(position))


@inlined
def how_many(members: Bits) -> int:
    count: int = int64(popcount(members))
    return count


@inlined
def everyone(size: int) -> Bits:
    members: Bits = ~uint64(0) >> uint64(64 - size)
    return members


@inlined
def one_of(state: Words, members: Bits, size: int) -> Bits:
    """One random member of a set that has some."""
    while True:
        chosen = bit(below(state, size))
        if chosen & members:
            return chosen


@inlined
def shuffle(state: Words, items: Table, count: int) -> None:
    for last in range(1, count):
        other = below(state, last + 1)
        items[last], items[other] = items[other], items[last]
