"""Finds the domain sizes at which each meaning can be drawn, before any row is drawn."""

from __future__ import annotations

import numpy as np

from fragc.datasets.primitives.array_types import Ints

from .kernel_arrays import PackedMeanings, PackedWords
from .sampling import LEAST_FIXED_SIZE, LEAST_SIZE, SamplerSettings, draw_pairs

NEVER = 1000
# Rounds of sampling in a trial. Twins in a small world turn up within a few rounds, so a failure
# means that there are none. The paper's sampler gets 30,000 draws, and a real row gets hundreds of
# times as many.
_TWIN_ROUNDS, _PAPER_ROUNDS = 512, 120
# A meaning with no twins among this many individuals has none among more.
_LARGEST_TRIAL = 6


class FeasibilityTrials:
    """Tries to draw single clauses, with the most predicates allowed and with fixed random keys."""

    def __init__(
        self,
        settings: SamplerSettings,
        meanings: PackedMeanings,
        feasibility: Ints,
        packed_words: PackedWords,
    ) -> None:
        most = settings.predicates[1]
        rounds = _TWIN_ROUNDS if settings.twins else _PAPER_ROUNDS
        self._settings = settings._replace(
            predicates=(most, most), coordinators=(0, 0), rounds=rounds
        )
        self._meanings, self._reach, self._packed_words = meanings, feasibility, packed_words

    def first_failure(self, mains: Ints, size: int) -> int:
        """Returns the index of the first meaning that fails at this size, or else `len(mains)`."""
        settings = self._settings._replace(sizes=(size, size))
        keys = mains.astype(np.uint64)
        return draw_pairs(settings, self._meanings, self._reach, self._packed_words, mains, keys)[1]

    def _least_sizes(self, mains: Ints) -> Ints:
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
        """Writes each meaning's least sizes into the feasibility table."""
        feasibility, mains = self._reach, np.arange(len(self._reach), dtype=np.int32)
        least, counts = self._least_sizes(mains), self._meanings.largest_numbers > 0
        if self._settings.twins:
            fixed = least
            feasibility[:, LEAST_FIXED_SIZE] = NEVER
            least = np.minimum(fixed, self._least_sizes(mains[fixed > 2]))
            feasibility[:, LEAST_FIXED_SIZE] = np.where(fixed == 2, 0, fixed)
        feasibility[:, LEAST_SIZE] = np.where((least == 2) & ~counts, 0, least)
