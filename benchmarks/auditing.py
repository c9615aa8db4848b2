"""The speed and memory of `fragc audit` on one core, on rows from the paper's generator.

Usage: python benchmarks/auditing.py ROWS.jsonl
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from harness import use_one_core

TARGET_RATE = 1000


def audited(path, *options):
    """The rows, the seconds and the peak MiB of a whole command."""
    command = [
        sys.executable,
        "-m",
        "fragc",
        "audit",
        path,
        "--negation=narrow",
        "--json",
        *options,
    ]
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        rows = json.load(process.stdout)["rows"]
        peak = os.wait4(process.pid, 0)[2].ru_maxrss / 1024
    return rows, time.perf_counter() - start, peak


def report(work, rows, took, peak):
    verdict = "met" if rows / took >= TARGET_RATE else "MISSED"
    print(
        f"{rows:,} rows, {work}: {took:.1f} s, {rows / took:,.0f}/s, {peak:,.0f} MiB"
        f"  target {TARGET_RATE:,}/s: {verdict}",
        flush=True,
    )


if __name__ == "__main__":
    use_one_core()
    given = sys.argv[1]
    audited(given, "--sample=0")
    report("with the baselines", *audited(given))
    report("without them", *audited(given, "--sample=0"))
    with tempfile.TemporaryDirectory() as folder:
        tenfold = Path(folder, "rows.jsonl")
        tenfold.write_bytes(Path(given).read_bytes() * 10)
        report("with the baselines", *audited(tenfold))
        report("without them", *audited(tenfold, "--sample=0"))
