"""Loading a .lark file, and finding a sentence's syntax tree with it."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from lark import Lark, LarkError, Token, Tree, UnexpectedEOF, UnexpectedToken
from lark.lexer import PatternStr
from lark.parsers.lalr_interactive_parser import InteractiveParser

from fragc import limits
from fragc.errors import FragcError, quoted, require_choice

from .constructions import CONSTRUCTIONS, COORDINATIONS
from .earley import forest_of
from .forests import AnyOf, GivenTokens, Parts, trees_in
from .function_words import OPEN_CLASSES, SPELLINGS
from .lexer import WORD, Classes
from .numerals import value_of
from .syntax import Leaf, Phrase, WordError

FRAGMENTS = ("syllogistic", "relational", "relative", "relative-transitive", "anaphora")
WIDER = ("counting", "rules", "full")
BUNDLED = (*FRAGMENTS, "all", *WIDER)
ALIASES = {"re-syl": "relational", "rel": "relative", "rel-tv": "relative-transitive"}
END = "$END"
# A word that fits two classes forks the parse. Real sentences settle a fork within a clause.
_MAX_FORKS = 64

# A wheel holds the grammars inside the package; a checkout has them beside it.
_PACKAGE = Path(__file__).parent.parent
FOLDER = _PACKAGE / "grammars" if (_PACKAGE / "grammars").is_dir() else _PACKAGE.parent / "grammars"


class Rule(NamedTuple):
    construction: str
    symbols: tuple[str, ...]


class NoParse(Exception):
    """No parse gets past word `position`, where one of `expected` would have."""

    def __init__(self, position: int, expected: frozenset[str]) -> None:
        super().__init__(position, expected)
        self.position = position
        self.expected = expected


def _plain(name: str) -> str:
    """A name without the module prefix and template arguments that Lark gives it."""
    return name.partition("{")[0].rpartition("__")[2]


class Grammar:
    def __init__(self, path: Path, source: str) -> None:
        self._origin = path, source
        # The name is written into data sets, so it keeps to what is safe in any format.
        self.name = re.sub(r"^\W+|[^\w .-]", "", path.stem) or "own"
        self.is_bundled = path.parent == FOLDER
        self.is_earley = bool(
            re.search(r"^// *parser: *earley\s*$", source, re.MULTILINE | re.IGNORECASE)
        )
        self._lark = _load(path, source, self.is_earley)
        self.rules: dict[str, list[Rule]] = {}
        # Each of Lark's terminals under the name that the lexer knows it by, and back.
        self._terminals: dict[str, str] = {}
        for terminal in self._lark.terminals:
            if not isinstance(terminal.pattern, PatternStr):
                raise FragcError(
                    f"the terminal {terminal.name} is a pattern; a grammar has only words in"
                    " quotes and the terminals of constructions.lark"
                ).within(str(path))
            if (
                not WORD.fullmatch(terminal.pattern.value)
                or not terminal.pattern.value.isprintable()
            ):
                message = (
                    f"{quoted(terminal.pattern.value)} must be one word; quote each on its own"
                )
                raise FragcError(message).within(str(path))
            self._terminals[terminal.name] = f'"{terminal.pattern.value.lower()}"'
        for rule in self._lark.rules:
            self._add_rule(rule, path)
        self._lark_names: dict[str, list[str]] = {END: [END]}
        for lark_name, terminal_name in self._terminals.items():
            self._lark_names.setdefault(terminal_name, []).append(lark_name)
        self.literals = frozenset(name[1:-1] for name in self._lark_names if name[0] == '"')

    extends_all = False

    def __reduce__(self) -> tuple[Any, ...]:
        """A user's grammar travels as text, since a worker may lack the file."""
        return (_bundled, (self.name,)) if self.is_bundled else (_from_source, self._origin)

    def _add_rule(self, rule: Any, path: Path) -> None:
        origin = str(rule.origin.name)
        construction = _plain(rule.alias or origin)
        symbols = []
        for symbol in rule.expansion:
            name = str(symbol.name)
            if symbol.is_term:
                name = self._terminals.setdefault(name, _plain(name))
                if name[0] != '"' and name not in SPELLINGS and name not in OPEN_CLASSES:
                    raise FragcError(f"no word has the class {name}").within(str(path))
            symbols.append(name)
        passes_through = len(symbols) == 1 and not rule.expansion[0].is_term
        inlined = origin.startswith("_")
        if not (inlined or (symbols and construction in CONSTRUCTIONS) or passes_through):
            raise FragcError(
                f"the rule {quoted(construction)} has no meaning: name it, or give it an alias,"
                f" from {', '.join(CONSTRUCTIONS)}"
            ).within(str(path))
        self.rules.setdefault(origin, []).append(Rule(construction, tuple(symbols)))

    def classes(self, words: Sequence[str], classes: Sequence[Classes]) -> tuple[Classes, ...]:
        """The lexer's classes, with the words that this grammar quotes made function words."""
        if not (self.literals or "NUMBER" in self._lark_names):
            return tuple(classes)
        return tuple(map(self._own_classes, words, classes))

    def _own_classes(self, word: str, kinds: Classes) -> Classes:
        if word.lower() in self.literals:
            return f'"{word.lower()}"', *(kind for kind in kinds if kind in SPELLINGS)
        number = value_of(word) if "NUMBER" in self._lark_names else None
        # A number's value is part of the sentence's shape.
        return kinds if number is None else ("NUMBER", str(number))

    def trees(self, classes: Sequence[Classes], failing_at: int | None = None) -> list[Phrase]:
        """Every tree of an Earley grammar over words of these classes.

        Raises NoParse, which lists all that was expected only if it is `failing_at` that word.
        """
        words = [
            AnyOf([name for kind in kinds for name in self._lark_names.get(kind, ())])
            for kinds in classes
        ]
        try:
            forest = forest_of(self._lark, words, failing_at)
        except (UnexpectedToken, UnexpectedEOF) as error:
            position = error.token.value if isinstance(error, UnexpectedToken) else len(words)
            expected = frozenset(map(self._terminals.__getitem__, error.expected))
            raise NoParse(position, expected) from None

        def close(rule: Any, parts: Parts) -> Parts:
            if rule.origin.name.startswith("_"):
                return parts
            return (_phrase_of(_plain(rule.alias or rule.origin.name), parts),)

        found = trees_in(forest, lambda name, at: Leaf(self._terminals[name], at), close)
        return [tree for (tree,) in found if isinstance(tree, Phrase)]

    def parse(self, classes: Sequence[Classes]) -> Phrase:
        """The one tree over words of these classes. Raises NoParse, or WordError if several."""
        live: list[tuple[InteractiveParser, list[str]]] = [(self._start(), [])]
        forked = False
        for position, kinds in enumerate([*classes, (END,)]):
            names = [name for kind in kinds for name in self._lark_names.get(kind, ())]
            before, live = live, []
            for parser, path in before:
                choices = parser.choices()
                options = [name for name in names if name in choices]
                for name in options:
                    branch, taken = parser, path
                    if len(options) > 1:
                        forked = True
                        branch, taken = parser.copy(deepcopy_values=False), path.copy()
                    try:
                        branch.result = branch.feed_token(Token(name, position))
                    except UnexpectedToken:
                        continue
                    taken.append(name)
                    live.append((branch, taken))
            if not live:
                raise NoParse(position, self._expected([path for _, path in before]))
            if len(live) > (_MAX_FORKS if position < len(classes) else 1):
                raise self._ambiguity(live[0][1], live[1][1])
        parser, path = live[0]
        # Forks share their partial trees, which Lark extends in place, so build the tree anew.
        tree: Any = self._replay(path).result if forked else parser.result
        return self._phrase(tree, 0)

    def accepts(self, classes: Sequence[Classes]) -> bool:
        try:
            (self.trees if self.is_earley else self.parse)(classes)
        except (NoParse, WordError):
            return False
        return True

    def _start(self) -> InteractiveParser:
        return self._lark.parse_interactive("")

    def _replay(self, path: Sequence[str]) -> InteractiveParser:
        parser = self._start()
        for position, name in enumerate(path):
            parser.result = parser.feed_token(Token(name, position))
        return parser

    def _expected(self, paths: Sequence[Sequence[str]]) -> frozenset[str]:
        expected = set()
        for path in paths:
            parser = self._replay(path)
            for name in parser.choices().keys() & {END, *self._terminals}:
                try:
                    parser.copy(deepcopy_values=False).feed_token(Token(name, len(path)))
                except UnexpectedToken:
                    continue
                expected.add(self._terminals.get(name, name))
        return frozenset(expected)

    def _ambiguity(self, first: Sequence[str], second: Sequence[str]) -> WordError:
        position = next(at for at, name in enumerate(first) if name != second[at])
        one, other = (self._terminals[path[position]] for path in (first, second))
        return WordError(position, f"the sentence has two parses: this word is {one} or {other}")

    def _phrase(self, tree: Tree[Token], depth: int) -> Phrase:
        construction = _plain(tree.data)
        if depth > limits.FORMULA_DEPTH:
            raise WordError(0, f"phrases nest deeper than the limit of {limits.FORMULA_DEPTH}")
        parts: list[Phrase | Leaf] = [
            Leaf(self._terminals[child.type], child.value)
            if isinstance(child, Token)
            else self._phrase(child, depth + 1)
            for child in tree.children
        ]
        return _phrase_of(construction, tuple(parts))


def _phrase_of(construction: str, parts: Parts) -> Phrase:
    if construction in CONSTRUCTIONS and not _only_renames(construction, parts):
        return Phrase(construction, parts)
    if len(parts) != 1 or isinstance(parts[0], Leaf):
        raise WordError(0, f"the grammar's rule {quoted(construction)} has no meaning")
    return parts[0]


def _only_renames(construction: str, parts: Sequence[Phrase | Leaf]) -> bool:
    """Whether a rule like `clause: other_clause` just passes on what it holds."""
    only = parts[0] if len(parts) == 1 else None
    return isinstance(only, Phrase) and (
        only.construction == construction or construction in ("clause", *COORDINATIONS)
    )


def _load(path: Path, source: str, is_earley: bool) -> Lark:
    # Neither parser is left to settle a conflict or an ambiguity by itself.
    method = (
        {"parser": "earley", "ambiguity": "forest"}
        if is_earley
        else {"parser": "lalr", "strict": True}
    )
    try:
        return Lark(
            source,
            source_path=str(path),
            import_paths=[str(FOLDER)],
            lexer=GivenTokens,
            keep_all_tokens=True,
            maybe_placeholders=False,
            **method,
        )
    except OSError as error:
        raise FragcError(f"cannot read {error.filename}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise FragcError("the grammar is not UTF-8 text").within(str(path)) from None
    except (LarkError, RecursionError) as error:
        raise FragcError(" ".join(str(error).split())).within(str(path)) from None


class _Full(Grammar):
    """Compiled only once a sentence turns out to lie outside the five fragments."""

    name, is_bundled, is_earley, extends_all = "full", True, True, True

    def __init__(self) -> None:
        pass

    def __getattr__(self, attribute: str) -> Any:
        path = FOLDER / "full.lark"
        if not self.__dict__:
            self.__dict__.update(Grammar(path, path.read_text(encoding="utf-8")).__dict__)
        return object.__getattribute__(self, attribute)


@cache
def _bundled(fragment: str) -> Grammar:
    if fragment == "full":
        return _Full()
    path = FOLDER / f"{fragment}.lark"
    return Grammar(path, path.read_text(encoding="utf-8"))


@lru_cache(maxsize=16)
def _from_source(path: Path, source: str) -> Grammar:
    return Grammar(path, source)


@lru_cache(maxsize=16)
def _from_file(path: str, _modified: int) -> Grammar:
    return _from_source(Path(path), Path(path).read_text(encoding="utf-8-sig"))


def load_grammar(
    fragment: str | None = None, file: str | os.PathLike[str] | None = None
) -> Grammar:
    """A bundled fragment by name or alias, or a user's own file. The default is "full"."""
    if file is None:
        if fragment is not None and fragment not in BUNDLED:
            fragment = ALIASES.get(str(fragment).lower(), str(fragment).lower())
            require_choice("fragment", fragment, BUNDLED)
        return _bundled(fragment or "full")
    if fragment not in (None, "all"):
        raise FragcError("give a fragment or a grammar file, not both")
    try:
        return _from_file(os.path.abspath(file), os.stat(file).st_mtime_ns)
    except OSError as error:
        raise FragcError(f"cannot read {file}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise FragcError("the grammar is not UTF-8 text").within(str(file)) from None


def headline(fragment: str) -> tuple[str, str]:
    """A bundled grammar's opening comment, and the example beside its first clause."""
    lines = (FOLDER / f"{fragment}.lark").read_text(encoding="utf-8").splitlines()
    example = next(line for line in lines if line.startswith("clause:"))
    return lines[0].partition("// ")[2], example.partition("// ")[2]
