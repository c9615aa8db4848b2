"""`fragc nli` beside its neural tableau alone and its model alone, on six public sets.

Run as: python benchmarks/nli_grammar_first.py FOLDER [--cache FILE.jsonl]. The folder, the held-out
part and each set's options are those of english.py.
"""

import argparse
import json
from functools import cache, cached_property
from multiprocessing import Pool
from pathlib import Path

from english import SETS, percent, rows_in

from fragc.api.compiling import grammar_from
from fragc.neural.nli.closing import Opinion
from fragc.neural.nli.grammar import GrammarAnswerer, as_passage
from fragc.neural.nli.inference import Case, infer
from fragc.neural.nli.parsers import Parser

# A verdict with a premise skipped is never certain, so `nli` has no such option.
OPTIONS = ("ignore_tense", "unique_names")


class CachedModel:
    """Keeps the model's answers and not the tableau's, so no change to fragc makes them stale."""

    def __init__(self, name, path):
        self.name, self.path, self.known = name, path, {}
        if path and path.exists():
            lines = map(json.loads, path.read_text(encoding="utf-8").splitlines())
            self.known = {tuple(pair): Opinion(*said) for own, pair, said in lines if own == name}

    @cached_property
    def model(self):
        from fragc.neural.nli.model import Model

        return Model(self.name)

    def __call__(self, pairs):
        missing = [pair for pair in pairs if pair not in self.known]
        new = self.model(missing) if missing else {}
        self.known |= new
        if self.path:
            with self.path.open("a", encoding="utf-8") as file:
                file.writelines(json.dumps([self.name, *each]) + "\n" for each in new.items())
        return self.known


@cache
def answerer_for(name):
    options = {key: value for key, value in SETS[name][0].items() if key in OPTIONS}
    return GrammarAnswerer(grammar_from(None, None, None), **options)


def grammar_label(name, row):
    """None if the grammar passes the row on."""
    verdict = answerer_for(name)(row["premises"], row["hypothesis"])
    return None if isinstance(verdict, str) else verdict.label


def is_right(label, row):
    if row["label"] == "non-entailment":
        return label in ("neutral", "contradiction")
    return label == row["label"]


def print_line(name, results):
    """Each result is a row, the tableau's inference, and the grammar's label or None."""
    alone = sum(is_right(found.alone.label, row) for row, found, _ in results)
    tableau = sum(is_right(found.label, row) for row, found, _ in results)
    both = sum(is_right(label or found.label, row) for row, found, label in results)
    answered = [is_right(label, row) for row, _, label in results if label]
    shares = (percent(each, len(results)) for each in (alone, tableau, both, len(answered)))
    print(
        f"{name:10}{len(results):6}{''.join(f'{each:>10}' for each in shares)}"
        f"{answered.count(False):15}    {'met' if both >= alone else 'MISSED'} ({both - alone:+})",
        flush=True,
    )


def show_losses(results):
    for row, found, label in results:
        lost = is_right(found.alone.label, row) or label
        if lost and not is_right(label or found.label, row):
            print(f"\n[{row['id']}] {as_passage(row['premises'])}\n => {row['hypothesis']}")
            said = f"the grammar says {label}" if label else f"{found.reason}: {found.label}"
            print(f"    label {row['label']}, model {found.alone.label}; {said}")


def main():
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("folder", type=Path)
    options.add_argument("--part", choices=["held-out", "development", "all"], default="held-out")
    options.add_argument("--sets", nargs="+", choices=[*SETS], default=[*SETS])
    options.add_argument("--model", default="cross-encoder/nli-deberta-v3-xsmall")
    options.add_argument("--parser", default="en_core_web_sm")
    options.add_argument("--cache", type=Path, help="keep the model's answers in this file")
    options.add_argument(
        "--show", action="store_true", help="rows that the grammar or the tableau got wrong"
    )
    chosen = options.parse_args()
    sets = {name: rows_in(chosen.folder / f"{name}.jsonl", chosen.part) for name in chosen.sets}
    print(
        f"{'set':10}{'rows':>6}{'model':>10}{'tableau':>10}{'nli':>10}{'grammar':>10}"
        f"{'of them wrong':>15}    no worse than the model (rows)"
    )
    everything = []
    # The workers are forked before PyTorch starts its threads.
    with Pool() as pool:
        labels = {
            name: pool.starmap_async(grammar_label, [(name, row) for row in rows], 8)
            for name, rows in sets.items()
        }
        model, parse = CachedModel(chosen.model, chosen.cache), cache(Parser(chosen.parser))
        for name, rows in sets.items():
            pairs = [(as_passage(row["premises"]), row["hypothesis"].strip()) for row in rows]
            found = infer([Case(pair, list(map(parse, pair)), "default") for pair in pairs], model)
            results = list(zip(rows, found, labels[name].get(), strict=True))
            print_line(name, results)
            everything += results
    print_line("together", everything)
    if chosen.show:
        show_losses(everything)


if __name__ == "__main__":
    main()
