"""Verifies a row of the task "translate" from its printed sentence, key and label."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from fragc.datasets.recipes import Recipe
from fragc.datasets.tasks.clause_meanings import formula_text
from fragc.english.reading.sentences import analyse
from fragc.english.syntax.grammars import bundled_grammar
from fragc.errors import FragcError, VerificationError
from fragc.logic.counting import expand
from fragc.logic.formulas import Iff
from fragc.logic.notation.reader import read_formula
from fragc.logic.signatures import signature_of
from fragc.proving.claims import Claim
from fragc.proving.question_kinds import QuestionOptions
from fragc.proving.satisfiability import Prover

from .keys import in_words


def verify_row(row: Mapping[str, Any], recipe: Recipe) -> None:
    try:
        _require_equivalence(row, recipe)
    except FragcError as error:
        raise VerificationError(
            f"VERIFICATION FAILED on row {row['id']}: {error.message}. This is a fault in fragc;"
            f' trust none of these rows. The sentence is "{row["sentence"]}", and the label is'
            f" {row['label']}"
        ) from None


def _require_equivalence(row: Mapping[str, Any], recipe: Recipe) -> None:
    grammar = bundled_grammar("full", recipe.vocabulary.lexicon)
    analysis = analyse(row["sentence"], grammar, recipe.negation)
    if analysis.ambiguous or analysis.shape.generic:
        raise FragcError("its sentence has two readings")
    # The parser's dictionary may disagree with a user about an article or a plural.
    if recipe.vocabulary.is_bundled:
        analysis.refuse_slips()
    meaning = expand(analysis.formula)
    if row["formula"] != formula_text(meaning):
        raise FragcError(f"its formula is {row['formula']}, but the parser gets {meaning}")
    agreement = Iff(meaning, in_words(read_formula(row["label"])[0], row["key"], grammar))
    prover = Prover(signature_of(agreement), QuestionOptions().timeout)
    if prover.satisfiable([[Claim("the row", agreement, value=False)]]) != [False]:
        raise FragcError("Z3 does not find its label equivalent to its sentence")
