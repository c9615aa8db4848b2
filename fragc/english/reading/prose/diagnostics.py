"""Saying which word keeps a sentence of prose from being read, and what wording would be."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from string import ascii_lowercase

from fragc.english.syntax.chart_parser import NoParse
from fragc.english.syntax.grammars import Grammar
from fragc.english.syntax.trees import WordError
from fragc.english.words.lexicon import Lexicon
from fragc.english.words.tagging import TaggedWord, word_for
from fragc.errors import quoted

from .search import cost_per_word, trees_of

# Each repair is a parse, so only short sentences get them, and only near the fault.
_REPAIR_WORDS, _REPAIR_REACH, _SUSPECTS = 40, 3, 6
# A repair is offered only if its parse is an ordinary one.
_PLAIN_COST = 0.4
_INSERTIONS = ("a", "is", "are", "and", "who", "then")
_CLASSES = ("closed", "COPULA", "SUPPORT", "PERFECT", "MODAL", "PREPOSITION", "SUBORDINATOR")
_VERBS = frozenset("PRESENT_VERB PAST_VERB COPULA SUPPORT MODAL PERFECT".split())


@lru_cache(maxsize=16)
def _function_words(lexicon: Lexicon) -> frozenset[str]:
    return frozenset(word for name in _CLASSES for word in lexicon.words_with(name))


def _one_edit_away(word: str) -> Iterator[str]:
    for at in range(len(word) + 1):
        before, after = word[:at], word[at:]
        yield before + after[1:]
        yield before + after[1:2] + after[:1] + after[2:]
        for letter in ascii_lowercase:
            yield before + letter + after
            yield before + letter + after[1:]


@lru_cache(maxsize=4096)
def close_function_words(word: str, lexicon: Lexicon) -> tuple[str, ...]:
    if len(word) > 12 or not word.isalpha():
        return ()
    return tuple(sorted(_function_words(lexicon).intersection(_one_edit_away(word)) - {word}))


def _cost(words: Sequence[TaggedWord], grammar: Grammar) -> float:
    try:
        trees = trees_of(words, grammar)
    except WordError:
        return math.inf
    return math.inf if isinstance(trees, NoParse) or not trees else trees[0].cost


def _word(text: str, grammar: Grammar) -> TaggedWord:
    return word_for(text, False, grammar.lexicon, grammar.terminals)


def misspelling(
    words: Sequence[TaggedWord], suspects: Sequence[int], cost: float, grammar: Grammar
) -> WordError | None:
    """A function word, one edit from a suspect, with which the parse costs less than `cost`."""
    options = [
        (at, close)
        for at in suspects
        for close in close_function_words(words[at].lower, grammar.lexicon)
    ]
    repairs = [
        (_cost([*words[:at], _word(close, grammar), *words[at + 1 :]], grammar), at, close)
        for at, close in options[: _SUSPECTS * _REPAIR_WORDS // len(words)]
    ]
    least, at, close = min(repairs, default=(math.inf, 0, ""))
    if least >= cost or cost_per_word(least, words) > 2 * _PLAIN_COST:
        return None
    return WordError(at, f'unexpected {quoted(words[at].text)}; did you mean "{close}"?')


def explain_refusal(
    words: Sequence[TaggedWord], failure: NoParse | WordError, grammar: Grammar
) -> WordError:
    unknown = [at for at, word in enumerate(words) if not word.is_known]
    if words and (typo := misspelling(words, unknown, math.inf, grammar)):
        return typo
    if isinstance(failure, WordError):
        return failure
    position = failure.position
    found = f"unexpected {quoted(words[position].text)}" if words[position:] else None
    advice = _known_cause(words, position) or _repair(words, position, grammar)
    advice = advice or _general_advice(words, position)
    return WordError(position, f"{found or 'the sentence ends too soon'}; {advice}")


def _known_cause(words: Sequence[TaggedWord], position: int) -> str | None:
    seen = [word.lower for word in words[: position + 1]]
    last = seen[-1] if words[position:] else ""
    if {"and", "or"} <= {*seen} and last in ("and", "or"):
        return 'a sentence cannot mix "and" with "or" unless "both" or "either" fixes the grouping'
    if last == ".":
        return "give one sentence at a time, or one a line with --file"
    if last and not any(map(str.isalnum, last)) and last != ",":
        return "this sign has no reading, so say it in words"
    if seen and seen[0] in ("who", "what", "which", "why", "how", "where"):
        return "only a question that is answered by yes or no can be read; write a statement"
    return None


def _repair(words: Sequence[TaggedWord], position: int, grammar: Grammar) -> str | None:
    """The best of the sentences that have one word fewer, or one more, near the fault."""
    if len(words) > _REPAIR_WORDS:
        return None
    near = range(max(0, position - _REPAIR_REACH), min(position + 1, len(words)))
    options = [[*words[:at], *words[at + 1 :]] for at in near if words[at].lower != "not"]
    for text in _INSERTIONS if words[position:] else ():
        options.append([*words[:position], _word(text, grammar), *words[position:]])
    costs = [(cost_per_word(_cost(each, grammar), each), each) for each in options if each]
    cost, best = min(costs, key=lambda pair: pair[0], default=(math.inf, []))
    if cost > _PLAIN_COST:
        return None
    wording = " ".join(word.text for word in best)
    for clitic in (",", "'s", "n't"):
        wording = wording.replace(f" {clitic}", clitic)
    return f'this would be read: "{wording}"'


def _general_advice(words: Sequence[TaggedWord], position: int) -> str:
    if not any(_VERBS & word.tags.keys() for word in words):
        return 'it needs a verb with a tense, such as "is" or "sings"'
    if not words[position:]:
        return "finish its last phrase"
    return "write a subject and then a verb, and give each further clause a sentence of its own"
