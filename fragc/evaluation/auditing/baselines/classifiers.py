"""Measures shortcuts: the accuracy on held-out rows of baselines that cannot reason."""

from __future__ import annotations

import warnings
from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fragc.evaluation.auditing.duplicates import digest, fingerprint
from fragc.evaluation.intervals import Estimate, estimate
from fragc.evaluation.rows.labelled_rows import Row

from .predicate_counts import PredicateCounts, counts_in_words
from .word_counts import function_word_features, lengths, mention_counts, word_counts

BASELINES = {
    "sentence_only": "Sentence only",
    "passage_only": "Passage only",
    "fact_counts": "Sentence and fact counts",
    "lengths": "Lengths",
    "polarity_counts": "Polarity counts",
    "overlap_counts": "Overlap counts",
}
FEWEST_ROWS = 100
_FOLDS = 4
# The text models see this much of a row, which bounds the sample's memory.
_CHARACTERS_KEPT = 5000


class SampledRow(NamedTuple):
    group: int
    label: str
    passage: str
    claim: str
    # The features of each baseline that sees numbers, in the order of `BASELINES`.
    features: tuple[Sequence[float], ...]


def group_of(row: Row) -> int:
    """Returns the row's group, which is never split between folds.

    The rows of a pair share a group, and so do duplicates.
    """
    return fingerprint(row) if row.pair is None else digest(row.pair)


def sampled(row: Row, facts: list[float] | None, counts: PredicateCounts | None) -> SampledRow:
    """Only the passage and the claim give features. Words stand in for what could not be read."""
    passage, claim = row.passage[:_CHARACTERS_KEPT], row.claim[:_CHARACTERS_KEPT]
    words = function_word_features(row.claim)
    counts = counts or counts_in_words(passage, claim)
    if facts is None:
        facts = mention_counts(row.passage, row.claim) if row.claim else word_counts(row.passage)
    features = (
        words + facts,
        lengths(row.passage, row.claim),
        words + counts.polarity,
        words + counts.overlap,
    )
    packed = tuple(array("f", each) for each in features)
    return SampledRow(group_of(row), str(row.label), passage, claim, packed)


def majority_share(sample: Sequence[SampledRow]) -> float:
    return max(Counter(row.label for row in sample).values()) / len(sample)


def baselines(sample: Sequence[SampledRow]) -> Iterator[tuple[str, Estimate]]:
    """Yields each baseline's accuracy, unless the rows are too few or too alike for folds."""
    labels = np.array([row.label for row in sample])
    groups = np.array([row.group for row in sample], np.uint64)
    folds = groups % np.uint64(_FOLDS)
    is_varied = all(len(set(labels[folds != at])) > 1 and at in folds for at in range(_FOLDS))
    if len(sample) < FEWEST_ROWS or not is_varied:
        return
    # Imported here because it takes a second, and the processes that judge rows never need it.
    from sklearn.ensemble import HistGradientBoostingClassifier
    from sklearn.model_selection import PredefinedSplit, cross_val_predict
    from sklearn.svm import LinearSVC
    from threadpoolctl import threadpool_limits

    linear = LinearSVC(C=0.1, random_state=0)
    boosted = partial(HistGradientBoostingClassifier, early_stopping=False)
    # Each has about as many rounds as it gains from, since these take a fifth of an audit's time.
    models = {
        "sentence_only": linear,
        "passage_only": linear,
        "fact_counts": boosted(max_iter=60, learning_rate=0.2),
        "lengths": boosted(max_iter=30, max_depth=4),
        "polarity_counts": boosted(max_iter=20, learning_rate=0.4),
        "overlap_counts": boosted(max_iter=40, learning_rate=0.3),
    }
    split = PredefinedSplit(folds.astype(np.int64))
    for name, features in zip(BASELINES, _features(sample), strict=True):
        if name == "sentence_only" and not any(row.claim for row in sample):
            continue
        # OpenMP's threads spin, and on a busy machine take many times as long as one.
        with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
            guesses = cross_val_predict(models[name], features, labels, cv=split)
        yield name, estimate(guesses == labels, groups)


def _features(sample: Sequence[SampledRow]) -> Iterator[Any]:
    """Yields each baseline's matrix, one at a time."""
    yield _ngram_features([row.claim for row in sample], 3)
    yield _ngram_features([row.passage for row in sample], 2)
    yield from map(_padded, zip(*(row.features for row in sample), strict=True))


def _padded(rows: Sequence[Sequence[float]]) -> NDArray[np.float64]:
    """Fills short rows with -1. Columns that never vary only cost time, so they are dropped."""
    matrix = np.full((len(rows), max(map(len, rows))), -1.0)
    for filled, row in zip(matrix, rows, strict=True):
        filled[: len(row)] = row
    varies = np.ptp(matrix, axis=0) > 0
    return matrix[:, varies] if varies.any() else matrix[:, :1]


def _ngram_features(texts: Sequence[str], longest: int) -> Any:
    from sklearn.feature_extraction.text import HashingVectorizer

    vectorizer = HashingVectorizer(
        token_pattern=r"\w+|[^\w\s]", ngram_range=(1, longest), n_features=2**17, binary=True
    )
    return vectorizer.transform(texts)
