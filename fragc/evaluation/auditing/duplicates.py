"""Finds the rows that repeat an earlier row's question."""

from __future__ import annotations

import re
from array import array
from collections import Counter
from collections.abc import Iterable
from hashlib import blake2b

import numpy as np

from fragc.evaluation.rows.labelled_rows import Row

# The full stop in "all x. p(x)" ends no sentence.
_sentences = re.compile(r"(?<=[^\W\d]{2})\.\s+|\n").split


def digest(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest())


def fingerprint(row: Row) -> int:
    """Hashes a row's texts, ignoring letter case, spacing and a final full stop.

    Where sentences are all that a row asks about, their order is ignored too.
    """
    texts = (row.passage, row.claim) if row.claim else _sentences(row.passage)
    plain = [" ".join(text.casefold().split()).rstrip(".") for text in texts]
    return digest("\n".join(plain if row.claim else sorted(filter(None, plain))))


class DuplicateIndex:
    """Finds duplicates by sorting hashes, at some 30 bytes a row, and then keeps only those."""

    def __init__(self, rows: Iterable[Row]) -> None:
        hashes, splits = array("Q"), array("H")
        names: dict[str, int] = {}
        for row in rows:
            hashes.append(fingerprint(row) if row.claim or row.passage else digest(str(row.number)))
            splits.append(names.setdefault(row.split, len(names)))
        values = np.frombuffer(hashes, np.uint64)
        order = np.argsort(values, kind="stable")
        values = values[order]
        later = np.flatnonzero(values[1:] == values[:-1]) + 1
        by_row = np.argsort(order[later])
        self._rows = order[later][by_row]
        self._firsts = order[np.searchsorted(values, values[later])][by_row]
        self._names = list(names)
        own = np.frombuffer(splits, np.uint16)
        self._splits = np.stack([own[self._firsts], own[self._rows]], axis=1)

    def earlier(self, number: int) -> tuple[int, str] | None:
        """Returns the number and split of the row that this one repeats, or None."""
        at = np.searchsorted(self._rows, number) if len(self._rows) else 0
        if at == len(self._rows) or self._rows[at] != number:
            return None
        return int(self._firsts[at]), self._names[self._splits[at, 0]]

    def overlaps(self) -> list[dict[str, object]]:
        pairs = Counter((first, later) for first, later in self._splits if first != later)
        return [
            {"splits": [self._names[first], self._names[later]], "rows": rows}
            for (first, later), rows in pairs.most_common()
        ]
