"""Says the parts of a formula in English, about named people.

These phrases are only read by people and models. They are never parsed, so unlike the sentences of
`english.writing` they can be made for any formula.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from fragc.english.words.entries import Form
from fragc.english.writing.glossary import Glossary, spoken
from fragc.errors import listed
from fragc.evidence.deciding.nodes import (
    IDENTITY,
    Junction,
    Node,
    Quantification,
    SignedAtom,
    conjuncts_of,
    negated,
    variables_in,
)
from fragc.evidence.witnesses import position_of_noun
from fragc.logic.formulas import Quantifier
from fragc.logic.parts_of_speech import PartOfSpeech

# What each variable is called. A constant is called by its own name.
Mentions = Mapping[str, str]

_DENIALS = {
    Quantifier.AT_LEAST: "fewer than",
    Quantifier.FEWER_THAN: "at least",
    Quantifier.AT_MOST: "more than",
    Quantifier.MORE_THAN: "at most",
    Quantifier.EXACTLY: "more or fewer than",
}
_NUMBERS = "zero one two three four five six seven eight nine ten".split()


def number_word(number: int) -> str:
    return _NUMBERS[number] if number < len(_NUMBERS) else str(number)


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def quotes(citation: str, claim: str) -> bool:
    """Whether a citation is the claim in quotation marks, so that saying both would repeat it."""
    return citation.lower() == f'"{claim}"'.lower()


def glossary_for(english: str, arities: Mapping[str, int]) -> Glossary:
    """Takes a word for a noun or an adjective as the row's own English does."""
    parts, usual = {}, Glossary()
    for word in (each for each, arity in arities.items() if arity == 1):
        own = re.escape(word)
        if usual.is_adjective(word) or re.search(rf"\b(?:is|is not) {own}\b", english):
            is_noun = re.search(rf"\b(?:an? {own}(?:[.,]| who\b)|non-{own}\b)", english)
            parts[word] = PartOfSpeech.NOUN if is_noun else PartOfSpeech.ADJECTIVE
    return Glossary(parts)


class Phrasebook:
    def __init__(self, glossary: Glossary) -> None:
        self.glossary = glossary

    def clause(self, node: Node, mentions: Mentions) -> str:
        """As in "Ann warns some juror" or "every judge is tall"."""
        if (subject := _subject_of(node)) is not None:
            return f"{_called(subject, mentions)} {self.predicate(node, subject, mentions)}"
        if isinstance(node, SignedAtom):
            return f"it is {'true' if node.positive else 'false'} that {_words(node.predicate)}"
        if isinstance(node, Junction):
            return _joined(node, [self.clause(part, mentions) for part in node.parts])
        scope, is_denial = node.scope, _is_universal_denial(node)
        scope = negated(scope) if is_denial else scope
        subject, is_plural = self._noun_phrase(node, mentions, is_denial)
        inner = self._with_variable(node, mentions)
        return f"{subject} {self.predicate(scope, node.variable, inner, is_plural)}"

    def predicate(self, node: Node, term: str, mentions: Mentions, is_plural: bool = False) -> str:
        """What the node says of one of its terms, as in "is a judge and warns Bo"."""
        be = "are" if is_plural else "is"
        if isinstance(node, Junction):
            parts = [self.predicate(part, term, mentions, is_plural) for part in node.parts]
            return _joined(node, parts)
        if isinstance(node, SignedAtom) and term in node.arguments:
            return self._simple_predicate(node, term, mentions, is_plural)
        if isinstance(node, Quantification) and isinstance(verb := node.scope, SignedAtom):
            is_denial = _is_universal_denial(node)
            objects = self._noun_phrase(node, mentions, is_denial)[0]
            if verb.predicate != IDENTITY and verb.arguments == (term, node.variable):
                if verb.positive or is_denial:
                    return f"{self._verb(verb.predicate, is_plural)} {objects}"
                return f"{'fail' if is_plural else 'fails'} to {_words(verb.predicate)} {objects}"
            if verb.predicate != IDENTITY and verb.arguments == (node.variable, term):
                return self._as_object(node, term, mentions, is_plural)
        return f"{be} such that {self.clause(node, mentions)}"

    def _simple_predicate(
        self, node: SignedAtom, term: str, mentions: Mentions, is_plural: bool
    ) -> str:
        be = f"{'are' if is_plural else 'is'}{'' if node.positive else ' not'}"
        first, *others = node.arguments
        if not others:
            return f"{be} {self._property(node.predicate, is_plural)}"
        if node.predicate == IDENTITY:
            other = others[0] if first == term else first
            return f"{be} the same person as {_called(other, mentions)}"
        if first != term:
            return self._as_object(node, term, mentions, is_plural)
        itself = "themselves" if is_plural else "themself"
        objects = ", ".join(itself if each == term else _called(each, mentions) for each in others)
        if node.positive:
            return f"{self._verb(node.predicate, is_plural)} {objects}"
        return f"{'do' if is_plural else 'does'} not {_words(node.predicate)} {objects}"

    def _as_object(self, node: Node, term: str, mentions: Mentions, is_plural: bool) -> str:
        """As in "is someone whom every judge warns"."""
        if isinstance(node, Quantification) and term in variables_in(node.restrictor):
            return f"{'are' if is_plural else 'is'} such that {self.clause(node, mentions)}"
        with_gap = self.clause(node, {**mentions, term: ""}).strip()
        return f"{'are people' if is_plural else 'is someone'} whom {with_gap}"

    def _verb(self, predicate: str, is_plural: bool) -> str:
        form = Form.BASE if is_plural else Form.INFLECTED
        return _words(self.glossary.inflect(predicate, "verb", form))

    def _noun(self, predicate: str, is_plural: bool) -> str:
        form = Form.INFLECTED if is_plural else Form.BASE
        return _words(self.glossary.inflect(predicate, "noun", form))

    def _property(self, predicate: str, is_plural: bool) -> str:
        if self.glossary.is_adjective(predicate):
            return _words(predicate)
        if self.glossary.lexicon.is_intransitive(predicate):
            someone = "people" if is_plural else "someone"
            return f"{someone} who {self._verb(predicate, is_plural)}"
        noun = self._noun(predicate, is_plural)
        return noun if is_plural else f"{self.glossary.article(predicate)} {noun}"

    def nominal(
        self, conditions: Sequence[Node], variable: str, mentions: Mentions, is_plural: bool
    ) -> str:
        """Those who meet some conditions, as in "tall judges who warn Bo"."""
        rest = list(conditions)
        at = position_of_noun(rest, self.glossary)
        noun = rest.pop(at) if at is not None else None
        head = "people" if is_plural else "person"
        if isinstance(noun, SignedAtom):
            head = f"{'' if noun.positive else 'non-'}{self._noun(noun.predicate, is_plural)}"
        while (
            at
            and isinstance(first := rest[at - 1], SignedAtom)
            and first.positive
            and not first.arguments[1:]
        ):
            head, at = f"{_words(first.predicate)} {head}", at - 1
            del rest[at]
        inner = {**mentions, variable: f"that {self._head_of(conditions)}"}
        relatives = [self.predicate(each, variable, inner, is_plural) for each in rest]
        phrase = f"{head} who {' and who '.join(relatives)}" if relatives else head
        return re.sub(r"who (?:is someone|are people) whom", "whom", phrase)

    def _head_of(self, conditions: Sequence[Node]) -> str:
        at = position_of_noun(conditions, self.glossary)
        noun = None if at is None else conditions[at]
        if not isinstance(noun, SignedAtom):
            return "person"
        return f"{'' if noun.positive else 'non-'}{_words(noun.predicate)}"

    def _with_variable(self, node: Quantification, mentions: Mentions) -> Mentions:
        return {**mentions, node.variable: f"that {self._head_of(conjuncts_of(node.restrictor))}"}

    def _noun_phrase(
        self, node: Quantification, mentions: Mentions, is_denial: bool
    ) -> tuple[str, bool]:
        """The phrase for a quantifier and its restrictor, and whether it is plural."""
        determiner = "no" if is_denial else "every" if node.kind is Quantifier.ALL else "some"
        is_plural = node.counts and node.number != 1
        if node.counts:
            amount = "half of the" if node.number is None else number_word(node.number)
            relation = _words(node.kind.value) if node.positive else _DENIALS[node.kind]
            determiner = f"{relation} {amount}"
        nominal = self.nominal(conjuncts_of(node.restrictor), node.variable, mentions, is_plural)
        phrase = f"{determiner} {nominal}"
        for general, pronoun in ("every", "everyone"), ("some", "someone"), ("no", "no one"):
            phrase = re.sub(rf"^{general} person\b", pronoun, phrase)
        return phrase, is_plural


def _words(symbol: str) -> str:
    return symbol.replace("_", " ")


def _called(term: str, mentions: Mentions) -> str:
    return mentions[term] if term in mentions else spoken(term)


def _is_universal_denial(node: Quantification) -> bool:
    """Whether the quantifier reads best with "no"."""
    return (
        node.kind is Quantifier.ALL
        and isinstance(node.scope, SignedAtom)
        and not node.scope.positive
    )


def _subject_of(node: Node) -> str | None:
    """The term that the node is about, if it is not one that the node itself binds."""
    if isinstance(node, SignedAtom):
        return node.arguments[0] if node.arguments else None
    if isinstance(node, Junction):
        subjects = set(map(_subject_of, node.parts))
        return subjects.pop() if len(subjects) == 1 else None
    verb = node.scope
    if not isinstance(verb, SignedAtom) or verb.predicate == IDENTITY:
        return None
    has_it_as_object = verb.arguments[1:] == (node.variable,) != verb.arguments[:1]
    return verb.arguments[0] if has_it_as_object else None


def _joined(node: Junction, parts: list[str]) -> str:
    return listed(parts) if node.is_conjunction else f"either {listed(parts, 'or')}"
