"""Reading one sentence of a passage as prose. Its formula must be a conjunction of facts."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property

from fragc.english.reading.prose.parsing import RIVAL_MARGIN, ProseParses, error_at, parse_prose
from fragc.english.reading.prose.texts import ProseText
from fragc.english.semantics.discourse.records import HOLDER, Description
from fragc.english.semantics.discourse.simplification import simplified
from fragc.english.semantics.interpretation import ProseOptions, SentenceFault
from fragc.english.syntax.grammars import bundled_grammar
from fragc.errors import FragcError, quoted
from fragc.logic.formulas import Atom, Constant, Formula, symbol_for
from fragc.logic.notes import Note
from fragc.logic.signatures import signature_of
from fragc.logic.traversal import substitute

from .fact_records import (
    Fact,
    FactSentence,
    NotPlainFact,
    PassageStyle,
    literals_of,
    unclear,
    why_not,
)
from .symbol_uses import uses_in

_PRONOUNS = frozenset("he she it they we this that these those".split())
# A parse that costs less than this more than the best is no worse.
_TIE = 0.05
# The middle of a list of names, each of one word.
_LONG_LIST = re.compile(r"(?<=, )(?:[A-Z]\w*, ){2,}(?=[A-Z]\w*,? (?:and|or) [A-Z])")


def has_parse_with(words: set[str], text: str, style: PassageStyle) -> bool:
    """Whether one of the best parses has only these predicates."""
    try:
        candidates = parse_prose(text, bundled_grammar("prose", style.lexicon)).candidates
    except FragcError:
        return False
    near = (each for each in candidates if each.cost < candidates[0].cost + RIVAL_MARGIN)
    return any(signature_of(each.formula).predicates.keys() <= words for each in near)


def read_in_prose(text: str, style: PassageStyle) -> FactSentence:
    """It raises `NotPlainFact` only if the sentence is plainly English, and states no facts."""
    lists: dict[str, tuple[str, ...]] = {}

    def shortened(found: re.Match[str]) -> str:
        """One name stands for the middle of a list, and spaces keep each word in its place."""
        names = tuple(found[0].removesuffix(", ").split(", "))
        if len(re.findall(rf"\b{names[0]}\b", text)) > 1:
            return found[0]
        lists[names[0]] = names
        return f"{names[0]},".ljust(len(found[0]))

    parses = parse_prose(_LONG_LIST.sub(shortened, text), bundled_grammar("prose", style.lexicon))
    if not parses.is_plain:
        raise FragcError("its best parse is an unusual one", text)
    words, tree, _ = parses.candidates[0].parsed
    for terminal, at in tree.leaves():
        if at and terminal == "ADJECTIVE" and style.lexicon.has(words[at].text, "name"):
            raise FragcError(f"{quoted(words[at].text)} is a name, and no adjective", text)
    if parses.tokens.is_question:
        raise NotPlainFact("it is a question", text)
    return _ProseFacts(text, parses, style, lists).sentence()


class _ProseFacts:
    def __init__(
        self, text: str, parses: ProseParses, style: PassageStyle, lists: dict[str, tuple[str, ...]]
    ) -> None:
        self._text, self._lists, self._style = text, lists, style
        try:
            self._prose = ProseText({0: parses}, ProseOptions(style.lexicon))
        except SentenceFault as fault:
            raise error_at(parses.tokens, fault.error) from None
        self._discourse = self._prose.usual.discourse
        self._uses = uses_in(self._discourse)
        self._descriptions = {each.symbol: each for each in self._discourse.descriptions.values()}

    def sentence(self) -> FactSentence:
        formula = self._prose.usual.formulas[0]
        facts = self._facts(formula)
        if facts is None:
            raise NotPlainFact(why_not(formula), self._text)
        notes = list(self._on_other_readings(formula))
        described = [found for each in self._descriptions.values() if (found := self._fits(each))]
        facts += [fact for _, own in described for fact in own]
        named = (n for fact in facts for e in fact.arguments if not isinstance(e, str) for n in e)
        names = sorted(dict.fromkeys(named), key=self._first_mention)
        doubts = (doubt for _, doubt in self._prose.doubts() if not doubt.only_if_neutral)
        notes += [Note("word", each.message) for each in doubts]
        return FactSentence(names, facts, notes=notes, described=described)

    def _facts(self, formula: Formula) -> list[Fact] | None:
        facts = []
        for literal in literals_of(formula):
            atom, denied = literal or (None, False)
            if not isinstance(atom, Atom) or atom.predicate not in self._uses:
                return None
            use = self._uses[atom.predicate]
            if use.lacks_object:  # It may be on the next line.
                raise FragcError(f"{quoted(use.word)} needs an object", self._text)
            constants = [each for each in atom.arguments if isinstance(each, Constant)]
            repeated = next((e for e in constants if constants.count(e) > 1), None)
            # In "Al, Bo and Cy talk to themselves", each name goes with itself.
            for own in self._names(repeated) if repeated else [""]:
                arguments = (
                    (own,)
                    if e == repeated
                    else self._names(e)
                    if isinstance(e, Constant)
                    else e.name
                    for e in atom.arguments
                )
                facts.append(Fact(use, tuple(arguments), denied))
        return facts

    def _on_other_readings(self, formula: Formula) -> Iterator[Note]:
        """A passage states facts, so a reading that states none is not meant."""
        best = self._prose.best[0]
        for variation in self._prose.variations():
            if variation.kind not in ("parse", "pronoun", "strict") or not variation.is_listed:
                continue
            try:
                other = self._prose.interpretation(variation).formulas[0]
            except SentenceFault:
                continue
            if other == formula or not all(
                e and isinstance(e[0], Atom) for e in literals_of(other)
            ):
                continue
            if dict(variation.parses).get(0, best).cost < best.cost + _TIE:
                raise unclear(formula, other, self._text)
            yield Note("parse", f"{quoted(self._text)} is read as {formula}, and not as {other}")

    def _fits(self, description: Description) -> tuple[str, list[Fact]] | None:
        """Ida's dog is a dog, and she has it. "The old king" is only a name."""
        if not description.is_unique or description.property is None:
            return None
        if not self._style.odd_names.isdisjoint((description.text, f"T{description.text[1:]}")):
            return None  # The list of people gives it as a name.
        own = Constant(description.symbol)
        facts = self._facts(simplified(substitute(description.property, HOLDER, own)))
        return (description.text, facts) if facts else None

    def _names(self, constant: Constant) -> tuple[str, ...]:
        symbol = constant.name
        if symbol in _PRONOUNS:
            raise NotPlainFact(f"{quoted(symbol)} refers to no one in its own sentence", self._text)
        if symbol in self._descriptions:
            return (self._descriptions[symbol].text,)
        name = next(self._spellings(symbol), symbol.replace("_", " "))
        if "," in name and not any(map(str.isdigit, name)):
            cause = f'{quoted(name)} may be one name or two; drop the comma, or add "and"'
            raise NotPlainFact(cause, self._text, max(self._text.find(name), 0))
        return self._lists.get(symbol) or (name,)

    def _spellings(self, symbol: str) -> Iterator[str]:
        """A name as the text has it: "Jean-Luc" for Jean_Luc."""
        pattern = r"[\W_]+".join(map(re.escape, symbol.split("_")))
        found = (" ".join(each.split()) for each in re.findall(pattern, self._text))
        return (each for each in found if symbol_for(each) == symbol)

    def _first_mention(self, name: str) -> int:
        return self._offsets.get(name.removeprefix("the ").split()[0], len(self._text))

    @cached_property
    def _offsets(self) -> dict[str, int]:
        words = list(re.finditer(r"\w+(?:['-](?!s\b)\w+)*", self._text))
        return {each[0]: each.start() for each in reversed(words)}
