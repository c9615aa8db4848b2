"""The constructions that a grammar's rules may name, and the meaning of a tree of them."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from fragc.logic.formulas import conjoin, disjoin

from . import meaning
from . import wide_meaning as wide
from .function_words import OPEN_CLASSES
from .meaning import Determiner, Noun
from .syntax import Leaf, Phrase, WordError


class Construction(NamedTuple):
    """`parts` is a pattern of what the meaning is made from; function words are not among them.

    With `is_placed`, the meaning is first given the position of the phrase.
    """

    parts: str
    meaning: Callable[..., Any]
    is_placed: bool = False


def _determiner(name: str) -> Construction:
    def determiner(position: int, number: Leaf | None = None) -> Determiner:
        return Determiner(name, position, number and number.position)

    return Construction("(NUMBER)?" if name in meaning.COUNTS else "", determiner, is_placed=True)


def _negated(construction: Construction) -> Construction:
    return construction._replace(
        meaning=lambda *parts: construction.meaning(*parts)._replace(negated=True)
    )


def _coordination(join: wide.Join) -> Construction:
    return Construction(
        r"(Clause|NounPhrase|VerbPhrase|Complement|Relation)( \1)*", partial(wide.joined, join)
    )


_NOMINAL = "Noun( VerbPhrase)?"
_COPULA = Construction("Complement", meaning.copula)
_VERB = Construction("(VERB|Relation) NounPhrase", meaning.verb)
_RELATIVE = Construction("VerbPhrase", lambda phrase: phrase)

CONSTRUCTIONS = {
    **{name: _determiner(name) for name in ("every", "some", "indefinite", "no", "any")},
    **{name: _determiner(name) for name in ("not_every", *meaning.COUNTS)},
    "noun": Construction("NOUN", lambda word: Noun(word.position)),
    "non_noun": Construction("NOUN", lambda word: Noun(word.position, negated=True)),
    "modified": Construction(
        "ADJECTIVE Noun",
        lambda word, noun: noun._replace(adjectives=(word.position, *noun.adjectives)),
    ),
    "other": Construction("Noun", lambda noun: noun._replace(is_other=True)),
    "any_noun": Construction("Noun( Noun)+", lambda *each: Noun(each[0].position, fellows=each)),
    "all_nouns": Construction(
        "Noun( Noun)+", lambda *each: Noun(each[0].position, fellows=each, needs_all=True)
    ),
    "name": Construction("NAME", meaning.name),
    "definite": Construction("((ADJECTIVE|NOUN) )*NOUN", meaning.name),
    "pronoun": Construction("", meaning.pronoun, is_placed=True),
    "reflexive": Construction("", meaning.reflexive, is_placed=True),
    "quantified": Construction("Determiner Noun", meaning.quantified),
    "restricted": Construction("Determiner Noun VerbPhrase", meaning.quantified),
    "unrestricted": Construction("Determiner( ADJECTIVE)?( VerbPhrase)?", wide.unrestricted),
    "anyone_else": Construction(
        "Determiner( VerbPhrase)?", partial(wide.unrestricted, is_other=True)
    ),
    "bare_plural": Construction(_NOMINAL, partial(wide.plural, "bare")),
    "some_plural": Construction(_NOMINAL, partial(wide.plural, "some")),
    "another": Construction(
        _NOMINAL, lambda noun, *rest: wide.plural("indefinite", noun._replace(is_other=True), *rest)
    ),
    "only": Construction(f"NounPhrase|{_NOMINAL}", wide.only),
    "is_a": Construction(_NOMINAL, meaning.complement),
    "property": Construction("PROPERTY", lambda word: meaning.complement(Noun(word.position))),
    "non_property": Construction(
        "PROPERTY", lambda word: meaning.complement(Noun(word.position, negated=True))
    ),
    "identity": Construction("NounPhrase", wide.identity),
    "negated_complement": Construction("Complement", wide.negated_complement),
    "copula": _COPULA,
    "negated_copula": _negated(_COPULA),
    "relation": Construction("VERB", meaning.relation),
    "verb": _VERB,
    "negated_verb": _negated(_VERB),
    "intransitive": Construction("INTRANSITIVE", wide.intransitive),
    "negated_predicate": _negated(_RELATIVE),
    "relative": _RELATIVE,
    "object_relative": Construction("NounPhrase Relation", wide.object_relative),
    "negated_object_relative": Construction(
        "NounPhrase Relation", partial(wide.object_relative, negated=True)
    ),
    "clause": Construction("NounPhrase VerbPhrase", meaning.clause),
    "existence": Construction("NounPhrase", wide.existence, is_placed=True),
    "negated_existence": Construction(
        "NounPhrase", lambda *parts: wide.denial(wide.existence(*parts)), is_placed=True
    ),
    "denial": Construction("Clause", wide.denial),
    "conditional": Construction("Clause Clause", wide.conditional),
    "converse": Construction("Clause Clause", lambda then, given: wide.conditional(given, then)),
    "unless": Construction("Clause Clause", wide.unless),
    "biconditional": Construction("Clause Clause", wide.biconditional),
    "conjunction": _coordination(conjoin),
    "disjunction": _coordination(disjoin),
    "neither": _coordination(wide.none_of),
}
COORDINATIONS = ("conjunction", "disjunction", "neither")


def compose(phrase: Phrase) -> Any:
    """The meaning of a phrase, from the meanings of its parts."""
    name = phrase.construction
    construction, position = CONSTRUCTIONS[name], next(phrase.leaves()).position
    parts = [
        part if isinstance(part, Leaf) else compose(part)
        for part in phrase.parts
        if not isinstance(part, Leaf) or part.terminal in OPEN_CLASSES
    ]
    kinds = " ".join(p.terminal if isinstance(p, Leaf) else type(p).__name__ for p in parts)
    if not re.fullmatch(construction.parts, kinds):
        wanted = construction.parts or "none"
        message = f'the grammar misuses the construction "{name}", whose parts are: {wanted}'
        raise WordError(position, message)
    return construction.meaning(*[position] * construction.is_placed, *parts)
