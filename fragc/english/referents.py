"""What each pronoun of a sentence may refer to, in the Earley fragments."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import product
from math import prod

from fragc import limits

from .agreement import is_plural
from .function_words import PRONOUNS
from .groups import Group
from .lexicon import bundled
from .morphology import lemma_candidates
from .shapes import Links
from .syntax import WordError

_OBJECT_FORMS = {subject: pronoun for pronoun, (subject, _) in PRONOUNS.items()}


def possible_links(groups: Sequence[Group], words: Sequence[str]) -> Iterator[Links]:
    """Each way to resolve the pronouns: the likeliest first."""
    choices = []
    for group in groups:
        at = group.head.position
        earlier = [each for each in groups if each.head.position < at]
        if group.kind == "pronoun":
            pronoun = _OBJECT_FORMS.get(words[at], words[at])
            # Of two mentions of a name the later counts, so "Al ... Al loves him" is no reflexive.
            mentions = {_mention(each, words): each for each in earlier}.values()
            fitting = [each for each in mentions if _fits(pronoun, each, words)]
            if not fitting:
                raise WordError(at, "this pronoun has nothing to refer to")
            fitting.sort(key=partial(_remoteness, pronoun))
            choices.append([(at, each.head.position) for each in fitting])
        elif group.kind == "definite":
            # "If a dog barks then the dog is awake".
            same = [
                each
                for each in earlier
                if each.kind == "noun"
                and each is not group.subject
                and words[each.head.position] == words[at]
                and {words[a] for a in group.adjectives} <= {words[a] for a in each.adjectives}
            ]
            choices += [[(at, each.head.position) for each in same]] if same else []
    if prod(map(len, choices)) > limits.PARSES:
        message = f"the pronouns can be resolved in more ways than the limit of {limits.PARSES:,}"
        raise WordError(choices[0][0][0], message)
    return product(*choices)


def _remoteness(pronoun: str, group: Group) -> tuple[object, ...]:
    is_passed_over = pronoun in ("him", "her") and not group.is_main_subject
    return is_passed_over, group.kind in ("name", "definite"), group.head.position


def require_clear_contrast(
    group: Group, groups: Sequence[Group], words: Sequence[str], links: Mapping[int, int]
) -> None:
    """ "Another" and "else" exclude the subject, so nothing else may be what they contrast with."""
    own = group.subject and group.subject.head.position
    subjects = {_mention(e, words) for e in groups if e.head.position in (own, links.get(own or 0))}
    noun = set(lemma_candidates(words[group.head.position], "NOUN", None))
    for each in groups:
        at = each.head.position
        is_alike = group.kind == "anyone" or noun & {*lemma_candidates(words[at], "NOUN", None)}
        is_rival = at < group.head.position and at not in links and each.kind != "joined"
        if is_rival and is_alike and _mention(each, words) not in subjects:
            message = (
                "this may mean other than the subject, or other than someone else named before"
            )
            raise WordError(group.head.position, f'{message}; write "who is not" and a name')


def _mention(group: Group, words: Sequence[str]) -> object:
    if group.kind in ("name", "definite"):
        return tuple(words[at] for at in (*group.adjectives, group.head.position))
    return id(group)


def _fits(pronoun: str, group: Group, words: Sequence[str]) -> bool:
    word, lexicon = words[group.head.position], bundled()
    if group.kind in ("pronoun", "joined"):
        return False
    if group.kind == "anyone":
        return (pronoun == "it") == any(
            words[at].endswith("thing") for at in (group.head.position, group.determiner or 0)
        )
    if is_plural(group, words):
        return pronoun == "them"
    key = (
        word.partition("_")[0].title()
        if group.kind == "name"
        else lemma_candidates(word, "NOUN", False)[0]
    )
    usual = lexicon.pronouns.get(key)
    if pronoun == "them":
        return group.kind == "noun" and usual != "it"
    if usual is None or usual == pronoun:
        return True
    # A judge may be "her", and a named animal "it".
    return "it" not in (usual, pronoun) and key not in lexicon.gendered
