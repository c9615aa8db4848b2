"""Every syntax tree of a sentence, from Lark's Earley parser."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from lark import Token
from lark.lexer import Lexer

from fragc import limits

from .syntax import Leaf, Phrase, WordError

Parts = tuple[Phrase | Leaf, ...]


class AnyOf(str):
    """The type of a token that is equal to each of the terminals that its word may be."""

    names: frozenset[str]

    def __new__(cls, names: Sequence[str]) -> AnyOf:
        own = super().__new__(cls, "|".join(names))
        own.names = frozenset(names)
        return own

    def __eq__(self, other: object) -> bool:
        return other in self.names

    __hash__ = str.__hash__


class GivenTokens(Lexer):
    """Words are classed before they reach Lark, so its own lexer is never run."""

    def __init__(self, _: object) -> None:
        pass

    def lex(self, tokens: Any, *_: Any) -> Iterator[Token]:
        yield from tokens


def trees_in(
    root: Any, leaf: Callable[[str, int], Leaf], close: Callable[[Any, Parts], Parts]
) -> list[Parts]:
    """Unpack a forest. `close` turns a rule and its parts into what the rule gives its parent."""
    unpacked: dict[int, list[Parts]] = {}

    def ways(node: Any) -> list[Parts]:
        if node is None:
            return [()]
        if id(node) not in unpacked:
            found: dict[Parts, None] = {}
            for packed in node.children:
                if hasattr(packed.right, "token"):
                    done = node.s[1] if node.is_intermediate else len(packed.rule.expansion)
                    terminal = packed.rule.expansion[done - 1].name
                    rights: list[Parts] = [(leaf(terminal, packed.right.token.value),)]
                else:
                    rights = ways(packed.right)
                for left in ways(packed.left):
                    for right in rights:
                        parts = left + right
                        found[parts if node.is_intermediate else close(packed.rule, parts)] = None
                    if len(found) > limits.PARSES:
                        raise WordError(
                            node.start,
                            f"the sentence has more parses than the limit of {limits.PARSES:,};"
                            " divide it into shorter ones",
                        )
            unpacked[id(node)] = list(found)
        return unpacked[id(node)]

    return ways(root)
