"""Whole processes of the installed command: start-up, first-run compiling, and growth."""

import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from harness import seconds, use_one_core

FRAGC = Path(sys.executable).with_name("fragc")
SENTENCE = "Some judge warns no juror who hates him"


def measure(*command, **environment):
    """Seconds, and peak memory in MiB."""
    start = time.perf_counter()
    process = subprocess.Popen(command, env=os.environ | environment, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    return time.perf_counter() - start, usage.ru_maxrss >> 10


def passage(size):
    chance = random.Random(0)
    names = [f"Guest{number}" for number in range(size)]
    lines = [f"{name} is a {chance.choice(['judge', 'juror'])}." for name in names]
    for name in names:
        for verb in ("warns", "hates"):
            lines.append(f"{name} {verb} {', '.join(chance.sample(names, 3))} and {names[0]}.")
    return "\n".join(lines)


def main(folder):
    use_one_core()
    ours, lark = seconds(
        lambda: measure(FRAGC, "parse", SENTENCE),
        lambda: measure(sys.executable, "-c", "import lark"),
        repeats=31,
    )
    verdict = "met" if ours <= 3 * lark else "MISSED"
    print(f"fragc parse {ours:.3f} s, import lark {lark:.3f} s: {ours / lark:.1f}x")
    print(f"    target at most 3x: {verdict}")
    check = FRAGC, "check", SENTENCE, "--structure", folder / "passage.txt"
    cache = {"NUMBA_CACHE_DIR": str(folder / "cache")}
    (folder / "passage.txt").write_text(passage(4))
    first, _ = measure(*check, **cache)
    (warm,) = seconds(lambda: measure(*check, **cache))
    print(f"fragc check: first run {first:.2f} s, warm {warm:.2f} s")
    for size in (2000, 20_000):
        (folder / "passage.txt").write_text(passage(size))
        took, memory = measure(*check, **cache)
        print(f"fragc check, a passage of {size * 9:,} facts: {took:.2f} s, {memory} MiB")
    for count in (20_000, 200_000):
        (folder / "lines.txt").write_text(f"{SENTENCE}\n" * count)
        took, memory = measure(FRAGC, "parse", "--file", folder / "lines.txt")
        print(f"fragc parse, {count:,} lines: {took:.2f} s, {memory} MiB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
