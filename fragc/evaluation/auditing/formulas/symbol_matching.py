"""Defines a formula's symbols by the words of a sentence: EatsRawFish(x) by eat, raw and fish.

Authors of formulas pack a phrase into one predicate, where fragc has an atom for each word. A
symbol is matched only if just one group of the sentence's atoms has exactly its words.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from fragc.english.words.lexicon import Lexicon
from fragc.logic.formulas import (
    Atom,
    Constant,
    Equals,
    Formula,
    Not,
    Quantified,
    Quantifier,
    Term,
    Variable,
    conjoin,
    quantify,
)
from fragc.logic.signatures import Signature, signature_of
from fragc.logic.traversal import children, map_children, map_terms

_WORD = re.compile(r"[^\W_]+")
_WORD_BREAK = re.compile(r"(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|(?<=[a-z])(?=\d)")
# Authors keep or drop these at will, and fragc's symbols mark tense with some of them.
_EMPTY_WORDS = frozenset("a an the some s is are be was were did does will of by".split())
_NEGATIONS = ("not", "non")


class Definition(NamedTuple):
    """The symbol holds of `parameters` if all `atoms` do, for some values of other variables."""

    parameters: tuple[Term, ...]
    atoms: tuple[Atom, ...]
    is_negated: bool = False

    def of(self, arguments: Sequence[Term]) -> Formula:
        values = dict(zip(self.parameters, arguments, strict=True))
        own = {term: None for atom in self.atoms for term in atom.arguments if term not in values}
        inner = [term for term in own if isinstance(term, Variable)]
        formula = conjoin(map_terms(atom, lambda t: values.get(t, t)) for atom in self.atoms)
        for variable in reversed(inner):
            formula = quantify(Quantifier.SOME, variable, formula)
        return Not(formula) if self.is_negated else formula

    def reversed(self) -> Definition:
        return self._replace(parameters=self.parameters[::-1])


class Matching(NamedTuple):
    predicates: Mapping[str, Definition]
    constants: Mapping[str, str]

    def applied(self, formula: Formula) -> Formula:
        if not isinstance(formula, Atom | Equals):
            return map_children(formula, self.applied)
        formula = map_terms(formula, self._term)
        if isinstance(formula, Atom) and formula.predicate in self.predicates:
            return self.predicates[formula.predicate].of(formula.arguments)
        return formula

    def _term(self, term: Term) -> Term:
        is_constant = isinstance(term, Constant)
        return Constant(self.constants.get(term.name, term.name)) if is_constant else term

    def with_other_orders(self) -> Iterator[tuple[str, Matching]]:
        """Nothing says whether Author(x, y) makes x or y the author."""
        for symbol, definition in self.predicates.items():
            if len(definition.parameters) > 1:
                predicates = {**self.predicates, symbol: definition.reversed()}
                yield symbol, self._replace(predicates=predicates)


def match_symbols(written: Signature, english: Formula, lexicon: Lexicon) -> Matching:
    """Matches those symbols of `written` that `english` lacks."""
    own, sentence = signature_of(english), _Sentence(english, lexicon)
    predicates = {
        symbol: definition
        for symbol, arity in written.predicates.items()
        if symbol not in own.predicates and (definition := sentence.definition(symbol, arity or 0))
    }
    free = [name for name in own.constants if name not in written.constants]
    options = {
        symbol: [name for name in free if _may_name(symbol, name)]
        for symbol in written.constants
        if symbol not in own.constants
    }
    claimed = [name for names in options.values() for name in names]
    constants = {
        symbol: names[0]
        for symbol, names in options.items()
        if len(names) == 1 and claimed.count(names[0]) == 1
    }
    return Matching(predicates, constants)


def _words_in(symbol: str) -> list[str]:
    words = _WORD.findall(_WORD_BREAK.sub(" ", symbol).lower())
    return [word for word in words if word not in _EMPTY_WORDS] or words


def _may_name(symbol: str, name: str) -> bool:
    """By the whole name, or by one word of it, as `nadal` is Rafael Nadal."""
    letters, words = "".join(_words_in(symbol)), _words_in(name)
    whole = "".join(_WORD.findall(name.lower().removeprefix("the_")))
    is_short = name[0].isupper() and letters in (words[0], words[-1])
    # A constant cannot start with a digit in most notations, so 1996 is written y1996.
    is_number = whole.isdecimal() and letters[1:] == whole
    return letters in ("".join(words), whole) or is_short or is_number


class _Sentence:
    def __init__(self, formula: Formula, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._indefinites: set[Term] = set()
        self._atoms = list(dict.fromkeys(self._atoms_apart(formula, {}, count())))

    def _atoms_apart(
        self, formula: Formula, names: Mapping[Term, Term], numbers: Iterator[int]
    ) -> Iterator[Atom]:
        """Each quantifier gets a variable of its own, unlike those of any written formula."""
        if isinstance(formula, Quantified):
            names = {**names, formula.variable: Variable(f"_v{next(numbers)}")}
            # "Has no hat" and "does not have a hat" are both "every hat is not had".
            plain = Quantifier.ALL if isinstance(formula.scope, Not) else Quantifier.SOME
            if formula.kind is plain:
                self._indefinites.add(names[formula.variable])
        if isinstance(formula, Atom):
            yield Atom(formula.predicate, tuple(names.get(t, t) for t in formula.arguments))
        for child in children(formula):
            yield from self._atoms_apart(child, names, numbers)

    def _stems(self, symbol: str) -> frozenset[str]:
        return frozenset(map(self._stem, _words_in(symbol)))

    def _stem(self, word: str) -> str:
        """One spelling for all forms of a word. It need not be the right lemma."""
        lexicon = self._lexicon
        verb, noun = lexicon.stems(word, "verb"), lexicon.stems(word, "noun")
        singular = next(iter(verb.likely if verb.known and verb.likely else noun.likely), word)
        return lexicon.other_tense_of(singular) or singular

    def definition(self, symbol: str, arity: int) -> Definition | None:
        words = _words_in(symbol)
        found = self._definitions(symbol, arity)
        if not found and words[1:] and words[0] in _NEGATIONS:
            positive = self._definitions("_".join(words[1:]), arity)
            # In NonRareMetal, "non" may deny one word or both.
            found = [each._replace(is_negated=True) for each in positive if len(each.atoms) == 1]
        places = [Variable(f"p{at}") for at in range(arity)]
        distinct = {each.of(places): each for each in found}
        return next(iter(distinct.values())) if len(distinct) == 1 else None

    def _definitions(self, symbol: str, arity: int) -> list[Definition]:
        stems, letters = self._stems(symbol), "".join(_words_in(symbol))
        places = tuple(Variable(f"_p{at}") for at in range(arity))
        found = []
        for atom in self._atoms:
            is_alike = self._stems(atom.predicate) == stems
            is_alike = is_alike or "".join(_words_in(atom.predicate)) == letters
            if is_alike and len(atom.arguments) == arity:
                definition = Definition(places, (Atom(atom.predicate, places),))
                is_passive = _ends_in_by(symbol) and not _ends_in_by(atom.predicate)
                found.append(definition.reversed() if is_passive else definition)
        if found or arity != 1:
            return found
        fitting = [atom for atom in self._atoms if self._stems(atom.predicate) <= stems]
        roots = {term: None for atom in fitting for term in atom.arguments}
        return [each for root in roots if (each := self._phrase_about(root, fitting, stems))]

    def _phrase_about(
        self, root: Term, fitting: Sequence[Atom], stems: frozenset[str]
    ) -> Definition | None:
        """The atoms that hang from `root`, if their words and names are just the symbol's."""

        def names_in(atom: Atom) -> set[str]:
            names = (t.name for t in atom.arguments if isinstance(t, Constant) and t != root)
            return {stem for name in names for stem in self._stems(name)}

        left = [atom for atom in fitting if names_in(atom) <= stems]
        while outer := self._outer_variables(root, left):
            left = [atom for atom in left if outer.isdisjoint(atom.arguments)]
        reached, atoms = {root}, list[Atom]()
        while linked := [atom for atom in left if not reached.isdisjoint(atom.arguments)]:
            atoms += linked
            reached |= {t for atom in linked for t in atom.arguments if isinstance(t, Variable)}
            left = [atom for atom in left if atom not in linked]
        said = {stem for atom in atoms for stem in self._stems(atom.predicate) | names_in(atom)}
        return Definition((root,), tuple(atoms)) if said == stems else None

    def _outer_variables(self, root: Term, atoms: Sequence[Atom]) -> set[Term]:
        """A symbol can hide only an indefinite noun phrase, and only the whole of it."""
        described = {atom.arguments[0] for atom in atoms if len(atom.arguments) == 1}
        elsewhere = {term for atom in self._atoms if atom not in atoms for term in atom.arguments}
        variables = {t for atom in atoms for t in atom.arguments if isinstance(t, Variable)}
        return set[Term](variables) - {root} - (described & self._indefinites - elsewhere)


def _ends_in_by(symbol: str) -> bool:
    return _WORD.findall(_WORD_BREAK.sub(" ", symbol).lower())[-1:] == ["by"]
