"""Reduces a sentence to a template without content words, by which findings are grouped.

Templates are coarse, so that one faulty template of a generator gives one group.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from string import ascii_uppercase

from fragc.english.reading.analysis import Analysis
from fragc.english.reading.problems.problem import Problem
from fragc.english.reading.problems.statements import Statement
from fragc.english.semantics.shapes import Shape
from fragc.english.syntax.trees import Leaf, Phrase
from fragc.english.words.lexicon import bundled
from fragc.english.words.word_classes import WORD_CLASSES

FORMULA = "a formula"
_WORDS = {
    **{
        terminal: word
        for word in reversed(bundled().words_with("closed"))
        for terminal in filter(str.isupper, bundled().features(word))
    },
    **{name: "V" if each.frame else "N" for name, each in WORD_CLASSES.items() if each.parts},
    "NAME": "NAME",
    "NUMBER": "NUMBER",
}
_FUNCTION_WORDS = frozenset(bundled().words_with("closed"))
# An argument with more premises than this seldom shares its form with another.
_PREMISES_SHOWN = 3


@lru_cache(maxsize=20_000)
def clause_templates(shape: Shape) -> tuple[str, ...]:
    tree = shape.tree
    is_joined = tree.construction in ("conjunction", "disjunction")
    clauses = [part for part in tree.parts if isinstance(part, Phrase)] if is_joined else [tree]
    return tuple(dict.fromkeys(_joined(_words(each, None)) for each in clauses))


def prose_template(text: str) -> str:
    """Prose has too many shapes to group by, so only its function words are kept."""
    words = (w if w in _FUNCTION_WORDS else "…" for w in re.findall(r"[\w'-]+", text.lower()))
    return " ".join(word for word, _ in groupby(words))


def argument_template(problem: Problem) -> str:
    if len(problem.parts) == 1:
        return _premises_template(problem.parts[0])
    premises, hypothesis = problem.parts
    shown = [*premises, *hypothesis] if len(premises) <= _PREMISES_SHOWN else hypothesis
    analyses = [each.analysis for each in shown if each.analysis is not None]
    if not all(each.is_english for each in shown):
        return FORMULA
    if len(analyses) < len(shown):
        return f"…; so {' and '.join(prose_template(each.text) for each in hypothesis)}"
    texts = _lettered(analyses)
    given = "; ".join(texts[: -len(hypothesis)]) or "…"
    return f"{given}; so {' and '.join(texts[-len(hypothesis) :])}"


def _premises_template(premises: Sequence[Statement]) -> str:
    analyses = [each.analysis for each in premises if each.analysis is not None]
    if len(analyses) == len(premises) <= _PREMISES_SHOWN:
        return "; ".join(_lettered(analyses))
    return f"{len(premises):,} premise{'s' * (len(premises) != 1)}"


def _lettered(analyses: Sequence[Analysis]) -> list[str]:
    letters: dict[str, str] = {}
    texts = []
    for analysis in analyses:
        own = {}
        for position, symbol in sorted((int(at), each) for at, each in analysis.symbols.items()):
            own[position] = letters.setdefault(symbol, ascii_uppercase[len(letters) % 26])
        texts.append(_joined(_words(analysis.shape.tree, own)))
    return texts


def _joined(words: Iterator[str]) -> str:
    """Joins the words, and writes "a" as "some", except under "not", where it has two readings."""
    return re.sub(r"(?<!not V )\ba\b", "some", " ".join(words))


def _words(phrase: Phrase, letters: Mapping[int, str] | None) -> Iterator[str]:
    """Yields a template's words. Without `letters`, it omits "non-" and relative clauses' words."""
    for part in phrase.parts:
        if not isinstance(part, Leaf):
            yield from _words(part, letters)
        elif letters is None and part.terminal == "WHO":
            yield "who …"
            return
        elif letters and part.position in letters:
            yield letters[part.position]
        elif part.terminal == "A" and phrase.construction != "indefinite":
            continue
        elif letters is not None or part.terminal != "NON":
            yield _WORDS.get(part.terminal) or part.terminal.strip('"').lower()
