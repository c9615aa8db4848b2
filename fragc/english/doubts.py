"""Words that have a first-order reading, but often mean something else."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

from .agreement import is_plural
from .groups import Group
from .lexicon import bundled
from .shapes import Shape

# Who seeks a unicorn, or becomes a doctor, stands in no relation to one.
_OPAQUE = frozenset(
    """appear become constitute crave demand desire imagine lack need owe remain require resemble
    seek seem stay want""".split()
)
# These can hold of a pair or a crowd, and of no one member.
_SYMMETRIC = frozenset(
    """agree alike assemble collide cooperate differ different disagree distinct equal gather
    identical meet numerous parallel related similar""".split()
)
# So can these, but only a list of names suggests it: "Al and Bo are married".
_COLLECTIVE = _SYMMETRIC | frozenset(
    """brother classmate colleague couple cousin divorced enemy engaged friend kiss lover married
    marry neighbor neighbour opponent pair partner quarrel relative rival roommate sibling sister
    spouse team teammate twin""".split()
)
# These can hold of a kind, and of no one member.
_OF_KINDS = frozenset(
    "abound abundant common endangered extinct numerous plentiful rare scarce widespread".split()
)
# A forged key is a key, and a forged banknote is none.
_MAY_CANCEL = frozenset(
    """alternate aspiring attempted budding disgraced expected failed forged imagined impossible
    intended legendary mythical mythological nominal non_existent nonexistent occasional
    planned proposed retired simulated synthetic virtual""".split()
)
# Before another adjective, these may grade it: a light blue car may be heavy.
DEGREES = frozenset("awful bright dark dead deep jolly light mighty pale pretty real super".split())
# After a verb, these may say when or how much: who sleeps a lot stands in no relation to a lot.
_ADVERBIAL = frozenset(
    """afternoon autumn bit day evening hour little lot minute month morning night summer tad time
    week weekday weekend winter year""".split()
)
# Before a noun, these mostly count or compare: "a unique successor", "two distinct judges".
_COUNTING = frozenset(
    """additional distinct extra further identical individual lone mutual remaining respective
    separate similar unique""".split()
)
DOUBTFUL = frozenset({"exist", "being"}).union(
    _OPAQUE, _COLLECTIVE, _OF_KINDS, _MAY_CANCEL, DEGREES, _ADVERBIAL, _COUNTING
)


def speaks_of_people(shape: Shape, lemmas: Mapping[int, str]) -> bool:
    heads = (group.head.position for group in shape.groups)
    return any(lemmas.get(at) == "person" for at in shape.general.intersection(heads))


def on_people(other: str) -> str:
    return f'"person" and "people" cover everything, any {other} too; try "human"'


def doubts(
    shape: Shape, words: Sequence[str], lemmas: Mapping[int, str], stated: Iterable[str]
) -> Iterator[str]:
    """`lemmas` are by word position. `stated` are those of the structure, if there is one."""
    if speaks_of_people(shape, lemmas):
        nouns = (each for each in (*lemmas.values(), *stated) if each != "thing")
        yield from islice((on_people(n) for n in nouns if bundled().pronouns.get(n) == "it"), 1)
    has_indefinite = {group.subject for group in shape.groups if group.quantifier == "indefinite"}
    for group in shape.groups:
        verbs = [*group.finite, *group.infinitives]
        properties = [at for _, at in group.complements]
        for at in shape.general.intersection(properties):
            if not group.modifiers:
                yield f'"{lemmas[at]}" is read as true of everything; try "human" or "object"'
        yield from _doubts_on_phrase(group, shape, lemmas)
        for terminal, at in verbs:
            if terminal == "VERB" and lemmas[at] in _OPAQUE and group in has_indefinite:
                yield f'"{lemmas[at]}" is read as a plain relation to something that exists'
            properties += [at] * (terminal == "INTRANSITIVE")
        is_list = group.kind == "joined" and group.plural
        together = _COLLECTIVE if is_list else _OF_KINDS if group.kind == "bare" else frozenset()
        if group.has_noun and is_plural(group, words):
            together |= _SYMMETRIC
        for lemma in (lemmas[at] for at in properties):
            if lemma in together:
                yield f'"{lemma}" is read as true of each alone, not of them together'
            elif lemma == "exist":
                yield '"exist" is read as a plain property; for existence write "there is"'


def _doubts_on_phrase(group: Group, shape: Shape, lemmas: Mapping[int, str]) -> Iterator[str]:
    head = group.head.position
    adjectives = (*group.adjectives, *group.modifiers)
    for at in adjectives:
        word = lemmas.get(at)
        if word in _MAY_CANCEL and (at in group.modifiers or head not in shape.general):
            yield f'"{word}" is read as a plain property, so its noun holds too'
        elif word in DEGREES and at + 1 in adjectives:
            yield f'"{word}" is read as a property of its own, not as a degree of the next word'
        elif word in _COUNTING:
            yield f'"{word}" is read as a plain property; to count write "exactly" or "at least"'
    if lemmas.get(head) == "being" or any(lemmas[at] == "being" for _, at in group.complements):
        yield '"being" is read as a noun of its own; for "human beings" write "humans"'
    if group.has_noun and group.subject and lemmas.get(head) in _ADVERBIAL:
        yield f'"{lemmas[head]}" is read as the object of its verb, not as when or how much'
