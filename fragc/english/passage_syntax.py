"""The syntax of a passage: each sentence as plain facts, with its names not yet resolved."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from ..logic import limits
from ..logic.errors import FragcError, quoted
from ..logic.formulas import symbol_for
from . import morphology
from .analysis import require_present_verb
from .function_words import GENERAL_NOUNS, MODALS
from .lexer import WORD, is_open_word
from .vocabulary import Use

_SENTENCE = re.compile(r"[^.;!\s][^.;!]*")
_LINE = re.compile(r"\S[^\n]*")
_ROSTER = re.compile(r"(the |a |an )?(only )?(people|person|individuals?) in (a|the|this) group")
_REFLEXIVES = ("himself", "herself", "itself", "themself", "themselves")
_SEPARATORS = (",", "and", "&")
_END = ""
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


def word_offset(text: str, start: int, position: int) -> int:
    word = next(islice(WORD.finditer(text, start), position, None), None)
    return word.start() if word else len(text.rstrip())


def is_caseless(text: str) -> bool:
    """Without capitals to go by, each name is one word and its place tells it from a verb."""
    return text.islower() or text.isupper() or text.istitle()


def read_sentences(text: str) -> Iterator[Sentence]:
    caseless = is_caseless(text)
    listed = () if caseless else _listed_words(text)
    odd_names = frozenset(word for word in listed if not _may_be_name(word, caseless))
    names = _names(caseless, odd_names)
    for sentence in _SENTENCE.finditer(text):
        start, end = sentence.span()
        failure = None
        if "\n" in sentence[0].rstrip():
            # A line break ends a fact if every line is one; otherwise the text is just wrapped.
            lines = _LINE.finditer(text, start, end)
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
        return _Reader(text, 0, len(text), _names(caseless, odd_names)).read().facts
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
    opening = _SENTENCE.search(text, 0, limits.FACT_CHARACTERS)
    listed, verb, rest = (opening[0] if opening else "").rpartition(" are ")
    words = WORD.findall(listed)
    is_list = verb and _ROSTER.fullmatch(rest.strip()) and ("and" in words or "," in words)
    return [word for word in words if word.istitle() and word != "And"] if is_list else []


class _Names(dict[str, bool]):
    """Whether a word may be part of a name."""

    def __init__(self, caseless: bool) -> None:
        self.caseless = caseless

    def __missing__(self, word: str) -> bool:
        may_be_name = _may_be_name(word, self.caseless)
        if len(self) < 65_536:
            self[word] = may_be_name
        return may_be_name


@lru_cache(maxsize=8)
def _names(caseless: bool, odd_names: frozenset[str]) -> _Names:
    names = _Names(caseless)
    names.update(dict.fromkeys(odd_names, True))
    return names


@lru_cache(maxsize=65_536)
def _may_be_name(word: str, caseless: bool) -> bool:
    lower = word.lower()
    if len(word) <= 1:
        return word.isupper() or (caseless and _symbol(lower) is not None)
    return (caseless or word[0].isupper()) and is_open_word(lower) and lower not in GENERAL_NOUNS


@lru_cache(maxsize=65_536)
def _symbol(lower: str) -> str | None:
    return symbol_for(lower) if is_open_word(lower) else None


class _Reader:
    def __init__(self, text: str, start: int, end: int, is_name: _Names) -> None:
        self.text, self.start, self.is_name, self.caseless = text, start, is_name, is_name.caseless
        if end - start > limits.FACT_CHARACTERS:
            limit = f"{limits.FACT_CHARACTERS:,} characters"
            raise FragcError(f"this sentence is longer than the limit of {limit}", text, start)
        # Padded, so that looking ahead needs no bounds check.
        self.words: list[str] = [*WORD.findall(text, start, end), _END, _END, _END]
        self.lower = list(map(str.lower, self.words))
        self.at = 0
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
        position, verb = self.at, _symbol(self.lower[self.at])
        if verb is None or verb in MODALS:
            raise self.unexpected('"is", "are" or a verb')
        self.at += 1
        denied = denied or negated
        objects: Sequence[Mention] | None = None
        following = None
        if denied and self.take(*_ANYONE):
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
        self.facts.append(Fact(Use(verb, "VERB", None), position, subjects, objects, denied))
        return following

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
        last = self.lower[at + 1] in (_END, *_SEPARATORS)
        return self.words[at] in ("a", "an") or (
            last and (self.words[at][0].islower() or not self.lower[at + 1])
        )

    def complement(self, subjects: Sequence[Mention] | None, plural: bool, denied: bool) -> None:
        is_letter = self.words[self.at] == "A" and self.lower[self.at + 1] in (_END, *_SEPARATORS)
        article = not is_letter and self.take("a", "an")
        if not denied and self.take("non-"):
            denied = True
        written = self.words[self.at]
        word = written.lower() if len(written) == 1 and written.isupper() else None
        word = word or _symbol(written.lower())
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

    @staticmethod
    def is_singular(verb: str) -> bool:
        return verb in ("is", "does") or (
            verb not in ("are", "do", _END) and bool(morphology.forms(verb, "VERB").stems)
        )

    def starts_verb(self, at: int) -> bool:
        word = self.words[at]
        is_open = bool(word) and (self.caseless or word[0].islower()) and _symbol(word.lower())
        return bool(is_open) or self.lower[at] in ("is", "are", "does", "do")

    def take(self, *words: str) -> bool:
        found = self.lower[self.at] in words
        self.at += found
        return found

    def take_separator(self) -> bool:
        return self.take(",") | self.take("and")

    def take_no_one(self) -> bool:
        if self.lower[self.at : self.at + 2] == ["no", "one"]:
            self.at += 2
            return True
        return self.take("nobody", "no-one", "nothing")

    def require(self, *words: str) -> str:
        if not self.take(*words):
            raise self.unexpected(" or ".join(f'"{word}"' for word in words))
        return self.lower[self.at - 1]

    def unexpected(self, expected: str) -> FragcError:
        word = self.words[self.at]
        if len(word) > limits.WORD_CHARACTERS:
            return self.error(f"this word is over the limit of {limits.WORD_CHARACTERS} characters")
        found = f"found {quoted(word)}" if word else "the sentence ends"
        return self.error(
            f"not a plain fact: expected {expected}, but {found}. A passage states facts about"
            ' capitalised names, like "Alan is a judge." or "Alan loves Talia and Tony."'
        )

    def error(self, message: str, position: int | None = None) -> FragcError:
        position = self.at if position is None else position
        if self.words[position]:
            return FragcError(message, self.text, word_offset(self.text, self.start, position))
        last = word_offset(self.text, self.start, position - 1)
        return FragcError(message, self.text, last + len(self.words[position - 1]))
