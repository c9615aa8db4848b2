"""Signs that a sentence has lost its end, though it still parses."""

from __future__ import annotations

from collections.abc import Sequence

from fragc.english.semantics.interpretation import ParsedSentence
from fragc.english.syntax.trees import Leaf
from fragc.english.words.lexicon import Lexicon
from fragc.english.words.tagging import TaggedWord
from fragc.english.words.usage import usage_of


def may_be_cut_short(sentence: ParsedSentence, lexicon: Lexicon) -> bool:
    return _ends_oddly(sentence) or _lacks_object(sentence, lexicon)


def _ends_oddly(sentence: ParsedSentence) -> bool:
    words, tree, _ = sentence
    *_, (terminal, position) = tree.leaves()
    word = words[position]
    is_lone_name = terminal == "NAME" and len(word.text) > 1 and word.tags["NAME"].cost >= 2
    return is_lone_name or (terminal == "PARTICLE" and word.lower in ("in", "on", "by", "about"))


def _lacks_object(sentence: ParsedSentence, lexicon: Lexicon) -> bool:
    """Whether the sentence ends in "that", or in a verb that is seldom used with no object."""
    words, tree, _ = sentence
    *_, last = tree.leaves()
    if words[last.position].lower == "that":
        return lexicon.has(_lemma_of([*tree.leaves()][-2], words), "takes-clause")
    passives = {each.head for each in tree.phrases() if each.construction == "in_passive"}
    is_alone = any(e.construction == "no_object" and e.head == last for e in tree.phrases())
    usage = usage_of(lemma := _lemma_of(last, words))
    if not (is_alone and usage and usage.verb) or last in passives:
        return False
    return usage.without_object <= 1 and not lexicon.has(lemma, "intransitive")


def _lemma_of(leaf: Leaf, words: Sequence[TaggedWord]) -> str:
    return words[leaf.position].tags[leaf.terminal].lemma
