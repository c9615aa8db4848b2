"""Holds the remarks on a world against it, so that no remark can add a fact unnoticed.

A remark is any text in a world's section that is not read as one of its facts: an aside in
brackets, a reason, or a check of the premises. What a remark affirms must be in the world already.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence, Set
from itertools import pairwise, product

from fragc import limits
from fragc.evidence.deciding.small_models import SmallModel
from fragc.evidence.faults import InvalidEvidence

from .fact_cursor import FactContext, NoPlainFact
from .fact_lists import read_statement
from .fact_tokens import FactToken, WordRole
from .stated_facts import EVERYONE, StatedAtom, WorldRemark

_WORDS = (WordRole.PROPERTY, WordRole.RELATION)
_UNIVERSALS = frozenset("every each all everyone everybody anyone".split())
_QUANTIFIERS = _UNIVERSALS | {"some", "someone", "no", "no_one", "nobody", "most", "any"}
_EXCEPTIONS = ("but", "except", "besides", "than", "from", "for", "save")
_DENIED_CLAUSES = (("false", "that"), ("true", "that"), ("case", "that"), ("not", "everyone"))
_STRANGERS = frozenset("else other others another second third more new extra additional".split())


class RemarkChecker:
    """`topics` has the predicates of each sentence of the problem, which a remark may quote."""

    def __init__(
        self, worlds: Sequence[SmallModel], arities: Mapping[str, int], topics: Set[frozenset[str]]
    ) -> None:
        self._worlds, self._arities, self._topics = worlds, arities, topics
        self._names = frozenset(name for world in worlds for name in world.people)
        self._steps_left = limits.EVIDENCE_STEPS

    def require_agreement(self, remark: WorldRemark) -> None:
        """A remark that follows two worlds may be about either."""
        tokens = remark.tokens
        colon = next((at for at, each in enumerate(tokens) if each.role is WordRole.COLON), -1)
        # "Premise 3: Al is tall" has a heading.
        if not any(
            each.role in _WORDS or each.value in self._names for each in tokens[: colon + 1]
        ):
            tokens = tokens[colon + 1 :]
        context = FactContext(self._arities, self._names, subjects=remark.subjects)
        try:
            atoms = [atom for atom in read_statement(tokens, context).atoms if atom[0]]
            agrees = any(all(self._has(world, atom) for atom in atoms) for world in self._worlds)
        except NoPlainFact:
            agrees = any(self._fits(world, tokens, remark.is_aside) for world in self._worlds)
        self._spend(limits.EVIDENCE_FACTS - context.facts_left)
        if not agrees:
            raise InvalidEvidence("a remark affirms what is not among the world's plain facts")

    def _spend(self, steps: int) -> None:
        self._steps_left -= steps
        if self._steps_left < 0:
            raise InvalidEvidence("the remarks are too long to check within the limit")

    def _has(self, world: SmallModel, atom: StatedAtom) -> bool:
        _, predicate, names = atom
        if any(name != EVERYONE and name not in world.people for name in names):
            return False
        everyone = range(len(world.people))
        places = [everyone if name == EVERYONE else [world.people.index(name)] for name in names]
        self._spend(len(everyone) ** names.count(EVERYONE))
        return all((predicate, each) in world.facts for each in product(*places))

    def _fits(self, world: SmallModel, tokens: list[FactToken], is_aside: bool) -> bool:
        """Judges a remark that is no plain fact by its words."""
        said = {each.value for each in tokens}
        is_hedged = _has_an_exception(tokens, self._names)
        affirmed = [word for value, word in _signed_words(tokens) if value or is_hedged]
        if not affirmed:
            return True
        self._spend(len(tokens) * len(world.people) + len(world.facts))
        if said & _STRANGERS:
            return False
        words = frozenset(each.value for each in tokens if each.role in _WORDS)
        has_relation = any(self._arities[word] != 1 for word in words)
        named = {at for at, name in enumerate(world.people) if name in said}
        if has_relation and said & _QUANTIFIERS and words in self._topics:
            return is_aside
        if said & _UNIVERSALS and not has_relation and not named:
            return _rule_holds(world, tokens)
        if not is_aside:
            return False
        if has_relation:
            about = {word for word, places in world.facts if not named or named & set(places)}
            return about.issuperset(affirmed)
        fitting = _having(world, [(True, word) for word in affirmed])
        return named <= fitting if named else bool(fitting)


def _has_an_exception(tokens: list[FactToken], names: Set[str]) -> bool:
    """Whether a denial may affirm: "no spies but Al", "it is false that no one is a spy"."""
    for first, second in pairwise(each.value for each in tokens):
        if (first in _EXCEPTIONS and second in names) or (first, second) in _DENIED_CLAUSES:
            return any(each.role in (WordRole.NO, WordRole.NO_ONE, WordRole.NOT) for each in tokens)
    return False


def _having(world: SmallModel, properties: list[tuple[bool, str]]) -> set[int]:
    return {
        person
        for person in range(len(world.people))
        if all(((word, (person,)) in world.facts) == value for value, word in properties)
    }


def _rule_holds(world: SmallModel, tokens: list[FactToken]) -> bool:
    """Evaluates a rule such as "every judge who is not tall is happy"."""
    verb = max((at for at, each in enumerate(tokens) if each.role is WordRole.BE), default=0)
    subject, claim = list(_signed_words(tokens[:verb])), list(_signed_words(tokens[verb:]))
    if not claim:  # "There is a diver, and all is well" is no rule.
        return bool(_having(world, subject))
    return _having(world, subject) <= _having(world, claim)


def _signed_words(tokens: list[FactToken]) -> Iterator[tuple[bool, str]]:
    """Each of the problem's words, and whether it is affirmed. In doubt, it is."""
    is_denied = is_of_no_one = False
    for at, token in enumerate(tokens):
        following = tokens[at + 1].role if at + 1 < len(tokens) else WordRole.END
        if token.role in _WORDS:
            is_opposite = at > 0 and tokens[at - 1].role is WordRole.NON
            yield not is_of_no_one and is_denied == is_opposite, token.value
            is_denied &= following is WordRole.OR
        elif token.role is WordRole.NOT:
            is_denied = not is_denied
        elif token.role is WordRole.NO_ONE:
            is_of_no_one = True
        elif token.role is WordRole.NO:
            is_of_no_one = following in (*_WORDS, WordRole.NON)
        elif token.role in (WordRole.AND, WordRole.COMMA, WordRole.COLON, WordRole.OPEN):
            is_denied = is_of_no_one = False
        elif token.role not in (WordRole.ARTICLE, WordRole.NON, WordRole.OR):
            is_denied = False
            is_of_no_one &= not (token.role is WordRole.NAME and following is WordRole.BE)
