"""Template English: the fragments, in the present and the active, with one object at most.

Generators write it, and mean its formulas. So a label that differs is wrong, where in any other
English it is wrong only if the verdict is certain.
"""

from __future__ import annotations

from fragc.english.reading.analysis import Analysis
from fragc.english.reading.problems.problem import Problem
from fragc.english.reading.vocabulary import Vocabulary
from fragc.english.words.word_classes import ONE_OBJECT, WORD_CLASSES
from fragc.logic.formulas import Formula
from fragc.logic.structures import Structure
from fragc.logic.traversal import symbols_in

_FURTHER_CLASSES = frozenset(WORD_CLASSES) - frozenset(
    "NOUN PROPERTY ADJECTIVE VERB INTRANSITIVE BE DO".split()
)


def is_template(analysis: Analysis, ignore_tense: bool) -> bool:
    if ignore_tense and analysis.has_tense:
        return False
    return _FURTHER_CLASSES.isdisjoint(analysis.shape.terminals)


def is_template_problem(problem: Problem, ignore_tense: bool) -> bool:
    """A postulate links "Bo is loved" to "Al loves Bo", so together they need the passive."""
    analyses = (each.analysis for each in problem.statements if each.analysis)
    return all(is_template(each, ignore_tense) for each in analyses) and not problem.postulates


def needs_no_postulate(analysis: Analysis, structure: Structure) -> bool:
    """Whether the sentence was checked against plain facts, and only those that it names."""
    if Vocabulary.of(structure, analysis.lexicon).has_tenses:
        return False
    is_plain = all((arity or 0) <= ONE_OBJECT.arity for arity in structure.predicates.values())
    return is_plain and set(symbols_in(analysis.formula)) <= set(analysis.symbols.values())


def template_readings(analysis: Analysis | None) -> list[Formula]:
    """The formulas of a sentence's other readings."""
    if analysis is None or not analysis.ambiguous:
        return []
    readings = analysis.rivals + analysis.readings(analysis.shape.all_ambiguities)
    return [formula for _, formula in readings]
