"""Finds the conclusion of a reply that marks no answer, as in "so the sentence is true"."""

from __future__ import annotations

import re
from collections.abc import Iterator
from operator import attrgetter

from fragc.evaluation.rows.labels import CONTRADICTION, ENTAILMENT, FALSE, NEUTRAL, TRUE

from .corrections import GOING_ON, NOT_ATTEMPTED, RETRACTION, SECOND_THOUGHTS
from .label_words import (
    ADVERBS,
    ASKED_FOR,
    LABEL,
    YES_OR_NO,
    StatedLabel,
    are_rivals,
    differ,
    last_matches,
    one_of,
)
from .markup import QUOTATION
from .qualifiers import is_hedged, is_left_open, is_supposed, sentence_after, sentence_before
from .scope import is_about_a_part, is_on_a_reading
from .truncation import ends_mid_phrase, ends_mid_sentence

_SENTENCE = rf"{one_of('sentence, statement, claim, assertion, proposition')}(?:,? {QUOTATION})?"
_HYPOTHESIS = rf"{one_of('hypothesis, conclusion')}(?:,? {QUOTATION})?"
_OUTCOME = one_of("""
    relation, relationship, result, truth value, formula, argument, inference, category,
    (?:correct|right|best|only|remaining|my|final) (?:option|choice|response)
""")
_SUBJECT = rf"(?:{_SENTENCE}|{_HYPOTHESIS}|{_OUTCOME})"
# "the claim that every barber shaves", "the relation between the two", "the sentence as a whole"
_MODIFIER = r"(?: (?:that|between|of|as a|here|given|in question)\b[^.!?\n,;]{0,100}?)?"
_COPULA = one_of("is, (?:must|has to|turns out to) be, evaluates to, holds, comes out")
_IS = rf",? {ADVERBS}{_COPULA}:?\s{ADVERBS}(?:an? (?:\w+ )?|(?:a case|one) of )?"
_THEREFORE = one_of("so, therefore, thus, hence, in conclusion, overall, actually, in short")
_CHOOSING = one_of("""
    (?:i|we)(?:'d|'ll| would| will)? (?:say|choose|pick|go with|answer|conclude|get), going with,
    (?:that|which|this) leaves(?: only)?,
    (?:classif|categori|describ|label|mark)\\w* (?:\\w+ ){0,2}as
""")
_HEADING = one_of("""
    conclusion, result, relation, relationship, output, truth value, decision, tl;dr
""")


def _ending(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?:{pattern})\(?\Z")


# The words before a label that make it a verdict on the whole question.
_FIRM_FRAMES = [
    # the sentence is false
    _ending(rf"{_SUBJECT}{_MODIFIER}{_IS}"),
    # which makes the sentence false
    _ending(rf"(?:makes?|making|renders?) the (?:\w+ )?{_SUBJECT} "),
    # so it is false
    _ending(rf"{_THEREFORE},? (?:it|this|that|{QUOTATION})(?:{_IS}|'s {ADVERBS}(?:an? )?)"),
    # therefore, false
    _ending(rf"{_THEREFORE}[,:]? |(?:^|\n)→ "),
    # I would classify this as neutral
    _ending(rf"{_CHOOSING}:? (?:an? )?"),
    # Conclusion: false
    _ending(rf"{_HEADING}(?::\s|\n| [–=] )"),
]
# These may be about one step only.
_WEAK_FRAMES = [
    # it is false
    _ending(rf"\b(?:it|this|that|{QUOTATION})(?:{_IS}|'s {ADVERBS}(?:an? )?)"),
    # so the hypothesis is ruled out – contradiction
    _ending(rf"{_THEREFORE}[^.!?\n]{{1,100}}(?: –|:) "),
    # A label that is a sentence of its own, or an item of a list.
    _ending(r"(?:^|\n|[.!?] |→ )(?:[-•] |\(?[a-d\d]\) )?"),
]
_LONGEST_FRAME = 160

_PREMISES = rf"{one_of('premises?, they')} {ADVERBS}"
_PASSIVE = rf"{_HYPOTHESIS} (?:is )?{ADVERBS}"
_THE_HYPOTHESIS = rf"(?:the {_HYPOTHESIS}|it)"
_UNDECIDABLE = r"can(?:not|'t) be (?:determined|decided|settled)"
_WHAT_IS_GIVEN = r"the (?:given )?(?:premises?|information)(?: given| alone)?"
# Conclusions in other words than the label, each with the label that it gives.
_PARAPHRASES = [
    (re.compile(pattern), label)
    for pattern, label in {
        rf"{_SENTENCE} {ADVERBS}holds": TRUE,
        rf"{_SENTENCE} {ADVERBS}(?:fails|does(?: not|n't) hold)": FALSE,
        rf"{_SENTENCE}{_MODIFIER} is(?: not|n't) true": FALSE,
        rf"{_PREMISES}(?:do )?entails? {_THE_HYPOTHESIS}": ENTAILMENT,
        rf"{_PASSIVE}(?:follows|does follow|entailed)(?: \w+ly)?": ENTAILMENT,
        rf"{_PREMISES}contradicts? {_THE_HYPOTHESIS}": CONTRADICTION,
        rf"{_PASSIVE}(?:contradicted|contradicts (?:the )?(?:\w+ )?premises?)": CONTRADICTION,
        rf"{_PREMISES}leaves? {_THE_HYPOTHESIS} (?:open|undetermined)": NEUTRAL,
        rf"neither entail\w* nor contradict(?:s|ed)?(?: {_THE_HYPOTHESIS})?": NEUTRAL,
        rf"(?:^|{_HYPOTHESIS} |\bit |\bthis ){_UNDECIDABLE} from {_WHAT_IS_GIVEN}": NEUTRAL,
    }.items()
]

_LABEL = re.compile(LABEL)
# A verdict ends its clause. "True for Ann" and "true that Bo sings" are not verdicts.
_REASON = one_of("""
    because, since, as, given, based on, according to, here, after all, overall, too, and, but,
    (?:in|under|by|from|with respect to) (?:the|this|these) (?:given )?(?:passage|premises?|group)
""")
_NEXT_CLAUSE = one_of("or, it is, the sentence is")
_CLAUSE_END = re.compile(rf"\)?(?:$|[.!?\n,;:/]| [(–|]| {_REASON}| {_NEXT_CLAUSE})")
# "True is the correct answer"
_NAMED_THE_ANSWER = re.compile(r" is (?:the|my) (?:\w+ )?(?:answer|label|choice|verdict)\b")
_DENIAL = re.compile(r"(?:\bnot|n't|\bnever|\bneither|\bnor|\bno|rather than) (?:\w+ ){0,2}\Z")
_HYPOTHETICAL = re.compile(one_of("would, were, to be, had"))
_TRANSITION = re.compile(rf"{_THEREFORE}|{one_of('but, however, wait, no, since, because, whole')}")
_REDUCTIO = re.compile(one_of("suppose, assume, assuming"))


# A whole reply: "It is false that every judge warns Bo." In a longer one it may be only a step.
_ONE_CLAUSE_REPLY = re.compile(r"it(?: is|'s) (?P<word>true|false) that (?P<clause>[\w ]++)\.")
# With these, the clause is more than one claim, or is unlikely to be the sentence that was asked.
_MORE_THAN_THE_SENTENCE = re.compile(
    rf"{_TRANSITION.pattern}|{LABEL}|"
    rf"{one_of('not, any, anyone, anybody, yet, although, though, while')}"
)
# "the claim that Bo is a spy is false"
_OTHER_CLAIM = re.compile(rf"{_SUBJECT} (?:that|of)\b")


def one_clause_answer(text: str) -> str | None:
    """The label of a reply that only says "It is false that every judge warns Bo"."""
    found = _ONE_CLAUSE_REPLY.fullmatch(text)
    return found["word"] if found and not _MORE_THAN_THE_SENTENCE.search(found["clause"]) else None


def conclusion_after(text: str, place: int) -> StatedLabel | None:
    """The last verdict after this place that is plainly on the whole question."""
    is_reductio = _REDUCTIO.search(text, place) is not None
    for each in reversed(_statements(text)):
        is_on_the_whole = each.is_firm and not _OTHER_CLAIM.match(text, each.start)
        ends_a_reductio = is_reductio and text.endswith(CONTRADICTION, 0, each.end)
        if each.start >= place and is_on_the_whole and not ends_a_reductio:
            return each
    return None


def prose_answer(text: str) -> str | None:
    """The last verdict, unless the reply wavers before it or does not end with it."""
    statements = _statements(text)
    verdicts = [each for each in statements if each.is_firm] or statements
    if not verdicts or _wavers(text, verdicts) or is_hedged(text, verdicts[-1]):
        return None
    # A reply may end by repeating its verdict: "So the sentence is true. True"
    last = [each for each in statements if each.word == verdicts[-1].word][-1]
    if is_hedged(text, last) or _is_unfinished(text, last):
        return None
    return None if _is_disputed_later(text, last) else last.word


def _statements(text: str) -> list[StatedLabel]:
    """Returns the stated labels in order, without those that are about only a part.

    One that holds on a named reading is not firm.
    """
    return [
        each._replace(is_firm=each.is_firm and not is_on_a_reading(text, each))
        for each in sorted([*_named_labels(text), *_paraphrases(text)], key=attrgetter("end"))
        if not is_about_a_part(text, each)
    ]


def _named_labels(text: str) -> Iterator[StatedLabel]:
    supposition = _REDUCTIO.search(text)
    for found in last_matches(_LABEL, text):
        statement = _framed(text, found)
        if statement is None or not _is_claimed(text, statement):
            continue
        is_in_reductio = supposition is not None and supposition.start() < statement.start
        if not _is_a_step(text, statement, is_in_reductio):
            yield statement


def _framed(text: str, label: re.Match[str]) -> StatedLabel | None:
    word = label["word"].replace("-", " ")
    if _NAMED_THE_ANSWER.match(text, label.end()):
        return StatedLabel(word, label.start(), label.end())
    if not _CLAUSE_END.match(text, label.end()):
        return None
    for frame in (*_FIRM_FRAMES, *_WEAK_FRAMES):
        if found := frame.search(text, max(0, label.start() - _LONGEST_FRAME), label.start()):
            is_firm = frame in _FIRM_FRAMES and word not in YES_OR_NO
            return StatedLabel(
                word, label.start() - len(found[0].lstrip(".!?\n")), label.end(), is_firm
            )
    return None


def _paraphrases(text: str) -> Iterator[StatedLabel]:
    for pattern, label in _PARAPHRASES:
        for found in last_matches(pattern, text):
            statement = StatedLabel(label, found.start(), found.end())
            if _CLAUSE_END.match(text, found.end()) and _is_claimed(text, statement):
                yield statement


def _is_claimed(text: str, statement: StatedLabel) -> bool:
    # A firm verdict may hold words like "when" in its subject, where they suppose nothing.
    place = statement.start if statement.is_firm else statement.end
    return not (is_supposed(text, place) or is_left_open(text, statement))


def _is_a_step(text: str, statement: StatedLabel, is_in_reductio: bool) -> bool:
    """Whether this is a "Yes" to the reply's own question, or a reductio's "Contradiction"."""
    if statement.word == CONTRADICTION:
        return is_in_reductio and not statement.is_firm and len(text) - statement.end > 1
    if statement.word in ASKED_FOR or statement.is_firm:
        return False
    # "Yes, I can help with that" opens the reply, but answers something else.
    return statement.start > 0 or bool(NOT_ATTEMPTED.search(text))


def _wavers(text: str, statements: list[StatedLabel]) -> bool:
    """Whether the verdict changed with no word of why: "It is true. It is false." """
    later = last = statements[-1]
    for earlier in reversed(statements[:-1]):
        if differ(earlier.word, last.word):
            is_another_reading = is_on_a_reading(text, last)
            return is_another_reading or not _TRANSITION.search(text, earlier.end, later.end)
        later = earlier
    return False


def _is_unfinished(text: str, last: StatedLabel) -> bool:
    """Whether the reply is still thinking when it stops: "So the sentence is true. Now Bo"."""
    rest = text[last.end :]
    if RETRACTION.search(rest) or SECOND_THOUGHTS.search(rest) or GOING_ON.search(rest):
        return True
    is_in_last_sentence = sentence_after(text, last.end) == rest
    return ends_mid_phrase(rest) if is_in_last_sentence else ends_mid_sentence(text)


def _is_disputed_later(text: str, last: StatedLabel) -> bool:
    """Whether a later clause gives a rival label or denies this one, and does not just suppose."""
    for found in _LABEL.finditer(text, last.end):
        word = found["word"]
        if word not in ASKED_FOR or not _CLAUSE_END.match(text, found.end()):
            continue
        before = sentence_before(text, found.start())
        if _HYPOTHETICAL.search(before) or is_supposed(text, found.start()):
            continue
        if _DENIAL.search(before):
            if word == last.word:
                return True
        # After a firm verdict, a passing mention like "it may look false" changes nothing.
        elif are_rivals(word, last.word) and (not last.is_firm or _framed(text, found)):
            return True
    return False
