"""Has the model guess a conclusion, and checks the guess with Z3 or a concept's function."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from fragc.english.reading.problems.problem import Problem
from fragc.english.reading.problems.statements import Language, Part
from fragc.english.syntax.grammars import load_grammar
from fragc.english.writing.glossary import Glossary
from fragc.english.writing.verbalizer import verbalize
from fragc.errors import FragcError, quoted
from fragc.logic.formulas import Atom, Formula, Quantified, Quantifier, conjoin
from fragc.logic.signatures import signature_of
from fragc.meta import metas
from fragc.meta.formulas import from_formula, joined, to_formula
from fragc.meta.functions import OPERATIONS
from fragc.meta.knowledge import KnowledgeBase
from fragc.proving.question_kinds import ENTAILMENT, QuestionOptions
from fragc.proving.questions import label_on
from fragc.proving.verdicts import UNKNOWN

from .arguments import REQUESTS, TrainingExample, request
from .models import MetaModel

VALID, COMPUTED, ILL_FORMED, WRONG_SUM = "valid", "computed", "ill-formed", "wrong sum"
_VERDICTS = {"entailment": VALID, "neutral": "invalid", "contradiction": "invalid"}
_SIGNS = {"×": "*", "x": "*", "÷": "/", "−": "-"} | {name: s for s, (name, _) in OPERATIONS.items()}
_OF_PEOPLE = re.compile(r"\b(persons?|people|who|(every|some|any|no ?)(one|body))\b", re.IGNORECASE)
_NUMBER = r"-?\d*\.?\d+"
_SUM = re.compile(
    rf"\s*({'|'.join(REQUESTS)})\s+({_NUMBER})\s*([-+*/]|{'|'.join(_SIGNS)})\s*({_NUMBER})\s*[.?]?\s*",
    re.IGNORECASE,
)


class Deduction(NamedTuple):
    """`verdict` is one of the names above, "invalid", "inconsistent" or "unknown"."""

    given: metas.Meta
    guess: metas.Part
    conclusion: str
    verdict: str
    needs_every_premise: bool | None = None


def sum_in(text: str) -> TrainingExample | None:
    found = _SUM.fullmatch(text.lower()) if len(text) < 10_000 else None
    if found is None and text.lower().split()[:1] in ([verb] for verb in REQUESTS):
        raise FragcError('a sum has two numbers in plain digits, like "calculate 211 + 17"')
    return found and request(found[1], found[2], _SIGNS.get(found[3], found[3]), found[4])


def calculate(model: MetaModel, asked: TrainingExample, knowledge: KnowledgeBase) -> Deduction:
    """The function is exact, but the model may hand it another sum than the one asked."""
    guess = model.answer(asked.given)
    if guess != asked.answer:
        return Deduction(asked.given, guess, metas.written(guess), WRONG_SUM)
    return Deduction(asked.given, guess, knowledge.deduce(asked.answer), COMPUTED)


def conclude(model: MetaModel, problem: Problem) -> Deduction:
    premises = [each.formula for each in problem.statements]
    given = []
    for statement in problem.statements:
        try:
            given.append(from_formula(statement.formula))
        except FragcError as error:
            raise error.within(quoted(statement.text)) from None
    guess = model.answer(whole := joined(given, "and"))
    conclusion, verdict, needs_all = judged(premises, guess)
    if conclusion is None:
        return Deduction(whole, guess, metas.written(guess), verdict)
    return Deduction(whole, guess, _in_english(conclusion, problem), verdict, needs_all)


def _in_english(conclusion: Formula, problem: Problem) -> str:
    """Not "Some person who is warm is a dog", though it means the same as "Some dog is warm"."""
    glossary = Glossary(problem.parts_of_speech, problem.lexicon)
    if not any(_OF_PEOPLE.search(each.text) for each in problem.statements):
        glossary.general_noun = "thing"
    match conclusion:
        case Quantified(Quantifier.SOME, own, Atom(first) as head, Atom(second, (_,)) as scope):
            if glossary.may_be_noun(second) and not glossary.may_be_noun(first):
                conclusion = Quantified(Quantifier.SOME, own, scope, head)
    try:
        return verbalize(conclusion, load_grammar(lexicon=problem.lexicon), glossary)
    except FragcError:
        return str(conclusion)


def judged(
    premises: Sequence[Formula], guess: metas.Part
) -> tuple[Formula | None, str, bool | None]:
    """The guess as a formula, Z3's verdict, and whether it needs every premise, if Z3 can tell."""
    try:
        conclusion = to_formula(metas.written(guess))
        # A model that is lost makes nouns of names and of words like "who".
        if signature_of(conjoin([*premises, conclusion])) != signature_of(conjoin(premises)):
            return None, ILL_FORMED, None
        relation = _relation(premises, conclusion)
    except FragcError:
        return None, ILL_FORMED, None
    if relation != "entailment":
        return conclusion, _VERDICTS.get(relation, relation), None
    fewer = ([*premises[:at], *premises[at + 1 :]] for at in range(len(premises)))
    needs_all: bool | None = True
    for relation in (_relation(each, conclusion) for each in fewer):
        if relation == "entailment":
            return conclusion, VALID, False
        needs_all = None if relation == UNKNOWN else needs_all
    return conclusion, VALID, needs_all


def _relation(premises: Sequence[Formula], conclusion: Formula) -> str:
    language = Language((load_grammar(),), "ordinary", True)
    problem = Problem([Part(premises, "the premises"), Part(conclusion, "the guess")], language)
    return label_on(ENTAILMENT, problem, QuestionOptions(), {})
