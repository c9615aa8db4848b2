"""Reading several sentences or formulas as one problem, in which a word has one meaning."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache, partial
from itertools import islice
from typing import NamedTuple

from fragc import limits
from fragc.english.reading.analysis import Analysis
from fragc.english.reading.sentences import analyse
from fragc.english.reading.uses import Use, settled_lemmas, two_roles
from fragc.english.semantics.postulates import Postulate, postulates_from
from fragc.english.semantics.shapes import NEGATIONS
from fragc.english.syntax.grammars import Grammar
from fragc.errors import FragcError, quoted, require_choice, require_text
from fragc.logic.formulas import Formula
from fragc.logic.notation.detection import looks_like_formula
from fragc.logic.notation.reader import FormulaDraft, read_together
from fragc.logic.notes import Note
from fragc.logic.parts_of_speech import PartOfSpeech
from fragc.logic.signatures import Signature, arity_clash, signature_of
from fragc.logic.traversal import rename_symbols

from .alignment import Alignment, align
from .premise_lists import formulas_in, sentences_in, without_therefore


class Language(NamedTuple):
    """`grammars` are tried in turn. `formulas` is None where each text's signs are to tell."""

    grammars: tuple[Grammar, ...]
    negation: str
    formulas: bool | None


class Part(NamedTuple):
    """What was given for one role: a text, a formula or a list. `name` is for errors."""

    given: object
    name: str
    is_formula: bool = False


def as_hypothesis(part: Part) -> Part:
    is_text = isinstance(part.given, str)
    return part._replace(given=without_therefore(str(part.given))) if is_text else part


class Statement(NamedTuple):
    text: str
    formula: Formula
    signature: Signature
    analysis: Analysis | None = None
    # A TPTP file marks the formula that is to be proved.
    is_conjecture: bool = False


class Problem:
    """`parts` has the statements of each `Part`.

    With `two_authors`, the formulas of its two parts may spell a symbol differently.
    """

    def __init__(
        self, parts: Sequence[Part], language: Language, two_authors: bool = False
    ) -> None:
        require_choice("negation", language.negation, NEGATIONS)
        self._language, self.lexicon = language, language.grammars[0].lexicon
        self.notes: list[Note] = []
        self.parts = self._with_formulas_read([self._read(part) for part in parts])
        self._settle_lemmas()
        self._refuse_two_roles()
        self._merge_names()
        self._align_formulas_with_english()
        if two_authors and not any(self._analyses()):
            self._align_formulas_across_parts()
        self.signature = _merged(self.statements)
        self.has_english = any(self._analyses())

    @property
    def statements(self) -> list[Statement]:
        return [statement for part in self.parts for statement in part]

    def _read(self, part: Part) -> list[Statement | FormulaDraft]:
        given, name, is_formula = part
        if not isinstance(given, Iterable) or isinstance(given, str | bytes | dict):
            return self._read_one(given, name, is_formula)
        found: list[Statement | FormulaDraft] = []
        for number, each in enumerate(given, 1):
            found += self._read_one(each, f"{name}, item {number}", is_formula)
            _require_few(len(found))
        return found

    def _read_one(
        self, given: object, name: str, must_be_formula: bool
    ) -> list[Statement | FormulaDraft]:
        try:
            if isinstance(given, Formula):
                signature = signature_of(given)
                return [Statement(str(given), given, signature)]
            require_text("input", given, limits.PROBLEM_CHARACTERS)
            assert isinstance(given, str)
            found = list(islice(self._divided(given, name, must_be_formula), limits.PREMISES + 1))
            _require_few(len(found))
            if not found:
                raise FragcError("there is no sentence or formula in it")
        except FragcError as error:
            raise error.within(name) from None
        return found

    def _divided(
        self, text: str, name: str, must_be_formula: bool
    ) -> Iterator[Statement | FormulaDraft]:
        grammars, negation, is_formula = self._language
        if must_be_formula or is_formula or (is_formula is None and looks_like_formula(text)):
            return (each._replace(source=name) for each in formulas_in(text, self.notes.append))
        # "A v B" would pass for English, with the verb "v".
        if is_formula is False and not text.strip(" .").isalpha() and looks_like_formula(text):
            raise FragcError("this is written as a formula. For formulas, pass --formula")
        return sentences_in(text, partial(_sentence, grammars, negation), self.notes.append)

    def _with_formulas_read(
        self, parts: list[list[Statement | FormulaDraft]]
    ) -> list[list[Statement]]:
        """Formulas are read together, since Fa is an atom in one only if Fx is in another."""
        drafts = [each for part in parts for each in part if isinstance(each, FormulaDraft)]
        readings = iter(read_together(drafts) if drafts else ())

        def finished(each: Statement | FormulaDraft) -> Statement:
            if isinstance(each, Statement):
                return each
            formula, signature, notes = next(readings)
            self.notes += [note for note in notes if note not in self.notes]
            return Statement(str(formula), formula, signature, None, each.is_conjecture)

        return [list(map(finished, part)) for part in parts]

    def _analyses(self) -> Iterator[Analysis]:
        return (each.analysis for each in self.statements if each.analysis is not None)

    def _settle_lemmas(self) -> None:
        """Beside "wumpus" in any sentence, "wumpuses" is its plural."""
        settled = settled_lemmas({use for each in self._analyses() for use in each.uses.values()})
        grammars, negation, _ = self._language
        for part in self.parts:
            for at, (text, _, _, analysis, _) in enumerate(part):
                if analysis and any(len(use.analyses) > 1 for use in analysis.uses.values()):
                    part[at] = _statement(text, grammars, negation, settled)

    def _refuse_two_roles(self) -> None:
        first: dict[str, tuple[Use, str]] = {}
        for analysis in self._analyses():
            for position, use in analysis.uses.items():
                symbol = analysis.symbols[str(position)]
                other, text = first.setdefault(symbol, (use, analysis.tokens.text))
                if other.role != use.role:
                    message = f"{two_roles(symbol, other, use)}; compare {quoted(text)}"
                    raise analysis.tokens.error(position, message)

    def _merge_names(self) -> None:
        """In English, "SOCRATES" is "Socrates"."""
        english = [each for each in self.statements if each.analysis]
        names = {name: None for each in english for name in each.signature.constants}
        first = {name.casefold(): name for name in reversed(names)}
        self._names = {name: first[name.casefold()] for name in names}
        for part in self.parts if len(first) < len(names) else ():
            for at, each in enumerate(part):
                if each.analysis:
                    formula = self.in_own_names(each.formula)
                    part[at] = each._replace(formula=formula, signature=signature_of(formula))

    def in_own_names(self, reading: Formula) -> Formula:
        """A reading of one of the sentences, with each name spelt as the problem first has it."""
        own = signature_of(reading)
        names = {name: self._names.get(name, name) for name in own.constants}
        return rename_symbols(reading, {each: each for each in own.predicates}, names)

    def _align_formulas_with_english(self) -> None:
        written = [each for each in self.statements if not each.analysis]
        if not (written and any(self._analyses())):
            return
        english = _merged(each for each in self.statements if each.analysis)
        has_person = any(each.person_words for each in self._analyses())
        alignment = align(_merged(written), english, self.lexicon, has_person)
        self.notes += alignment.notes("beside the English")
        for part in self.parts:
            for at, each in enumerate(part):
                if not each.analysis:
                    part[at] = _aligned(each, alignment)
                elif alignment.uses_person:
                    analysis = each.analysis.with_person_as_predicate()
                    formula = self.in_own_names(analysis.formula)
                    part[at] = Statement(each.text, formula, signature_of(formula), analysis)

    def _align_formulas_across_parts(self) -> None:
        for own, other in (self.parts, self.parts[::-1]):
            alignment = align(_merged(own), _merged(other), self.lexicon, are_formulas=True)
            self.notes += alignment.notes("beside the other formula")
            own[:] = [_aligned(each, alignment) for each in own]

    @cached_property
    def parts_of_speech(self) -> dict[str, PartOfSpeech]:
        """Those of the predicates of its sentences. A word that is ever a noun counts as one."""
        parts: dict[str, PartOfSpeech] = {}
        for analysis in self._analyses():
            for position, use in analysis.uses.items():
                symbol = analysis.symbols[str(position)]
                part = use.part_of_speech(analysis.lemmas[position])
                if part and parts.get(symbol) is not PartOfSpeech.NOUN:
                    parts[symbol] = part
        return parts

    @cached_property
    def postulates(self) -> list[Postulate]:
        """Those that link its predicates. A noun is never implied: a shot is not what is shot."""
        arities = self.signature.predicates if self.has_english else {}
        return [
            each
            for symbol, arity in arities.items()
            for each in postulates_from(symbol, arity, self.lexicon)
            if arities.get(each.outcome.predicate) == len(each.outcome.arguments)
            and self.parts_of_speech.get(each.outcome.predicate) is not PartOfSpeech.NOUN
        ]

    @property
    def nouns(self) -> list[str]:
        """A formula does not show its nouns, so there every one-place predicate counts as one."""
        return [
            symbol
            for symbol, arity in self.signature.predicates.items()
            if arity == 1 and self.parts_of_speech.get(symbol) in (None, PartOfSpeech.NOUN)
        ]


def _require_few(statements: int) -> None:
    if statements > limits.PREMISES:
        raise FragcError(f"there are more than {limits.PREMISES:,} premises, the limit")


def _aligned(statement: Statement, alignment: Alignment) -> Statement:
    formula = alignment.applied(statement.formula)
    return statement._replace(formula=formula, signature=signature_of(formula))


def _statement(
    text: str, grammars: Sequence[Grammar], negation: str, settled: Container[str] | None
) -> Statement:
    try:
        analysis = analyse(text, grammars[0], negation, settled=settled)
    except FragcError:
        if len(grammars) == 1:
            raise
        return _statement(text, grammars[1:], negation, settled)
    formula = analysis.formula
    return Statement(" ".join(text.split()), formula, signature_of(formula), analysis)


@lru_cache(maxsize=8192)
def _sentence(grammars: tuple[Grammar, ...], negation: str, text: str) -> Statement:
    """Remembered, since the problems of a batch often share premises."""
    return _statement(text, grammars, negation, None)


def _merged(statements: Iterable[Statement]) -> Signature:
    merged = Signature()
    for statement in statements:
        merged.constants |= statement.signature.constants
        for predicate, arity in statement.signature.predicates.items():
            first = merged.predicates.setdefault(predicate, arity)
            if first != arity:
                clash = arity_clash(predicate, first, arity)
                raise FragcError(f"{clash}, the second time in {quoted(statement.text)}")
    return merged
