"""Removes what a model does not say to its reader: reasoning blocks and end tokens."""

from __future__ import annotations

import re
from collections.abc import Iterable

_REASONING_TAGS = "think thinking thought reasoning reflection scratchpad seed:think".split()
# The mark that opens a reasoning block, and the mark that closes it.
_BLOCKS = {
    **{f"<{tag}>": f"</{tag}>" for tag in _REASONING_TAGS},
    "[think]": "[/think]",  # Magistral
    "◁think▷": "◁/think▷",  # Kimi
    "<|start_thinking|>": "<|end_thinking|>",  # Command
    "<|begin_of_thought|>": "<|end_of_thought|>",  # OpenThoughts
    "<|channel|>analysis": "<|channel|>final",  # gpt-oss
    "<|channel>thought": "<channel|>",  # Gemma
    "here is my thought process:": "here is my response:",  # Granite
}
_OPENING_OF = {closing: opening for opening, closing in _BLOCKS.items()}
_END_TOKENS = """
    </s> <eos> <end_of_turn> <seed:eos> <extra_id_1> [|endofturn|] <|im_end|> <|eot_id|> <|eom_id|>
    <|eot|> <|end|> <|return|> <|endoftext|> <|end_of_text|> <|end_of_turn|> <|end_response|>
    <|end_of_turn_token|> <|user|> <turn|> <｜end▁of▁sentence｜>
""".split()  # noqa: RUF001


def _any_of(marks: Iterable[str]) -> re.Pattern[str]:
    return re.compile("|".join(map(re.escape, marks)), re.IGNORECASE | re.ASCII)


_MARK = _any_of([*_BLOCKS, *_OPENING_OF, *_END_TOKENS])
# gpt-oss decoded without its special tokens: "analysisWe need ... assistantfinalAnswer: True".
_BARE_ANALYSIS = re.compile(r"\A\s*(?:assistant)?analysis(?=[^\s:a-z])")
# The name of the speaker or channel: "<|start_header_id|>assistant<|end_header_id|>".
_SPEAKER = re.compile(r"\A(?:(?i:assistant)|model)\b:?")
# Any other special token, like "<|message|>" or "<pad>". GLM's box marks an answer, so it stays.
_SPECIAL_TOKEN = re.compile(
    r"<\|(?!begin_of_box)[^<>|]{1,40}\|>|<(?:s|bos|pad|start_of_turn|\|turn)>", re.IGNORECASE
)
_BARE_FINAL = re.compile("assistantfinal", re.IGNORECASE)


def without_reasoning(reply: str) -> str | None:
    """Returns the reply's visible text in lower case, or None if a reasoning block never closes.

    "<think>False?</think>True<|eot_id|>" gives "true".
    """
    said = visible_text(reply)
    return said and said.lower()


def visible_text(reply: str) -> str | None:
    """As `without_reasoning`, but in the reply's own letter case, which a formula needs."""
    text = _BARE_ANALYSIS.sub("<|channel|>analysis", reply)
    said = _outside_blocks(_BARE_FINAL.sub("<|channel|>final", text))
    if said is None:
        return None
    return _SPEAKER.sub("", _SPECIAL_TOKEN.sub("\n", said).strip()).strip()


def _outside_blocks(text: str) -> str | None:
    """The text outside reasoning blocks, up to the first end token that follows some of it."""
    kept: list[str] = []
    awaited: str | None = None
    start = 0
    for found in _MARK.finditer(text):
        mark = found[0].lower()
        if awaited is None and (piece := text[start : found.start()].strip()):
            kept.append(piece)
        start = found.end()
        if awaited is not None:
            awaited = None if mark == awaited else awaited
        elif mark in _BLOCKS:
            awaited = _BLOCKS[mark]
        elif mark in _OPENING_OF:
            # The chat template opened this block in the prompt, so all so far was reasoning.
            kept.clear()
        elif kept:
            return "\n".join(kept)
    return None if awaited else "\n".join([*kept, text[start:]])
