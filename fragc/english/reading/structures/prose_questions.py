"""A sentence of prose, with all its readings, in the symbols of a structure."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice

from fragc import limits
from fragc.english.reading.prose.parsing import ProseParses, error_at
from fragc.english.reading.prose.texts import ProseText, Variation
from fragc.english.semantics.interpretation import Interpretation, ProseOptions, SentenceFault
from fragc.english.syntax.trees import WordError
from fragc.errors import quoted
from fragc.logic.formulas import Formula
from fragc.logic.notes import Note

from .binding import Asking, BoundReading
from .definitions import Stance

# What these readings mean depends on the structure's other words, so a `Stance` gives them.
_STANCES = frozenset({"tense", "person"})


class ProseQuestion:
    """It answers what `Analysis` answers for the fragments, and raises `WordError` if it cannot.

    `usual` is the formula that the fragments give the sentence, if they read it.
    """

    def __init__(self, parses: ProseParses, asking: Asking, usual: Formula | None = None) -> None:
        self.parses, self.asking, self.lexicon = parses, asking, asking.words.lexicon
        has_person = asking.words.vocabulary.has_word("person")
        self._options = ProseOptions(
            self.lexicon, asking.narrow, asking.ignore_tense, person_is_predicate=has_person
        )
        try:
            self._text = ProseText({0: parses}, self._options, known={0: usual} if usual else {})
        except SentenceFault as fault:
            raise fault.error from None
        self._best = self._text.best[0]
        self.formula_alone = self._best.formula  # With no structure, and with its tenses.
        self.binding = BoundReading(self._text.usual, self._best.parsed, asking, asking.stance)
        self.formula = self.binding.formula
        self.guesses = [Note("word", message) for message in self._doubts()]

    def _doubts(self) -> Iterator[str]:
        yield from (doubt.message for _, doubt in self._text.doubts())
        for use in self.binding.unknown.values():
            if use.sense.wholes:
                yield f"{quoted(use.word)} is kept whole, so other words for it are missed"
        if self._text.usual.discourse.uses_person and not self._options.person_is_predicate:
            yield '"person" is read as true of everything; try "human"'

    @property
    def speaks_of_people(self) -> bool:
        """Whether a word such as "everyone" was taken to cover everything."""
        is_narrow = self._options.person_is_predicate
        return self._text.usual.discourse.speaks_of_people and not is_narrow

    @property
    def likely_postulates(self) -> tuple[str, ...]:
        """The English of those that it uses, and that are not safe."""
        return tuple(each for each, is_safe in self.binding.definitions.used.items() if not is_safe)

    def under(self, stance: Stance) -> BoundReading:
        """The usual reading, with postulates taken in another way. It raises `WordError`."""
        parsed, reading = self._best.parsed, self._text.usual
        if stance.narrows_people:
            reading = Interpretation({0: parsed}, self._options._replace(person_is_predicate=True))
        return BoundReading(reading, parsed, self.asking, stance)

    @cached_property
    def _readings(self) -> dict[Formula, str]:
        found = {self.formula: ""}
        own = (e for e in self._text.variations() if _STANCES.isdisjoint(c.kind for c in e.chosen))
        for variation in islice(own, limits.READINGS):
            with suppress(SentenceFault, WordError):
                found.setdefault(self._bound(variation), variation.kind)
        return found

    def _bound(self, variation: Variation) -> Formula:
        """A reading that needs a word or an individual that the structure lacks is not meant."""
        parsed = dict(variation.parses).get(0, self._best).parsed
        other = BoundReading(
            self._text.interpretation(variation), parsed, self.asking, self.asking.stance
        )
        if not variation.parses and other.unknown.keys() - self.binding.unknown.keys():
            return self.formula
        return other.formula

    def other_readings(self) -> list[tuple[str, Formula]]:
        return [(kind, formula) for formula, kind in self._readings.items() if kind]

    @property
    def other_kinds(self) -> list[str]:
        return [kind for kind, _ in self.other_readings()]

    @property
    def ambiguous(self) -> bool:
        return any(kind != "generic" for kind in self.other_kinds)

    def slip_notes(self) -> Iterator[Note]:
        """A slip of agreement is among the guesses."""
        return iter(())

    def refuse_slips(self) -> None:
        for strain in self.parses.strains(self._best):
            raise error_at(self.parses.tokens, WordError(*strain))
