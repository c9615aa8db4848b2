"""A predicate implies the same word with fewer modifiers: who sings loudly in Paris sings."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import permutations

from fragc.english.semantics.discourse.records import Content, Discourse
from fragc.english.semantics.discourse.senses import (
    INNER,
    OBJECT,
    POSSIBLE,
    SUBJECT,
    Sense,
    WholePhrase,
)
from fragc.english.words.lexicon import Lexicon
from fragc.logic.formulas import Atom, Formula, Implies, Quantifier, Variable, quantify, variable_at
from fragc.logic.traversal import substitute

from .glosses import gloss
from .records import MeaningPostulate, closed, postulate

# How sure it is that something can be dropped: None is never, False is likely and True is safe.
Sureness = bool | None
_AGENT = Variable("someone")


def weakenings(discourse: Discourse) -> Iterator[MeaningPostulate]:
    groups: dict[object, list[tuple[Sense, str]]] = defaultdict(list)
    for sense, symbol in discourse.table.symbols.items():
        form = sense.form._replace(passive=False)
        groups[sense.lemma, sense.part, form, sense.standard].append((sense, symbol))
    for group in groups.values():
        for strong, weak in permutations(group, 2):
            if strong[1] != weak[1] and (found := _weakening(strong, weak, discourse)):
                yield found


def _weakening(
    first: tuple[Sense, str], second: tuple[Sense, str], discourse: Discourse
) -> MeaningPostulate | None:
    (strong, strong_symbol), (weak, weak_symbol), lexicon = first, second, discourse.lexicon
    variables = [variable_at(at) for at in range(len(strong.roles))]
    left, arguments = list(zip(strong.roles, variables, strict=True)), []
    for role in weak.roles:
        match = next((pair for pair in left if pair[0] == role), None)
        if match is None and not (role == SUBJECT and strong.form.passive):
            return None
        arguments.append(left.pop(left.index(match))[1] if match else _AGENT)
    sureness = [_of_role(role, strong, lexicon) for role, _ in left]
    sureness += [False] * (_AGENT in arguments)  # A door may be closed, though no one closes it.
    if Counter(weak.modifiers) - Counter([*strong.modifiers, POSSIBLE]):
        return None
    dropped = Counter(strong.modifiers) - Counter(weak.modifiers)
    sureness += [_of_modifier(each, strong, lexicon) for each in dropped]
    lost = [each for each in strong.wholes if each not in weak.wholes]
    gained = [each for each in weak.wholes if each not in strong.wholes]
    proviso = _proviso(lost, gained, strong, discourse) if gained else None
    if gained and proviso is None:
        return None
    sureness += [False if gained or not each.is_complement else None for each in lost]
    # Nothing is between one thing.
    if None in sureness or (
        "and" in strong.roles and "and" not in weak.roles and "between" in (weak.lemma, *weak.roles)
    ):
        return None
    outcome: Formula = Atom(weak_symbol, tuple(arguments))
    if _AGENT in arguments:
        outcome = quantify(Quantifier.SOME, _AGENT, outcome)
    given = gloss(strong, strong_symbol, [each.name for each in variables], lexicon)
    implied = gloss(weak, weak_symbol, [each.name for each in arguments], lexicon)
    formula = Implies(Atom(strong_symbol, tuple(variables)), outcome)
    return postulate(formula, all(sureness), f"if {given}, then {implied}")._replace(
        proviso=proviso
    )


def _of_role(role: str, sense: Sense, lexicon: Lexicon) -> Sureness:
    if role == SUBJECT:
        return True
    if role == OBJECT:
        is_needed = sense.part != "verb" or sense.lemma == "have" or sense.wholes
        return None if is_needed else False
    if role in ("than", "as") and sense.part in ("comparative", "equative"):
        return None
    if role == INNER:
        return False
    if sense.part == "noun":
        return role == "of"
    if role == "to" and OBJECT in sense.roles and lexicon.has(sense.lemma, "ditransitive"):
        return not lexicon.has(sense.lemma, "recipient-object")
    pair = f"{sense.lemma}_{role}"
    is_selected = lexicon.has(pair, "prepositional") or lexicon.has(pair, "phrasal")
    is_free = lexicon.has(role, "locative") or role.endswith("_than")
    return sense.part in ("verb", "preposition") and is_free and not is_selected


def _of_modifier(word: str, sense: Sense, lexicon: Lexicon) -> Sureness:
    features = lexicon.features(word.replace("_", "-")) | lexicon.features(word)
    if word == POSSIBLE or features & {"non-veridical", "rarely"}:
        return None
    if sense.part == "noun":
        is_cancelled = "non-intersective" in features and "ordinal" not in features
        is_other_kind = lexicon.has(f"{word}_{sense.lemma}", "exocentric")
        return None if is_cancelled or is_other_kind else False
    if "attenuator" in features and "intensifier" not in features:
        return None if sense.part == "adjective" else False
    if sense.part == "adjective":  # Whoever is 3 years old is not old.
        return None if word[0].isdigit() else "intensifier" in features
    return "PARTICLE" not in features and "_" not in word and "frequency" not in features


def _proviso(
    lost: list[WholePhrase], gained: list[WholePhrase], sense: Sense, discourse: Discourse
) -> Formula | None:
    """Who wants to buy a white horse wants to buy a horse, since to do one is to do the other."""
    if len(lost) != 1 or len(gained) != 1:
        return None
    lexicon = discourse.lexicon
    openings = {each.words.partition("_")[0] for each in (*lost, *gained)}
    is_marked = (
        lexicon.features(each) & {"PREPOSITION", "SUBORDINATOR"} for each in openings - {"to"}
    )
    if len(openings) > 1 and (
        any(is_marked) or openings & {"whether", "why", "what", "who", "how"}
    ):
        return None
    first, second = (_generalised(discourse.contents[each[0]]) for each in (lost, gained))
    if lexicon.has(sense.lemma, "downward") != ("without" in openings):
        first, second = second, first
    return closed(Implies(first, second))


def _generalised(content: Content) -> Formula:
    formula = content.formula
    for at, term in enumerate(content.terms):
        formula = substitute(formula, term, Variable(f"p{at}")) if term else formula
    return formula
