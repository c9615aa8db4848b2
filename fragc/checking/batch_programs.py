"""Evaluating formulas on a batch, with the tile kernel where it applies and else the row kernel."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate, chain

import numpy as np

from fragc.logic.bit_rows import Bools
from fragc.logic.formulas import Formula

from . import tile_kernel
from .batches import PackedBatch
from .circuits import to_circuit
from .evaluation import row_program
from .jit import finish, in_threads, spans
from .row_kernel import Integers
from .row_lowering import RowProgram
from .tile_lowering import TileProgram, lower_to_tiles

# Structures given to a thread at a time.
_PIECE = 2**18
_LEFT_TO_ROWS = TileProgram([], False, 0)


class BatchProgram:
    """Lowered formulas for a batch: either one that its structures share, or one for each."""

    def __init__(self, batch: PackedBatch, formulas: Formula | Sequence[Formula]) -> None:
        self._layout = batch.layout
        self._is_shared = isinstance(formulas, Formula)
        places: dict[Formula, list[int]] = {}
        for place, formula in enumerate([formulas] if isinstance(formulas, Formula) else formulas):
            places.setdefault(formula, []).append(place)
        programs = [_LEFT_TO_ROWS] * sum(map(len, places.values()))
        self._row_programs: list[tuple[RowProgram, Integers]] = []
        for formula, own in places.items():
            tiled = batch.is_tiled and lower_to_tiles(
                to_circuit(formula, self._layout, {}), batch.tile_lines
            )
            if tiled:
                for place in own:
                    programs[place] = tiled
            else:
                self._row_programs.append((row_program(formula, self._layout, {}), np.array(own)))
        instructions = list(chain.from_iterable(program.code for program in programs))
        self._code = np.array(instructions, np.uint32).reshape(-1, 4)
        self._starts = np.array([0, *accumulate(len(program.code) for program in programs)])
        self._negated = np.array([program.negated for program in programs], np.bool_)
        self._registers = max((program.registers for program in programs), default=0)

    def run(self, batch: PackedBatch) -> Bools:
        assert batch.layout == self._layout
        assert self._is_shared or batch.count == len(self._negated)
        values = np.zeros(batch.count, np.bool_)

        def run_tiles(span: tuple[int, int]) -> None:
            shape = self._registers, tile_kernel.BLOCK if self._is_shared else 1
            registers = np.empty(shape, np.uint64)
            fixed = np.array(tile_kernel.fixed_registers(self._layout.size), np.uint64)
            registers[: tile_kernel.FIRST_FREE] = fixed[:, None]
            if self._is_shared:
                negated = bool(self._negated[0])
                tile_kernel.run_all(self._code, negated, batch.words, registers, *span, values)
            else:
                program = self._code, self._starts, self._negated
                tile_kernel.run_each(*program, batch.words, registers.ravel(), *span, values)

        if len(self._code):
            finish(in_threads(run_tiles, spans(batch.count, _PIECE)))
        for program, places in self._row_programs:
            rows = np.arange(batch.count) if self._is_shared else places
            batch.as_rows.run_each(program, rows, values)
        return values
