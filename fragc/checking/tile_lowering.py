"""Lowering a two-variable circuit to the tile kernel's instructions."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from . import tile_kernel as op
from .circuits import Argument, Gate, GateKind, Slot, conjuncts_of

_TRUE = op.ALL_PAIRS << op.FLAG_BITS
# Stands in a tile's row or column where no variable does.
_UNUSED = Slot(-1)


class TileProgram(NamedTuple):
    """The last instruction's value is the answer, or its negation."""

    code: list[tuple[int, int, int, int]]
    negated: bool
    registers: int


class _TooWide(Exception):
    """Some part of the formula counts, or has three free variables, which a tile cannot do."""


def lower_to_tiles(gate: Gate, lines: Mapping[str, int]) -> TileProgram | None:
    """`lines` gives each predicate's line of tiles. None if the formula needs the row kernel."""
    lowering = _TileLowering(lines)
    try:
        operand = lowering.value(gate, _UNUSED, _UNUSED)
    except _TooWide:
        return None
    negated = bool(operand & op.NEGATED)
    return TileProgram(lowering.code, negated, op.FIRST_FREE + len(lowering.code))


def _individual(position: int) -> int:
    return (op.FIRST_INDIVIDUAL + position) << op.FLAG_BITS


class _TileLowering:
    def __init__(self, lines: Mapping[str, int]) -> None:
        self.lines = lines
        self.code: list[tuple[int, int, int, int]] = []

    def emit(self, operands: Sequence[int], quantifies: bool = False) -> int:
        first, second, third = [*operands, _TRUE, _TRUE, _TRUE][:3]
        target = (op.FIRST_FREE + len(self.code)) << op.FLAG_BITS
        self.code.append((first, second, third, target | op.QUANTIFIES * quantifies))
        return target

    def meet(self, parts: Sequence[Gate], row: Slot, column: Slot, quantifies: bool) -> int:
        operands: list[int] = []
        for part in conjuncts_of(parts):
            value = self.value(part, row, column)
            operands = [*operands, value] if len(operands) < 3 else [self.emit(operands), value]
        return self.emit(operands, quantifies)

    def value(self, gate: Gate, row: Slot, column: Slot) -> int:
        return self.unsigned(gate, row, column) ^ op.NEGATED * gate.negated

    def unsigned(self, gate: Gate, row: Slot, column: Slot) -> int:
        if gate.kind is GateKind.AND:
            return self.meet(gate.parts, row, column, False)
        if gate.kind is GateKind.XOR:
            one, other = (self.value(part, row, column) for part in gate.parts)
            neither = self.emit([one ^ op.NEGATED, other ^ op.NEGATED])
            return self.emit([neither ^ op.NEGATED, self.emit([one, other]) ^ op.NEGATED])
        if gate.kind is GateKind.COUNT:
            raise _TooWide
        if gate.kind is GateKind.EXISTS:
            if len(gate.free) > 1:
                raise _TooWide
            outer = next(iter(gate.free), _UNUSED)
            found = self.meet(gate.parts, outer, gate.bound, True)
            return found ^ op.TRANSPOSED * (outer == column)
        if gate.kind is GateKind.EQUALS:
            return self.relation(op.EQUAL_PAIRS << op.FLAG_BITS, gate.arguments, column)
        tile = self.lines[gate.predicate] << op.FLAG_BITS | op.IS_FACT
        if len(gate.arguments) == 2:
            return self.relation(tile, gate.arguments, column)
        (argument,) = gate.arguments
        if isinstance(argument, Slot):
            return tile ^ op.TRANSPOSED * (argument != column)
        return self.emit([tile, _individual(argument)], True)

    def relation(self, tile: int, arguments: Sequence[Argument], column: Slot) -> int:
        first, second = arguments
        if isinstance(first, Slot) and isinstance(second, Slot) and first != second:
            return tile ^ op.TRANSPOSED * (first == column)
        if isinstance(second, Slot) and not isinstance(first, Slot):
            tile, first, second = tile ^ op.TRANSPOSED, second, first
        # Fix the column at the named individual, or at the row's own, leaving a row function.
        chosen = op.EQUAL_PAIRS << op.FLAG_BITS if isinstance(second, Slot) else _individual(second)
        by_row = self.emit([tile, chosen], True)
        if isinstance(first, Slot):
            return by_row ^ op.TRANSPOSED * (first == column)
        return self.emit([by_row ^ op.TRANSPOSED, _individual(first)], True)
