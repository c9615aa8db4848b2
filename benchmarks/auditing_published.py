"""Audits public data sets as they are published, and prints the tables of docs/auditing.md.

Usage: python benchmarks/auditing_published.py DATA_FOLDER [--folio]

With --folio it audits FOLIO alone, which takes some minutes.
"""

import json
import sys
import zlib
from pathlib import Path

import fragc

FILES = (
    "layouts/prontoqa.json",
    "layouts/proofwriter.json",
    "layouts/semantic_fragments.tsv",
    "nli_conditional.jsonl",
)
LABEL_FIELDS = ("rows", "confirmed", "confirmed_uncertain", "mislabelled", "doubtful", "unreadable")
FOLIO_FIELDS = (
    *LABEL_FIELDS,
    "labels_confirmed_by_formulas",
    "label_formula_mismatches",
    "premise_formulas",
    "premise_formulas_confirmed",
    "premise_formula_mismatches",
    "doubtful_formulas",
    "uncompared_formulas",
    "unreadable_formulas",
)


def print_row(title, data):
    found = fragc.audit(data, sample=0)
    print(f"| {title} | {' | '.join(str(found[name]) for name in LABEL_FIELDS)} |", flush=True)


def is_held_out(row):
    """These rows were not looked at while the grammar was written."""
    return zlib.crc32(row["context"].encode()) % 5 < 2


def print_layouts(folder):
    for name in FILES:
        print_row(f"`{name}`", folder / name)
    rows = json.loads((folder / "layouts/proverqa.json").read_text("utf-8"))
    print_row("`layouts/proverqa.json`, held out", [row for row in rows if is_held_out(row)])
    print_row("`layouts/proverqa.json`, the rest", [row for row in rows if not is_held_out(row)])


def print_folio(folder):
    path = folder / "english/folio.jsonl"
    found = fragc.audit(path, ignore_tense=True, skip_unreadable=True, sample=0)
    for name in FOLIO_FIELDS:
        print(f"| `{name}` | {found[name]:,} |")


if __name__ == "__main__":
    (print_folio if "--folio" in sys.argv[2:] else print_layouts)(Path(sys.argv[1]))
