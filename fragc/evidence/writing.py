"""Writes evidence as text, in just the form that the prompts ask a reply to give it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, count, groupby

from fragc.english.words.entries import Form
from fragc.english.writing.glossary import Glossary, spoken
from fragc.errors import listed

from .reading.word_forms import inflected_forms
from .rows import RowColumns
from .witnesses import CheckQuestion

# A predicate and the names of its arguments: ("judge", "Ann") or ("warn", "Ann", "Bo").
NamedFact = tuple[str, ...]

_SPARE_NAMES = """
    Ann Bo Cy Di Ed Flo Gus Hal Ida Jo Kit Lou Max Ned Olga Pam Quin Ray Sue Tom Una Val Wes Zoe
""".split()


def spare_names(taken: Iterable[str]) -> Iterator[str]:
    """Names for people whom a problem does not name. `taken` has its names and its predicates."""
    used = {each.lower() for each in taken}
    numbered = (f"{name}{number}" for number in count(2) for name in _SPARE_NAMES)
    return (name for name in chain(_SPARE_NAMES, numbered) if name.lower() not in used)


def premises_evidence(numbers: Iterable[int]) -> str:
    """Premises are numbered from 1."""
    return f"Premises: {', '.join(map(str, sorted(numbers)))}"


def world_evidence(world: str) -> str:
    return f"World: {world}"


def two_worlds_evidence(where_true: str, where_false: str) -> str:
    """The premises hold in both worlds, and the hypothesis only in the first."""
    return f"World 1: {where_true}\nWorld 2: {where_false}"


def world_text(
    people: Sequence[str],
    facts: Iterable[NamedFact],
    arities: Mapping[str, int],
    glossary: Glossary,
) -> str:
    """A world as a passage. It says so if one of the predicates in `arities` holds of no one."""
    names = list(map(spoken, people))
    roster = "are people" if len(people) > 1 else "is the only person"
    order = {name: at for at, name in enumerate(people)}
    ranks = {predicate: at for at, predicate in enumerate(arities)}
    stated = sorted(
        set(facts), key=lambda f: (order[f[1]], len(f), ranks[f[0]], [order[n] for n in f[2:]])
    )
    sentences = [f"{listed(names)} {roster} in a group"]
    sentences += fact_sentences([(True, fact) for fact in stated], glossary)
    used = {fact[0] for fact in stated}
    empty = [each for each in arities if each not in used]
    if properties := [complement(each, glossary) for each in empty if arities[each] == 1]:
        sentences.append(f"No one is {listed(properties, 'or')}")
    sentences += [f"No one {verb(each, glossary)} anyone" for each in empty if arities[each] == 2]
    return " ".join(f"{each}." for each in sentences)


def fact_sentences(facts: Iterable[tuple[bool, NamedFact]], glossary: Glossary) -> Iterator[str]:
    """Says facts or their denials. Neighbours that have one subject and verb share a sentence."""

    def opening(signed: tuple[bool, NamedFact]) -> tuple[bool, str, str]:
        positive, fact = signed
        return positive, spoken(fact[1]), fact[0] if len(fact) > 2 else ""

    for (positive, subject, predicate), group in groupby(facts, opening):
        own = [fact for _, fact in group]
        joint = "and" if positive else "or"
        if len(own[0]) > 3:
            yield from (f"{'not ' * (not positive)}{f[0]}({', '.join(f[1:])})" for f in own)
        elif predicate:
            action = verb(predicate, glossary) if positive else f"does not {predicate}"
            yield f"{subject} {action} {listed([spoken(fact[2]) for fact in own], joint)}"
        else:
            properties = listed([complement(fact[0], glossary) for fact in own], joint)
            yield f"{subject} is {'not ' * (not positive)}{properties}"


def complement(predicate: str, glossary: Glossary) -> str:
    """What follows "is": "a judge" or "happy"."""
    is_adjective = glossary.is_adjective(predicate)
    return predicate if is_adjective else f"{glossary.article(predicate)} {predicate}"


def verb(predicate: str, glossary: Glossary) -> str:
    """The "-s" form. One that only a user's vocabulary knows would not be read in a reply."""
    form = glossary.inflect(predicate, "verb", Form.INFLECTED)
    return form if form in inflected_forms(predicate, 2) else predicate


def check_evidence(row: RowColumns) -> str:
    """The evidence for a row with `structure`, `sentence`, `formula` and `label`."""
    question = CheckQuestion(row)
    proof, people = question.proof(), question.model.people
    lines = [f"{kind}: {people[person]}" for kind, person in proof.witnesses]
    if proof.facts:
        ordered = sorted(
            proof.facts, key=lambda a: (a[1][0], a[0], a in question.model.facts, a[1])
        )
        signed = [
            (atom in question.model.facts, (atom[0], *[people[at] for at in atom[1]]))
            for atom in ordered
        ]
        sentences = fact_sentences(signed, question.glossary)
        lines.append(f"Facts: {' '.join(f'{each}.' for each in sentences)}")
    return "\n".join(lines)
