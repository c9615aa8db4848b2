"""Whether sentences are true in structures."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, TypeVar

import numpy as np

from fragc.checking import explanations
from fragc.checking.batch_programs import BatchProgram
from fragc.checking.batches import StructureBatch, packed_batch_of
from fragc.checking.evaluation import evaluate
from fragc.checking.explanations import Explanation
from fragc.english.reading.sentences import analyse
from fragc.english.reading.vocabulary import Vocabulary
from fragc.english.semantics.shapes import NEGATIONS
from fragc.english.syntax.grammars import Grammar
from fragc.english.writing.passages import glossary_of
from fragc.errors import FragcError, require_choice
from fragc.logic.bit_rows import Bools
from fragc.logic.formulas import Formula
from fragc.logic.structures import Structure

from .compiling import GrammarFile, VocabularyFile, grammar_from, warn_of_other_readings
from .structures import require_structure

Question = str | Formula
Answer = TypeVar("Answer")


def _formula_for(
    structure: Structure,
    question: Question,
    negation: str,
    allow_unknown: bool,
    language: Grammar,
) -> Formula:
    """The question as a formula over the structure's own symbols."""
    vocabulary = Vocabulary.of(require_structure(structure), language.lexicon)
    if isinstance(question, Formula):
        require_choice("negation", negation, NEGATIONS)
        return vocabulary.bind(question, allow_unknown)
    analysis = analyse(question, language, negation, vocabulary, allow_unknown)
    warn_of_other_readings(analysis)
    return analysis.formula


def check(
    structure: Structure,
    sentence_or_formula: Question,
    negation: str = "ordinary",
    *,
    allow_unknown: bool = False,
    verify: bool = False,
    grammar: GrammarFile = None,
    vocabulary: VocabularyFile = None,
) -> bool:
    """Whether an English sentence, or a `Formula`, is true in the structure.

    A word that the structure lacks is an error, unless `allow_unknown` takes it as true of no
    one. `verify` has Z3 decide too, and raises `VerificationError` if the answers differ.
    """
    language = grammar_from(None, grammar, vocabulary)
    formula = _formula_for(structure, sentence_or_formula, negation, allow_unknown, language)
    value = evaluate(structure, formula)
    if verify:
        from fragc.proving import verification

        verification.verify(structure, formula, value)
    return value


def explain(
    structure: Structure,
    sentence_or_formula: Question,
    negation: str = "ordinary",
    *,
    allow_unknown: bool = False,
    grammar: GrammarFile = None,
    vocabulary: VocabularyFile = None,
) -> Explanation:
    """As `check`, with the witness or counterexample in English."""
    language = grammar_from(None, grammar, vocabulary)
    formula = _formula_for(structure, sentence_or_formula, negation, allow_unknown, language)
    glossary = glossary_of(structure, language.lexicon)
    if isinstance(sentence_or_formula, Formula):
        return explanations.explain_formula(structure, formula, glossary)
    return explanations.explain(structure, formula, glossary)


def check_batch(
    structures: StructureBatch | Structure | Iterable[Structure],
    sentences_or_formulas: Question | Iterable[Question],
    negation: str = "ordinary",
    *,
    allow_unknown: bool = False,
    grammar: GrammarFile = None,
    vocabulary: VocabularyFile = None,
) -> Bools:
    """`check` for each pair, as a boolean array. A single item on either side serves every pair.

    A `StructureBatch` is checked in one pass of compiled code.
    """
    single = isinstance(sentences_or_formulas, str | Formula)
    questions = _as_list(sentences_or_formulas, single, "a sentence or a formula")
    language = grammar_from(None, grammar, vocabulary)

    def formula_for(structure: Structure, question: Question) -> Formula:
        return _formula_for(structure, question, negation, allow_unknown, language)

    if isinstance(structures, StructureBatch):
        _require_pairs(single, len(structures), len(questions))
        packed = packed_batch_of(structures)
        remembered = lru_cache(maxsize=None)(lambda each: formula_for(packed.blank, each))
        formulas = _for_each(
            lambda each: (
                remembered(each) if isinstance(each, str) else remembered.__wrapped__(each)
            ),
            questions,
        )
        return BatchProgram(packed, formulas[0] if single else formulas).run(packed)
    one_world = isinstance(structures, Structure | str)
    worlds = _as_list(structures, one_world, "a structure")
    _require_pairs(single or one_world, len(worlds), len(questions))
    pairs = zip(
        worlds * len(questions) if one_world else worlds,
        questions * len(worlds) if single else questions,
        strict=True,
    )
    values = _for_each(lambda pair: evaluate(pair[0], formula_for(*pair)), pairs)
    return np.array(values, np.bool_)


def _as_list(given: Any, single: bool, what: str) -> list[Any]:
    if not (single or isinstance(given, Iterable)):
        raise FragcError(f"expected {what}, or a list of them, not {type(given).__name__}")
    return [given] if single else list(given)


def _require_pairs(broadcast: bool, structures: int, questions: int) -> None:
    if not broadcast and structures != questions:
        raise FragcError(f"there are {structures:,} structures but {questions:,} sentences")


def _for_each(work: Callable[[Any], Answer], items: Iterable[Any]) -> list[Answer]:
    answers: list[Answer] = []
    try:
        answers.extend(map(work, items))
    except FragcError as error:
        error.message = f"item {len(answers)}: {error.message}"
        raise
    return answers
