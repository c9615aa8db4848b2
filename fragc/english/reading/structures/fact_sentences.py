"""Reading one sentence of a passage, whose formula must be a conjunction of ground facts."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby, product
from typing import NamedTuple

from fragc.english.reading.analysis import Analysis, ReadingRequest
from fragc.english.reading.sentences import best_analysis
from fragc.english.reading.uses import Use
from fragc.english.syntax.agreement import Role
from fragc.english.syntax.grammars import Grammar, bundled_grammar
from fragc.english.words.lexer import RankedClasses
from fragc.english.words.lexicon import Lexicon
from fragc.english.words.tokens import Tokens, is_open_word
from fragc.english.words.word_classes import PROPERTY
from fragc.errors import FragcError
from fragc.logic.formulas import (
    And,
    Atom,
    Constant,
    Equals,
    Formula,
    Not,
    Or,
    Quantified,
    Quantifier,
    Term,
)
from fragc.logic.notes import Note
from fragc.logic.traversal import negate, terms

_HINT = (
    'A passage states facts about names, like "Alan is a judge." or "Alan loves Talia and Tony."'
)
# A list of names that has been joined into one word is divided here again.
_COMMA = " , "


class Fact(NamedTuple):
    """Each argument is some names, or in a denial, a variable that stands for anyone."""

    use: Use
    arguments: tuple[tuple[str, ...] | str, ...]
    denied: bool = False
    capitalised: str | None = None  # The word as written, if a capital may make it a name.


class FactSentence(NamedTuple):
    names: Sequence[str]  # In the order of the text.
    facts: Sequence[Fact] = ()
    roster: Sequence[str] = ()  # Those who are listed as the people of the group.
    # Each name that alone has a plural verb, and whether that verb is "are".
    plural_subjects: Sequence[tuple[str, bool]] = ()
    notes: Sequence[Note] = ()


class PassageStyle(NamedTuple):
    """What the whole passage shows about how to read each sentence."""

    lexicon: Lexicon
    is_caseless: bool = False
    # Names of the opening list that might be read otherwise: "Seven", "An", "Mary Jane".
    odd_names: frozenset[str] = frozenset()
    ignore_tense: bool = False

    def is_name(self, word: str) -> bool:
        if word in self.odd_names or word == "I":
            return True
        lexicon, lower = self.lexicon, word.lower()
        if not (self.is_caseless and is_open_word(lexicon, lower)):
            return False
        return lexicon.has(word.title(), "name") or not lexicon.parts_of_speech(lower)


def read_with_grammar(text: str, style: PassageStyle) -> FactSentence:
    tokens = Tokens(text, style.lexicon, style.is_name, style.is_caseless)
    tokens.words[:] = ["and" if word == "&" else word for word in tokens.words]
    _shorten_lists(tokens)
    grammar = bundled_grammar("passage", style.lexicon)
    try:
        analysis = best_analysis(
            ReadingRequest(tokens, in_passage=True, lexer=partial(_classes, grammar)), grammar
        )
    except FragcError as error:
        message = f"not a plain fact: {error.message.removesuffix('.')}. {_HINT}"
        raise FragcError(message, error.text, error.offset) from None
    # In a passage, "person" and "thing" are nouns like any other.
    literals = list(_literals(analysis.shape.with_persons(analysis.shape.parse.general).template))
    if None in literals:
        raise tokens.error(0, f"not a plain fact: {_why_not(analysis)}. {_HINT}")
    for _, other in analysis.rivals:
        readings = f"{str(analysis.formula)[:200]} or {str(other)[:200]}"
        raise tokens.error(0, f"it is unclear whether this means {readings}; use shorter sentences")
    return _sentence(analysis, [each for each in literals if each])


def _classes(grammar: Grammar, tokens: Tokens) -> list[RankedClasses]:
    """The lexer's classes, with any class as a last resort, and without some unsafe ones."""
    lexicon, found = tokens.lexicon, []
    for at, token in enumerate(grammar.lexer.tokens(tokens)):
        text, word, before = tokens.words[at], tokens.lowered[at], tokens.lowered[at - 1]
        is_adjective, is_listed = lexicon.is_adjective(word), before in (",", "and")
        # In the last resort a word may be anything, but "allegedly" is no property in a list.
        last_resort = token.by_position & {"VERB", "NOUN", *["PROPERTY"] * (not is_listed)}
        last_resort |= {"NAME"} if tokens.is_caseless and last_resort else set()
        unsafe, verb = set(), lexicon.listed_lemma(word, "verb")
        if (verb and not lexicon.has(verb, "intransitive")) or (
            is_listed and lexicon.stems(word, "noun").unlikely
        ):
            unsafe.add("INTRANSITIVE")  # Its object may be on the next line, or it is a noun.
        elif "INTRANSITIVE" in token.possible and tokens.lowered[at + 1 :][:1] == ["and"]:
            unsafe.add("VERB")  # "Al eats and loves Bo" does not say that he eats Bo.
        if tokens.is_caseless:
            unsafe |= token.by_position - {"NAME"} if lexicon.has(text.title(), "name") else set()
        elif token.likely == {"NAME"} and not is_adjective:
            unsafe |= {"ADJECTIVE", *["NOUN"] * (before not in ("a", "an", "no", "non-"))}
            unsafe |= {"PROPERTY"} if is_listed and not lexicon.is_spelt_as_plural(text) else set()
        tiers = token.likely, token.possible, token.possible | last_resort
        found.append(RankedClasses(*(each - unsafe for each in tiers)))
    return found


def _shorten_lists(tokens: Tokens) -> None:
    """Joins the middle of a long list into one name, so that it is read as a short one is."""
    words, spans = tokens.words, []
    is_name = [" " in word or tokens.may_be_name(word) for word in words]

    def is_inside(at: int) -> bool:
        before, after = words[at - 1], words[at + 1]
        return is_name[at] and before == after == "," and is_name[at - 2] and is_name[at + 2]

    for start in (2, 3):
        for inside, run in groupby(range(start, len(words) - 2, 2), is_inside):
            places = list(run)
            spans += [(places[0], places[-1] + 1)] * (inside and len(places) > 1)
    tokens.join(sorted(spans))


def _literals(formula: Formula, is_general: bool = False) -> Iterator[tuple[Formula, bool] | None]:
    """Each atom, with whether it is denied. None stands for a part that is no plain fact."""
    match formula:
        case And(parts):
            yield from (each for part in parts for each in _literals(part, is_general))
        case Not(Or(parts)):
            yield from _literals(And(tuple(map(negate, parts))), is_general)
        case Quantified(Quantifier.ALL, _, None, scope):  # "No one warns anyone".
            yield from _literals(scope, True)
        case Not(Atom() as atom):
            yield atom, True
        case Atom() | Equals() if not is_general:
            yield formula, False
        case _:
            yield None


def _why_not(analysis: Analysis) -> str:
    if isinstance(analysis.formula, Not):
        return 'after a denial "and" is unclear; use "or", or two sentences'
    return f"it means {str(analysis.formula)[:200]}"


def _sentence(analysis: Analysis, literals: list[tuple[Formula, bool]]) -> FactSentence:
    words, phrases = analysis.tokens.words, analysis.shape.controllers
    names: dict[str, tuple[str, ...]] = {}
    for phrase in sorted((e for e in phrases if e.is_individual), key=lambda each: each.head):
        described = [words[each.position].lower() for each in phrase.with_role(Role.DESCRIPTION)]
        written = " ".join(["the", *described]) if described else words[phrase.head]
        names[str(phrase.head)] = tuple(written.split(_COMMA))
    facts: list[Fact] = []
    roster: list[str] = []
    for atom, denied in literals:
        if not isinstance(atom, Atom):
            roster += names[terms(atom)[0].name]
            continue
        use, word = analysis.uses[int(atom.predicate)], words[int(atom.predicate)]
        capitalised = word if use.word_class is PROPERTY and word[0].isupper() else None
        choices: dict[Term, Sequence[tuple[str, ...] | str]] = {
            term: [names[term.name]] if isinstance(term, Constant) else [term.name]
            for term in atom.arguments
        }
        for term in choices:  # In "Al, Bo and Cy love themselves", each name goes with itself.
            if isinstance(term, Constant) and atom.arguments.count(term) > 1:
                choices[term] = [(name,) for name in names[term.name]]
        for chosen in product(*choices.values()):
            arguments = tuple(
                map(dict(zip(choices, chosen, strict=True)).__getitem__, atom.arguments)
            )
            facts.append(Fact(use, arguments, denied, capitalised))
    slipped = {slip.position for slip in analysis.slips}
    plural_subjects = [
        (names[str(phrase.head)][0], analysis.tokens.has(verb.position, "BE"))
        for phrase in phrases
        for verb in phrase.finite_words[:1]
        if phrase.is_individual and verb.position in slipped
    ]
    # Here "person" is a noun like any other, so the notes on it do not apply.
    notes = [note for note in analysis.guesses if "everything" not in note.message]
    listed = [name for own in names.values() for name in own]
    return FactSentence(listed, facts, roster, plural_subjects, notes)
