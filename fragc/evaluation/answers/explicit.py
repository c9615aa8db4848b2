"""Finds the answers that a reply marks as such, and decides whether the last one stands."""

from __future__ import annotations

import re
from collections.abc import Iterator

from fragc.evaluation.rows.labels import NEUTRAL

from .corrections import GOING_ON, RETRACTION, SECOND_THOUGHTS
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
from .prose import conclusion_after, prose_answer
from .qualifiers import (
    WINDOW,
    is_conditional,
    is_hedged,
    is_left_open,
    is_supposed,
    sentence_after,
    sentence_before,
)
from .scope import is_about_a_part, may_be_about_a_part
from .truncation import ends_mid_sentence

_ENGLISH_KEY = one_of(
    "(?:final)?answer, ans, final(?=:), label, verdict, classification, prediction"
)
_FOREIGN_KEY = one_of("réponse, respuesta, resposta, risposta, antwort, ответ, 答案, 答え, 정답")
_KEY = re.compile(f"{_ENGLISH_KEY}|{_FOREIGN_KEY}")
# "Answer: True", "Answer – True", "| Answer | True |", or a heading with the label below it.
_SIGN = re.compile(r"(?: ?\([\w /]{1,40}\))?(?: ?[-:=–→|是为は]{1,2}\s?|\n)")
# "The answer is True", "the answer to the question must be: True"
_COPULA = one_of("is, remains, stays, (?:must|should|would|will|has to) be")
_VERB = re.compile(rf"(?: here| (?:to|for) [^.!?\n,]{{1,80}}?)?,? {ADVERBS}{_COPULA}[:,]?\s")
# "True", "(B) False", "a contradiction"
_VALUE = re.compile(rf"(?:[-–→•] ?)?{ADVERBS}(?:\(?[a-d][).] |an? )?[(<]? ?{LABEL}")
_CLAUSE_END = re.compile(r"$|[^\w ]| [^\w]| (?:because|since|as|answer)\b")
# "Entailment would need more", "True is wrong": the label is talked about, and not given.
_PREDICATE = one_of("""
    would, requires, means, needs, fails, does, doesn't, cannot, isn't, is not, is wrong,
    is ruled out
""")
_TALKED_ABOUT = re.compile(f" {_PREDICATE}")
# "Wrong answer: False"
_REJECTED = re.compile(one_of("not, isn't, rather than, instead of, wrong, incorrect") + " $")
# "Maybe \boxed{True}"
_TENTATIVE = re.compile(one_of("maybe, perhaps, possibly") + r"\s(?:final )?$")
# The reply starts with its label: "False. Bo is no judge."
_OPENING = re.compile(rf"(?:\(?[a-d][).] )?\(?{LABEL}(?=$|[.!,:;\n)]| [–(]| because| since)")
_HEADING = re.compile(rf"{LABEL}(?::| –|\?)")
# These words may join two answers, but give no reason to prefer the second.
_JOINER = one_of("or, and, also, so, the, my, is, final, answer, maybe, perhaps, alternatively")
_ONLY_JOINERS = re.compile(rf"(?:[\W\d]|{_JOINER}|{LABEL})*+")
# "We get \boxed{True} for", as against a box that ends its sentence or stands on its own line.
_MID_SENTENCE = re.compile(r"(?<=\w )answer: \w++,? \w")
# How far back a word like "wait" is looked for. A fixed distance keeps the reader linear.
_LONGEST_CORRECTION = 600


def explicit_answers(text: str) -> list[StatedLabel]:
    """Returns the answers in order, without those that are only steps of the reasoning.

    "Answer: True" is firm. "The answer is True", an opening label, a bare yes or no, and an
    answer to a question that the reply asks itself are not, unless they are called final.
    """
    answers: list[StatedLabel] = []
    for found in (*_opening_label(text), *_keyed_answers(text)):
        if is_about_a_part(text, found):
            continue
        if not (answers and _is_an_aside(text, answers[-1], found)):
            answers.append(found)
    return answers


def _opening_label(text: str) -> Iterator[StatedLabel]:
    found = _OPENING.match(text)
    if found is None or found["word"] not in ASKED_FOR:
        return
    # "Entailment: no, since ... Contradiction: no, since ..." goes through the choices.
    if not any(are_rivals(found["word"], each["word"]) for each in _HEADING.finditer(text)):
        yield StatedLabel(found["word"], 0, found.end(), is_firm=False)


def _keyed_answers(text: str) -> Iterator[StatedLabel]:
    for key in last_matches(_KEY, text):
        verb = _VERB.match(text, key.end())
        link = verb or _SIGN.match(text, key.end())
        if link is None or (value := _value_at(text, link.end())) is None:
            continue
        before = sentence_before(text, key.start())
        is_unclaimed = is_conditional if verb is None else is_supposed
        if is_unclaimed(text, key.start()) or _REJECTED.search(before):
            continue
        found = value._replace(start=key.start())
        is_called_final = before.endswith("final ") or key[0].startswith("final")
        is_marked = verb is None and found.word not in YES_OR_NO
        yield found._replace(
            is_firm=is_called_final or (is_marked and not may_be_about_a_part(text, found))
        )


def _value_at(text: str, place: int) -> StatedLabel | None:
    """The label after a key, alone or in a sentence: "Answer: The sentence is true"."""
    value = _VALUE.match(text, place)
    if value and value["word"] in ASKED_FOR:
        is_given = not _TALKED_ABOUT.match(text, value.end())
        return StatedLabel(value["word"], place, value.end()) if is_given else None
    # In "Answer: No, it is neutral" the sentence says more than its first word.
    sentence = sentence_after(text, place)
    if not _KEY.search(sentence) and (word := prose_answer(sentence + ".")):
        is_bare = value and value["word"] == word
        return StatedLabel(word, place, value.end() if value and is_bare else place + len(sentence))
    if value and _CLAUSE_END.match(text, value.end()):
        return StatedLabel(value["word"].replace("-", " "), place, value.end())
    return None


def _is_an_aside(text: str, earlier: StatedLabel, later: StatedLabel) -> bool:
    """Whether `later` is part of an explanation: "Answer: True. Is Bo a spy? The answer is no"."""
    # "Answer: True. What about Cy? Answer: False" may be a correction, so it is not passed over.
    is_marked = text.startswith("answer:", later.start) and later.word in ASKED_FOR
    may_replace = is_marked and differ(earlier.word, later.word)
    is_weaker = earlier.is_firm and not (later.is_firm or may_replace)
    is_a_step = earlier.word in ASKED_FOR and later.word in YES_OR_NO
    if not (is_weaker or is_a_step) or _are_adjacent(text, earlier, later):
        return False
    return not _is_a_correction(text, earlier, later)


def _is_a_correction(text: str, earlier: StatedLabel, later: StatedLabel) -> bool:
    lead = text[max(earlier.end, later.start - _LONGEST_CORRECTION) : later.start]
    return bool(SECOND_THOUGHTS.search(lead) or RETRACTION.search(lead))


def text_after_withdrawal(text: str, answer: StatedLabel) -> str | None:
    """Returns the text that follows, if the reply retracts this answer, and otherwise None."""
    rest = text[answer.end :]
    if retraction := RETRACTION.search(rest):
        return rest[retraction.end() :].lstrip(".,:;!– \n")
    if pause := SECOND_THOUGHTS.search(rest):
        rest = rest[pause.start() :]
        if prose_answer(rest) or ends_mid_sentence(rest):
            return rest
    # "So the answer is true. Now Bo" was a step in a reply that was cut off.
    if not answer.is_firm and GOING_ON.search(rest) and ends_mid_sentence(rest):
        return ""
    return None


def standing_answer(text: str, answers: list[StatedLabel]) -> str | None:
    """Returns the last answer, unless it is in doubt. Only a firm one outweighs a later verdict."""
    last = answers[-1]
    word = None if _is_in_doubt(text, answers) else last.word
    if last.is_firm:
        return word
    conclusion = conclusion_after(text, last.end)
    if may_be_about_a_part(text, last):
        if conclusion:
            return prose_answer(text[last.end :])
        return None if _is_one_of_several(text, answers) else word
    return None if conclusion and _disputes(conclusion.word, last.word) else word


def _is_one_of_several(text: str, answers: list[StatedLabel]) -> bool:
    """Whether the reply answers other parts too, or is cut off on its way to them."""
    *earlier, last = answers
    rest = text[last.end :]
    if ends_mid_sentence(rest) and sentence_after(text, last.end) != rest:
        return True
    if any(may_be_about_a_part(text, each) or differ(each.word, last.word) for each in earlier):
        return True
    later = prose_answer(rest)
    return later is not None and _disputes(later, last.word)


def _disputes(later: str, answer: str) -> bool:
    """The hypothesis is true in one world and false in another, so neither disputes "neutral"."""
    return are_rivals(later, answer) if answer == NEUTRAL else differ(later, answer)


def _is_in_doubt(text: str, answers: list[StatedLabel]) -> bool:
    """Whether the last answer is hedged, or nothing shows that it replaces one that differs."""
    later = last = answers[-1]
    if is_hedged(text, last) or is_left_open(text, last):
        return True
    if _TENTATIVE.search(text, max(0, last.start - WINDOW), last.start):
        return True
    if len(answers) > 1 and _is_mid_sentence(text, last) and differ(answers[-2].word, last.word):
        return not _is_a_correction(text, answers[-2], last)
    for earlier in reversed(answers[:-1]):
        if not _are_adjacent(text, earlier, later):
            break
        if differ(earlier.word, last.word):
            return True
        later = earlier
    return False


def _is_mid_sentence(text: str, answer: StatedLabel) -> bool:
    """Whether an answer that is not called final stands in the middle of a sentence."""
    is_called_final = text.endswith("final ", 0, answer.start)
    return not is_called_final and _MID_SENTENCE.match(text, answer.start) is not None


def _are_adjacent(text: str, earlier: StatedLabel, later: StatedLabel) -> bool:
    gap = text[earlier.end : min(later.start, earlier.end + WINDOW)]
    return bool(_ONLY_JOINERS.fullmatch(gap))
