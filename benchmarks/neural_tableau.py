"""Both modes of `fragc nli --no-grammar`, beside the same model alone.

Usage: python benchmarks/neural_tableau.py FOLDER [MODEL [PARSER]]

FOLDER has the files named in TARGETS, with premise, hypothesis and label on each line.
"""

import json
import statistics
import sys
import time
from collections import Counter
from itertools import pairwise
from pathlib import Path

from fragc.evaluation.intervals import estimate
from fragc.neural.nli.inference import MODES, Case, infer
from fragc.neural.nli.model import Model
from fragc.neural.nli.parsers import Parser
from fragc.reports.blocks import Heading, TableBlock, Text
from fragc.reports.formatting import bounds, percent
from fragc.reports.terminal import as_text

# Each file's target for the default mode, given the accuracy of the model alone.
TARGETS = {
    "nli_conditional": lambda alone: 0.85,
    "snli_dev": lambda alone: alone - 0.01,
    "conjnli": lambda alone: alone,
    "nli_boolean": lambda alone: alone,
}
ONLY_DECOMPOSED = ("snli_dev",)
LABELS = ("entailment", "neutral", "contradiction")


def confusion(golds, guesses):
    """As the paper's Table 1. "Error" is both tableaux closing, or one passing its bounds."""
    guesses = [each if each in LABELS else "error" for each in guesses]
    counts, columns = Counter(zip(golds, guesses, strict=True)), (*LABELS, "error")
    rows = [[gold, *(str(counts[gold, guess]) for guess in columns)] for gold in LABELS]
    recall = [counts[each, each] / max(1, golds.count(each)) for each in LABELS]
    precision = [counts[each, each] / max(1, guesses.count(each)) for each in LABELS]
    f1 = [statistics.harmonic_mean(pair) for pair in zip(recall, precision, strict=True)]
    for name, shares in (("recall", recall), ("precision", precision), ("F1", f1)):
        rows.append([name, *map(percent, shares), ""])
    return TableBlock(["gold, by answer", *columns], rows, range(1, 5))


def accuracy(golds, guesses):
    return estimate([gold == guess for gold, guess in zip(golds, guesses, strict=True)])


def report(name, mode, rows, trees, model):
    cases = [
        Case((r["premise"], r["hypothesis"]), own, mode) for r, own in zip(rows, trees, strict=True)
    ]
    share = statistics.mean(case.decomposed for case in cases)
    kept = [at for at, case in enumerate(cases) if case.decomposed or name not in ONLY_DECOMPOSED]
    found = infer([cases[at] for at in kept], model)
    golds, guesses = [rows[at]["label"] for at in kept], [each.label for each in found]
    ours, alone = accuracy(golds, guesses), accuracy(golds, [each.alone.label for each in found])
    verdict = "met" if ours.accuracy >= TARGETS[name](alone.accuracy) else "MISSED"
    blocks = [
        Heading(f"{name}, --mode {mode}, {len(kept):,} pairs"),
        Text(
            f"  {percent(ours.accuracy)} ({bounds(ours.interval)}); the model alone"
            f" {percent(alone.accuracy)}{f'; target {verdict}' * (mode == 'default')}"
        ),
        Text(f"  {percent(share)} decomposed; decided by {dict(Counter(e.basis for e in found))}"),
    ]
    for tableau in (LABELS[0], LABELS[2]):
        sizes = [each.sizes[tableau] for each in found if each.decomposed and each.sizes] or [0]
        middle, largest = statistics.median(sizes), max(sizes)
        blocks.append(
            Text(f"  entries in the {tableau} tableau: median {middle:g}, most {largest}")
        )
    print(as_text([*blocks, confusion(golds, guesses)]), flush=True)


def unrelated(rows, model, parser):
    """Hypotheses about different people and places, which are neutral to one another."""
    texts = dict.fromkeys(row["hypothesis"] for row in rows if " not " not in row["hypothesis"])
    pairs = [(a, b) for a, b in pairwise(texts) if len({*a.split()} & {*b.split()}) <= 2][:100]
    found = infer([Case(pair, list(map(parser, pair)), "default") for pair in pairs], model)
    ours, alone = Counter(e.label for e in found), Counter(e.alone.label for e in found)
    print(f"\n{len(pairs)} unrelated pairs: {dict(ours)}; the model alone {dict(alone)}")


def main(folder, model="cross-encoder/nli-deberta-v3-xsmall", parser="en_core_web_sm"):
    started, model, parser = time.monotonic(), Model(model), Parser(parser)
    for name in TARGETS:
        with Path(folder, f"{name}.jsonl").open(encoding="utf-8") as lines:
            rows = list(map(json.loads, lines))
        texts = {row[side] for row in rows for side in ("premise", "hypothesis")}
        parsed = {text: parser(text) for text in texts}
        trees = [(parsed[row["premise"]], parsed[row["hypothesis"]]) for row in rows]
        for mode in MODES:
            report(name, mode, rows, trees, model)
        if name == "nli_conditional":
            unrelated(rows, model, parser)
    print(f"\n{model.calls:,} model calls, {time.monotonic() - started:.0f} s in all")


if __name__ == "__main__":
    main(*sys.argv[1:])
