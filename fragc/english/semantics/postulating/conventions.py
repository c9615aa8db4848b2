"""What writers leave unsaid, and a reader takes for granted. All of it is only likely."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from fragc.english.semantics.discourse.records import Choice, Discourse
from fragc.logic.formulas import (
    Atom,
    Constant,
    Equals,
    Formula,
    Iff,
    Implies,
    Not,
    Or,
    Quantified,
    Quantifier,
    Term,
    conjoin,
    conjuncts,
    quantify,
)
from fragc.logic.traversal import map_children, subformulas, substitute, symbols_in

from .records import MeaningPostulate, X, postulate

# With so many rules that each narrow down one noun, that noun is the domain of discourse.
# With one fewer, that is another reading.
_RULES_FOR_DOMAIN = 3


def conventions(
    discourse: Discourse, formulas: Mapping[int, Formula], premises: int
) -> Iterator[MeaningPostulate]:
    """`formulas` are by sentence, and those before `premises` are asserted."""
    asserted = {at: each for at, each in formulas.items() if at < premises}
    goals = [each for at, each in formulas.items() if at >= premises]
    yield from _generic_alternatives(discourse, asserted)
    yield from _anyone_as_you(list(asserted.values()), goals)
    yield from _exact_equality(discourse, list(asserted.values()))
    yield from _masses(discourse, list(formulas.values()))
    yield from _spellings(list(formulas.values()))
    yield from _domain(discourse, list(asserted.values()), goals)
    yield from _stated_domain(discourse, asserted, goals)


def _generic_alternatives(
    discourse: Discourse, asserted: Mapping[int, Formula]
) -> Iterator[MeaningPostulate]:
    """No one says "a number is either odd or even" of just one number."""
    for at in {at for choice, at in discourse.choices.items() if choice.kind == "generic"}:
        match formula := asserted.get(at):
            case Quantified(Quantifier.SOME, scope=Or()):
                general = replace(formula, kind=Quantifier.ALL)
                yield postulate(general, False, 'a premise with "a ... or" speaks of all', ())


def _anyone_as_you(
    premises: Sequence[Formula], goals: Sequence[Formula]
) -> Iterator[MeaningPostulate]:
    """Where nothing is said or asked of "you" outright, "if you sing" is "if anyone sings"."""
    rules = [each for each in premises if "you" in symbols_in(each)]
    is_asked = any("you" in symbols_in(each) for each in goals)
    if all(isinstance(each, Implies) for each in rules) and not is_asked:
        for rule in rules:
            yield postulate(substitute(rule, Constant("you"), X), False, '"you" is anyone', ())


def _exact_equality(
    discourse: Discourse, premises: Sequence[Formula]
) -> Iterator[MeaningPostulate]:
    """ "As tall as" allows "taller", but a speaker who knew that would have said so."""
    senses = discourse.table.symbols.items()
    symbols = {
        symbol
        for e, symbol in senses
        if e.part == "equative" and len(e.roles) == 2 and not e.modifiers
    }

    def both_ways(formula: Formula) -> Formula:
        if isinstance(formula, Atom) and formula.predicate in symbols:
            return conjoin([formula, Atom(formula.predicate, formula.arguments[::-1])])
        return map_children(formula, both_ways)

    for each in premises:
        for symbol in sorted(symbols.intersection(symbols_in(each)))[:1]:
            words = symbol.removeprefix("was_").replace("_", " ")
            yield postulate(both_ways(each), False, f'"{words}" is "exactly {words}"', ())


def _atoms(formulas: Sequence[Formula]) -> list[Atom]:
    return [part for each in formulas for part in subformulas(each) if isinstance(part, Atom)]


def _masses(discourse: Discourse, formulas: Sequence[Formula]) -> Iterator[MeaningPostulate]:
    """ "Water" is a name as the first word, and "water" is a noun elsewhere."""
    atoms = _atoms(formulas)
    nouns = {e.predicate for e in atoms if len(e.arguments) == 1} & discourse.mass_nouns
    terms = dict.fromkeys(term for atom in atoms for term in atom.arguments)
    for name in (each for each in terms if isinstance(each, Constant)):
        if (noun := name.name.lower()) in nouns:
            text = f'"{name.name}" and "{noun}" are the same'.replace("_", " ")
            yield postulate(Iff(Atom(noun, (X,)), Equals(X, name)), False, text)
    for formula in formulas:
        match formula:
            case Quantified(Quantifier.ALL, _, Atom(noun, (_,))) if noun in nouns:
                some = quantify(Quantifier.SOME, X, Atom(noun, (X,)))
                yield postulate(some, False, f"there is {noun.replace('_', ' ')}")


def _spellings(formulas: Sequence[Formula]) -> Iterator[MeaningPostulate]:
    """ "The east coast" is a description, and "the East Coast" is a name."""
    first: dict[str, Term] = {}
    for term in dict.fromkeys(term for atom in _atoms(formulas) for term in atom.arguments):
        key = term.name.lower().removeprefix("the_")
        other = first.setdefault(key, term) if isinstance(term, Constant) else term
        if other.name.lower() != term.name.lower():
            text = f'"{other.name}" and "{term.name}" are the same'.replace("_", " ")
            yield postulate(Equals(other, term), False, text)


def _domain(
    discourse: Discourse, premises: Sequence[Formula], goals: Sequence[Formula]
) -> Iterator[MeaningPostulate]:
    """If rule after rule is about buildings, so is a name of which the same things are said."""
    nouns = {symbol for sense, symbol in discourse.table.symbols.items() if sense.part == "noun"}
    rules: dict[str, list[Quantified]] = defaultdict(list)
    for each in premises:
        if isinstance(each, Quantified) and each.kind is Quantifier.ALL:
            for part in conditions if len(conditions := conjuncts(each.restrictor)) > 1 else ():
                if isinstance(part, Atom) and part.arguments == (each.variable,):
                    rules[part.predicate].append(each)
    for noun, own in rules.items():
        names = _names_in_place(own, premises) if noun in nouns and len(own) > 1 else []
        if names and len(own) < _RULES_FOR_DOMAIN:
            discourse.choices.setdefault(Choice("domain"), len(premises) - 1)
            names *= Choice("domain") in discourse.chosen
        yield from _cases_of(noun, names, goals)


def _stated_domain(
    discourse: Discourse, asserted: Mapping[int, Formula], goals: Sequence[Formula]
) -> Iterator[MeaningPostulate]:
    """ "For every plant, ..." says what the premises are about, as a textbook's domain does."""
    for at in sorted(discourse.topics):
        match asserted.get(at):
            case Quantified(Quantifier.ALL, _, Atom(noun, (_,))) as rule:
                rules = [each for each in subformulas(rule) if isinstance(each, Quantified)]
                yield from _cases_of(noun, _names_in_place(rules, [*asserted.values()]), goals)


def _cases_of(
    noun: str, names: Sequence[Term], goals: Sequence[Formula]
) -> Iterator[MeaningPostulate]:
    """What is asked is never assumed."""
    asked = [each.operand if isinstance(each, Not) else each for each in goals]
    for name in names:
        if (fact := Atom(noun, (name,))) not in asked:
            text = f'"{name.name}" is a case of "{noun}", like all that the rules speak of'
            yield postulate(fact, False, text.replace("_", " "))


def _names_in_place(rules: Sequence[Quantified], premises: Sequence[Formula]) -> list[Term]:
    """The names that stand in a premise where the subject of one of the rules stands."""
    places = {
        (atom.predicate, atom.arguments.index(rule.variable))
        for rule in rules
        for atom in _atoms([rule])
        if rule.variable in atom.arguments
    }
    found = (
        term
        for atom in _atoms(premises)
        for at, term in enumerate(atom.arguments)
        if isinstance(term, Constant) and (atom.predicate, at) in places
    )
    return list(dict.fromkeys(found))
