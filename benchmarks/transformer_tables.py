"""Tables 2-7 of Madusanka, Pratt-Hartmann and Batista-Navarro, and what is left on twins.

Usage: python benchmarks/transformer_tables.py small|paper FOLDER [--launcher "torchrun ..."]

Every step is a fragc command whose output is kept in FOLDER, so a stopped run resumes.
"""

import argparse
import json
import os
import platform
import shlex
import subprocess
import sys
import time
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import fragc
from fragc.english.syntax.grammars import FRAGMENTS
from fragc.reports.blocks import Heading, TableBlock, Text
from fragc.reports.terminal import as_text

DISTILBERT = "distilbert/distilbert-base-uncased"
BERT, ROBERTA = "google-bert/bert-base-uncased", "FacebookAI/roberta-base"
T5_BASE, T5_LARGE = "google-t5/t5-base", "google-t5/t5-large"

# The paper's accuracies. Lists are in the order of FRAGMENTS. Tables 4 and 5 are by how far a
# structure goes past the largest in training.
TABLE_2 = {
    "T5-base": [99.9, 76.6, 95.0, 73.6, 70.3],
    "BERT-base": [99.0, 78.2, 90.7, 75.6, 73.9],
    "RoBERTa-base": [99.6, 79.2, 90.1, 72.1, 71.0],
}
TABLE_3 = {
    "T5-base": [75.9, 80.0, 76.7, 74.8, 74.2, 73.6],
    "T5-large": [88.2, 99.8, 81.8, 99.3, 82.3, 77.7],
}
TABLE_4 = {
    1: [92.2, 67.6, 90.4, 67.3, 65.0],
    2: [87.5, 63.2, 84.2, 62.1, 61.1],
    4: [76.1, 55.6, 73.3, 56.4, 49.9],
}
TABLE_5 = {
    1: [96.6, 80.4, 99.1, 81.4, 76.9],
    2: [96.3, 80.4, 99.1, 81.2, 76.6],
    4: [95.9, 80.3, 98.9, 80.6, 76.6],
}
TABLE_6 = {
    "all": 95.8,
    "some": 95.4,
    "all-all": 80.4,
    "all-some": 81.8,
    "some-all": 81.2,
    "some-some": 80.2,
}
TABLE_6_OVERALL = {"one": 95.6, "two": 80.8}
TABLE_7 = [75.9, 70.7, 67.6]


class Scale(NamedTuple):
    """`mixed` models learn all fragments; the last serves Tables 4-6 and the first Table 7.

    With `primer_rows`, they first learn that many of `Bench.primer`, and the models of Tables 2
    and 7 go on from the first of them.
    """

    by_fragment: list[str]
    mixed: list[str]
    train_rows: int
    test_rows: int
    side_train_rows: int
    side_test_rows: int
    primer_rows: int
    predicates: tuple[int, int]
    train_options: str
    predict_options: str


SCALES = {
    "small": Scale(
        [DISTILBERT],
        [DISTILBERT],
        1600,
        1000,
        96,
        150,
        11_200,
        (4, 4),
        "--dropout 0 --batch-size 16",
        "",
    ),
    "paper": Scale(
        [T5_BASE, BERT, ROBERTA],
        [T5_BASE, T5_LARGE],
        *(500_000, 100_000) * 2,
        0,
        (4, 8),
        "--epochs 3",
        # T5 has no table of positions, so it can be given the longest passages whole.
        "--max-length 2048",
    ),
}
LARGEST_DOMAIN = 4
PRIMER_TEST_ROWS = 1500
BASELINE_ROWS = 10_000
# Keeps glibc from handing each large tensor back to the system, which costs a CPU run a fifth.
ALLOCATOR = {"MALLOC_MMAP_THRESHOLD_": str(2**31 - 1), "MALLOC_TRIM_THRESHOLD_": str(2**33)}
SHORT = ["Syl", "Re-Syl", "Rel", "Rel-TV", "Anaphora"]


class Bench:
    def __init__(self, scale, folder, launcher):
        self.scale, self.folder = scale, folder
        self.launcher = shlex.split(launcher) or [sys.executable]

    def made(self, name, command, mark="", launcher=None):
        path = self.folder / name
        if not (path / mark).exists() or (path / "checkpoints").exists():
            arguments = [*map(str, command), "--out", str(path)]
            print("fragc", *arguments, file=sys.stderr, flush=True)
            subprocess.run([*(launcher or [sys.executable]), "-m", "fragc", *arguments], check=True)
        return path

    def data(self, name, train, test, *options, sampler="paper"):
        splits = f"train={train},test={test}" if train else f"test={test}"
        command = ["generate", "--rows", train + test, "--split", splits, "--sampler", sampler]
        if "--predicates" not in options and "--coordinators" not in options:
            command += ["--predicates", "{}-{}".format(*self.scale.predicates)]
        # One seed for all would repeat rows between the sets.
        seed = int.from_bytes(name.encode()) % 2**61
        return self.made(f"data/{name}", [*command, "--seed", seed, *options], "manifest.json")

    def trained(self, model, data, start=None):
        options = [*self.scale.train_options.split(), "--drop-long"]
        name = f"models/{short(model)}-{data.stem}"
        command = ["train", data, "--model", start or model, *options]
        return self.made(name, command, "config.json", self.launcher)

    def scored(self, model, data):
        """On the rows that fit the model's window; `missing` counts the others."""
        is_t5 = "t5" in model.name
        options = ["--drop-long", *(self.scale.predict_options.split() if is_t5 else ())]
        name = f"predictions/{model.name}-on-{data.stem}.jsonl"
        answers = self.made(name, ["predict", model, data, *options], launcher=self.launcher)
        score = fragc.score(data, answers, split="test")
        if not score["missing"]:
            return score
        import pyarrow.parquet

        ids = {json.loads(line)["id"] for line in answers.read_text("utf-8").splitlines()}
        rows = pyarrow.parquet.read_table(sorted(data.glob("data/test-*"))).to_pylist()
        fitting = fragc.score([row for row in rows if row["id"] in ids], answers)
        return fitting | {"missing": score["missing"]}

    def specialised(self, model, name, *options):
        scale = self.scale
        data = self.data(name, scale.side_train_rows, scale.side_test_rows, *options)
        start = self.mixed(model) if scale.primer_rows else None
        return self.scored(self.trained(model, data, start), data)

    def main_data(self):
        return self.data("all", self.scale.train_rows, self.scale.test_rows)

    def mixed(self, model):
        start = self.primed(model) if self.scale.primer_rows else None
        return self.trained(model, self.main_data(), start)

    def primer(self, sampler):
        """Syllogistic rows of two predicates, with no "non-".

        Each negation flips the label, so on the whole task a short run finds no slope to follow.
        """
        path = self.folder / "data" / f"primer-{sampler}.jsonl"
        if not path.exists():
            sizes = {"train": self.scale.primer_rows, "test": PRIMER_TEST_ROWS}
            batches = fragc.generate(
                "syllogistic", 3 * sum(sizes.values()), sampler=sampler, predicates=2
            )
            rows = (r for b in batches for r in b.to_pylist() if "non-" not in r["sentence"])
            chosen = [row | {"split": s} for s, n in sizes.items() for row in islice(rows, n)]
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text("".join(json.dumps(row) + "\n" for row in chosen), "utf-8")
        return path

    def primed(self, model):
        return self.trained(model, self.primer("paper"))

    def on_main_data(self, model):
        return self.scored(self.mixed(model), self.main_data())


def short(model):
    return model.rpartition("/")[2]


def cell(part):
    if part is None:
        return "-"
    low, high = part["interval"]
    return f"{100 * part['accuracy']:.1f} ±{50 * (high - low):.1f}"


def by_fragment(score):
    return [cell(score["breakdowns"]["fragment"].get(name)) for name in FRAGMENTS]


def papers(name, figures):
    return [f"paper: {name}", *map(str, figures)]


def show(title, header, rows, *notes):
    table = TableBlock(["", *header], rows, range(1, len(header) + 1))
    print(as_text([Heading(title), table, *map(Text, notes)]), flush=True)


def counted(data):
    audit = fragc.audit(data)
    interval = audit["shortcut_intervals"]["fact_counts"]
    return cell({"accuracy": audit["shortcuts"]["fact_counts"], "interval": interval})


def primer_twins(bench):
    model, rows = bench.scale.mixed[0], []
    for name in ("paper", "twins"):
        score = bench.scored(bench.primed(model), data := bench.primer(name))
        pairs = f"{100 * score['pair_accuracy']:.1f}" if score["pairs"] else "-"
        rows.append([name, cell(score), pairs, counted(data)])
    title = f"The primer: trained on {bench.scale.primer_rows:,} paper rows, tested on twins"
    show(title, [short(model), "Both twins", "Counting baseline"], rows)


def twins(bench):
    scale = bench.scale
    sets = {
        "paper": bench.main_data(),
        "twins": bench.data("twins", 0, scale.test_rows, sampler="twins"),
    }
    rows = []
    for model in scale.mixed:
        for name, data in sets.items():
            score = bench.scored(bench.mixed(model), data)
            pairs = f"{100 * score['pair_accuracy']:.1f}" if score["pairs"] else "-"
            rows.append([f"{short(model)} on {name}", cell(score), *by_fragment(score), pairs])
    for name in sets:
        batches = fragc.generate("all", BASELINE_ROWS, sampler=name, predicates=scale.predicates)
        rows.append([f"counting baseline on {name}", counted(batches), *[""] * 6])
    show("Trained on paper rows, tested on twins", ["All", *SHORT, "Both twins"], rows)


def table_2(bench):
    rows = [
        [short(model), *(cell(bench.specialised(model, f, "--fragment", f)) for f in FRAGMENTS)]
        for model in bench.scale.by_fragment
    ]
    show("Table 2: a model for each fragment", SHORT, rows + [papers(*e) for e in TABLE_2.items()])


def table_3(bench):
    scores = {model: bench.on_main_data(model) for model in bench.scale.mixed}
    rows = [[short(model), cell(score), *by_fragment(score)] for model, score in scores.items()]
    rows += [papers(*each) for each in TABLE_3.items()]
    show("Table 3: one model for all fragments", ["All", *SHORT], rows)


def out_of_scope(bench, title, option, largest, figures):
    model = bench.scale.mixed[-1]
    rows = [
        [f"as trained, {short(model)}", *by_fragment(bench.on_main_data(model))],
        papers("as trained, T5-large", TABLE_3["T5-large"][1:]),
    ]
    notes = []
    for excess, theirs in figures.items():
        size = largest + excess
        data = bench.data(f"{option}-{size}", 0, bench.scale.side_test_rows, f"--{option}", size)
        score = bench.scored(bench.mixed(model), data)
        rows += [
            [f"+{excess} ({size}), {short(model)}", *by_fragment(score)],
            papers(f"+{excess}, T5-large", theirs),
        ]
        if score["missing"]:
            notes.append(f"  At {size}, {score['missing']:,} rows over the window are left out.")
    show(title, SHORT, rows, *notes)


def table_6(bench):
    model = bench.scale.mixed[-1]
    parts = bench.on_main_data(model)["breakdowns"]["quantifiers"]
    ours = [cell(parts.get(pattern)) for pattern in TABLE_6]
    for is_two in (False, True):
        own = [part for name, part in parts.items() if name in TABLE_6 and ("-" in name) == is_two]
        right, rows = sum(p["accuracy"] * p["rows"] for p in own), sum(p["rows"] for p in own)
        ours.append(f"{100 * right / rows:.1f}")
    theirs = TABLE_6 | TABLE_6_OVERALL
    rows = [[short(model), *ours], papers("T5-large", theirs.values())]
    show("Table 6: by quantifiers", list(theirs), rows)


def table_7(bench):
    model = bench.scale.mixed[0]
    scores = [bench.specialised(model, f"coordinators-{k}", "--coordinators", k) for k in (1, 2)]
    ours = [short(model), *map(cell, [bench.on_main_data(model), *scores])]
    show("Table 7: by coordinators", ["0", "1", "2"], [ours, papers("T5-base", TABLE_7)])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scale", choices=SCALES)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--launcher", default="", help='like "torchrun --nproc-per-node 8"')
    chosen = parser.parse_args()
    os.environ.update(ALLOCATOR)
    scale, started = SCALES[chosen.scale], time.monotonic()
    bench = Bench(scale, chosen.folder / chosen.scale, chosen.launcher)
    going_on = " more, from the model of Table 3" if scale.primer_rows else ""
    print(
        f"{scale.train_rows:,} training and {scale.test_rows:,} test rows. Tables 2 and 7 train on"
        f" {scale.side_train_rows:,}{going_on}; Tables"
        f" 2, 4, 5 and 7 test on {scale.side_test_rows:,}. ± is half of a 95% interval."
    )
    if scale.primer_rows:
        primer_twins(bench)
    twins(bench)
    table_2(bench)
    table_3(bench)
    out_of_scope(bench, "Table 4: more individuals", "domain", LARGEST_DOMAIN, TABLE_4)
    out_of_scope(bench, "Table 5: more predicates", "predicates", scale.predicates[1], TABLE_5)
    table_6(bench)
    table_7(bench)
    minutes = (time.monotonic() - started) / 60
    print(f"\n{minutes:.0f} minutes on {os.cpu_count()} {platform.machine()} cores")


if __name__ == "__main__":
    main()
