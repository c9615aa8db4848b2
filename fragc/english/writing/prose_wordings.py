"""The sentences of prose that may say a formula, with the most natural first."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from fragc import limits
from fragc.english.words.word_classes import predicates_for
from fragc.errors import quoted
from fragc.logic.formulas import Atom, Formula, Quantified, conjuncts, regrouped
from fragc.logic.parts_of_speech import PartOfSpeech
from fragc.logic.signatures import places, signature_of
from fragc.logic.traversal import subformulas

from .glossary import Glossary, spoken
from .likeliest_senses import cost_as
from .noun_phrase_planner import Style
from .only_these import with_only
from .prose_glossary import ProseGlossary, follows_be, in_prose_words, is_letter, is_set
from .prose_names import PERSONS, words_for
from .prose_planner import ProsePlanner
from .realisation import capitalised
from .tree_builder import NoPhrase
from .vague_claims import guessed_claim, is_vague, with_determiners

# Where a noun is wanted, a word is taken for one if that costs no more than this.
_NOUN_COST_OF_VERB, _NOUN_COST_OF_ADJECTIVE = 2.4, 0.7


def needs_prose(formula: Formula, glossary: Glossary) -> bool:
    """Whether a symbol is more than one word to the fragments, or is a phrase only in prose."""
    signature, lexicon = signature_of(formula), glossary.lexicon
    for name in signature.constants:
        if name in PERSONS or words_for(name, lexicon) not in (None, spoken(name)):
            return True
    if len(with_only(conjuncts(formula))) < len(conjuncts(formula)):
        return True
    phrases = [each for each in signature.predicates.items() if _is_phrase(*each, glossary)]
    return any(is_vague(each[0]) or _has_words(*each, in_prose_words(glossary)) for each in phrases)


def _has_words(symbol: str, arity: int, glossary: ProseGlossary) -> bool:
    is_members = is_set(symbol) and arity == 1
    return is_members or is_letter(symbol, arity) or bool(glossary.sense(symbol, arity))


def _is_phrase(symbol: str, arity: int, glossary: Glossary) -> bool:
    """The marks of the fragments' tenses and frames do not make it one."""
    words, lexicon = predicates_for(symbol, arity), glossary.lexicon
    is_preposition = arity == 2 and lexicon.has(symbol, "PREPOSITION")
    is_verb = lexicon.has(symbol, "verb") or glossary.parts.get(symbol) is not None
    return not words or "_" in words[0].lemma or (is_preposition and not is_verb)


def may_be_joined(symbol: str, arity: int, glossary: Glossary) -> bool:
    """Whether it makes sense as one word of the fragments: "lives_in", but not "is a can_sing"."""
    if is_set(symbol) or is_vague(symbol):
        return False
    sense = in_prose_words(glossary).sense(symbol, arity)
    if sense is None or not _is_phrase(symbol, arity, glossary):
        return True
    is_inflected_rightly = follows_be(sense) == (arity == 1)
    return is_inflected_rightly and not (sense.form.modal or sense.wholes)


def prose_wordings(formula: Formula, glossary: Glossary, styles: Sequence[Style]) -> Iterator[str]:
    """No two are alike. Raises NoPhrase if there is none."""
    if sum(1 for _ in subformulas(formula)) > 2 * limits.PROSE_WORDS:
        raise NoPhrase(f"its sentence would pass the limit of {limits.PROSE_WORDS} words")
    usual = in_prose_words(glossary)
    predicates = signature_of(formula).predicates.items()
    guessed = {each[0]: claim for each in predicates if (claim := guessed_claim(*each, usual))}
    formula, determiners = with_determiners(formula, {**guessed, **usual.claims})
    _require_words(formula, usual)
    spaced, hyphenated = (
        ProseGlossary(
            {**_nouns_by_place(formula, usual, is_lax), **usual.parts},
            usual.lexicon,
            usual.senses,
            joint="-" if is_lax else " ",
        )
        for is_lax in (False, True)
    )
    seen: set[str] = set()
    refusals = []
    # A passive is shorter than a conditional, so it is tried first.
    for style in sorted(styles, key=lambda each: each._replace(inverted=False) != Style()):
        for own, spelt_out in (spaced, False), (spaced, True), (hyphenated, False):
            planner = ProsePlanner(style._replace(spelt_out=spelt_out), own)
            planner.determiners = determiners
            try:
                sentence = capitalised(planner.text(planner.sentence(formula)))
            except NoPhrase as error:
                refusals.append(error)
                continue
            if sentence not in seen:
                seen.add(sentence)
                yield sentence
    if not seen:
        raise refusals[0]


def _require_words(formula: Formula, glossary: ProseGlossary) -> None:
    signature = signature_of(formula)
    for name in signature.constants:
        if words_for(name, glossary.lexicon) is None:
            raise NoPhrase(f"no name or description would be read as {quoted(name)}")
    for symbol, arity in signature.predicates.items():
        if is_vague(symbol):
            raise NoPhrase(f"the symbol {quoted(symbol)} does not show how its words fit together")
        if not _has_words(symbol, arity, glossary):
            raise NoPhrase(f"no phrase would be read as {quoted(symbol)} with {places(arity)}")


def _nouns_by_place(
    formula: Formula, glossary: ProseGlossary, is_lax: bool
) -> dict[str, PartOfSpeech]:
    """ "Fly" is a verb before all, but a noun in a restrictor that has no other."""
    nouns: dict[str, PartOfSpeech] = {}
    for each in subformulas(formula):
        if not isinstance(each, Quantified):
            continue
        symbols = list(_opening_properties(each))
        if any(map(glossary.may_be_noun, symbols)):
            continue
        fitting = [symbol for symbol in symbols if _could_be_noun(symbol, glossary, is_lax)]
        nouns |= dict.fromkeys(fitting[-1:], PartOfSpeech.NOUN)
    return nouns


def _opening_properties(formula: Quantified) -> Iterator[str]:
    for condition in conjuncts(regrouped(formula).restrictor):
        if not (isinstance(condition, Atom) and condition.arguments == (formula.variable,)):
            return
        yield condition.predicate


def _could_be_noun(symbol: str, glossary: ProseGlossary, is_lax: bool) -> bool:
    sense = glossary.sense(symbol, 1)
    if sense is None or sense.form.modal or sense.form.past or sense.modifiers:
        return False
    most = _NOUN_COST_OF_ADJECTIVE if follows_be(sense) and not is_lax else _NOUN_COST_OF_VERB
    return cost_as("noun", symbol.rpartition("_")[2], glossary.lexicon) <= most
