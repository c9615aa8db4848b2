"""Times the generators of "entail", "sat" and "solve", unverified, and measures their levels.

    python benchmarks/problems.py [speed | levels | memory] [COMMIT]

For entailment, this checkout and the commit run at once on one core, and their CPU time is
compared. Each is timed after a first batch, which loads the grammars and makes the templates.
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
import warnings
from pathlib import Path
from statistics import mean

from harness import report_rates, use_one_core

import fragc

ROOT = Path(__file__).resolve().parent.parent
FRAGMENTS = ("all", "counting", "rules", "full")
ENTAILMENT_RATE = """
import sys, time, fragc
def rows(count, seed):
    batches = fragc.generate(sys.argv[1], count, task="entail", seed=seed, verify="none")
    return sum(map(len, batches))
count = int(sys.argv[2])
rows(count // 2, 0)
start = time.process_time()
print(rows(count, 1) / (time.process_time() - start))
"""
SAT_TARGETS = [({"predicates": 20}, 300), ({"level": 10}, 50)]
COLUMNS = ("premise_count", "proof_size", "case_splits", "quantifier_depth")


def generated(count, **options):
    """The rows, and how many were made in a second of CPU time."""
    list(fragc.generate(rows=12, seed=0, verify="none", **options))
    start = time.process_time()
    batches = list(fragc.generate(rows=count, seed=1, verify="none", **options))
    rate = count / (time.process_time() - start)
    return [row for batch in batches for row in batch.to_pylist()], rate


def started(checkout, fragment, count):
    command = [sys.executable, "-c", ENTAILMENT_RATE, fragment, str(count)]
    environment = os.environ | {"PYTHONPATH": str(checkout)}
    return subprocess.Popen(command, cwd=checkout, env=environment, stdout=subprocess.PIPE)


def speed(commit="0da767b"):
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["git", "clone", "-q", ROOT, folder], check=True)
        subprocess.run(["git", "checkout", "-q", commit], cwd=folder, check=True)
        for fragment in FRAGMENTS:
            # Both sides then run for about as long.
            sides = started(ROOT, fragment, 3000), started(folder, fragment, 150)
            now, then = (float(each.communicate()[0]) for each in sides)
            report_rates(f"entail --fragment {fragment}, beside {commit}", now, then, 10)
    for options, target in SAT_TARGETS:
        _, rate = generated(8 * target, task="sat", **options)
        verdict = "met" if rate >= target else "MISSED"
        print(f"sat {options}\n    {rate:,.0f}/s  target {target}/s: {verdict}", flush=True)


def levels():
    print("task", "level", *COLUMNS, "rows/s", sep="\t")
    for task, count in (("sat", 200), ("entail", 150)):
        for level in range(1, 11):
            rows, rate = generated(count, task=task, level=level)
            means = (f"{mean(row[column] for row in rows):.1f}" for column in COLUMNS)
            print(task, level, *means, f"{rate:,.0f}", sep="\t", flush=True)


def memory():
    for task, options in (("entail", {}), ("sat", {"level": "1-4"})):
        count, mark = 0, 2000
        for batch in fragc.generate(task=task, verify="none", **options):
            count += len(batch)
            if count >= mark:
                peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
                print(f"{task}: {peak:,.0f} MB at the peak after {count:,} rows", flush=True)
                mark *= 4
            if mark > 32_000:
                break


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    use_one_core()
    part, *arguments = sys.argv[1:] or ["speed"]
    {"speed": speed, "levels": levels, "memory": memory}[part](*arguments)
