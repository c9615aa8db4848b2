"""The final answer in a model's text, read strictly: what is in doubt is no answer."""

from __future__ import annotations

import re
from collections.abc import Mapping

from ..logic.errors import FragcError, quoted
from .labels import CONTRADICTION, ENTAILMENT, FALSE, NO, SENSES, TRUE, label_text

_WORDS = sorted((word for word in SENSES if len(word) > 1 and word != "maybe"), key=len)[::-1]
_WORD = "|".join(_WORDS)
_TAGGED = re.compile(r"<answer>|\\boxed\s?\{|####")
_MARKUP = re.compile(r"\\(?:text\w*|mathrm|mathbf)|\\[()\[\]]|[*`$#{}\[\]\"“”‘>✅✔✓\ufe0f]|\B'|'\B")
_NOUN = "answer|sentence|statement|claim|hypothesis|label|conclusion|relation|result|verdict"
_FRAME = (
    rf"(?:(?:(?:the|this|my) )?(?:(?:final|correct|given) )?(?:{_NOUN})|it|this|that)"
    r"(?: ?[:=]|'s| is:?| must be)\s*"
    r"(?:(?:therefore|thus|indeed|clearly|vacuously|trivially|actually|an?),? )*"
)
_LEAD = r"(?:so|but|actually|therefore|thus|hence|in conclusion|(?:i|we) (?:can )?conclude that|(?:which|this) means(?: that)?)"  # noqa: E501
_STATEMENT = re.compile(
    rf"(?:(?:^|(?<=[.!?\n])) ?(?:{_LEAD},? )?(?:{_FRAME})?"
    rf"|(?:[,;:] ?|\b{_LEAD},? ){_FRAME}"
    rf"|\banswer ?:\s*)"
    rf"\(?(?P<word>{_WORD})\)?(?= ?(?:$|[.!\n,;:(–—]|(?:because|since|as|here)\b))"
)
_QUOTATION = re.compile(rf'\b({_NOUN}),? ["“][^"”\n]+["”],?(?= is )')
_SUPPOSING = re.compile(r"\b(?:if|whether|suppose|assum\w+|unless|either|not mean)\b")
_MENTION = re.compile(
    r"(?P<denied>(?:\bnot |n't |\bnever |\bnon ?|\bun)(?:\w+ ){0,2}?)?"
    r"(?(denied)|\b)(?P<word>true|false|entail(?:ment|ed|s)|contradict(?:ion|s|ory)|neutral"
    r"|unknown|uncertain|(?:yes|no)(?= ?(?:$|[.!?,\n])))\b"
)
_DOUBT = re.compile(
    r"\b(?:wait|maybe|perhaps|possibly|not sure|unsure|on second thought|i was wrong|or not"
    r"|scratch that|just kidding|not really)\b|^\W*(?:or|not)\b(?! (?:every|all|true|false)\b)"
)
_AGREEING = ({TRUE, ENTAILMENT}, {FALSE, NO, CONTRADICTION})


def completion_text(completion: object) -> str:
    """The text itself, or what the assistant said last in a chat."""
    if isinstance(completion, Mapping):
        completion = [completion]
    if isinstance(completion, list | tuple) and all(isinstance(m, Mapping) for m in completion):
        own = [each for each in completion if each.get("role", "assistant") == "assistant"]
        completion = (own[-1].get("content") if own else "") or ""
        if isinstance(completion, list):
            completion = "".join(p.get("text") or "" for p in completion if isinstance(p, Mapping))
    if not isinstance(completion, str):
        raise FragcError(f"a completion must be text or chat messages, not {quoted(completion)}")
    return completion


def final_answer(text: str) -> str | None:
    """The word that the text ends up giving as its answer, as a key of `SENSES`."""
    text = text.lower().replace("’", "'")
    text = re.split(r"</think(?:ing)?>", text)[-1]
    if "<think" in text:
        return None
    if len(text) < 40 and label_text(text) in SENSES:
        return label_text(text)
    text = _QUOTATION.sub(r"\1", text)
    text = _TAGGED.sub("\nanswer: ", text).replace("</answer>", "\n")
    text = _MARKUP.sub("", re.sub(r"[_-]", " ", text.replace(" - ", " – ")))
    text = "\n".join(filter(None, (" ".join(line.split()) for line in text.splitlines())))
    statements = list(_STATEMENT.finditer(text))
    if not statements:
        return None
    last = statements[-1]
    start = last.start() + 1
    opening = text[max(text.rfind(mark, 0, start) for mark in ".!?\n") + 1 : start]
    rest = text[last.end() :]
    if (":" not in last[0] and _SUPPOSING.search(opening)) or re.match(r"[^.!\n]*\?", rest):
        return None
    if len(statements) > 1 and _is_list_of_choices(statements[-2], last, text):
        return None
    if _is_a_step(last, text):
        return None
    sense = SENSES[last["word"]]
    if (
        _DOUBT.search(rest)
        or "answer:" in rest
        or any(_clashes(sense, m) for m in _MENTION.finditer(rest))
    ):
        return None
    return last["word"]


def _is_a_step(statement: re.Match[str], text: str) -> bool:
    """A bare "Yes" to the writer's own question, or the "Contradiction" inside a reductio."""
    word, before = statement["word"], text[: statement.start()].rstrip()
    if not before or re.search(_FRAME, statement[0]):
        return False
    if word == "contradiction":
        return bool(re.search(r"\w", text[statement.end() :]))
    return word in ("yes", "no") and before.endswith("?")


def _agree(first: str, second: str) -> bool:
    return first == second or any({first, second} <= each for each in _AGREEING)


def _is_list_of_choices(first: re.Match[str], second: re.Match[str], text: str) -> bool:
    """In "True. False." neither is final."""
    between = text[first.end() : second.start("word")]
    is_bare = not re.search(r"\w", between.replace("answer", ""))
    return is_bare and not _agree(SENSES[first["word"]], SENSES[second["word"]])


def _clashes(sense: str, mention: re.Match[str]) -> bool:
    return _agree(sense, SENSES[mention["word"]]) == bool(mention["denied"])


def earns(text: str, label_sense: str) -> bool:
    """For a label whose data set is not at hand. "No" is less than a contradiction."""
    word = final_answer(text)
    if word is None or (label_sense, SENSES[word]) == (CONTRADICTION, NO):
        return False
    return _agree(label_sense, SENSES[word])
