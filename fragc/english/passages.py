"""Reading a passage of English facts as a structure."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from fragc.errors import FragcError, quoted, suggestion
from fragc.logic.formulas import symbol_for
from fragc.logic.parts_of_speech import PartOfSpeech
from fragc.logic.structures import Structure

from . import morphology
from .fact_sheets import Statement, build_structure
from .lexer import tidy, without_title_stops
from .lexicon import bundled
from .passage_syntax import ONESELF, Fact, Mention, is_caseless, read_sentences
from .passage_words import word_offset, words_before
from .stops import blaming_stops, doubtful_stops

_NO_NAME = (
    'does not read as a name. If it is one, start the passage with "... are people in a group."'
)


def read_passage(text: str, declared: Mapping[str, Sequence[str]] | None = None) -> Structure:
    """`declared` is as for `build_structure`."""
    text = without_title_stops(tidy(text))
    with blaming_stops(text):
        passage = _Passage(text)
        structure = passage.structure(declared or {})
    for stop, advice in () if passage.closed else doubtful_stops(text, _agreeing_facts):
        cause = f"it is unclear whether this full stop ends a fact; {advice}"
        raise FragcError(f"{cause}, and if not, start a new line", text, stop)
    return structure


def _agreeing_facts(text: str) -> list[Fact]:
    facts = [fact for sentence in read_sentences(text) for fact in sentence.facts]
    if any(
        len(fact.subjects or ()) == 1 and _is_plural(fact) and not fact.denied for fact in facts
    ):
        raise FragcError("one name has a plural verb")
    return facts


def _is_plural(fact: Fact) -> bool:
    if fact.use and fact.use.part == "VERB":
        return not morphology.forms(fact.use.word, "VERB").stems
    return bool(fact.use and fact.use.inflected)


def may_be_plural_adjective(word: str) -> bool:
    """Whether a word that does not inflect is an adjective after "are": "blicky", not "sheep"."""
    return morphology.is_adjective(word) or "NOUN" not in morphology.word_classes(word)


class _Passage:
    def __init__(self, text: str) -> None:
        self.text = text
        self.caseless = is_caseless(text)
        self.facts = [(start, fact) for start, facts in read_sentences(text) for fact in facts]
        self.domain: list[str] = []
        self.positions: dict[str, int] = {}
        self.as_spelt: dict[str, int] = {}
        # A list of people is the whole domain, and settles how names are divided.
        self.closed = False
        for start, fact in self.facts:
            if fact.use is None:
                self.closed = True
                for mention in fact.subjects or ():
                    if symbol_for(mention.text) in self.positions:
                        raise self.error(start, mention, f"{quoted(mention.text)} is listed twice")
                    self.add(mention.text)
        self.longest_name = max((name.count(" ") + 1 for name in self.domain), default=0)
        self.folded = {symbol.casefold(): at for symbol, at in self.positions.items()}

    def structure(self, declared: Mapping[str, Sequence[str]]) -> Structure:
        statements = []
        for place, (start, fact) in enumerate(self.facts):
            if fact.use is None:
                continue
            subjects = self.individuals(start, fact.subjects)
            if fact.use.arity == 1:
                statements.append(Statement(fact.use, (subjects,), fact.denied, place))
                continue
            others = fact.objects and [each for each in fact.objects if each.text != ONESELF]
            objects = self.individuals(start, others)
            statements.append(Statement(fact.use, (subjects, objects), fact.denied, place))
            if others != fact.objects:
                statements += [
                    Statement(fact.use, ([each], [each]), fact.denied, place)
                    for each in subjects or ()
                ]
        if not self.domain:
            raise FragcError(
                'the passage names no one; start it like "Alan and Talia are people in a group."'
            )
        for start, fact in self.facts:
            if fact.capitalised or not self.closed:
                self.refuse_misreadings(start, fact)
        return build_structure(
            self.domain, statements, self.error_at, self.part_at, declared=declared
        )

    def part_at(self, place: int) -> PartOfSpeech:
        start, fact = self.facts[place]
        use, lexicon = fact.use, bundled()
        assert use is not None
        if use.part == "VERB":
            return PartOfSpeech.INTRANSITIVE if use.is_intransitive else PartOfSpeech.TRANSITIVE
        is_plural_form = use.inflected and use.candidates[0] != use.word
        if is_plural_form or (use.word in lexicon.plurals and use.word not in lexicon.adjectives):
            return PartOfSpeech.NOUN
        before = words_before(self.text, start, fact.position)
        last = before[0] if before[-1] == "non-" else before[-1]
        if last in ("a", "an"):
            return PartOfSpeech.NOUN
        if last == "no":  # "There is no wumpus"
            return (
                PartOfSpeech.ADJECTIVE if morphology.is_adjective(use.word) else PartOfSpeech.NOUN
            )
        is_adjective = not use.inflected or may_be_plural_adjective(use.word)
        return PartOfSpeech.ADJECTIVE if is_adjective else PartOfSpeech.NOUN

    def add(self, name: str) -> int:
        position = self.positions[symbol_for(name)] = self.as_spelt[name] = len(self.domain)
        self.domain.append(name)
        return position

    def individuals(self, start: int, mentions: Sequence[Mention] | None) -> list[int] | None:
        if mentions is None:
            return None
        found = []
        for mention in mentions:
            position = self.as_spelt.get(mention.text)
            if position is None:
                position = self.positions.get(symbol_for(mention.text))
            if position is None:
                found += self.unlisted(start, mention)
            else:
                found.append(position)
        return found

    def unlisted(self, start: int, mention: Mention) -> list[int]:
        folded = symbol_for(mention.text).casefold()
        if folded in self.folded and len(self.folded) == len(self.domain):
            return [self.folded[folded]]
        if not self.closed:
            self.folded[folded] = self.add(mention.text)
            return [self.folded[folded]]
        divisions = self.divisions(mention.text.split())
        if len(divisions) > 1:
            message = f"{quoted(mention.text)} divides into listed names in two ways; add commas"
            raise self.error(start, mention, message)
        if not divisions:
            message = f"{quoted(mention.text)} is not in the list of people"
            raise self.error(start, mention, message + suggestion(mention.text, self.domain))
        return divisions[0]

    def divisions(self, words: list[str]) -> list[list[int]]:
        """Up to two ways to read a run of words as listed names with their commas missing."""
        # Each way is a linked list, so that a long run takes linear time.
        ways: list[list[tuple[object, ...]]] = [[()]]
        for end in range(1, len(words) + 1):
            found: list[tuple[object, ...]] = []
            for begin in range(max(0, end - self.longest_name), end):
                position = self.positions.get(symbol_for(" ".join(words[begin:end])))
                if position is not None:
                    found += [(position, way) for way in ways[begin]]
            ways.append(found[:2])
        return list(map(_unlinked, ways[-1]))

    def refuse_misreadings(self, start: int, fact: Fact) -> None:
        word = fact.capitalised
        if word and word in self.positions and not morphology.is_adjective(word.lower()):
            message = f"{quoted(word)} is a name, and different names are different individuals"
            raise self.error(start, fact, message)
        if not self.closed:
            self.refuse_doubtful_names(start, fact)

    def refuse_doubtful_names(self, start: int, fact: Fact) -> None:
        """With no list of people, only its capital makes a word a name."""
        word, lexicon = fact.capitalised, bundled()
        if word and len(word) > 1 and word[0].isupper() and not self.caseless:
            lower = word.lower()
            is_plural = fact.use and fact.use.inflected and morphology.forms(lower, "NOUN").stems
            if not (is_plural or morphology.is_adjective(lower)):
                message = f'{quoted(word)} looks like a name; for a property write "{lower}"'
                raise self.error(start, fact, message)
        for mention in (*(fact.subjects or ()), *(fact.objects or ())):
            parts = mention.text.split()
            if parts[0] == "the":
                shorter = (symbol_for(" ".join(parts[:end])) for end in range(2, len(parts)))
                if not any(each in self.positions for each in shorter):
                    continue
                raise self.error(start, mention, f"{quoted(mention.text)} {_NO_NAME}")
            first = parts[0].lower()
            if parts[0].title() not in lexicon.names and (
                (mention.position == 0 and morphology.may_be_adverb(first))
                or first in lexicon.singulars
                or (self.caseless and first in lexicon.plurals)
            ):
                raise self.error(start, mention, f"not a plain fact: {quoted(parts[0])} {_NO_NAME}")
            if len(parts) > 1 and any(part in self.positions for part in (parts[0], parts[-1])):
                raise self.error(
                    start,
                    mention,
                    f"{quoted(mention.text)} may be one name or several; add a comma, or start"
                    ' the passage with its people: "... are people in a group."',
                )
        if fact.use and fact.subjects:
            subject = fact.subjects[0]
            alone = len(fact.subjects) == 1 and fact.use.part != "VERB"
            if _is_plural(fact) and (alone or morphology.is_plural_noun(subject.text.title())):
                message = f"not a plain fact: {quoted(subject.text)} {_NO_NAME}"
                raise self.error(start, subject, message)

    def error_at(self, place: int, message: str) -> FragcError:
        return self.error(*self.facts[place], message)

    def error(self, start: int, at: Mention | Fact, message: str) -> FragcError:
        return FragcError(message, self.text, word_offset(self.text, start, at.position))


def _unlinked(way: object) -> list[int]:
    positions = []
    while isinstance(way, tuple) and way:
        position, way = way
        positions.append(position)
    return positions[::-1]
