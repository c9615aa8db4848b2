"""Sentence forms: a pattern with its lowering and its English, each made once for many rows."""

from __future__ import annotations

import re
from collections.abc import Hashable, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import compress, product
from typing import NamedTuple

from fragc.datasets.tasks.clause_meanings import formula_text
from fragc.datasets.words import DeclaredForms, Word, WordKind
from fragc.english.reading.sentences import analyse
from fragc.english.syntax.grammars import Grammar, load_grammar
from fragc.english.words.spelling import article_for
from fragc.english.writing.derivations import either_number, template_of
from fragc.english.writing.realisation import Filler, Gap, capitalised
from fragc.english.writing.verbalizer import in_fragments
from fragc.errors import FragcError
from fragc.logic.formulas import And, Formula, Not, Or, symbol_for
from fragc.logic.printing.escapes import escape_for_nltk

from .ground.skeletons import lowering_of
from .patterns import Pattern

# Words with one part of speech and regular forms, for which each form is verbalised once.
_STAND_INS = {
    WordKind.NOUN: "juror cynic poet scholar musician teacher",
    WordKind.ADJECTIVE: "happy tall honest polite",
    WordKind.VERB: "warn admire greet despise",
    WordKind.NAME: "Alan Tony Rudolph Nolan Lloyd Hugh",
}
# The place of a word's nltk symbol among its spellings, after those that `Filler` numbers.
_SYMBOL = len(Filler)
# One is a strange way to say "no", and the other may be read as "anyone who".
_MISLEADING = re.compile(r"[Ff]ewer than one|[Ss]ome(one|thing) (who|that)")


class Phrasing(NamedTuple):
    """A sentence and its nltk formula as format strings, which take `spellings` of each word."""

    english: str
    nltk: str
    grammar: Grammar


def spellings(word: Word) -> tuple[str, ...]:
    """Only nouns have an article in a vocabulary, but "an honest judge" takes the adjective's."""
    if word.kind is WordKind.ADJECTIVE and not word.article:
        word = word._replace(article=article_for(word.base))
    return *word.forms, escape_for_nltk(symbol_for(word.lemma))


class SentenceForm:
    """A pattern of one fragment. Get it from `form_of`, since forms are compared by identity."""

    def __init__(self, pattern: Pattern, grammar: Grammar) -> None:
        self.pattern, self.grammar = pattern, grammar
        self.skeleton, self.literals, self.names = lowering_of(pattern.formula)

    @cached_property
    def negation(self) -> SentenceForm:
        return form_of(self.pattern._replace(formula=Not(self.pattern.formula)), self.grammar)

    @cached_property
    def phrasing(self) -> Phrasing | None:
        """Its wording in the fragment, or else as a syllogistic sentence, if it has either.

        Most fragments cannot say "Every judge is an artist", and little follows without such
        premises.
        """
        own = _phrasing(self.pattern, self.grammar)
        return own or _phrasing(self.pattern, load_grammar("syllogistic"))

    @cached_property
    def slot_classes(self) -> Sequence[Hashable]:
        """Words may be swapped between slots of one class, and no count or length will change.

        Such slots agree in kind and polarity, and in how the word is negated and spelt.
        """
        assert self.phrasing is not None
        english, nltk, _ = self.phrasing
        return [
            (
                kind,
                tuple(is_positive for own, is_positive in self.literals if own == slot),
                tuple(re.findall(rf"(-?)\{{{slot}\[", nltk)),
                tuple(re.findall(rf"(non-|not )?\{{{slot}\[(\d)", english)),
            )
            for slot, kind in enumerate(self.pattern.slots)
        ]


def form_of(pattern: Pattern, grammar: Grammar) -> SentenceForm:
    return _cached_form(pattern, grammar, repr(pattern.formula))


@lru_cache(maxsize=2**15)
def _cached_form(pattern: Pattern, grammar: Grammar, _tree: str) -> SentenceForm:
    """Equal formulas may be grouped differently, and rows must not depend on which came first."""
    return SentenceForm(pattern, grammar)


class FilledForm(NamedTuple):
    """A sentence of a problem: a form, and the number of the symbol in each of its slots.

    A name's number is also that of its individual. No two sentences of a problem share a Skolem
    constant or function, so each says where its own begin.
    """

    form: SentenceForm
    symbols: tuple[int, ...]
    first_witness: int = 0
    first_function: int = 0

    def with_symbol(self, slot: int, symbol: int) -> FilledForm:
        return self._replace(symbols=(*self.symbols[:slot], symbol, *self.symbols[slot + 1 :]))


def _phrasing(pattern: Pattern, grammar: Grammar) -> Phrasing | None:
    """Verbalises the pattern with stand-ins, and returns the template that gave that sentence."""
    unused = {kind: own.split() for kind, own in _STAND_INS.items()}
    if any(pattern.slots.count(kind) > len(own) for kind, own in unused.items()):
        return None
    lemmas = [unused[kind].pop(0) for kind in pattern.slots]
    words = [
        Word(kind, lemma, lemma, lemma + "s" * (kind is not WordKind.ADJECTIVE), "", "him", 0)
        for kind, lemma in zip(pattern.slots, lemmas, strict=True)
    ]
    glossary = DeclaredForms(words)
    formula = pattern.filled(lemmas)
    try:
        sentence = in_fragments(formula, grammar, glossary)
    except FragcError:
        return None
    if not _is_plain(sentence, formula):
        return None
    analysis = analyse(sentence, grammar)
    slots = {int(at): lemmas.index(e) for at, e in analysis.symbols.items() if e in lemmas}
    # Before a noun, an adjective has a second sense: a tall jockey need not be tall.
    terminals = analysis.shape.terminals
    if grammar.is_bundled and any(terminals[at] == "ADJECTIVE" for at in slots):
        return None
    nltk = re.sub(
        rf"\b({'|'.join(lemmas)})\b",
        lambda found: f"{{{lemmas.index(found[1])}[{_SYMBOL}]}}",
        formula_text(analysis.formula),
    )
    spelt = [spellings(word._replace(article=glossary.article(word.lemma))) for word in words]
    heads = either_number(analysis.shape.parse)
    for numbers in product((False, True), repeat=len(heads)):
        template = template_of(analysis.shape.parse, list(compress(heads, numbers)))
        english = _format_string(template, slots)
        if english and capitalised(english.format(*spelt)) == sentence:
            return Phrasing(english, nltk, grammar)
    return None


def _is_plain(sentence: str, formula: Formula) -> bool:
    """One reading is not enough: a reader must also see at once how the parts are grouped."""
    connectives = sum(word in ("and", "or", "nor") for word in sentence.split())
    return not (
        (connectives and "not the case" in sentence)
        or (connectives > 1 and isinstance(formula, And | Or))
        or _MISLEADING.search(sentence)
    )


def _format_string(template: Sequence[str | Gap], slots: Mapping[int, int]) -> str | None:
    if any(isinstance(each, Gap) and each.position not in slots for each in template):
        return None
    return "".join(
        each if isinstance(each, str) else f"{{{slots[each.position]}[{each.form:d}]}}"
        for each in template
    )
