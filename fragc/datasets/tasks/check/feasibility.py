"""Finding the sizes at which each meaning can be drawn, before any row is."""

from __future__ import annotations

import numpy as np

from fragc.datasets.tasks.rng import Table

from .kernel_arrays import Lexicon, Meanings
from .sampling import LEAST_FIXED_SIZE, LEAST_SIZE, Settings, draw_units

NEVER = 1000
# Castings in a trial. Twins of a small world turn up in a few, so a failure means there are none.
# The paper's sampler gets 30,000 draws; a row then gets hundreds of times as many.
_TWIN_ROUNDS, _PAPER_ROUNDS = 512, 120
# A meaning with no twins among this many individuals has none among more.
_LARGEST_TRIAL = 6


class Trials:
    """Draws single clauses with the most predicates allowed, from keys that no seed changes."""

    def __init__(
        self, settings: Settings, meanings: Meanings, reach: Table, lexicon: Lexicon
    ) -> None:
        most = settings.predicates[1]
        rounds = _TWIN_ROUNDS if settings.twins else _PAPER_ROUNDS
        self._settings = settings._replace(
            predicates=(most, most), coordinators=(0, 0), rounds=rounds
        )
        self._meanings, self._reach, self._lexicon = meanings, reach, lexicon

    def first_failure(self, mains: Table, size: int) -> int:
        """The place of the first meaning that cannot be drawn at this size, or their number."""
        settings = self._settings._replace(sizes=(size, size))
        keys = mains.astype(np.uint64)
        return draw_units(settings, self._meanings, self._reach, self._lexicon, mains, keys)[1]

    def _least_sizes(self, mains: Table) -> Table:
        least = np.full(len(self._reach), NEVER, np.int32)
        for size in range(2, min(self._settings.sizes[1], _LARGEST_TRIAL) + 1):
            untried = mains[
                (least[mains] == NEVER) & (self._meanings.largest_numbers[mains] < size)
            ]
            while len(untried):
                drawn = self.first_failure(untried, size)
                least[untried[:drawn]] = size
                untried = untried[drawn + 1 :]
        return least

    def measure(self) -> None:
        """Fill in each meaning's least sizes."""
        reach, mains = self._reach, np.arange(len(self._reach), dtype=np.int32)
        least, counts = self._least_sizes(mains), self._meanings.largest_numbers > 0
        if self._settings.twins:
            fixed = least
            reach[:, LEAST_FIXED_SIZE] = NEVER
            least = np.minimum(fixed, self._least_sizes(mains[fixed > 2]))
            reach[:, LEAST_FIXED_SIZE] = np.where(fixed == 2, 0, fixed)
        reach[:, LEAST_SIZE] = np.where((least == 2) & ~counts, 0, least)
