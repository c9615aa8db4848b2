"""Many structures with one domain and one set of predicates, checked together."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import accumulate, chain
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from fragc.errors import FragcError
from fragc.logic.formulas import Formula, symbol_for
from fragc.logic.structures import (
    Bools,
    Structure,
    Words,
    allocate,
    as_bools,
    pack_into,
    predicate_arrays,
    word_count,
    words_per_row,
)

from . import tile_kernel
from .circuits import Layout, to_circuit
from .evaluation import PackedFacts, row_program
from .jit import finish, in_threads, spans
from .row_kernel import Integers
from .row_lowering import RowProgram
from .tile_lowering import TileProgram, lower_to_tiles

# Structures given to a thread at a time.
_PIECE = 2**18
_LEFT_TO_ROWS = TileProgram([], False, 0)


class StructureBatch:
    """Structures of one size over the same predicates, packed for `fragc.check_batch`."""

    def __init__(self, blank: Structure, count: int) -> None:
        self._blank = blank
        self._count = count
        self._layout = PackedFacts.of(blank).layout
        self._lines = {predicate: line for line, predicate in enumerate(blank.predicates)}
        self._is_tiled = self._layout.size <= tile_kernel.SIDE
        self._what = f"a batch of {count:,} structures of {self._layout.size:,} individuals"
        shape = (len(self._lines), count) if self._is_tiled else (count, blank._words.size)
        self._words = allocate(shape[0] * shape[1], self._what).reshape(shape)

    @classmethod
    def from_arrays(
        cls,
        unary: Mapping[str, ArrayLike] | None = None,
        binary: Mapping[str, ArrayLike] | None = None,
        *,
        domain: Sequence[str] | None = None,
    ) -> Self:
        """As `Structure.from_arrays`, with one more axis in front: `binary["warn"][k, i, j]`."""
        names, arrays = predicate_arrays(unary, binary, domain, batched=True)
        if not arrays:
            raise FragcError("a batch needs at least one predicate")
        arities = {predicate: array.ndim - 1 for predicate, array in arrays.items()}
        batch = cls(Structure._blank(names, arities, {}), len(next(iter(arrays.values()))))
        for predicate, array in arrays.items():
            rows = array if array.ndim == 3 else array[:, None]
            batch._store(symbol_for(predicate), as_bools(predicate, rows))
        return batch

    def _store(self, predicate: str, rows: Bools) -> None:
        if self._is_tiled:
            # A one-place predicate is the same in every row, so it varies with the column.
            every_row = tile_kernel.EVERY_ROW if self._layout.arities[predicate] == 1 else 1
            octets = np.require(rows, requirements=("C", "W")).view(np.uint8)
            line = self._words[self._lines[predicate]]
            tile_kernel.pack(octets, self._layout.size, np.uint64(every_row), line)
        else:
            shape = (self._count, rows.shape[1], words_per_row(self._layout.size))
            pack_into(self._words[:, self._span(predicate)].reshape(shape), rows)

    def _span(self, predicate: str) -> slice:
        start, arity = self._layout.offsets[predicate], self._layout.arities[predicate] or 0
        return slice(start, start + word_count(self._layout.size, arity))

    def _as_rows(self, structures: slice) -> Words:
        if not self._is_tiled:
            return self._words[structures]
        tiles = self._words[:, structures]
        shape = tiles.shape[1], self._blank._words.size
        rows = allocate(shape[0] * shape[1], self._what).reshape(shape)
        for predicate, line in self._lines.items():
            own = rows[:, self._span(predicate)]
            own[:] = tiles[line, :, None].view(np.uint8)[:, : own.shape[1]]
        return rows

    @cached_property
    def _packed(self) -> PackedFacts:
        return PackedFacts(self._layout, self._as_rows(slice(None)))

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, position: int) -> Structure:
        if not isinstance(position, int | np.integer):
            raise FragcError("a batch is indexed by one position; slice its arrays instead")
        position = range(self._count)[position]
        structure = Structure._blank(self._blank.domain, self._blank.predicates, {})
        structure._words[:] = self._as_rows(slice(position, position + 1))[0]
        return structure

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in self.__dict__.items() if name != "_packed"}

    def __repr__(self) -> str:
        return f"<StructureBatch: {self._what.removeprefix('a batch of ')}>"


class BatchProgram:
    """Lowered formulas: one for every structure of a batch, or one for each."""

    def __init__(self, batch: StructureBatch, formulas: Formula | Sequence[Formula]) -> None:
        self._layout: Layout = batch._layout
        self._is_shared = isinstance(formulas, Formula)
        places: dict[Formula, list[int]] = {}
        for place, formula in enumerate([formulas] if isinstance(formulas, Formula) else formulas):
            places.setdefault(formula, []).append(place)
        programs = [_LEFT_TO_ROWS] * sum(map(len, places.values()))
        self._row_programs: list[tuple[RowProgram, Integers]] = []
        for formula, own in places.items():
            tiled = batch._is_tiled and lower_to_tiles(
                to_circuit(formula, self._layout, {}), batch._lines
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

    def run(self, batch: StructureBatch) -> Bools:
        assert batch._layout == self._layout
        assert self._is_shared or len(batch) == len(self._negated)
        values = np.zeros(len(batch), np.bool_)

        def run_tiles(span: tuple[int, int]) -> None:
            shape = self._registers, tile_kernel.BLOCK if self._is_shared else 1
            registers = np.empty(shape, np.uint64)
            fixed = np.array(tile_kernel.fixed_registers(self._layout.size), np.uint64)
            registers[: tile_kernel.FIRST_FREE] = fixed[:, None]
            if self._is_shared:
                negated = bool(self._negated[0])
                tile_kernel.run_all(self._code, negated, batch._words, registers, *span, values)
            else:
                program = self._code, self._starts, self._negated
                tile_kernel.run_each(*program, batch._words, registers.ravel(), *span, values)

        if len(self._code):
            finish(in_threads(run_tiles, spans(len(batch), _PIECE)))
        for program, places in self._row_programs:
            rows = np.arange(len(batch)) if self._is_shared else places
            batch._packed.run_each(program, rows, values)
        return values
