"""Finite structures: named individuals, and predicates stored at one bit per tuple."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fragc import limits
from fragc.errors import FragcError, quoted, suggestion

from .formulas import symbol_for
from .parts_of_speech import Part, read_part
from .signatures import arity_clash

Words = NDArray[np.uint64]
Bools = NDArray[np.bool_]

_MAX_ARITY = 16


def words_per_row(size: int) -> int:
    return (size + 63) // 64


def word_count(size: int, arity: int) -> int:
    """A predicate is a row of bits, one per last argument, for each choice of the others."""
    return int(size ** max(arity - 1, 0)) * words_per_row(size)


def allocate(words: int, what: str) -> Words:
    needs = f"{what} needs {words / 2**27:,.1f} GiB at one bit per tuple"
    if words * 8 > limits.STRUCTURE_BYTES:
        raise FragcError(f"{needs}, over the limit of {limits.STRUCTURE_BYTES // 2**30} GiB")
    try:
        return np.zeros(words, np.uint64)
    except MemoryError:
        raise FragcError(f"{needs}, more memory than is free") from None


def pack_into(words: Words, bools: Bools) -> None:
    """Pack the last axis of `bools` into the last axis of `words`."""
    packed = np.packbits(bools, axis=-1, bitorder="little")
    words.view(np.uint8)[..., : packed.shape[-1]] = packed


def unpack(words: Words) -> NDArray[np.intp]:
    """The positions of the set bits."""
    return np.flatnonzero(np.unpackbits(words.view(np.uint8), bitorder="little"))


def predicate_arrays(
    unary: Mapping[str, ArrayLike] | None,
    binary: Mapping[str, ArrayLike] | None,
    domain: Sequence[str] | None,
    batched: bool,
) -> tuple[Sequence[str], dict[str, NDArray[Any]]]:
    """Check that arrays describe one domain; `batched` ones have a first axis of structures."""
    arrays: dict[str, NDArray[Any]] = {}
    size = None if domain is None else len(domain)
    rows: tuple[int, ...] | None = None
    for arity, given in ((1, unary), (2, binary)):
        for predicate, values in (given or {}).items():
            if predicate in arrays:
                raise FragcError(f"{quoted(predicate)} is given as both unary and binary")
            try:
                array = arrays[predicate] = np.asarray(values)
            except ValueError:
                raise FragcError(f"the rows of {quoted(predicate)} differ in length") from None
            if array.ndim != arity + batched:
                raise FragcError(
                    f"{quoted(predicate)} has {array.ndim} dimensions, not {arity + batched}"
                )
            size = array.shape[-1] if size is None else size
            rows = array.shape[:batched] if rows is None else rows
            if array.shape != rows + (size,) * arity:
                expected = rows + (size,) * arity
                raise FragcError(f"{quoted(predicate)} has shape {array.shape}, not {expected}")
    if size is None:
        raise FragcError("give at least one predicate, or a domain")
    return DefaultNames(size) if domain is None else domain, arrays


def as_bools(predicate: str, array: NDArray[Any]) -> Bools:
    if array.dtype == np.bool_:
        return array
    if array.dtype.kind not in "iuf" or not ((array == 0) | (array == 1)).all():
        raise FragcError(f"{quoted(predicate)} must hold booleans, or only 0 and 1")
    return array.astype(np.bool_)


class DefaultNames(Sequence[str]):
    """P0, P1, ... made on demand, so that a domain too large is refused before it is named."""

    def __init__(self, size: int) -> None:
        self._positions = range(size)

    def __len__(self) -> int:
        return len(self._positions)

    def __getitem__(self, position: Any) -> Any:
        return f"P{self._positions[position]}"


def index_names(domain: Iterable[str]) -> dict[str, int]:
    """Each individual's position, under the constant that names it in a formula."""
    positions: dict[str, int] = {}
    for position, name in enumerate(domain):
        if not (isinstance(name, str) and name.strip() and name.isprintable()):
            raise FragcError(f"{quoted(name)} cannot name an individual: a name is printable text")
        if positions.setdefault(symbol_for(name), position) != position:
            raise FragcError(f"the domain has the name {quoted(name)} twice")
    if not positions:
        raise FragcError("the domain is empty: a structure needs at least one individual")
    return positions


def index_predicates(arities: Mapping[str, int | None]) -> dict[str, int | None]:
    """Each predicate's arity, under the symbol that names it in a formula."""
    symbols: dict[str, int | None] = {}
    for predicate, arity in arities.items():
        if not (isinstance(predicate, str) and any(map(str.isalnum, predicate))):
            raise FragcError(f"{quoted(predicate)} cannot name a predicate")
        if symbol_for(predicate) in symbols:
            raise FragcError(f"the predicate {quoted(symbol_for(predicate))} is given twice")
        if (arity or 0) > _MAX_ARITY:
            raise FragcError(f"{quoted(predicate)} has over {_MAX_ARITY} arguments, the limit")
        symbols[symbol_for(predicate)] = arity
    return symbols


class Structure:
    """A finite, closed world. Immutable.

    `Structure(["Alan", "Talia"], {"actor": ["Talia"], "love": [("Talia", "Alan")]})`
    """

    # The part of speech of each predicate whose source gave one: "flies" is not "is a fly".
    _parts: Mapping[str, Part] = MappingProxyType({})

    def __init__(
        self, domain: Iterable[str], predicates: Mapping[str, Iterable[str | Sequence[str]]]
    ) -> None:
        self._fill(domain, predicates, {})

    @classmethod
    def _with_parts(
        cls,
        domain: Iterable[str],
        predicates: Mapping[str, Iterable[str | Sequence[str]]],
        parts: Mapping[str, object],
    ) -> Self:
        """`parts` has parts of speech as a file names them."""
        structure = cls.__new__(cls)
        structure._fill(domain, predicates, parts)
        return structure

    def _fill(
        self,
        domain: Iterable[str],
        predicates: Mapping[str, Iterable[str | Sequence[str]]],
        written_parts: Mapping[str, object],
    ) -> None:
        if isinstance(domain, str) or not isinstance(domain, Iterable):
            raise FragcError(f"the domain must be a list of names, not {quoted(domain)}")
        if not isinstance(predicates, Mapping):
            raise FragcError(f"the predicates must be a dictionary, not {quoted(predicates)}")
        names = tuple(domain)
        index_names(names)
        positions = {name: position for position, name in enumerate(names)}
        facts = {
            predicate: _positioned(predicate, extension, positions)
            for predicate, extension in predicates.items()
        }
        arities = {name: len(found[0]) if found else None for name, found in facts.items()}
        parts = {}
        for predicate, written in written_parts.items():
            if predicate not in arities:
                message = f"{quoted(predicate)} has a part of speech, but is not a predicate"
                raise FragcError(message + suggestion(predicate, arities))
            part = parts[symbol_for(predicate)] = read_part(predicate, written, arities[predicate])
            arities[predicate] = part.arity
        self._lay_out(names, arities)
        self._parts = parts
        for predicate, found in facts.items():
            symbol = symbol_for(predicate)
            for fact in found:
                self._affirm(symbol, [(position,) for position in fact])

    @classmethod
    def from_arrays(
        cls,
        unary: Mapping[str, ArrayLike] | None = None,
        binary: Mapping[str, ArrayLike] | None = None,
        *,
        domain: Sequence[str] | None = None,
    ) -> Self:
        """Build from boolean arrays: `binary["warn"][i, j]` says whether i warns j.

        Individuals are called P0, P1, ... unless `domain` names them.
        """
        names, arrays = predicate_arrays(unary, binary, domain, batched=False)
        structure = cls._blank(names, {name: array.ndim for name, array in arrays.items()}, {})
        for predicate, array in arrays.items():
            rows = structure._rows(symbol_for(predicate))
            pack_into(rows, as_bools(predicate, array).reshape(len(rows), -1))
        return structure

    @classmethod
    def _blank(
        cls,
        domain: Sequence[str],
        arities: Mapping[str, int | None],
        lemmas: Mapping[str, Sequence[str]],
    ) -> Self:
        """A structure with no facts yet, for a reader to fill before anyone else sees it."""
        structure = cls.__new__(cls)
        structure._lay_out(domain, arities)
        structure._lemmas = dict(lemmas)
        return structure

    def _lay_out(self, domain: Sequence[str], arities: Mapping[str, int | None]) -> None:
        self._arities = index_predicates(arities)
        self._offsets: dict[str, int] = {}
        total = 0
        for predicate, arity in self._arities.items():
            self._offsets[predicate] = total
            total += 0 if arity is None else word_count(len(domain), arity)
        self._words = allocate(total, f"a structure of {len(domain):,} individuals")
        self._domain = tuple(domain)
        self._positions = index_names(self._domain)
        # For predicates read from words, the lemmas each may stand for: "bases" has two.
        self._lemmas: dict[str, Sequence[str]] = {}
        # What higher layers derive from this structure, kept for as long as it lives.
        self._derived: dict[object, Any] = {}

    def _affirm(self, predicate: str, arguments: Sequence[Sequence[int]]) -> None:
        """Make `predicate` hold of every choice of one position for each argument."""
        size = len(self._domain)
        rows = [0]
        for positions in arguments[:-1]:
            rows = [row * size + position for row in rows for position in positions]
        octets, offset = self._words.data.cast("B"), self._offsets[predicate]
        for row in rows:
            start = 8 * (offset + row * words_per_row(size))
            for last in arguments[-1] if arguments else (0,):
                octets[start + (last >> 3)] |= 1 << (last & 7)

    def _rows(self, predicate: str) -> Words:
        arity, start, size = self._arities[predicate], self._offsets[predicate], len(self._domain)
        length = 0 if arity is None else word_count(size, arity)
        return self._words[start : start + length].reshape(-1, words_per_row(size))

    @property
    def domain(self) -> tuple[str, ...]:
        return self._domain

    @property
    def predicates(self) -> Mapping[str, int | None]:
        """Each predicate's arity; None for an empty one that was given without."""
        return MappingProxyType(self._arities)

    def facts(self, predicate: str) -> Iterator[tuple[str, ...]]:
        """The tuples of names that `predicate` holds of, in the order of the domain."""
        if predicate not in self._arities:
            message = f"the structure has no predicate {quoted(predicate)}"
            raise FragcError(message + suggestion(predicate, self._arities))
        return (tuple(self._domain[at] for at in fact) for fact in self._tuples(predicate))

    def _tuples(self, predicate: str) -> Iterator[tuple[int, ...]]:
        arity, rows = self._arities[predicate] or 0, self._rows(predicate)
        for row in np.flatnonzero(rows.any(axis=1)).tolist():
            first = tuple(map(int, np.unravel_index(row, (len(self._domain),) * (arity - 1))))
            for last in unpack(rows[row]).tolist():
                yield (*first, last)[:arity]

    def _holds(self, predicate: str, fact: Sequence[int]) -> bool:
        """One fact, looked up plainly. A predicate that the structure lacks is empty."""
        if self._arities.get(predicate) is None:
            return False
        size = len(self._domain)
        row, last = 0, fact[-1] if fact else 0
        for position in fact[:-1]:
            row = row * size + position
        word = self._words.item(self._offsets[predicate] + row * words_per_row(size) + last // 64)
        return bool(word >> last % 64 & 1)

    def _content(self) -> tuple[object, ...]:
        rows = {predicate: self._rows(predicate) for predicate in self._arities}
        return self._domain, frozenset(
            (predicate, self._arities[predicate], bits.tobytes()) if bits.any() else predicate
            for predicate, bits in rows.items()
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Structure) and self._content() == other._content()

    def __hash__(self) -> int:
        return hash((self._domain, frozenset(self._arities)))

    def __getstate__(self) -> dict[str, object]:
        return {**self.__dict__, "_derived": {}}

    def __repr__(self) -> str:
        if self._words.size > 256:
            return f"<Structure of {len(self._domain):,} individuals: {', '.join(self._arities)}>"
        predicates = {predicate: list(self.facts(predicate)) for predicate in self._arities}
        return f"Structure({list(self._domain)}, {predicates})"


def _positioned(
    predicate: str, extension: Iterable[str | Sequence[str]], positions: Mapping[str, int]
) -> list[tuple[int, ...]]:
    if isinstance(extension, str | Mapping) or not isinstance(extension, Iterable):
        raise FragcError(f"{quoted(predicate)} must be a list of names, or of lists of names")
    facts: list[tuple[int, ...]] = []
    for entry in extension:
        names = entry if isinstance(entry, tuple | list) else (entry,)
        for name in names:
            if not isinstance(name, str) or name not in positions:
                message = f"{quoted(predicate)} mentions {quoted(name)}, which is not in the domain"
                raise FragcError(message + suggestion(str(name), positions))
        if facts and len(names) != len(facts[0]):
            raise FragcError(arity_clash(predicate, len(facts[0]), len(names)))
        facts.append(tuple(positions[name] for name in names))
    return facts
