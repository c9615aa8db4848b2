"""How well `entail` answers other people's problems from their English, and how often it is sure.

Run as: python benchmarks/english.py FOLDER. The folder holds a JSON lines file for each set, with
"premises", "hypothesis" and "label". Two fifths of each file are held out from development.
"""

import argparse
import json
import re
import time
import warnings
import zlib
from collections import Counter
from multiprocessing import Pool
from pathlib import Path
from typing import NamedTuple

import fragc

# For each set: its options, and the share of right answers that is the target.
SETS = {
    "hans": ({}, 97),
    "fragments": ({"unique_names": True}, 97),
    "med": ({}, 72),
    "sick": ({}, 70),
    "fracas": ({}, 55),
    "folio": ({"ignore_tense": True, "skip_unreadable": True}, 50),
}
CONSTRUCTIONS = Path(__file__).parent / "data" / "constructions.jsonl"
CERTAIN_AND_RIGHT, RIGHT_AND_CERTAIN, CONSTRUCTIONS_TARGET = 95, 40, 90


class Outcome(NamedTuple):
    row: dict
    label: str | None  # None for a refusal.
    certain: bool
    notes: list
    seconds: float

    @property
    def is_right(self):
        wanted = self.row["label"]
        if wanted == "doubtful":
            return self.label is not None and not self.certain
        if wanted == "non-entailment":
            return self.label in ("neutral", "contradiction")
        return self.label == wanted


def premises_of(row):
    premises = row["premises"]
    return premises if isinstance(premises, str) else " ".join(premises)


def is_held_out(text):
    """Problems with the same premises fall on the same side."""
    return zlib.crc32(text.encode()) % 5 < 2


def rows_in(path, part):
    rows = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    wanted = {"held-out": (True,), "development": (False,), "all": (True, False)}[part]
    return [row for row in rows if is_held_out(premises_of(row)) in wanted]


def outcome_of(row, options):
    warnings.simplefilter("ignore", fragc.AmbiguityWarning)
    start = time.perf_counter()
    try:
        verdict = fragc.entail(row["premises"], row["hypothesis"], **options)
    except fragc.FragcError as error:
        return Outcome(row, None, False, [error.message, str(error)], time.perf_counter() - start)
    return Outcome(row, verdict.label, verdict.certain, verdict.notes, time.perf_counter() - start)


def percent(part, whole):
    return f"{100 * part / whole:.1f}%" if whole else "-"


def print_line(name, outcomes, target):
    right = sum(each.is_right for each in outcomes)
    certain = [each for each in outcomes if each.certain]
    matching = sum(each.is_right for each in certain)
    read = sum(each.label is not None for each in outcomes)
    verdict = "met" if 100 * right >= target * len(outcomes) else "MISSED"
    print(
        f"{name:14}{len(outcomes):6}{percent(read, len(outcomes)):>8}"
        f"{percent(right, len(outcomes)):>8}{len(certain):9}{len(certain) - matching:16}"
        f"    {f'{target}%: {verdict}' if target else ''}",
        flush=True,
    )


def cause_of(message):
    """An error's message without the words that it quotes."""
    return re.sub(r'"[^"]*"', "_", re.sub(r"(this would be read):.*", r"\1", message))


def show(outcomes, which):
    for each in outcomes:
        is_wrong = each.label is not None and not each.is_right
        kinds = {
            "refused": each.label is None,
            "wrong": is_wrong,
            "certain-mismatch": is_wrong and each.certain,
            "uncertain": each.is_right and not each.certain,
        }
        if kinds[which]:
            print(f"\n[{each.row.get('id', '')}] {premises_of(each.row)}")
            print(f" => {each.row['hypothesis']}")
            print(f"    label {each.row['label']}, answer {each.label}{', certain' * each.certain}")
            print("\n".join(f"    {note}" for note in each.notes[each.label is None :]))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--part", choices=["held-out", "development", "all"], default="held-out")
    parser.add_argument("--sets", nargs="+", choices=[*SETS], default=[*SETS])
    parser.add_argument("--show", choices=["refused", "wrong", "certain-mismatch", "uncertain"])
    chosen = parser.parse_args()
    print(
        f"{'set':14}{'rows':>6}{'read':>8}{'right':>8}{'certain':>9}{'of them wrong':>16}    target"
    )
    everything = []
    with Pool() as pool:
        for name in chosen.sets:
            options, target = SETS[name]
            rows = rows_in(chosen.folder / f"{name}.jsonl", chosen.part)
            outcomes = pool.starmap(outcome_of, [(row, options) for row in rows], 8)
            print_line(name, outcomes, target)
            everything += outcomes
        print_line("together", everything, 0)
        own = []
        if chosen.part != "development":
            own = pool.starmap(outcome_of, [(row, {}) for row in rows_in(CONSTRUCTIONS, "all")])
            print_line("constructions", own, CONSTRUCTIONS_TARGET)
    sure = sum(each.certain and each.is_right for each in everything)
    certain, right = (sum(getattr(e, key) for e in everything) for key in ("certain", "is_right"))
    print(f"\nCertain answers that match: {percent(sure, certain)} (target {CERTAIN_AND_RIGHT}%)")
    print(f"Right answers that are certain: {percent(sure, right)} (target {RIGHT_AND_CERTAIN}%)")
    print(f"Slowest problem: {max(each.seconds for each in everything):.1f} s\n\nRefusals by cause")
    causes = Counter(cause_of(each.notes[0]) for each in everything if each.label is None)
    for cause, count in causes.most_common():
        print(f"{count:6}  {cause}")
    if chosen.show:
        show(everything + own, chosen.show)


if __name__ == "__main__":
    main()
