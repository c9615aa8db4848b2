"""Sets of up to 64 individuals, each held as the bits of one machine word."""

from __future__ import annotations

from numba import int64, uint64

from fragc.checking.jit import inlined, popcount

from .array_types import Bits


@inlined
def bit(position: int) -> Bits:
    single: Bits = uint64(1) << uint64(position)
    return single


@inlined
def has(members: Bits, position: int) -> bool:
    return bool(members & bit(position))


@inlined
def count_members(members: Bits) -> int:
    count: int = int64(popcount(members))
    return count


@inlined
def full_set(size: int) -> Bits:
    members: Bits = ~uint64(0) >> uint64(64 - size)
    return members
