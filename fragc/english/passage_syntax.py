"""The syntax of a passage: each sentence as plain facts, with its names not yet resolved."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from fragc import limits
from fragc.errors import FragcError, quoted

from . import morphology
from .analysis import require_present_verb
from .function_words import MODALS
from .lexer import WORD
from .lexicon import bundled
from .passage_words import END, Cursor, Names, may_be_name, names_for, open_symbol
from .stops import LINE, SENTENCE
from .vocabulary import Use

_ROSTER = re.compile(r"(the |a |an )?(only )?(people|person|individuals?) in (a|the|this) group")
_REFLEXIVES = ("himself", "herself", "itself", "themself", "themselves")
_SEPARATORS = (",", "and", "&")
_ANYONE = ("anyone", "anybody", "anything")
ONESELF = "oneself"


class Mention(NamedTuple):
    """A run of capitalised words, which is one name or several, and its word position."""

    text: str
    position: int


class Fact(NamedTuple):
    """`use` is None for the list of people, and `subjects` or `objects` None for "anyone"."""

    use: Use | None
    position: int
    subjects: Sequence[Mention] | None
    objects: Sequence[Mention] | None = None
    denied: bool = False
    # A capitalised complement with no article, which may be a name.
    capitalised: str | None = None


class Sentence(NamedTuple):
    start: int
    facts: list[Fact]


def is_caseless(text: str) -> bool:
    """Without capitals to go by, each name is one word and its place tells it from a verb."""
    return text.islower() or text.isupper() or text.istitle()


def read_sentences(text: str) -> Iterator[Sentence]:
    caseless = is_caseless(text)
    listed = () if caseless else _listed_words(text)
    odd_names = frozenset(word for word in listed if not may_be_name(word, caseless))
    names = names_for(caseless, odd_names)
    for sentence in SENTENCE.finditer(text):
        start, end = sentence.span()
        failure = None
        if "\n" in sentence[0].rstrip():
            # A line break ends a fact if every line is one; otherwise the text is just wrapped.
            lines = LINE.finditer(text, start, end)
            try:
                yield from [_Reader(text, *line.span(), names).read() for line in lines]
                continue
            except FragcError as error:
                failure = error
        try:
            facts = _short_sentence(sentence[0], caseless, odd_names) if end - start < 200 else None
            whole = Sentence(start, facts) if facts else _Reader(text, start, end, names).read()
        except FragcError as error:
            raise max(error, failure or error, key=lambda each: each.offset) from None
        if failure is not None:
            _refuse_heading(text, start, end)
        yield whole


@lru_cache(maxsize=256)
def _short_sentence(text: str, caseless: bool, odd_names: frozenset[str]) -> list[Fact] | None:
    """Remembered, since twin passages share most sentences. An error is found again in place."""
    try:
        return _Reader(text, 0, len(text), names_for(caseless, odd_names)).read().facts
    except FragcError:
        return None


def _refuse_heading(text: str, start: int, end: int) -> None:
    """Read as wrapped text, a heading would become part of the first name below it."""
    line, _, rest = text[start:end].partition("\n")
    if rest.lstrip()[:1].isupper() and all(w.isalnum() and w[0].isupper() for w in line.split()):
        message = f"not a plain fact: {quoted(line.strip())} looks like a heading; remove it"
        raise FragcError(message, text, start)


def _listed_words(text: str) -> list[str]:
    """An opening list of people makes names of what would be function words: "Seven", "An"."""
    opening = SENTENCE.search(text, 0, limits.FACT_CHARACTERS)
    listed, verb, rest = (opening[0] if opening else "").rpartition(" are ")
    words = WORD.findall(listed)
    is_list = verb and _ROSTER.fullmatch(rest.strip()) and ("and" in words or "," in words)
    return [word for word in words if word.istitle() and word != "And"] if is_list else []


class _Reader(Cursor):
    def __init__(self, text: str, start: int, end: int, is_name: Names) -> None:
        super().__init__(text, start, end)
        self.is_name, self.caseless = is_name, is_name.caseless
        self.is_in_object = False
        self.facts: list[Fact] = []

    def read(self) -> Sentence:
        subjects: Sequence[Mention] | None = self.clause()
        while subjects or self.lower[self.at]:
            subjects = self.predicate(subjects) if subjects else self.next_clause()
        return Sentence(self.start, self.facts)

    def next_clause(self) -> Sequence[Mention] | None:
        if not self.take_separator():
            raise self.unexpected("a full stop")
        return self.clause()

    def clause(self) -> Sequence[Mention] | None:
        """Reads a clause about no one, or returns the subjects of a clause about someone."""
        self.is_in_object = False
        if self.take("there"):
            plural = self.require("is", "are") == "are"
            self.require("no")
            self.complement(None, plural, denied=True)
        elif self.take_no_one():
            self.verb_phrase(None, denied=True)
        else:
            mentions, joints = self.names()
            if joints and not any(joints) and self.is_singular(self.lower[self.at]):
                first = mentions[0]
                message = f"{quoted(first.text)} is no subject of a singular verb; remove it"
                raise self.error(f"not a plain fact: {message}", first.position)
            return mentions
        return None

    def predicate(self, subjects: Sequence[Mention]) -> Sequence[Mention] | None:
        """Reads one verb phrase. Returns the subjects of the next, if it has reached them."""
        following = self.verb_phrase(subjects, denied=False)
        if following is None and self.lower[self.at] == "and" and self.starts_verb(self.at + 1):
            self.at += 1
            return subjects
        return following

    def verb_phrase(
        self, subjects: Sequence[Mention] | None, denied: bool
    ) -> Sequence[Mention] | None:
        word = self.lower[self.at]
        if word in ("is", "are"):
            self.at += 1
            self.copula(subjects, word == "are", denied)
            return None
        negated = subjects is not None and self.take("does", "do")
        if negated:
            self.require("not", "n't")
        position, verb = self.at, open_symbol(self.lower[self.at])
        if verb is None or verb in MODALS:
            raise self.unexpected('"is", "are" or a verb')
        self.at += 1
        denied, self.is_in_object = denied or negated, True
        objects: Sequence[Mention] | None = None
        following = None
        is_intransitive = self.lacks_object(verb)
        if is_intransitive or (denied and self.take(*_ANYONE)):
            pass
        elif not denied and self.take_no_one():
            denied = True
        elif denied:
            objects = self.names(separators=(",", "or"))[0]
        else:
            objects, following = self.objects()
        try:
            require_present_verb(verb, negated)
        except FragcError as error:
            raise self.error(error.message, position) from None
        use = Use(verb, "VERB", None, is_intransitive)
        self.facts.append(Fact(use, position, subjects, objects, denied))
        return following

    def lacks_object(self, verb: str) -> bool:
        if self.lower[self.at] not in (END, ",", "and") or self.caseless:
            return False
        lexicon = bundled()
        lemma = lexicon.infinitives.get(verb, verb)
        if self.lower[self.at - 2] in ("not", "n't") and self.lower[self.at]:
            raise self.error('after a denial "and" is unclear; use two sentences')
        may_be_verb = "VERB" in morphology.parts_of_speech(verb) or not morphology.parts_of_speech(
            verb
        )
        return lemma in lexicon.intransitive or (may_be_verb and lemma not in lexicon.transitive)

    def copula(self, subjects: Sequence[Mention] | None, plural: bool, denied: bool) -> None:
        rest = self.lower[self.at : self.at + 7]
        if subjects and "group" in rest and _ROSTER.fullmatch(" ".join(rest).strip()):
            self.facts.append(Fact(None, self.at, subjects))
            self.at = len(self.words) - 3
            return
        negated = subjects is not None and self.take("not", "n't")
        self.complement(subjects, plural, denied or negated)
        while not (denied or negated) and self.lists_another_complement():
            self.take_separator()
            self.refuse_trailing_word(plural)
            self.complement(subjects, plural, denied=False)

    def refuse_trailing_word(self, plural: bool) -> None:
        """Neither "smokes" nor "allegedly" is a property in "Al is tall and smokes, allegedly"."""
        word = self.lower[self.at]
        if word in ("a", "an") or morphology.is_adjective(word):
            return
        is_verb = not plural and not morphology.forms(word, "NOUN").may_be_lemma
        if is_verb or morphology.is_modifier(word) or "VERB" in morphology.word_classes(word):
            raise self.unexpected("an adjective, a noun, or a verb with an object")

    def lists_another_complement(self) -> bool:
        at = self.at
        while self.lower[at] in _SEPARATORS:
            at += 1
        if at == self.at or not self.lower[at]:
            return False
        last = self.lower[at + 1] in (END, *_SEPARATORS)
        return self.words[at] in ("a", "an") or (
            last and (self.words[at][0].islower() or not self.lower[at + 1])
        )

    def complement(self, subjects: Sequence[Mention] | None, plural: bool, denied: bool) -> None:
        is_letter = self.words[self.at] == "A" and self.lower[self.at + 1] in (END, *_SEPARATORS)
        article = not is_letter and self.take("a", "an")
        if not denied and self.take("non-"):
            denied = True
        written = self.words[self.at]
        word = written.lower() if len(written) == 1 and written.isupper() else None
        word = word or open_symbol(written.lower())
        if word is None:
            raise self.unexpected("a noun or an adjective")
        capitalised = written if written[0].isupper() and not article else None
        use = Use(word, "NOUN", plural and not article)
        self.facts.append(Fact(use, self.at, subjects, None, denied, capitalised))
        self.at += 1

    def objects(self) -> tuple[Sequence[Mention], Sequence[Mention] | None]:
        """The objects, and the next clause's subjects where a comma splice runs on into them."""
        mentions, joints = self.names(reflexive=True)
        if not self.starts_verb(self.at):
            return mentions, None
        if len(mentions) == 1:
            raise self.unexpected("a full stop or a comma before the name of the next subject")
        singular = self.is_singular(self.lower[self.at])
        # A list of several names ends in "and", so only some cuts leave two whole lists.
        cuts = [
            cut
            for cut in range(1, len(mentions))
            if (cut == 1 or joints[cut - 2]) and (cut == len(joints) or joints[-1])
        ]
        if len(mentions) == 2 or (singular and not joints[-1]):
            cuts = [len(joints)]
        elif singular:
            cuts = [cut for cut in cuts if cut == len(joints) and len(cuts) == 1]
        if len(cuts) != 1:
            raise self.error(
                f"it is unclear which of the names before {quoted(self.words[self.at])} are its"
                " subjects; end the earlier fact with a full stop"
            )
        return mentions[: cuts[0]], mentions[cuts[0] :]

    def names(
        self, separators: tuple[str, ...] = _SEPARATORS, reflexive: bool = False
    ) -> tuple[list[Mention], list[bool]]:
        """A list of names, and for each gap between two whether it has an "and"."""
        words, lower, caseless = self.words, self.lower, self.caseless
        mentions: list[Mention] = []
        joints: list[bool] = []
        at = self.at
        while True:
            end = at + 1
            if reflexive and lower[at] in _REFLEXIVES:
                mentions.append(Mention(ONESELF, at))
            elif lower[at] == "the":
                end = self.end_of_definite(at)
                mentions.append(Mention(" ".join(lower[at:end]), at))
            elif self.is_name[words[at]]:
                while not caseless and self.is_name[words[end]]:
                    end += 1
                mentions.append(Mention(" ".join(words[at:end]), at))
            elif mentions:
                return mentions, joints[:-1]
            else:
                raise self.unexpected("a name")
            self.at = at = end
            while lower[at] in separators:
                at += 1
            if at == end:
                if lower[at] == "and" and not self.starts_verb(at + 1):
                    raise self.error('after a denial "and" is unclear; use "or", or two sentences')
                return mentions, joints
            joints.append(lower[at - 1] != ",")

    def end_of_definite(self, start: int) -> int:
        """Where "the bald eagle" ends. Its noun is singular, which tells it from a verb."""
        end = start + 1
        while self.words[end][:1].islower() and open_symbol(self.lower[end]):
            end += 1
        following, last = self.lower[end], self.lower[end - 1]
        ends_in_verb = (
            following in ("the", "no", "nobody", "nothing", *_REFLEXIVES)
            or self.words[end][:1].isupper()
            or not morphology.forms(last, "NOUN").may_be_lemma
            or self.is_singular(last) * (not morphology.forms(last, "NOUN").known)
            or (not following and not self.is_in_object)
        )
        end -= ends_in_verb and end > start + 2
        for at in range(start + 1, max(end, start + 2)):
            word = self.lower[at]
            parts = morphology.parts_of_speech(word) if at < end else {"other"}
            wanted = {"NOUN"} if at == end - 1 else {"NOUN", "ADJ"}
            is_listed = word in bundled().plurals or word in bundled().adjectives
            is_adverb = at > start + 1 and "ADV" in parts and not is_listed
            if (
                (parts and not parts & wanted)
                or is_adverb
                or not morphology.forms(word, "NOUN").may_be_lemma
            ):
                self.at = at
                raise self.unexpected('adjectives and one singular noun after "the"')
        return end

    @staticmethod
    def is_singular(verb: str) -> bool:
        return verb in ("is", "does") or (
            verb not in ("are", "do", END) and bool(morphology.forms(verb, "VERB").stems)
        )

    def starts_verb(self, at: int) -> bool:
        word = self.words[at]
        is_open = bool(word) and (self.caseless or word[0].islower()) and open_symbol(word.lower())
        return bool(is_open) or self.lower[at] in ("is", "are", "does", "do")
