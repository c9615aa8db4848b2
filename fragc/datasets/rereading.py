"""Reading generated rows back from their printed English, to verify or explain them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import pyarrow as pa

from ..checking.explanations import explain
from ..english.analysis import Analysis
from ..english.grammars import Grammar
from ..english.passages import read_passage
from ..english.phrasing import Glossary
from ..english.vocabulary import Vocabulary
from ..logic.errors import FragcError, UndecidedError, VerificationError
from ..logic.structures import Structure
from ..proving import verification
from .catalogue import formula_text
from .vocabulary_files import WordList
from .words import Kind

Row = Mapping[str, Any]
_WORD = re.compile(r"\w+")


class _Declared(Glossary):
    """The forms that a vocabulary gives its words, in place of the dictionary's."""

    def __init__(self, vocabulary: WordList) -> None:
        self._words = {word.lemma: word for word in vocabulary.words}

    def may_be_noun(self, lemma: str) -> bool:
        return self._words[lemma].kind is Kind.NOUN

    def complement(self, lemma: str) -> str:
        return f"{self._words[lemma].article} {self._words[lemma].base}".lstrip()

    def third_person(self, lemma: str) -> str:
        return self._words[lemma].inflected

    def pronoun(self, noun_or_name: str) -> str:
        return self._words[noun_or_name].pronoun

    def relative_pronoun(self, noun: str) -> str:
        return "who"


class Rereader:
    def __init__(self, grammars: Sequence[Grammar], negation: str, vocabulary: WordList) -> None:
        self.grammars = grammars
        self._by_name = {grammar.name: grammar for grammar in grammars}
        self._negation = negation
        self._respellings = vocabulary.respellings
        # The parser's dictionary may disagree with a user about an article or a plural.
        self._is_strict = vocabulary.is_bundled
        self._glossary = _Declared(vocabulary)

    def reread(
        self, batch: pa.RecordBatch, to_verify: Iterable[int], explanations: bool
    ) -> list[str]:
        """Verify the rows at these places. Returns every row's explanation, if they are wanted."""
        verified = set(map(int, to_verify))
        places = range(len(batch)) if explanations else sorted(verified)
        found = []
        rows = batch.take(pa.array(places, pa.int64())).to_pylist()
        for place, row in zip(places, rows, strict=True):
            try:
                structure = read_passage(self._regular(row["structure"]))
                analysis = Analysis(
                    self._regular(row["sentence"]),
                    self._by_name[row["fragment"]],
                    self._negation,
                    Vocabulary.of(structure),
                )
                if place in verified:
                    self._verify(row, structure, analysis)
                if explanations:
                    found.append(self._explain(row, structure, analysis))
            except UndecidedError:
                raise
            except FragcError as error:
                raise VerificationError(
                    f"VERIFICATION FAILED on row {row['id']}: {error.message}. This is a fault in"
                    f' fragc; trust none of these rows. The sentence is "{row["sentence"]}", and'
                    f' the passage is "{row["structure"][:2000]}"'
                ) from None
        return found

    def _regular(self, text: str) -> str:
        if not self._respellings:
            return text
        return _WORD.sub(lambda word: self._respellings.get(word[0], word[0]), text)

    def _verify(self, row: Row, structure: Structure, analysis: Analysis) -> None:
        if analysis.shape.ambiguities or analysis.shape.generic:
            raise FragcError("its sentence has two readings")
        if self._is_strict:
            analysis.refuse_slips()
        _require(row, "label", verification.decide(structure, analysis.formula), "Z3")
        _require(row, "formula", formula_text(analysis.formula), "the parser")
        _require(row, "domain_size", len(structure.domain), "the parser")
        _require(row, "predicates", len(structure.predicates), "the parser")

    def _explain(self, row: Row, structure: Structure, analysis: Analysis) -> str:
        explanation = explain(structure, analysis.formula, self._glossary)
        _require(row, "label", explanation.value, "the explanation")
        _require(row, "vacuous", explanation.vacuous, "the explanation")
        return str(explanation)


def _require(row: Row, column: str, found: object, finder: str) -> None:
    if row[column] != found:
        raise FragcError(
            f"its {column} is {row[column]}, but from its English {finder} gets {found}"
        )
