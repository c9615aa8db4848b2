"""Difficulty by level for every task, drawn as docs/levels.svg.

With --shortcuts it audits the rows of "check" instead, and with --speed it times "check" and
"translate" in CPU seconds.
"""

import sys
import time
from pathlib import Path

import matplotlib
import numpy as np
import pyarrow as pa
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, MaxNLocator, NullFormatter, StrMethodFormatter

import fragc

LEVELS = range(1, 11)
ROWS = 300
PLOT = Path(__file__).parent.parent / "docs" / "levels.svg"
# Each task's line, and the columns that make up its question.
TASKS = {
    "check": ("#2b5fa3", "o", ("structure", "sentence")),
    "entail": ("#b3261e", "s", ("premises", "hypothesis")),
    "sat": ("#d98e04", "^", ("premises",)),
    "solve": ("#6b4fa0", "x", ("premises",)),
    "translate": ("#2e7d57", "D", ("sentence", "key")),
}
MEASURES = ("proof_size", "case_splits", "quantifier_depth")
WORDS = "words in the question"


def table(task, level, rows, **options):
    options = {"verify": "none", "seed": 1, **options}
    return pa.Table.from_batches(fragc.generate(task=task, level=level, rows=rows, **options))


def difficulty(task, level):
    rows = table(task, level, ROWS)
    means = {name: np.mean(rows[name].to_numpy()) for name in MEASURES}
    texts = (text for column in TASKS[task][2] for text in rows[column].to_pylist())
    return {**means, WORDS: sum(len(text.split()) for text in texts) / ROWS}


def draw(found, path):
    figure = Figure(figsize=(8.5, 6), layout="constrained", facecolor="white")
    panels = figure.subplots(2, 2, sharex=True)
    for axes, name in zip(panels.flat, (*MEASURES, WORDS), strict=True):
        for task, (colour, marker, _) in TASKS.items():
            means = [each[name] for each in found[task]]
            axes.plot(LEVELS, means, color=colour, marker=marker, markersize=4, label=task)
        if name in ("proof_size", WORDS):
            axes.set_yscale("log")
            axes.yaxis.set_major_locator(LogLocator(subs=(1, 3)))
            axes.yaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
            axes.yaxis.set_minor_formatter(NullFormatter())
        else:
            axes.yaxis.set_major_locator(MaxNLocator(6, integer=True))
        axes.set_title(f"Mean {name}", fontsize=11)
        axes.set_xticks(LEVELS)
        axes.grid(axis="y", color="#e6e8ec")
        axes.spines[["top", "right"]].set_visible(False)
    for axes in panels[1]:
        axes.set_xlabel("Level")
    lines = panels[0, 0].get_legend_handles_labels()
    figure.legend(*lines, loc="outside upper center", ncols=len(TASKS), frameon=False)
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "fragc"}):
        figure.savefig(path, metadata={"Date": None, "Creator": None})


def plot():
    found = {}
    for task in TASKS:
        found[task] = [difficulty(task, level) for level in LEVELS]
        for name in (*MEASURES, WORDS):
            means = "".join(f"{each[name]:8.1f}" for each in found[task])
            print(f"{task:10}{name:22}{means}", flush=True)
    draw(found, PLOT)


def shortcuts():
    for level in (None, 1, 2, 3, 4, 6, 10):
        rows = 3000 if (level or 0) < 6 else 1000
        found = fragc.audit(table("check", level, rows))["shortcuts"]
        shares = ", ".join(f"{name} {share:.1%}" for name, share in found.items())
        print(f"Level {level}, {rows:,} rows: {shares}", flush=True)


def rate(task, level, rows, **options):
    start = time.process_time()
    table(task, level, rows, **options)
    return rows / (time.process_time() - start)


def speed():
    for task in ("check", "translate"):
        table(task, 2, 2, verify="all", evidence=True)
        for level in (1, 5, 10):
            # Each shape of sentence is parsed when it first appears, so later rows come faster.
            first, later = (rate(task, level, 4000) for _ in range(2))
            verified = rate(task, level, 200, verify="all")
            figures = f"first rows {first:,.0f}/s, later {later:,.0f}/s, verified {verified:,.0f}/s"
            if task == "check":
                figures += f", with evidence {rate(task, level, 400, evidence=True):,.0f}/s"
            print(f"{task}, level {level}: {figures}", flush=True)


if __name__ == "__main__":
    if "--shortcuts" in sys.argv:
        shortcuts()
    elif "--speed" in sys.argv:
        speed()
    else:
        plot()
