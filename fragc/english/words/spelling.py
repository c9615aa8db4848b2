"""What spelling alone suggests about a word: its stem, its past tense and its article."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

_SILENT_H = re.compile(r"hour|honest|hono|heir")
_SOUNDS_LIKE_CONSONANT = re.compile(r"eu|ewe|on[c]?e(?![a-z])|u[bcfklrstv][aeiou]|ukr|uni(?![mnd])")
# Letters are said by name, as are short clusters that no word starts with: an F, an fbi_agent.
_SPELLED_OUT = re.compile(r"[a-z](?![a-z])|[^aeiouy_]{2,4}(?![a-z])|(fb|mb|mp|nb|nl|rn)")


class Stems(NamedTuple):
    """Whether a word is a lemma, and the lemmas of which it is the plural or the "-s" form."""

    may_be_lemma: bool
    likely: tuple[str, ...] = ()
    # Whether a word list vouches for this, or only the spelling does.
    known: bool = True
    # These are taken only if the sentence's number or the problem calls for them: "yetis" is a
    # plural, and "wumpus" is none.
    unlikely: tuple[str, ...] = ()


def guess_stems(word: str, part: str) -> Stems:
    if part == "noun" and word.endswith("men"):
        return Stems(True, (word[:-3] + "man",), known=False)
    if not word.endswith("s") or word.endswith(("ss", "ous", "sis", "itis")):
        return Stems(True, known=False)
    if word.endswith(("us", "is")):
        return Stems(True, known=False, unlikely=(word[:-1],))
    stems: tuple[str, ...] = (word[:-1],)
    if word.endswith("ies") and len(word) > 4:
        stems = word[:-3] + "y", word[:-1]
    elif re.search(r"(ss|[^aeo]us|x|zz|ch|sh)es$", word):
        stems = word[:-2], word[:-1]
    elif word.endswith(("ses", "zes", "oes")):
        stems = word[:-1], word[:-2]
    return Stems(word.endswith(("as", "os")), stems, known=False)


def with_ed(lemma: str) -> str:
    """The regular past tense and participle."""
    if re.search(r"[^aeiou]y$", lemma):
        return lemma[:-1] + "ied"
    return lemma.removesuffix("e") + "ed"


def guess_past_stems(word: str) -> tuple[str, ...]:
    """The lemmas of which an unknown word may be the regular past, the likeliest first."""
    if not re.fullmatch(r".{2,}[^e]ed", word):
        return ()
    stem = word[:-2]
    if stem.endswith("i"):
        return stem[:-1] + "y", stem + "e"
    if re.search(r"([bdgkmnprt])\1$", stem):
        return stem[:-1], stem
    return (stem + "e", stem) if re.search(r"[cuvz]$|[^aeioulr]l$", stem) else (stem, stem + "e")


@lru_cache(maxsize=65_536)
def article_for(word: str) -> str:
    word = word.lower()
    if _SPELLED_OUT.match(word):
        return "an" if word[0] in "aefhilmnorsx8" else "a"
    if _SILENT_H.match(word):
        return "an"
    return "an" if word[0] in "aeiouàáâäéèêíóö" and not _SOUNDS_LIKE_CONSONANT.match(word) else "a"
