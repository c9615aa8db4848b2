"""The kernel for any formula and any domain: an interpreter over rows of packed bits.

A register is a set of individuals, one bit each. One variable at a time is the register's bit
index; the variables above it are loop counters. The instruction codes live in this file because
Numba's cache does not notice edits to another.
"""

from __future__ import annotations

import numpy as np
from numba import int64, uint64
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

from fragc.logic.bit_rows import Bools, Words

from .jit import inlined, kernel, popcount

Integers = NDArray[np.int64]

# An instruction is (code, target register, slot, jump, a, b, c); a, b and c number operands.
SEED = 0  # target = the individuals that this call is responsible for
MEET = 1  # target = a & b & c
DIFFER = 2  # target = a & (b ^ c)
GATHER = 3  # target = the bits of a, read one by one, `jump` apart
SINGLE = 4  # target = the individual that is a's address
NONEMPTY = 5  # target = everyone if a & b & c has anyone, else no one
LOOP = 6  # counter[slot] = the first member of target; jump if there is none
# These end a loop: drop counter[slot] from target unless a & b & c has anyone (or has no one),
# then jump back with the next member. With FIRST added, stop at the first that is kept.
KEEP_IF_ANY = 8
KEEP_IF_NONE = 9
FIRST = 2
# target = everyone if the members of a & b are fewer than, as many as or more than `jump` (or
# half of a, if that is HALF) and `slot` has the bit for that outcome; else no one.
COUNT = 7
HALF = -1
FEWER, AS_MANY, MORE = 1, 2, 4

# An operand is (space, bit address, negated, first term, end of terms). A term is (slot, stride),
# and adds counter[slot] * stride to the address.
FACTS, CONVERSES, REGISTERS = range(3)
EVERYONE = 0  # The register that holds the whole domain.

_ONE = np.uint64(1)
_ALL = ~np.uint64(0)


@inlined
def _address(operand: Integers, terms: Integers, counters: Integers) -> int:
    address: int = operand[1]
    for term in range(operand[3], operand[4]):
        address += counters[terms[term, 0]] * terms[term, 1]
    return address


@inlined
def _next_member(registers: Words, start: int, width: int, after: int) -> int:
    word = (after + 1) >> 6
    mask = _ALL << uint64((after + 1) & 63)
    while word < width:
        bits = registers[start + word] & mask
        if bits:
            return int64(trailing_zeros(bits)) + word * 64  # type: ignore[no-any-return]
        word += 1
        mask = _ALL
    return -1


@inlined
def _fill_range(registers: Words, start: int, width: int, low: int, high: int) -> None:
    for word in range(width):
        bits = _ALL if low < word * 64 + 64 and high > word * 64 else uint64(0)
        if word == low >> 6:
            bits &= _ALL << uint64(low & 63)
        if word == high >> 6:
            bits &= ~(_ALL << uint64(high & 63))
        registers[start + word] = bits


@kernel
def run(
    code: Integers,
    operands: Integers,
    terms: Integers,
    spaces: tuple[Words, Words, Words],
    counters: Integers,
    size: int,
    low: int,
    high: int,
) -> None:
    """Run `code` on one structure. SEED gives the individuals from `low` up to `high`."""
    registers = spaces[REGISTERS]
    width = (size + 63) >> 6
    _fill_range(registers, EVERYONE, width, 0, size)
    at = 0
    while at < len(code):
        operation, target, slot, jump = code[at, 0], code[at, 1] * width, code[at, 2], code[at, 3]
        a, b, c = operands[code[at, 4]], operands[code[at, 5]], operands[code[at, 6]]
        at += 1
        if operation == SEED:
            _fill_range(registers, target, width, low, high)
            continue
        if operation == LOOP:
            counters[slot] = _next_member(registers, target, width, -1)
            at += jump if counters[slot] < 0 else 0
            continue
        first, address = spaces[a[0]], _address(a, terms, counters)
        if operation == SINGLE:
            _fill_range(registers, target, width, address, address + 1)
            continue
        if operation == GATHER:
            everyone = jump == 0 and (first[address >> 6] >> uint64(address & 63)) & _ONE != 0
            _fill_range(registers, target, width, 0, size if everyone else 0)
            for member in range(size if jump else 0):
                bit = (first[address >> 6] >> uint64(address & 63)) & _ONE
                registers[target + (member >> 6)] |= bit << uint64(member & 63)
                address += jump
            continue
        # Unsigned indices need no check for a negative one, which lets these loops vectorise.
        second, third = spaces[b[0]], spaces[c[0]]
        i, out = uint64(address >> 6), uint64(target)
        j, k = uint64(_address(b, terms, counters) >> 6), uint64(_address(c, terms, counters) >> 6)
        flip_j, flip_k = uint64(-b[2]), uint64(-c[2])
        if operation == MEET:
            for w in range(uint64(width)):
                registers[out + w] = (
                    first[i + w] & (second[j + w] ^ flip_j) & (third[k + w] ^ flip_k)
                )
            continue
        if operation == DIFFER:
            for w in range(uint64(width)):
                registers[out + w] = first[i + w] & (second[j + w] ^ flip_j ^ third[k + w] ^ flip_k)
            continue
        if operation == COUNT:
            cases = agreeing = 0
            for w in range(uint64(width)):
                cases += popcount(first[i + w])
                agreeing += popcount(first[i + w] & (second[j + w] ^ flip_j))
            excess = 2 * agreeing - (cases if jump == HALF else 2 * jump)
            outcome = FEWER if excess < 0 else MORE if excess > 0 else AS_MANY
            _fill_range(registers, target, width, 0, size if outcome & slot else 0)
            continue
        found = uint64(0)
        for w in range(uint64(width)):
            found |= first[i + w] & (second[j + w] ^ flip_j) & (third[k + w] ^ flip_k)
        if operation == NONEMPTY:
            _fill_range(registers, target, width, 0, size if found else 0)
            continue
        member = counters[slot]
        if (found == 0) != (operation & 1):
            registers[target + (member >> 6)] &= ~(_ONE << uint64(member & 63))
        elif operation & FIRST:
            continue
        counters[slot] = _next_member(registers, target, width, member)
        at += jump if counters[slot] >= 0 else 0


@kernel
def run_each(
    code: Integers,
    operands: Integers,
    terms: Integers,
    facts: Words,
    converses: Words,
    registers: Words,
    counters: Integers,
    size: int,
    result: int,
    rows: Integers,
    values: Bools,
) -> None:
    """Run one program on the given rows of a batch; its answer is in the register `result`."""
    for row in rows:
        run(code, operands, terms, (facts[row], converses[row], registers), counters, size, 0, size)
        values[row] = registers[result * ((size + 63) >> 6)] != 0


@kernel
def transpose(
    facts: Words, converses: Words, offset: int, size: int, low: int, high: int, blocks: Words
) -> None:
    """Write the converse of the relation at `offset`, for word columns `low` up to `high`.

    `blocks` is 8 x 512 words of room. A block is eight 64 x 64 squares, turned side by side, and
    eight blocks go together, so that both reading and writing use whole cache lines.
    """
    width = (size + 63) >> 6
    for structure in range(len(facts)):
        source, target = facts[structure], converses[structure]
        for left in range(low, high, 8):
            across = uint64(min(8, high - left))
            for top in range(0, width, 8):
                down = min(8, width - top)
                for block in range(down):
                    blocks[block] = 0
                    for row in range(min(64, size - (top + block) * 64)):
                        start = uint64(offset + ((top + block) * 64 + row) * width + left)
                        for lane in range(across):
                            blocks[block, uint64(row * 8) + lane] = source[start + lane]
                    _turn(blocks[block])
                for row in range(min(512, size - left * 64, int64(across) * 64)):
                    start = uint64(offset + (left * 64 + row) * width + top)
                    place = uint64((row & 63) * 8 + (row >> 6))
                    for each in range(uint64(down)):
                        target[start + each] = blocks[each, place]


@inlined
def _turn(block: Words) -> None:
    """Swap the off-diagonal halves of each square, then of its quarters, and so on."""
    _swap(block, 32, 0x00000000FFFFFFFF)
    _swap(block, 16, 0x0000FFFF0000FFFF)
    _swap(block, 8, 0x00FF00FF00FF00FF)
    _swap(block, 4, 0x0F0F0F0F0F0F0F0F)
    _swap(block, 2, 0x3333333333333333)
    _swap(block, 1, 0x5555555555555555)


@inlined
def _swap(block: Words, span: int, mask: int) -> None:
    for start in range(0, 512, span * 16):
        for step in range(span * 8):
            upper, lower = uint64(start + step), uint64(start + step + span * 8)
            swapped = ((block[upper] >> uint64(span)) ^ block[lower]) & uint64(mask)
            block[upper] ^= swapped << uint64(span)
            block[lower] ^= swapped
