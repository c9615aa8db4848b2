"""Checks the evidence in a reply against a row. Any valid evidence passes, not only the stored."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, product, takewhile

from fragc import limits

from . import rows
from .deciding.equivalence import are_equivalent
from .deciding.nodes import ClosedFormula
from .deciding.small_models import GroundAtom, SmallModel
from .deciding.subsets import SubsetDecider
from .faults import InvalidEvidence
from .reading import sections
from .reading.facts import FactReader
from .reading.formula_lines import formulas_given
from .reading.remarks import RemarkChecker
from .reading.sections import SectionReading, last_run
from .reading.short_lists import read_premise_numbers, read_witness
from .reading.stated_facts import EVERYONE, CompleteList, StatedAtom, StatedFacts
from .rows import RowColumns
from .witnesses import CheckQuestion

_HEADINGS = {
    "check": (sections.WITNESS, sections.FACTS),
    "entail": (sections.PREMISES, sections.WORLD),
    "sat": (sections.PREMISES, sections.WORLD),
    "solve": (sections.WORLD,),
    "translate": (),
}
_SECOND_WORLD = re.compile(r"2|\b(?:two|second|b)\b", re.IGNORECASE)
_OPENING_NAME = re.compile(r"\s*+(\w++) (?!who\b)\w")
_KEY_LINE = re.compile(r"^\s*+(\w++)(?:\(([^()]*+)\))?\s*+:", re.MULTILINE)


class ReplyText:
    """What a reply to a task says to its reader. Only its end is kept, where the evidence is."""

    def __init__(self, said: str, task: str) -> None:
        self.said, self._task = said[-limits.EVIDENCE_CHARACTERS :], task

    @cached_property
    def plain(self) -> str:
        return sections.without_markup(self.said)

    @cached_property
    def sections(self) -> list[sections.Section]:
        return sections.sections_in(
            self.plain, (*_HEADINGS[self._task], sections.ANY, sections.ANSWER)
        )


def evidence_fault(reply: str | ReplyText, row: RowColumns) -> str | None:
    """Why the reply's evidence does not show the row's label, or None if it does.

    No reply makes this raise. A row that lacks a column, or has a bad one, raises `FragcError`.
    """
    task = rows.task_of(row)
    try:
        _CHECKS[task](ReplyText(reply, task) if isinstance(reply, str) else reply, row)
    except InvalidEvidence as fault:
        return str(fault)
    return None


def _check_sentence(reply: ReplyText, row: RowColumns) -> None:
    question = CheckQuestion(row)
    people = {name.lower(): at for name, at in question.names.items()}
    read_facts = FactReader(question.sentence.arities, question.names, is_world=False)

    def witness(body: str) -> SectionReading[int | StatedFacts] | None:
        body = read_facts.tokenizer.with_compounds_joined(body)
        # "Ann warns Bo" is a fact, and does not offer Ann, if the sentence itself names her.
        opening = _OPENING_NAME.match(body)
        if opening and opening[1].lower() in map(str.lower, question.sentence.constants):
            facts = read_facts(body)
            if facts and len(facts.content.people) > 1:
                return facts
        return read_witness(body, people)

    def either(body: str) -> SectionReading[int | StatedFacts] | None:
        return read_facts(body) or witness(body)

    given: list[int | StatedFacts] = last_run(
        reply.sections,
        {sections.WITNESS: witness, sections.FACTS: read_facts, sections.ANY: either},
    )
    if not given:
        raise InvalidEvidence("no witness, counterexample or facts are given")
    lists = [each for each in given if isinstance(each, StatedFacts)]
    if any(each.has_other_words or each.people.keys() - people.keys() for each in lists):
        raise InvalidEvidence("a stated fact plays no part in settling the sentence")
    atoms = [atom for each in lists for atom in each.atoms]
    particular = _ground([atom for atom in atoms if EVERYONE not in atom[2]], people)
    named = [each for each in given if isinstance(each, int)]
    complete = [own for each in lists for own in each.complete_lists]
    question.require_valid(named, _ground(atoms, people, complete), particular.keys())


def _ground(
    atoms: Iterable[StatedAtom], people: dict[str, int], complete_lists: Iterable[CompleteList] = ()
) -> dict[GroundAtom, bool]:
    """Spells out "everyone" and "only", and refuses a fact that is both stated and denied."""
    values: dict[GroundAtom, bool] = {}
    everyone, work = range(len(people)), 0
    denials = (
        (False, predicate, tuple([other if name == EVERYONE else name for name in names]))
        for predicate, names, listed in complete_lists
        for other in people
        if other not in listed
    )
    for value, predicate, names in chain(atoms, denials):
        for places in product(*[everyone if n == EVERYONE else (people[n],) for n in names]):
            if values.setdefault((predicate, places), value) != value:
                raise InvalidEvidence("a fact is both stated and denied")
            if (work := work + 1) > limits.EVIDENCE_STEPS:
                raise InvalidEvidence("the world is too large to check within the limit")
    return values


def _check_entailment(reply: ReplyText, row: RowColumns) -> None:
    label = rows.label_of(row, ("entailment", "contradiction", "neutral"))
    hypothesis = rows.hypothesis_of(row)
    if label != "neutral":
        _check_premises(
            reply, row, [hypothesis.negation() if label == "entailment" else hypothesis]
        )
        return
    premises = rows.premises_of(row)
    worlds = list(worlds_in(reply, [*premises, hypothesis], 2))
    for world, names in worlds:
        _require_true(premises, world, names)
    if len({world.holds(hypothesis.node, names) for world, names in worlds}) < 2:
        raise InvalidEvidence("the hypothesis has the same value in both worlds")


def _check_satisfiability(reply: ReplyText, row: RowColumns) -> None:
    if rows.label_of(row, (rows.SATISFIABLE, rows.UNSATISFIABLE)) == rows.SATISFIABLE:
        _check_world(reply, row)
    else:
        _check_premises(reply, row, [])


def _check_premises(reply: ReplyText, row: RowColumns, assumed: list[ClosedFormula]) -> None:
    """The listed premises must clash with what is assumed, and nearly all must be needed."""
    texts = rows.premise_texts(row)
    readers = dict.fromkeys((sections.PREMISES, sections.ANY), read_premise_numbers)
    (numbers,) = _exactly(1, last_run(reply.sections, readers), "list of premises")
    if not all(1 <= number <= len(texts) for number in numbers):
        raise InvalidEvidence("a listed number is that of no premise")
    listed = sorted(numbers)
    premises = [rows.formula_in(texts[number - 1], "premise_formulas") for number in listed]
    decider = SubsetDecider([*premises, *assumed])
    kept = list(range(len(premises) + len(assumed)))
    if decider.is_satisfiable(kept):
        raise InvalidEvidence("the listed premises do not suffice")
    spare = 0
    for at in range(len(premises)):
        if not decider.is_satisfiable(others := [each for each in kept if each != at]):
            kept, spare = others, spare + 1
            if spare > spare_premises_allowed(len(premises) - spare, len(texts)):
                raise InvalidEvidence("premises are listed that are not needed")


def spare_premises_allowed(needed: int, premises: int) -> int:
    """A long proof often cites a little more than it must. A list that is a guess cites much more.

    One spare premise is allowed, and another for each four that are needed, up to a fifth of those
    that are not.
    """
    return min(1 + needed // 4, (premises - needed) // 5)


def _check_world(reply: ReplyText, row: RowColumns) -> None:
    premises = rows.premises_of(row)
    for world, names in worlds_in(reply, premises, 1):
        _require_true(premises, world, names)


def worlds_in(
    reply: ReplyText, statements: Sequence[ClosedFormula], count: int
) -> Iterator[tuple[SmallModel, dict[str, int]]]:
    """Each world, with the position of each constant. Whoever the problem names is in it."""
    arities = {word: arity for each in statements for word, arity in each.arities.items()}
    constants = dict.fromkeys(name for each in statements for name in each.constants)
    reader = FactReader(arities, constants, is_world=True)
    read_bodies: set[str] = set()

    def read(body: str) -> SectionReading[StatedFacts] | None:
        if reading := reader(body):
            read_bodies.add(body)
        return reading

    given = last_run(reply.sections, dict.fromkeys((sections.WORLD, sections.ANY), read), count)
    if not given and count == 1:
        given = last_run(reply.sections, {sections.ANSWER: read})
        given = given or [each.content for each in [read(reply.plain)] if each]
    worlds: list[SmallModel] = []
    for facts in _exactly(count, given, "world"):
        first = _first_world(reply, worlds) if facts.is_a_change else SmallModel([], [])
        names = list(dict.fromkeys([*first.people, *facts.people, *map(str.lower, constants)]))
        if not names:
            raise InvalidEvidence("the world has no one in it")
        people = {name: at for at, name in enumerate(names)}
        values = dict.fromkeys(first.facts, True)
        values |= _ground(facts.atoms, people, facts.complete_lists)
        worlds.append(SmallModel(names, [atom for atom, value in values.items() if value]))
    remarks = [remark for facts in given for remark in facts.remarks]
    if reply.plain not in read_bodies:
        # What follows the last world, under any heading, may not add to it either.
        for section in takewhile(lambda each: each.body not in read_bodies, reply.sections[::-1]):
            remarks += reader.remarks_in(section.body)
    if remarks:
        checker = RemarkChecker(worlds, arities, {frozenset(each.arities) for each in statements})
        for remark in remarks:
            checker.require_agreement(remark)
    for world in worlds:
        yield world, {name: world.people.index(name.lower()) for name in constants}


def _first_world(reply: ReplyText, earlier: list[SmallModel]) -> SmallModel:
    """The world that "Same as World 1" means. A draft of the second world is not that one."""
    own = [each for each in reply.sections if each.kind == sections.WORLD][-2:-1]
    headings = [each.lead + reply.plain[each.start : each.body_start][:9] for each in own]
    if not earlier or any(map(_SECOND_WORLD.search, headings)):
        raise InvalidEvidence("a world is said to be like one that is not given before it")
    return earlier[0]


def _exactly(count: int, given: list[sections.Content], what: str) -> list[sections.Content]:
    if len(given) < count:
        raise InvalidEvidence(f"no {'second ' * len(given)}{what} is given")
    if len(given) > count:
        raise InvalidEvidence(f"a further {what} is offered")
    return given


def _require_true(
    premises: Sequence[ClosedFormula], world: SmallModel, names: dict[str, int]
) -> None:
    if not all(world.holds(premise.node, names) for premise in premises):
        raise InvalidEvidence("a premise is false in the world")


def _check_translation(reply: ReplyText, row: RowColumns) -> None:
    key = rows.required_cell(row, "key")
    arities, constants = key_symbols(key)
    reference = rows.formula_in(rows.required_cell(row, "label"), "label")
    given = formulas_given(reply.said, arities)
    if not given:
        raise InvalidEvidence("no formula is given")
    for own in given:
        if not (own.arities.items() <= arities.items() and constants.issuperset(own.constants)):
            raise InvalidEvidence("the formula has a symbol that is not in the key")
        if own.node != reference.node and not are_equivalent(own, reference):
            raise InvalidEvidence("the formula is not equivalent to the sentence")


def key_symbols(key: str) -> tuple[dict[str, int], set[str]]:
    """The predicates of a symbolisation key with their arities, and its constants."""
    lines = [each for each in _KEY_LINE.findall(key) if each[0].lower() != "domain"]
    arities = {symbol: places.count(",") + 1 for symbol, places in lines if places}
    return arities, {symbol for symbol, places in lines if not places}


_CHECKS: dict[str, Callable[[ReplyText, RowColumns], None]] = {
    "check": _check_sentence,
    "entail": _check_entailment,
    "sat": _check_satisfiability,
    "solve": _check_world,
    "translate": _check_translation,
}
