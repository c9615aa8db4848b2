"""The words around a label that keep it from being an answer: suppositions and hedges."""

from __future__ import annotations

import re

from .label_words import LABEL, StatedLabel, are_rivals, differ, one_of

# How far a qualifier may be from its label. A fixed window keeps the reader linear.
WINDOW = 200
_SENTENCE_END = re.compile(r"[.!?\n]")

# "If Bo is a judge, the sentence is true."
_CONDITION = one_of("if, unless, suppose, supposing, assume, assuming, otherwise, in case, had")
# "We must decide whether the sentence is true." "There is a world where the hypothesis is false."
_EMBEDDING = one_of("whether, either, where, when, whenever, in which")
# "It is tempting to say the answer is True."
_NONCOMMITTAL = one_of("""
    doubt, tempt(?:ed|ing), at first, initial(?:ly)?, seems?, naive(?:ly)?,
    first (?:glance|sight|instinct|thought|guess|impression|reaction),
    (?:might|may|could|(?<!\\bi )would) (?:think|say|argue|conclude|expect|assume),
    maybe, perhaps, possibly, probably, possible that, to (?:show|prove|check|verify)
""")
# "That does not mean the sentence is true."
_DENIED_REPORT = r"(?:not|n't|never) (?:\w+ )?" + one_of("""
    mean, imply, say, conclude, think, believe, show, prove, sure, certain, claim, guarantee,
    the case, true that, be that, follow that, establish
""")
_SUPPOSING = re.compile("|".join([_CONDITION, _EMBEDDING, _NONCOMMITTAL, _DENIED_REPORT]))
_OPENS_WITH_CONDITION = re.compile(rf"\W*+(?:(?:but|and|so|note),?:? )?{_CONDITION}")
# Entailment is defined by this condition, so it supposes nothing.
_GIVEN_PREMISES = re.compile(r"(?:if|assuming|when\w*) (?:\w+ ){1,2}premises (?:are true|hold)")
_CONTRAST = re.compile(one_of("but, however, yet, on reflection") + "|;")
_CONSEQUENCE = re.compile(one_of("so, therefore, thus, hence, which means"))

# "True if Bo is a judge", "True, depending on the reading"
_CONDITION_AFTER = re.compile(r",? \(?" + one_of("if, only if, iff, unless, depending, when"))
_QUESTION = re.compile(r"[^.!\n,;:(–]*+\?|[ (]{0,2}\?")
# "True or not", "True. Or maybe not.", "True, not true"
_SOFTENER = one_of("or, maybe, perhaps, possibly, alternatively, leaning")
_OR_NOT = re.compile(rf"[\W]*+(?:{_SOFTENER},? )++not(?! \w)")
_DENIED = re.compile(rf"\W*+not {LABEL}(?! \w)")
# "True (maybe)", "True. I am not sure.", "True (30%)"
_DOUBT = one_of("""
    maybe, perhaps, possibly, probably, (?:most )?likely, i (?:guess|suppose), (?:just )?a guess,
    (?:i am |i'm )?(?:not (?:\\w+ )?(?:sure|certain)|unsure|guessing), low confidence, 50/50
""")
_DOUBTED = re.compile(
    rf"[ ,.(–]++(?:(?:but|though) )?{_DOUBT}(?: though)?(?![ ,]*+\w)"
    r"|,? \((?:[1-4]?\d|50) ?%(?: (?:sure|confiden\w+|likely))?\)"
)
# "True (10%), False (90%)", "True under one reading, False under the other"
_IN_CASE = one_of("under, on, in, for, with, without, by, if, when")
_PROVISO = rf"(?: ?\([^()\n]{{1,80}}+\)|[ :=–]++\d[\d.]*+ ?%?|,? {_IN_CASE} [^,;.\n]{{1,80}}?)"
_RIVAL_WITH_PROVISO = re.compile(
    rf"{_PROVISO}[ ,;./|\n•–-]++(?:(?:or|and|but|vs\.?|while|else|otherwise|maybe),? ){{0,2}}"
    rf"(?:it is |it's )?(?<!not )(?<!nor ){LABEL}(?:{_PROVISO}| otherwise|[.\n]|$)"
)
# "True, Ann is a judge, but she warns no one" grants a point, and gives no answer.
CONCESSION = re.compile(
    r"(?:true|yes|no), (?!because|since|as )[^.!?\n]{0,200}?(?:\. )?" + one_of("but, however, yet")
)
# Sentences that open with a label and explain: "No, Cy is no judge", "True and False gives False"
_INTERJECTION = r"(?:yes|no), (?!wait|actually|sorry|i\b|it\b|that|this|true|false|yes|no\W)\w"
_COMPUTATION = r"(?:true|false) (?:and|or|∧|∨) (?:true|false) (?:gives|yields|is|evaluates|=|→)"
_EXPLANATION = re.compile(
    rf"(?<=[.\n]) ?(?:{CONCESSION.pattern}|{_INTERJECTION}(?![^.\n]*is (?:true|false))"
    rf"|{_COMPUTATION})"
)
# "True/False", "True. Or maybe False.", "entailment, contradiction, neutral"
_LIST_WORD = one_of("""
    or, and, but, also, else, then, maybe, perhaps, possibly, probably, alternatively, otherwise,
    xor, leaning, towards?, vs, versus, lor, vee, it, it's, is, could, might, be, an?, the,
    final, answer, sentence, hypothesis, [b-d], \\d
""")
_NEXT_IN_LIST = re.compile(rf"(?P<gap>\W*+(?:{_LIST_WORD}\W++){{0,6}}?){LABEL}(?P<next> ?.?)")
_ALTERNATIVE = re.compile(rf"{_SOFTENER}|/")
_GLOSS = re.compile(r"\(|\bbe\b|hypothesis")
# "True. It could also be False."
_EQUALLY = one_of("also, equally, just as (?:well|easily), as well")
_COULD_ALSO_BE = re.compile(rf"(?:could|might|may|can) {_EQUALLY} be (?:an? )?{LABEL}")


def sentence_before(text: str, place: int) -> str:
    return _SENTENCE_END.split(text[max(0, place - WINDOW) : place])[-1]


def sentence_after(text: str, place: int) -> str:
    return _SENTENCE_END.split(text[place : place + WINDOW], maxsplit=1)[0]


def is_conditional(text: str, place: int) -> bool:
    """Whether the clause at this place opens with a condition, as "If so, Answer: True" does."""
    return bool(_OPENS_WITH_CONDITION.match(_clause_before(text, place)))


def is_supposed(text: str, place: int) -> bool:
    """Whether what is said at this place is supposed, asked about or reported, and not claimed."""
    clause = _clause_before(text, place)
    if _OPENS_WITH_CONDITION.match(clause):
        return True
    return bool(_SUPPOSING.search(_CONSEQUENCE.split(clause)[-1]))


def _clause_before(text: str, place: int) -> str:
    return _CONTRAST.split(_GIVEN_PREMISES.sub("", sentence_before(text, place)))[-1]


def is_left_open(text: str, statement: StatedLabel) -> bool:
    """Whether a question mark or a condition follows: "true?", "true if Bo is a judge"."""
    after = text[statement.end : statement.end + WINDOW]
    return bool(_QUESTION.match(after) or _CONDITION_AFTER.match(_GIVEN_PREMISES.sub("", after)))


def is_hedged(text: str, statement: StatedLabel) -> bool:
    """Whether the reply goes straight on to offer another label, or to doubt or deny this one."""
    word, after = statement.word, text[statement.end : statement.end + WINDOW]
    if _OR_NOT.match(after) or _DOUBTED.match(after):
        return True
    if (other := _RIVAL_WITH_PROVISO.match(after)) and are_rivals(word, other["word"]):
        return True
    if (denied := _DENIED.match(after)) and not differ(word, denied["word"]):
        return True
    if (other := _COULD_ALSO_BE.search(after)) and are_rivals(word, other["word"]):
        return not is_supposed(after, other.start())
    return _starts_a_list(word, _EXPLANATION.split(after, maxsplit=1)[0])


def _starts_a_list(word: str, after: str) -> bool:
    place = 0
    while item := _NEXT_IN_LIST.match(after, place):
        place = item.end("word")
        if not differ(word, item["word"]):
            # "Neutral, not entailment or contradiction" rules the others out, and "True. The
            # sentence is true or false by the passage alone" has moved on.
            if item["word"].startswith("not ") or "is" in item["gap"].split():
                return False
            continue
        if _ALTERNATIVE.search(item["gap"]):
            return True
        # "Neutral (could be true or false)"
        if _GLOSS.search(item["gap"]) and not are_rivals(word, item["word"]):
            return False
        # "Neutral. Entailment would need more" and "True. No judge is happy" start an explanation.
        is_in_a_sentence = item["next"][-1:].isalpha() and not _NEXT_IN_LIST.match(after, place)
        is_a_heading = "\n" in item["gap"] and item["next"].strip() in (":", "?", "–")
        return not (is_in_a_sentence or is_a_heading)
    return False
