"""Saying why a sentence does not parse, and what would."""

from __future__ import annotations

from difflib import get_close_matches

from fragc import limits
from fragc.errors import FragcError, listed, quoted

from .function_words import GENERAL_NOUNS, MODALS, NOT_INTERSECTIVE, RESERVED, SPELLINGS, TERMINALS
from .grammars import END, Grammar, NoParse
from .lexer import Tokens, classes_of
from .lexicon import bundled
from .meaning import PRONOUN_RULE
from .morphology import is_adjective, is_plural_noun
from .numerals import value_of
from .stops import may_be_shortened

_DESCRIPTIONS = {
    "NOUN": "a noun",
    "PROPERTY": "an adjective or a plural noun",
    "VERB": "a verb",
    "INTRANSITIVE": "a verb",
    "ADJECTIVE": "an adjective",
    "NUMBER": "a number",
    "NAME": "a name",
    END: "the end",
}
_DETERMINERS = ("EVERY", "SOME", "NO", "ANY")
# How far before the fault a misspelt function word is sought: one clause.
_REPAIR_REACH = 12
_REPAIR_WORDS = 200
_LITERALS_SHOWN, _OPTIONS_SHOWN = 6, 8


def bare_plural_hint(word: str) -> str:
    return f'a plural subject needs a determiner: "all {word.lower()}" or "some {word.lower()}"'


def explain_failure(
    grammar: Grammar, tokens: Tokens, failure: NoParse, holder: str | None
) -> FragcError:
    """`holder` is a fragment that reads the sentence."""
    position, words = failure.position, tokens.words
    if not words:
        return tokens.error(0, "the sentence has no words")
    if position < len(words) and len(words[position]) > limits.WORD_CHARACTERS:
        message = f"this word is longer than the limit of {limits.WORD_CHARACTERS} characters"
        return tokens.error(position, message)
    found = f"found {quoted(words[position])}" if position < len(words) else "the sentence ends"
    message = f"expected {_describe(failure.expected)}, but {found}"
    if holder is not None:
        where = 'mixes fragments, so it needs "all"' if holder == "all" else f'is in "{holder}"'
        outside = f'the sentence is outside the fragment "{grammar.name}"; it {where}'
        return tokens.error(position, f"{outside}: {message}")
    if grammar.is_earley:
        hint = _wide_hint(words, position)
    else:
        hint = _hint(words, position, failure.expected)
    if hint and len(failure.expected) > _OPTIONS_SHOWN:
        # So long a list would bury the cause.
        message = f"unexpected {quoted(words[position])}" if position < len(words) else found
    return tokens.error(position, f"{message}; {hint}" if hint else message)


def adjective_over_list(tokens: Tokens) -> FragcError | None:
    """For a sentence that has no reading. The parser would stop at some later word."""
    words = tokens.lowered
    for at in range(1, len(words) - 3):
        before, adjective, noun, joint, other = words[at - 1 : at + 4]
        is_list = joint in ("and", "or") and (
            {noun, other} <= bundled().plurals.keys() or {noun, other} <= bundled().singulars.keys()
        )
        if is_list and TERMINALS.get(before) in _DETERMINERS and is_adjective(adjective):
            message = f"it is unclear whether {quoted(adjective)} covers {quoted(other)} too"
            return tokens.error(at, f"{message}; give each noun its own determiner")
    return None


def misspelt_function_word(grammar: Grammar, tokens: Tokens, position: int) -> FragcError | None:
    repair = None if grammar.is_earley else _repair(grammar, tokens, position)
    if repair is None:
        return None
    at, word = repair
    expected, found = _describe(_expected_at(grammar, tokens, at)), quoted(tokens.words[at])
    return tokens.error(at, f'expected {expected}, but found {found}; did you mean "{word}"?')


def _expected_at(grammar: Grammar, tokens: Tokens, position: int) -> frozenset[str]:
    try:
        grammar.parse([*grammar.classes(tokens.words, tokens.classes)[:position], ()])
    except NoParse as failure:
        return failure.expected
    raise AssertionError("a word of no class cannot parse")


def _describe(expected: frozenset[str]) -> str:
    options = []
    for terminal, spellings in SPELLINGS.items():
        if terminal in expected:
            shown = spellings[:1] if terminal in ("NON", "NOT") else spellings
            options += [f'"{word}"' for word in shown if word[0] != "'"]
    literals = sorted(terminal for terminal in expected if terminal[0] == '"')
    options += literals if len(literals) <= _LITERALS_SHOWN else ["another function word"]
    if {"NOUN", "ADJECTIVE"} <= expected:
        expected -= {"PROPERTY"}
    options += [text for terminal, text in _DESCRIPTIONS.items() if terminal in expected]
    return listed(dict.fromkeys(options or ["the end"]), "or")


def _repair(grammar: Grammar, tokens: Tokens, position: int) -> tuple[int, str] | None:
    """A function word close to a word near the fault, with which the sentence parses."""
    words = tokens.words
    if len(words) > _REPAIR_WORDS:
        return None
    is_cased = not (tokens.text.isupper() or tokens.text.istitle())
    for at in range(min(position, len(words) - 1), max(position - _REPAIR_REACH, -1), -1):
        word = words[at].lower()
        if word in RESERVED:
            return None
        is_name = words[at] in bundled().names or (at and words[at] != word and is_cased)
        if word in TERMINALS or is_name or not word.isalpha():
            continue
        for close in get_close_matches(word, [*TERMINALS, *grammar.literals], cutoff=0.5):
            if abs(len(close) - len(word)) > 1 or len(set(close) ^ set(word)) > 2:
                continue
            classes = [*tokens.classes[:at], classes_of(close), *tokens.classes[at + 1 :]]
            if grammar.accepts(grammar.classes([*words[:at], close, *words[at + 1 :]], classes)):
                return at, close
    return None


def _stop_hint(before: str) -> str:
    hint = "give one sentence at a time, or one a line with --file"
    last = before.rpartition(" ")[2]
    return (
        f"{hint}; in a name, write {quoted(last)} with no stop" if may_be_shortened(last) else hint
    )


def _wide_hint(words: list[str], position: int) -> str | None:
    word = words[position].lower() if position < len(words) else ""
    earlier = [each.lower() for each in words[:position]]
    is_before_noun = any(each.lower() in bundled().plurals for each in words[position + 1 :][:1])
    for modifier in sorted(NOT_INTERSECTIVE & {*earlier[-2:], word if is_before_noun else ""}):
        return f"{quoted(modifier)} adds no property to its noun, so it is outside the fragments"
    if {"and", "or"} <= {*earlier, word} and {"both", "either"}.isdisjoint(earlier):
        return 'a sentence cannot mix "and" with "or" unless "both" or "either" fixes the grouping'
    if word == "no" and earlier[-1:] in (["is"], ["are"]):
        return 'write "is not a" or "are not"'
    if not word and earlier[-2:] == ["each", "other"]:
        return '"each other" is outside the fragments; state both directions'
    has_list = any(each.lower() in ("and", "or", "nor") for each in words)
    if earlier[:1] in (["both"], ["neither"], ["either"]) and not has_list:
        return f"{quoted(words[0])} only opens a list here; before a noun write a determiner"
    if value_of(word) is not None:
        return f'a bare number is unclear; write "at least {word}" or "exactly {word}"'
    if word == ".":
        return _stop_hint(words[position - 1])
    if word in NOT_INTERSECTIVE or word in RESERVED or word in MODALS or "'" in word:
        return f"this use of {quoted(word)} is outside the fragments"
    if word.isalpha() and earlier and is_plural_noun(word.capitalize()):
        return f'a plural object needs a determiner: "all {word}" or "some {word}"'
    if word.isalpha() and word not in TERMINALS:
        return (
            "there are no adverbs, an object needs a determiner or a capital letter, and a compound"
            " noun is one word: secret_agent"
        )
    return None


def _hint(words: list[str], position: int, expected: frozenset[str]) -> str | None:
    word = words[position].lower() if position < len(words) else ""
    earlier = [each.lower() for each in words[:position]]
    if word in ("and", "or") and ("or" if word == "and" else "and") in earlier:
        return 'a sentence cannot mix "and" with "or", since the grouping would be unclear'
    if TERMINALS.get(word) == "PRONOUN" and "NAME" in expected and earlier:
        return PRONOUN_RULE
    if words[0].lower() in GENERAL_NOUNS or is_plural_noun(words[0].capitalize()):
        return bare_plural_hint(words[0])
    if word in RESERVED or word in MODALS or "'" in word:
        return f"{quoted(word)} is outside the fragments"
    if word == ".":
        return _stop_hint(words[position - 1])
    if word in ("and", "or") or {"and", "or"} & set(earlier[-3:]):
        return 'in this fragment "and" and "or" join whole sentences'
    if word.isalpha() and word not in TERMINALS and "NAME" in expected:
        return "a name starts with a capital letter, and a noun needs a determiner"
    if "NAME" in expected and earlier:
        return "here every verb takes an object, and a compound noun is one word: secret_agent"
    return None
