"""pass@k, for rows that have several predictions."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable


def pass_at_k(tallies: Iterable[tuple[int, int]]) -> dict[int, float]:
    """The chance that one of k predictions is right, from each row's (predictions, right ones).

    For n predictions of which c are right, 1 - C(n - c, k) / C(n, k) estimates it without bias.
    That needs k <= n, so k stops at the fewest predictions that a row has. A row with none fails.
    """
    rows = Counter(tallies)
    largest_k = min(given for given, _ in rows if given)
    passing = dict.fromkeys(range(1, largest_k + 1), 0.0)
    for (given, right), count in rows.items():
        if not right:
            continue
        all_wrong = 1.0
        for k in passing:
            all_wrong *= max(0, given - right - k + 1) / (given - k + 1)
            passing[k] += count * (1 - all_wrong)
    return {k: total / rows.total() for k, total in passing.items()}
