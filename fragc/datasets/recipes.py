"""What a data set is asked to be: the options of `generate`, checked and in one form."""

from __future__ import annotations

import math
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from fragc import limits
from fragc.english.grammars import FRAGMENTS, WIDER, Grammar, load_grammar
from fragc.english.shapes import NEGATIONS
from fragc.errors import FragcError, quoted, require_choice
from fragc.io.whole_numbers import whole_number

from .vocabulary_files import WordList, read_vocabulary
from .words import apportion

SAMPLERS = ("twins", "paper")
# The rows of a unit in each task: one for each label.
UNIT_ROWS = {"check": 2, "entail": 3}
_PREMISES, _NEEDED = 6, (2, 3)
DEFAULT_SPLIT = "train"

File = str | os.PathLike[str] | None
Range = int | str | Sequence[int]


@dataclass(frozen=True)
class Recipe:
    """`splits` gives each split its rows, or None for no end. `verify` is None for every row.

    A range is None where the default, cut down to what the vocabulary allows, is to be used.
    """

    grammars: tuple[Grammar, ...]
    splits: dict[str, int | None]
    names_splits: bool
    seed: int
    sampler: str
    domain: tuple[int, int] | None
    predicates: tuple[int, int] | None
    coordinators: tuple[int, int]
    vocabulary: WordList
    disjoint_words: bool
    vacuous: bool
    explanations: bool
    verify: int | None
    negation: str
    task: str
    premises: tuple[int, int]
    needed: tuple[int, int]

    @property
    def unit_rows(self) -> int:
        return UNIT_ROWS[self.task]

    @property
    def rows(self) -> int | None:
        return sum(rows or 0 for rows in self.splits.values()) or None


def make_recipe(
    *,
    fragment: str | Iterable[str],
    rows: int | None,
    seed: int,
    sampler: str,
    domain: Range | None,
    predicates: Range | None,
    coordinators: Range,
    split: str | Mapping[str, float] | None,
    vocabulary: File,
    grammar: File,
    disjoint_words: bool,
    vacuous: bool,
    explanations: bool,
    verify: int | str,
    negation: str,
    task: str,
    premises: Range | None,
    needed: Range | None,
) -> Recipe:
    require_choice("task", task, UNIT_ROWS)
    joints = _range("coordinators", coordinators, 0, limits.GENERATED_COORDINATORS)
    given = {
        "check": {
            "sampler": sampler != "twins",
            "domain": domain is not None,
            "predicates": predicates is not None,
            "coordinators": joints[1] > 0,
        },
        "entail": {"premises": premises is not None, "needed": needed is not None},
    }
    for own, options in given.items():
        for option in filter(options.get, options if own != task else ()):
            raise FragcError(f'the option {option} is for the task "{own}", not "{task}"')
    grammars = _grammars(fragment, grammar)
    for each in grammars:
        if task == "check" and each.is_earley:
            raise FragcError(
                f'the fragment "{each.name}" is generated only for the task "entail"; "check" takes'
                ' the five fragments, "counting" and LALR grammars'
            )
    require_choice("sampler", sampler, SAMPLERS)
    require_choice("negation", negation, NEGATIONS)
    if rows is not None:
        rows = whole_number("rows", rows, 1, limits.GENERATED_ROWS)
        if task == "check" and sampler == "twins" and rows % 2:
            raise FragcError(f"twins come in pairs, so rows must be even: try {rows + 1}")
    splits = _splits(split, rows, task)
    if disjoint_words and len(splits) < 2:
        raise FragcError("disjoint words need two splits or more")
    sizes = None if domain is None else _range("domain", domain, 1, limits.GENERATED_INDIVIDUALS)
    if sizes and sizes[sampler == "paper"] == 1:
        raise FragcError(
            "a domain needs two individuals or more: with one, a sentence has no twin, and with no"
            " empty predicate it has only one label"
        )
    return Recipe(
        grammars,
        splits,
        split is not None,
        whole_number("seed", seed, -(2**64), 2**64),
        sampler,
        sizes,
        None
        if predicates is None
        else _range("predicates", predicates, 1, limits.GENERATED_PREDICATES),
        joints,
        read_vocabulary(vocabulary),
        bool(disjoint_words),
        bool(vacuous),
        bool(explanations),
        _verified_rows(verify, rows),
        negation,
        task,
        *_problem_sizes(premises, needed),
    )


def _problem_sizes(
    premises: Range | None, needed: Range | None
) -> tuple[tuple[int, int], tuple[int, int]]:
    """Where only one range is given, the other's default moves to fit it."""
    chain = _NEEDED if needed is None else _range("needed", needed, 1, limits.NEEDED_PREMISES)
    if premises is None:
        return (max(_PREMISES, 2 * chain[1]),) * 2, chain
    total = _range("premises", premises, 1, limits.GENERATED_PREMISES)
    if needed is None:
        return total, (min(chain[0], total[0]), min(chain[1], total[1]))
    if chain[0] > total[0] or chain[1] > total[1]:
        raise FragcError("a problem cannot need more premises than it has; lower needed")
    return total, chain


def _range(what: str, value: object, least: int, most: int) -> tuple[int, int]:
    ends: Sequence[object] = [value]
    if isinstance(value, str):
        ends = re.split(r"(?<=[\d\s])(?:-|–|\.\.)", value)
    elif isinstance(value, range) and value.step == 1:
        ends = value.start, value.stop - 1
    elif isinstance(value, tuple | list):
        ends = value
    if len(ends) not in (1, 2) or not all(str(end).strip().lstrip("-").isdigit() for end in ends):
        raise FragcError(f"{what} must be a number, or a range like 2-4, not {quoted(value)}")
    low, high = (whole_number(what, end, least, most) for end in (ends[0], ends[-1]))
    if low > high:
        raise FragcError(f"the range of {what} runs backwards: write {high}-{low}")
    return low, high


def _grammars(fragment: str | Iterable[str], file: File) -> tuple[Grammar, ...]:
    if file is not None:
        return (load_grammar(str(fragment), file),)
    is_list = isinstance(fragment, Iterable) and not isinstance(fragment, str)
    names = [
        str(name).strip().lower() for name in (fragment if is_list else str(fragment).split(","))
    ]
    chosen = {
        load_grammar(each).name: load_grammar(each)
        for name in names or [""]
        for each in (FRAGMENTS if name == "all" else (name,))
    }
    return tuple(chosen[name] for name in (*FRAGMENTS, *WIDER) if name in chosen)


def _splits(
    split: str | Mapping[str, float] | None, rows: int | None, task: str
) -> dict[str, int | None]:
    if split is None:
        return {DEFAULT_SPLIT: rows}
    if rows is None:
        raise FragcError("splits need a number of rows; for endless streams use different seeds")
    shares = _shares(split)
    total = sum(shares.values())
    if abs(total - 1) > 0.011 and total != rows:
        raise FragcError(f"the splits add up to {total:g}; they must add up to 1, or to the rows")
    size = 1 if task == "entail" and total == rows else UNIT_ROWS[task]
    counts = [size * units for units in apportion(rows // size, list(shares.values()))]
    counts[0] += rows % size
    for name, count in zip(shares, counts, strict=True):
        if not count:
            raise FragcError(f"the split {quoted(name)} would get none of the {rows:,} rows")
        if total == rows and count != shares[name]:
            raise FragcError(f"the split {quoted(name)} needs an even number of rows, for balance")
    return dict(zip(shares, counts, strict=True))


def _shares(split: str | Mapping[str, float]) -> dict[str, float]:
    entries: Iterable[tuple[object, object]] = (
        split.items()
        if isinstance(split, Mapping)
        else [entry.partition("=")[::2] for entry in str(split).split(",")]
    )
    shares: dict[str, float] = {}
    for key, value in entries:
        name = str(key).strip()
        try:
            share = float(str(value))
        except ValueError:
            share = math.nan
        if not 0 < share < math.inf:
            example = "like train=0.8,test=0.2"
            raise FragcError(f"the split {quoted(name)} needs a share above 0, {example}")
        # A name becomes part of a file's name, and Hugging Face reserves "all".
        if not re.fullmatch(r"[A-Za-z]\w{0,63}", name, re.ASCII) or name.lower() == "all":
            rule = 'use letters, digits and underscores, and not "all"'
            raise FragcError(f"{quoted(name)} cannot name a split: {rule}")
        if name.lower() in map(str.lower, shares):
            raise FragcError(f"the split {quoted(name)} is given twice")
        shares[name] = share
    return shares


def _verified_rows(verify: int | str, rows: int | None) -> int | None:
    word = str(verify).strip().lower()
    if word in ("all", "none"):
        return None if word == "all" else 0
    if not word[:1].isdigit():
        raise FragcError(f"verify must be a number of rows, all or none, not {quoted(verify)}")
    count = whole_number("verify", verify, 0, limits.VERIFIED_SAMPLE)
    return None if rows is not None and count >= rows else count
