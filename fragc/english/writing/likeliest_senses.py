"""Taking a predicate's symbol apart into a sense: the inverse of `symbol_of_sense`.

A symbol does not show its part of speech, so the commonest that fits its words is taken.
A question picks its own sense, so the reader's `senses_of` lists them all and need not choose.
"""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from functools import lru_cache

from fragc.english.reading.structures.symbol_senses import auxiliaries_in, tags_of
from fragc.english.semantics.discourse.senses import OBJECT, SUBJECT, Sense, VerbForm, WholePhrase
from fragc.english.words.lexicon import Lexicon
from fragc.english.words.tagging import AGAINST_DICTIONARY
from fragc.english.words.usage import kind_of, usage_of

# What `SymbolTable` adds to the second of two symbols that are spelt alike.
_CLASH = re.compile(r"(.+)_(\d|noun|verb|adjective)")
_COMPLEX_PREPOSITIONS = frozenset(
    "next_to close_to due_to according_to near_to up_to prior_to out_of off_of because_of"
    " instead_of ahead_of inside_of outside_of in_front_of on_top_of in_spite_of such_as".split()
)
# These open an adverb of several words: "each other", "every day", "a lot".
_ADVERBIAL_OPENINGS = frozenset("a all each every last next one that this".split())
_FINITE_AUXILIARIES = ("is", "are", "has", "does")
_CLASSES = {"noun": "NOUN", "adjective": "ADJECTIVE", "verb": "VERB"}
_COPULAR = ("noun", "adjective", "participle")
# By whether the auxiliaries end in "be", which is None if the symbol does not show it.
_PARTS_AFTER = {True: _COPULAR, False: ("verb",), None: (*_COPULAR, "verb")}


def without_clash(symbol: str, arity: int) -> tuple[str, str]:
    """The symbol as it would be alone, and its part of speech if its ending shows that."""
    found = _CLASH.fullmatch(symbol)
    if found is None or (found[2].isdigit() and int(found[2]) != arity):
        return symbol, ""
    return found[1], "" if found[2].isdigit() else found[2]


def cost_as(part: str, word: str, lexicon: Lexicon) -> float:
    """How unusual it is for the word to be a lemma with this part of speech."""
    tag = tags_of(word, lexicon).get(_CLASSES[part])
    return tag.cost if tag and tag.lemma == word else math.inf


@lru_cache(maxsize=65_536)
def sense_of(symbol: str, arity: int, lexicon: Lexicon, part: str = "") -> Sense | None:
    """`part` is the part of speech, where the symbol's place or source shows it."""
    symbol, shown = without_clash(symbol, arity)
    if "" in symbol.split("_"):
        return None
    form, allowed, words = _auxiliaries(symbol.split("_"), lexicon)
    if arity == 1 and part != "noun" and (found := _with_whole(words, form, allowed, lexicon)):
        return found
    if symbol != symbol.lower() or (words[1:] and words[0] in _FINITE_AUXILIARIES):
        return None
    if (shown or part) in allowed:
        allowed = (shown or part,)
    if "adjective" in allowed and (found := _comparison(words, arity, form, lexicon)):
        return found
    if "adjective" in allowed and (found := _place(words, arity, form, lexicon)):
        return found
    words, markers = _without_markers(words, arity - 1, lexicon)
    # In "picks it up", the object is the verb's own.
    if arity - len(markers) == 1 and markers:
        verb = next((tag.lemma for tag in tags_of(words[0], lexicon).values()), words[0])
        if lexicon.has(f"{verb}_{markers[0]}", "phrasal"):
            words, markers = [*words, markers[0]], markers[1:]
    objects = max(0, arity - 1) - len(markers)
    if objects > 1:
        return None
    roles = (*[SUBJECT] * (arity > 0), *[OBJECT] * objects, *markers)
    options = [
        *(_verbs(words, roles, form, allowed, lexicon)),
        *(_properties(words, roles, form, allowed, lexicon) if arity and not objects else ()),
    ]
    cost, best = min(options, key=lambda each: each[0], default=(math.inf, None))
    return best if cost < math.inf else None


def written_in(symbol: str, sense: Sense, lexicon: Lexicon) -> str:
    """The participle or comparative as the symbol spells it, which its lemma does not fix."""
    words = _auxiliaries(symbol.split("_"), lexicon)[2]
    if sense.part == "comparative":
        at = words.index("than")
        return " ".join(
            words[at - 2 : at] if words[at - 2 : at - 1] == ["more"] else [words[at - 1]]
        )
    if not (sense.form.passive or sense.form.progressive):
        return sense.lemma
    if words[0] == "being" and sense.form.passive:
        words = words[1:]
    return "_".join(words[: sense.lemma.count("_") + 1])


def _auxiliaries(words: list[str], lexicon: Lexicon) -> tuple[VerbForm, tuple[str, ...], list[str]]:
    """The tense, the parts of speech that can follow its words, and the words that do."""
    # In "must not sing", the "not" belongs to the modal.
    is_denied = len(words) > 2 and words[1] == "not" and lexicon.has(words[0], "MODAL")
    form, copula, rest = auxiliaries_in([words[0], *words[1 + is_denied :]], lexicon)
    if is_denied:
        form = form._replace(modal=f"{form.modal}_not")
    return form, _PARTS_AFTER[copula], rest


def _without_markers(
    words: list[str], most: int, lexicon: Lexicon
) -> tuple[list[str], tuple[str, ...]]:
    """Splits off up to `most` final prepositions, and leaves at least one word."""
    markers: list[str] = []
    while len(markers) < most and (length := _marker_length(words[1:], lexicon)):
        markers.insert(0, "_".join(words[-length:]))
        words = words[:-length]
    return words, tuple(markers)


def _marker_length(words: Sequence[str], lexicon: Lexicon) -> int:
    if words[1:] and words[-1] == "than":  # Runs FASTER THAN, or MORE LOUDLY THAN.
        return 3 if list(words[-3:-2]) == ["more"] else 2
    for length in (3, 2):
        if len(words) >= length and "_".join(words[-length:]) in _COMPLEX_PREPOSITIONS:
            return length
    return int(bool(words) and lexicon.has(words[-1], "PREPOSITION"))


def _are_adverbs(words: Sequence[str], lexicon: Lexicon) -> bool:
    for at, word in enumerate(words):
        if words[at + 1 :] and word in _ADVERBIAL_OPENINGS:
            return True
        if words[at + 1 :] and lexicon.has(word, "PREPOSITION"):
            # "From here" and "in general", but not the "in law" of a mother.
            after = words[at + 1]
            if after == "each" or tags_of(after, lexicon).keys() & {"ADVERB", "ADJECTIVE"}:
                return True
        is_adverb = tags_of(word, lexicon).keys() & {"ADVERB", "COMPARATIVE"}
        if not (is_adverb or lexicon.has(word, "PARTICLE") or word == "only"):
            return False
    return True


def _with_whole(
    words: list[str], form: VerbForm, allowed: Sequence[str], lexicon: Lexicon
) -> Sense | None:
    """A verb with the phrase that it takes: "want to buy a horse", "believe that Al sings"."""
    verb, *rest = words
    if "verb" not in allowed or not rest or not _is_infinitive(verb, lexicon):
        return None
    features = lexicon.features(verb)
    if not (
        (rest[0] == "to" and rest[1:])
        or (rest[0] == "that" and rest[2:])
        or ("takes-gerund" in features and "GERUND" in tags_of(rest[0], lexicon))
        or ("linking" in features and cost_as("adjective", rest[-1], lexicon) < 1)
    ):
        return None
    return Sense(verb, "verb", form=form, wholes=(WholePhrase("_".join(rest), True),))


def _comparison(words: list[str], arity: int, form: VerbForm, lexicon: Lexicon) -> Sense | None:
    words, markers = _without_markers(words, arity - 2, lexicon)
    if arity != 2 + len(markers):
        return None
    if len(words) > 2 and words[-3] == words[-1] == "as":
        return Sense(words[-2], "equative", (SUBJECT, "as", *markers), form, (*words[:-3],))
    if len(words) < 2 or words[-1] != "than":
        return None
    if words[-3:-2] == ["more"]:
        lemma, before = words[-2], words[:-3]
    elif tag := tags_of(words[-2], lexicon).get("COMPARATIVE"):
        lemma, before = tag.lemma, words[:-2]
    else:
        return None
    if before and cost_as("verb", before[0], lexicon) < 1:
        return None  # "Run faster than" is a verb.
    if before and "GERUND" in tags_of(before[0], lexicon):
        return None
    return Sense(lemma, "comparative", (SUBJECT, "than", *markers), form, (*before,))


def _place(words: list[str], arity: int, form: VerbForm, lexicon: Lexicon) -> Sense | None:
    """A preposition as a predicate of its own. "Like" and "back" are verbs before all."""
    length = next((n for n in (3, 2) if "_".join(words[:n]) in _COMPLEX_PREPOSITIONS), 1)
    lemma = "_".join(words[:length])
    is_preposition = length > 1 or lexicon.has(lemma, "PREPOSITION")
    if not is_preposition or (lexicon.has(lemma, "verb") and form == VerbForm()):
        return None
    (_, *adverbs), markers = _without_markers([lemma, *words[length:]], arity - 2, lexicon)
    is_stranded = any(lexicon.has(each, "PREPOSITION") for each in adverbs)
    if arity != 2 + len(markers) or is_stranded or not _are_adverbs(adverbs, lexicon):
        return None
    return Sense(lemma, "preposition", (SUBJECT, OBJECT, *markers), form, (*adverbs,))


def _verbs(
    words: list[str],
    roles: tuple[str, ...],
    form: VerbForm,
    allowed: Sequence[str],
    lexicon: Lexicon,
) -> list[tuple[float, Sense]]:
    """Each with its cost."""
    is_being = words[0] == "being" and len(words) > 1
    word, *adverbs = words[is_being:]
    if not _are_adverbs(adverbs, lexicon):
        # "Double-checks" is one word.
        word, adverbs = "_".join(words[is_being:]), []
    tags, found = tags_of(word, lexicon), []
    if "verb" in allowed and not is_being and _is_infinitive(word, lexicon):
        cost = min(cost_as("verb", word, lexicon), AGAINST_DICTIONARY)
        found.append((cost, Sense(word, "verb", roles, form)))
    if "participle" in allowed and "GERUND" in tags and not is_being:
        tag = tags["GERUND"]
        found.append((tag.cost, Sense(tag.lemma, "verb", roles, form._replace(progressive=True))))
    if "participle" in allowed and "PARTICIPLE" in tags and roles and OBJECT not in roles:
        tag, passive = tags["PARTICIPLE"], form._replace(passive=True, progressive=is_being)
        # "Run" is the plain verb, unless nothing else fits.
        cost = tag.cost + AGAINST_DICTIONARY * (tag.lemma == word)
        found.append((cost, Sense(tag.lemma, "verb", (OBJECT, *roles[1:]), passive)))
    if not roles:
        found = [each for each in found if lexicon.has(each[1].lemma, "weather")]
    # An adverb speaks for a verb, and a compound for a noun or an adjective.
    extra = 3 * ("_" in word) - 3 * bool(adverbs)
    return [(cost + extra, sense._replace(modifiers=(*adverbs,))) for cost, sense in found]


def _is_doing(word: str, lexicon: Lexicon) -> bool:
    """Whether "Rex barks" is likelier than "Rex is a bark", though the noun may be commoner."""
    usage = usage_of(word)
    is_someone = kind_of(word) in ("human", "animal") or lexicon.has(word, "noun")
    return bool(usage and usage.without_object >= 5 and not is_someone)


def _is_infinitive(word: str, lexicon: Lexicon) -> bool:
    if word in ("have", "do"):
        return True
    is_closed = lexicon.has(word, "closed") or lexicon.has(word, "MODAL")
    is_lemma = word in lexicon.lemmas(word, "verb", False)
    return is_lemma and not is_closed and len(word) > 1 and lexicon.is_infinitive(word)


def _is_small(word: str, lexicon: Lexicon) -> bool:
    return bool(lexicon.features(word) & {"PREPOSITION", "PARTICLE", "AND"})


def _properties(
    words: list[str],
    roles: tuple[str, ...],
    form: VerbForm,
    allowed: Sequence[str],
    lexicon: Lexicon,
) -> list[tuple[float, Sense]]:
    """The words as a noun and as an adjective, each with its cost."""
    *before, word = words
    found = []
    if "noun" in allowed and all(role == "of" for role in roles[1:]):
        # "Of" speaks for a noun, though a plain adjective may take it too.
        cost = cost_as("noun", word, lexicon) - 1.5 * bool(roles[1:])
        cost += roles == (SUBJECT,) and _is_doing(word, lexicon)
        found.append((cost, Sense(word, "noun", roles, form, (*before,))))
        whole = "_".join(words)
        # A listed compound is one word, and so is one that holds a small word: "mother-in-law".
        if before and (lexicon.has(whole, "noun") or any(_is_small(e, lexicon) for e in words)):
            cost = -5 if lexicon.has(whole, "noun") else 2
            found = [(cost, Sense(whole, "noun", roles, form))]
    if "adjective" in allowed:
        tags = tags_of(word, lexicon)
        cost = min(cost_as("adjective", word, lexicon), AGAINST_DICTIONARY if tags else math.inf)
        if not tags.keys() & {"ADJECTIVE", "ADVERB", "COMPARATIVE", "SUPERLATIVE"}:
            is_participle = before and tags.keys() & {"PARTICIPLE", "GERUND"}
            cost = 1 if is_participle or lexicon.has(word, "PARTICLE") else math.inf
        # "Well informed" would be informed_well.
        is_modified = _are_adverbs(before, lexicon) and not tags.keys() & {"PARTICIPLE", "GERUND"}
        if before and not (is_modified or before == ["more"]):
            word, before, cost = "_".join(words), [], cost + 1
        found.append((cost, Sense(word, "adjective", roles, form, (*before,))))
    return found
