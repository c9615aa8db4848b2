"""Random numbers for the kernels, from SplitMix64, which can start from any 64-bit key."""

from __future__ import annotations

from numba import int64, uint64

from fragc.checking.jit import inlined
from fragc.logic.bit_rows import Words

from .array_types import Bits, Ints
from .bit_sets import bit


@inlined
def mix(value: Bits) -> Bits:
    """Scrambles a 64-bit number. No two numbers give the same result."""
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
def random_member(state: Words, members: Bits, size: int) -> Bits:
    """Returns a set of one member, chosen at random from a set that is not empty."""
    while True:
        chosen = bit(below(state, size))
        if chosen & members:
            return chosen


@inlined
def shuffle(state: Words, items: Ints, count: int) -> None:
    for last in range(1, count):
        other = below(state, last + 1)
        items[last], items[other] = items[other], items[last]
