"""Writes fragc/english/words/data/usage.txt from WordNet 3.0's database files.

python tools/word_usage.py /usr/share/wordnet    (Debian's package wordnet-base)
"""

from __future__ import annotations

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from fragc.english.words import dictionary

OUT = Path(__file__).parents[1] / "fragc" / "english" / "words" / "data" / "usage.txt"
HEADER = """\
# How often each word is used in each part of speech. tools/word_usage.py writes this file.
# The figures are from WordNet 3.0, Copyright 2006 by Princeton University, which permits their use
# and provides them as is, with no warranty. A count is 1 more than WordNet's, or 0 for no such use.
# Columns: lemma, noun, verb, adjective, adverb, tenths of the verb's uses that allow an object and
# that allow none, and the kind of thing that the noun most often names.
"""
PARTS = ("noun", "verb", "adj", "adv")
PART_OF_CODE = {"1": "noun", "2": "verb", "3": "adj", "4": "adv", "5": "adj"}
# WordNet's numbers for its files of nouns, and for the frames of verbs.
KINDS = {5: "animal", 13: "food", 14: "group", 18: "human", 27: "substance", 28: "time"}
WITH_OBJECT = {5, 8, 9, 10, 11, 14, 15, 16, 17, 18, 19, 20, 21, 24, 25, 30, 31}
WITHOUT_OBJECT = {1, 2, 3, 4, 12, 13, 22, 23, 27}


def records(path: Path) -> Iterator[list[str]]:
    for line in path.read_text(encoding="utf-8").splitlines():
        if not line.startswith(" "):
            yield line.partition("|")[0].split()


def frames_of(synset: list[str]) -> set[int]:
    pointers = 4 + 2 * int(synset[3], 16)
    return set(map(int, synset[pointers + 1 + 4 * int(synset[pointers]) :][2::3]))


def senses(folder: Path, part: str, counts: Counter) -> Iterator[tuple[str, int, list[str]]]:
    """Each sense of each single word, with its count. Proper nouns are left out."""
    synsets = {each[0]: each for each in records(folder / f"data.{part}")}
    for lemma, _, number, *rest in records(folder / f"index.{part}"):
        for rank, offset in enumerate(rest[-int(number) :], 1):
            synset = synsets[offset]
            is_common = part != "noun" or lemma in synset[4 : 4 + 2 * int(synset[3], 16)]
            if lemma.isalpha() and len(lemma) > 1 and is_common:
                yield lemma, counts[lemma, part, rank], synset


def tenths(uses: list[tuple[int, list[str]]], frames: set[int]) -> int:
    total = sum(count + 0.5 for count, _ in uses)
    fitting = sum(count + 0.5 for count, synset in uses if frames & frames_of(synset))
    return max(1, round(10 * fitting / total)) if fitting else 0


def main(folder: Path) -> None:
    counts: Counter = Counter()
    for key, rank, count in records(folder / "cntlist.rev"):
        lemma, _, code = key.partition("%")
        counts[lemma, PART_OF_CODE[code[0]], int(rank)] += int(count)
    words: dict[str, dict[str, list]] = defaultdict(lambda: defaultdict(list))
    for part in PARTS:
        for lemma, count, synset in senses(folder, part, counts):
            words[lemma][part].append((count, synset))
    lines = []
    for lemma, uses in sorted(words.items()):
        totals = [sum(count for count, _ in uses[part]) + bool(uses[part]) for part in PARTS]
        kind = KINDS.get(int(uses["noun"][0][1][1]), "thing") if uses["noun"] else "-"
        is_informative = sum(totals) > 1 or kind in ("human", "animal", "food", "substance")
        if max(totals) > 1 or (is_informative and dictionary.lemmas(lemma)):
            shares = [tenths(uses["verb"], each) for each in (WITH_OBJECT, WITHOUT_OBJECT)]
            lines.append(" ".join(map(str, [lemma, *totals, *shares, kind])))
    OUT.write_text(HEADER + "\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
