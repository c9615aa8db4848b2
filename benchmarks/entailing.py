"""ProofWriter from English to label, beside the E prover; and what `full` costs the five fragments.

Usage: python benchmarks/entailing.py PROOFWRITER.jsonl
"""

import json
import subprocess
import sys
import time
import warnings

from harness import bundled_words, report_rates, seconds, use_one_core, varied_sentences

import fragc
from fragc.logic import Not
from fragc.logic.printing.solver_formats import to_tptp

TARGET_RATE, TARGET_SLOWING = 50, 0.10
LABELS = {
    (True, False): "entailment",
    (False, True): "contradiction",
    (False, False): "neutral",
    (True, True): "inconsistent",
}


def tptp_problems(row):
    """E is spared the English: it gets the two questions ready made."""
    premises = [fragc.parse(each) for each in row["premises"].rstrip(".").split(".")]
    hypothesis = fragc.parse(row["hypothesis"])
    return [
        "\n".join(to_tptp(each, f"f{at}") for at, each in enumerate([*premises, goal]))
        for goal in (Not(hypothesis), hypothesis)
    ]


def refutes(problem):
    command = ["eprover", "--auto", "--silent", "--cpu-limit=10"]
    output = subprocess.run(command, input=problem, capture_output=True, text=True).stdout
    assert "atisfiable" in output, output
    return "Unsatisfiable" in output


def proofwriter(path):
    with open(path, encoding="utf-8") as lines:
        rows = list(map(json.loads, lines))
    start = time.perf_counter()
    ours = [fragc.entail(row["premises"], row["hypothesis"]).label for row in rows]
    our_rate = len(rows) / (time.perf_counter() - start)
    problems = list(map(tptp_problems, rows))
    start = time.perf_counter()
    theirs = [LABELS[tuple(map(refutes, pair))] for pair in problems]
    their_rate = len(rows) / (time.perf_counter() - start)
    assert ours == theirs
    report_rates("ProofWriter, English to label, nothing cached", our_rate, their_rate)
    print(f"    target {TARGET_RATE}/s: {'met' if our_rate >= TARGET_RATE else 'MISSED'}")
    proved = [row for row, label in zip(rows, ours, strict=True) if label != "neutral"]
    (took,) = seconds(
        lambda: [fragc.entail(r["premises"], r["hypothesis"], explain=True) for r in proved],
        repeats=1,
    )
    print(f"With a proof in English: {len(proved) / took:,.0f}/s")


def slowing():
    # Many short turns: over a few long ones, the same work differs by more than the target.
    sentences = list(varied_sentences(2_000, bundled_words()))
    full, five = seconds(
        *(
            lambda name=name: [fragc.parse(each, fragment=name) for each in sentences]
            for name in ("full", "all")
        ),
        repeats=61,
    )
    verdict = "met" if full / five - 1 <= TARGET_SLOWING else "MISSED"
    print(f"The five fragments under full: {full / five - 1:+.1%}  target 10%: {verdict}")


if __name__ == "__main__":
    use_one_core()
    warnings.simplefilter("ignore")
    proofwriter(sys.argv[1])
    slowing()
