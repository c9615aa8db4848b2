"""The counts that must not tell the rows of a group apart, read from their printed formulas."""

import re
from collections import Counter
from itertools import groupby

import fragc
from fragc.evaluation.auditing.baselines.occurrences import occurrences_in


def groups_of(rows):
    return [list(group) for _, group in groupby(rows, lambda row: row["pair_id"])]


def are_equal(measure, rows):
    return all(measure(row) == measure(rows[0]) for row in rows[1:])


def polarity_counts(row):
    formulas = map(fragc.parse_formula, row["premise_formulas"].split("; "))
    return Counter(each for formula in formulas for each in occurrences_in(formula))


def written_sign_counts(row):
    return Counter(re.findall(r"-?\w+(?=\()", row["premise_formulas"]))
