"""Splits the facts of a reply into statements, and gives each word its role."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from enum import Enum, auto
from typing import NamedTuple

from .word_forms import word_forms


class WordRole(Enum):
    NAME = auto()  # Any word that is none of the others.
    PROPERTY = auto()
    RELATION = auto()
    BE = auto()
    NOT = auto()
    NON = auto()
    AND = auto()
    OR = auto()
    COMMA = auto()
    COLON = auto()
    OPEN = auto()
    CLOSE = auto()
    ARROW = auto()
    ARTICLE = auto()
    PEOPLE = auto()
    EVERYONE = auto()
    NO_ONE = auto()
    NO = auto()
    THERE = auto()
    WHO = auto()
    PRONOUN = auto()
    REFLEXIVE = auto()
    TRUE = auto()
    FALSE = auto()
    OTHER = auto()  # A function word that no plain fact has.
    END = auto()


class FactToken(NamedTuple):
    """`value` is the predicate of a property or a relation, or else the word in lower case.

    `is_only` marks the word after "only", or for a property after "the only".
    """

    role: WordRole
    value: str
    is_only: bool = False


END = FactToken(WordRole.END, "")
_FUNCTION_WORDS = {
    word: FactToken(role, word)
    for role, words in {
        WordRole.BE: "is are",
        WordRole.NOT: "not neither ¬ ~ ! cannot",
        WordRole.AND: "and but & ∧",
        WordRole.OR: "or nor",
        WordRole.COMMA: ",",
        WordRole.COLON: ": =",
        WordRole.OPEN: "( [",
        WordRole.CLOSE: ") ]",
        WordRole.ARROW: "->",
        WordRole.PEOPLE: "people person persons individuals individual domain universe",
        WordRole.EVERYONE: "everyone everybody anyone anybody",
        WordRole.NO_ONE: "no_one nobody none nothing empty",
        WordRole.NO: "no",
        WordRole.THERE: "there",
        WordRole.WHO: "who",
        WordRole.PRONOUN: "he she they",
        WordRole.REFLEXIVE: "himself herself themself themselves itself self",
        WordRole.TRUE: "true yes",
        WordRole.FALSE: "false",
        WordRole.OTHER: """
            every each all some any most if then unless whether either maybe perhaps possibly
            alternatively else other others it this that these those we premise premises sentence
            sentences hypothesis of to by for with check note verification someone something ? /
        """,
    }.items()
    for word in words.split()
}
# These state no fact of their own.
_FILLERS = frozenset(
    "the does do both also only just still now too named called let exactly".split()
)
_REWRITES = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in (
        # A bullet or a line's number.
        (r"\A\s*+(?:[-•>+] |\d++\) )", ""),
        (r"n['’]t\b", " not"),
        (r"\bno[ -]one\b", "no_one"),
        (r"\bno longer\b", "not"),
        (r"\bas well as\b", "and"),
        (r"\b(he|she|there|who)['’]s\b", r"\1 is"),
        (r"\b(?:neither|none) of (?:them|the two)\b", "neither"),
        (r"\b(?:both|each|all) of them\b", "they"),
        (r"\b(?:and|but) (?:nothing|no_one|nobody) (?:else|more)\s*+\Z", ""),
        (r"\A\s*+a (?:group|world) (?:with|of)\b", "there is"),
        # "Person 1" and "person B" are names.
        (r"\b(person|individual) (\d++|(?-i:[A-Z]))\b", r"\1_\2"),
        (r" in (?:a|the|this) (?:group|world)\b", " "),
        (r"\b(?:predicates|facts|relations|properties):", " "),
        (r"\{ ?\}|\[ ?\]", " none "),
        # A dash, where a colon could be: "Al – judge, tall"
        (r" [-–—] ", ": "),
    )
]
# "Al is tall, so ..." and "Al is tall (by premise 2)"
_REASON = re.compile(r" (?:so|because|since|which|as|hence|thus|therefore) ", re.IGNORECASE)
_BRACKETS = re.compile(r" \(([^(), ]{1,40}+ [^()]{1,200}+)\)")
_STATEMENT = re.compile(r"[^.;\n]++")
_TOKEN = re.compile(r"->|\w++(?:['’-]\w++)*+|[][(),:=¬~!&∧?/]")
_NO = frozenset("false no f n 0 ✗ ✘ ❌ none".split())
_YES = frozenset("true yes t y 1 ✓ ✔ ✅ x".split())
# A heading is repeated for each of its cells, so a long one would multiply the work.
_LONGEST_HEADING = 40
_TABLE = re.compile(r"(?:^[ \t]*+\|[^\n]*+\n?){2,}+", re.MULTILINE)


class FactStatement(NamedTuple):
    """`asides` are its reasons and its remarks in brackets."""

    tokens: list[FactToken]
    asides: list[list[FactToken]]
    start: int
    end: int


class FactTokenizer:
    """`names` are the people whom the problem names, as symbols."""

    def __init__(self, arities: Mapping[str, int], names: Iterable[str]) -> None:
        self._predicates = {
            form: FactToken(WordRole.PROPERTY if arities[own] == 1 else WordRole.RELATION, own)
            for form, own in word_forms(arities).items()
        }
        self._names = {name: FactToken(WordRole.NAME, name.lower()) for name in names}
        self._compounds = [each for each in (*self._names, *self._predicates) if "_" in each]

    def statements(self, text: str) -> Iterator[FactStatement]:
        text, end = self.with_compounds_joined(text), 0
        for table in _TABLE.finditer(text) if "|" in text else ():
            yield from self._statements(text, end, table.start())
            for row in _rows_as_statements(table[0]):
                yield self._statement(row, *table.span())
            end = table.end()
        yield from self._statements(text, end, len(text))

    def with_compounds_joined(self, text: str) -> str:
        """Writes "Mary Jane" as the one word Mary_Jane, which keeps the text's length."""
        for compound in self._compounds:
            spaced = "[ -]".join(map(re.escape, compound.split("_")))
            text = re.sub(rf"\b{spaced}\b", compound, text, flags=re.IGNORECASE)
        return text

    def _statements(self, text: str, start: int, end: int) -> Iterator[FactStatement]:
        for found in _STATEMENT.finditer(text, start, end):
            statement = self._statement(found[0], *found.span())
            if statement.tokens or statement.asides:
                yield statement

    def _statement(self, text: str, start: int, end: int) -> FactStatement:
        for pattern, replacement in _REWRITES:
            text = pattern.sub(replacement, text)
        pieces = _BRACKETS.split(text)
        main, *asides = _REASON.split("".join(pieces[::2]))
        asides += [part for each in pieces[1::2] for part in _REASON.split(f" {each}")]
        return FactStatement(self._tokens(main), list(map(self._tokens, asides)), start, end)

    def _tokens(self, text: str) -> list[FactToken]:
        tokens: list[FactToken] = []
        before = last = ""
        for written in _TOKEN.findall(text):
            word = written.lower()
            token = self._names.get(written) or self._predicates.get(word)
            count = len(tokens)
            if token := token or _FUNCTION_WORDS.get(word):
                tokens.append(token)
            elif word.startswith("non") and (rest := self._predicates.get(word[3:].lstrip("-_"))):
                tokens += [FactToken(WordRole.NON, "non"), rest]
            elif word in ("a", "an"):
                tokens.append(FactToken(WordRole.ARTICLE, word))
            elif word not in _FILLERS:
                tokens.append(FactToken(WordRole.NAME, word))
            if last == "only" and len(tokens) > count:
                is_only = before == "the" or tokens[count].role is not WordRole.PROPERTY
                tokens[count] = tokens[count]._replace(is_only=is_only)
            before, last = last, word
        # Models like to call people a, b and c.
        for at, token in enumerate(tokens):
            if token.role is WordRole.ARTICLE:
                after = tokens[at + 1].role if at + 1 < len(tokens) else WordRole.END
                if after not in (WordRole.PROPERTY, WordRole.NON, WordRole.NAME, WordRole.PEOPLE):
                    tokens[at] = FactToken(WordRole.NAME, token.value)
        return tokens


def _rows_as_statements(table: str) -> Iterator[str]:
    """A table has a row for each person and a column for each word, or the other way round."""
    lines = (line.strip().strip("|").split("|") for line in table.splitlines())
    header, *rows = ([cell.strip() for cell in line] for line in lines)
    for first, *cells in rows:
        yield from cells[len(header) - 1 :]
        for heading, cell in zip(header[1:], cells, strict=False):
            own, other = first[:_LONGEST_HEADING], heading[:_LONGEST_HEADING]
            if cell.lower() in _YES:
                yield f"{other}: {own}"
            elif cell.strip("-–: ") and cell.lower() not in _NO:
                yield f"{own}: {other} {cell}"
