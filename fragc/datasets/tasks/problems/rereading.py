"""Verifies a row as `fragc entail` or `fragc sat` would: from its English, with Z3."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from fragc.datasets.recipes import Recipe
from fragc.datasets.tasks.clause_meanings import formula_text
from fragc.english.reading.problems.problem import Problem
from fragc.english.reading.problems.statements import Language, Part
from fragc.english.syntax.grammars import load_grammar
from fragc.errors import FragcError, VerificationError
from fragc.evidence.validation import evidence_fault
from fragc.proving.question_kinds import ENTAILMENT, SATISFIABILITY, QuestionOptions
from fragc.proving.questions import answer

# A slow or busy machine must not make a right row fail.
_OPTIONS = QuestionOptions(timeout=600)
# The tableau of a harder proof can run to thousands of lines, so only its premises are listed.
_SPLITS_SHOWN, _PREMISES_SHOWN = 3, 8


def reread_row(row: Mapping[str, Any], recipe: Recipe) -> str:
    """Raises VerificationError if the row is wrong. Returns its verdict in words."""
    try:
        return _verdict(row, recipe)
    except FragcError as error:
        hypothesis = f', and the hypothesis is "{row["hypothesis"]}"' if "hypothesis" in row else ""
        raise VerificationError(
            f"VERIFICATION FAILED on row {row['id']}: {error.message}. This is a fault in fragc;"
            f' trust none of these rows. The premises are "{row["premises"][:2000]}"{hypothesis}'
        ) from None


def _verdict(row: Mapping[str, Any], recipe: Recipe) -> str:
    # A user's grammar may lie outside "full".
    own, lexicon = recipe.grammars[0], recipe.vocabulary.lexicon
    grammars = (load_grammar(),) if own.is_bundled else (own, load_grammar("syllogistic"))
    language = Language(tuple(e.with_lexicon(lexicon) for e in grammars), recipe.negation, False)
    question = ENTAILMENT if recipe.task == "entail" else SATISFIABILITY
    parts = [Part(row[name], name) for name in ("premises", *question.goals)]
    problem = Problem(parts, language, len(question.goals))
    is_hard = row["case_splits"] > _SPLITS_SHOWN and row["proof_size"] > _PREMISES_SHOWN
    is_listed = is_hard and row.get("core")
    explain = recipe.explanations and not is_listed
    verdict = answer(question, problem, _OPTIONS, explain, is_brief=True)
    label = "satisfiable" if recipe.task == "solve" else row["label"]
    if verdict.label != label:
        raise FragcError(f"its label is {label}, but Z3 gets {verdict.label}")
    fields = verdict.as_json()
    if fields["ambiguous"]:
        raise FragcError("a sentence has two readings")
    if fields["hinges_on_import"]:
        raise FragcError("its label hinges on existential import")
    # Evidence is checked against the formulas, so they must be those of the English.
    for column, part in zip(("premise_formulas", "formula"), problem.parts, strict=False):
        if row[column] != "; ".join(formula_text(each.formula) for each in part):
            raise FragcError(f"its {column} is not what the parser gets")
    evidence = row["label"] if recipe.task == "solve" else row.get("evidence")
    if evidence and (fault := evidence_fault(evidence, row)):
        raise FragcError(f"its evidence is not valid: {fault}")
    return _listed_core(row, problem) if is_listed else str(verdict)


def _listed_core(row: Mapping[str, Any], problem: Problem) -> str:
    premises = problem.parts[0]
    lines = [f"{premises[int(at) - 1].text}  [premise {at}]" for at in row["core"].split()]
    heading = "These premises decide it, by a tableau that is too long to show:"
    return "\n".join([row["label"], "", heading, *lines])
