"""Measures shortcuts: the accuracy on held-out rows of baselines that cannot reason."""

from __future__ import annotations

import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from fragc.evaluation.intervals import Estimate, estimate
from fragc.evaluation.rows.labelled_rows import Row

from .duplicates import digest, fingerprint
from .shortcut_features import WORDS_COUNTED, function_word_features, lengths, mention_counts

BASELINES = {
    "sentence_only": "Sentence only",
    "passage_only": "Passage only",
    "fact_counts": "Sentence and fact counts",
    "lengths": "Lengths",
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
    counts: list[float]
    lengths: list[float]


def group_of(row: Row) -> int:
    """Returns the row's group, which is never split between folds.

    The rows of a pair share a group, and so do duplicates.
    """
    return fingerprint(row) if row.pair is None else digest(row.pair)


def sampled(row: Row, counts: list[float] | None) -> SampledRow:
    counts = counts or mention_counts(row.passage, row.claim)
    padded = counts + [-1] * (1 + 2 * WORDS_COUNTED - len(counts))
    return SampledRow(
        group_of(row),
        str(row.label),
        row.passage[:_CHARACTERS_KEPT],
        row.claim[:_CHARACTERS_KEPT],
        function_word_features(row.claim) + padded,
        lengths(row.passage, row.claim),
    )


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
    deep = HistGradientBoostingClassifier(max_iter=60, learning_rate=0.2, early_stopping=False)
    shallow = HistGradientBoostingClassifier(max_iter=30, max_depth=4, early_stopping=False)
    plans = (
        (linear, _ngram_features([row.claim for row in sample], 3)),
        (linear, _ngram_features([row.passage for row in sample], 2)),
        (deep, np.array([row.counts for row in sample])),
        (shallow, np.array([row.lengths for row in sample])),
    )
    split = PredefinedSplit(folds.astype(np.int64))
    for name, (model, features) in zip(BASELINES, plans, strict=True):
        # OpenMP's threads spin, and on a busy machine take many times as long as one.
        with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
            guesses = cross_val_predict(model, features, labels, cv=split)
        yield name, estimate(guesses == labels, groups)


def _ngram_features(texts: Sequence[str], longest: int) -> Any:
    from sklearn.feature_extraction.text import HashingVectorizer

    vectorizer = HashingVectorizer(
        token_pattern=r"\w+|[^\w\s]", ngram_range=(1, longest), n_features=2**17, binary=True
    )
    return vectorizer.transform(texts)
