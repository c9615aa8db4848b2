"""Which formulas of "counting", "rules" and "full" may have no sentence. All others must have one.

Each exception looks at the formula alone. `docs/formulas.md` describes them for users.
"""

import pytest
from hypothesis import given, settings

import fragc
from fragc import strategies
from fragc.english.syntax.grammars import load_grammar
from fragc.english.writing.glossary import Glossary
from fragc.english.writing.verbalizer import in_fragments
from fragc.logic.formulas import (
    And,
    Atom,
    Equals,
    Iff,
    Implies,
    Not,
    Or,
    Quantified,
    Quantifier,
    Xor,
    conjoin,
    disjoin,
    regrouped,
)
from fragc.logic.traversal import (
    children,
    free_variables,
    map_children,
    normal_form,
    subformulas,
    terms,
)

LIST = And | Or
CONDITIONAL = Implies | Iff | Xor
# The verbs of `fragc.strategies` that take an object.
TRANSITIVE = ("warn", "admire", "teach", "envy", "blick")


def flattened(formula):
    """An equal formula whose lists and restrictors are as long as they can be."""
    formula = map_children(formula, flattened)
    if isinstance(formula, LIST):
        return (conjoin if isinstance(formula, And) else disjoin)(formula.operands)
    return regrouped(formula) if isinstance(formula, Quantified) else formula


def found(kind, *formulas):
    return [part for each in formulas for part in subformulas(each) if isinstance(part, kind)]


def items(*formulas):
    """The atoms and quantified formulas that connectives join into these formulas."""
    for each in formulas:
        is_item = isinstance(each, Quantified) or not children(each)
        yield from [each] if is_item else items(*children(each))


def ending(formula):
    """What follows the last "then", or else the whole formula."""
    return ending(formula.right) if isinstance(formula, Implies) else formula


def embeds_a_conditional(formula):
    """A → or ↔ is not the whole formula or its consequent, nor a denied → with a simple ending."""
    match formula:
        case Implies(condition, outcome):
            return bool(found(CONDITIONAL, condition)) or embeds_a_conditional(outcome)
        case Not(Implies() as denied) if not isinstance(ending(denied), LIST | Iff):
            return embeds_a_conditional(denied)
    return bool(found(CONDITIONAL, *children(formula)))


def denies_a_compound(formula):
    """A ¬ covers an exact count, or a list that is neither under "no" nor a simple ending."""
    universals = [each for each in found(Quantified, formula) if each.kind is Quantifier.ALL]
    sayable = [each.scope for each in universals]
    match last := ending(formula):
        case Not(Or(parts) | And((_, _) as parts)) if not found(LIST, *parts):
            sayable.append(last)
    return any(
        isinstance(denial.operand, Quantified)
        or (isinstance(denial.operand, LIST) and all(denial is not each for each in sayable))
        for denial in found(Not, formula)
    )


def outgrows_both(formula):
    """One choice of an ∨ is an ∧ that "both" cannot group: it has three parts, or another ∨."""
    choices = [choice for each in found(Or, formula) for choice in each.operands]
    return any(
        len(choice.operands) > 2 or any(isinstance(part, Or) for part in choice.operands)
        for choice in choices
        if isinstance(choice, And)
    )


def needs_a_comma_beside_if(formula):
    """(A ∨ B) ∧ C follows a → or stands beside a ↔, so its comma seems to end the rule."""
    sides = [each.right for each in found(Implies, formula)]
    sides += [side for each in found(Iff, formula) for side in children(each)]
    return any(
        isinstance(part, Or)
        for side in sides
        if isinstance(side, And)
        for part in side.operands[:-1]
    )


def needs_a_pronoun(formula):
    """A quantifier covers a clause about something else, or an outer variable restricts it."""
    for each in found(Quantified, formula):
        if any(each.variable not in free_variables(item) for item in items(*children(each))):
            return True
        if each.restrictor and free_variables(each.restrictor) != {each.variable}:
            return True
    return False


def follows_an_object_with_more(formula):
    """A quantified object has a list as its restrictor, or more follows it under a quantifier."""
    outer = found(Quantified, formula)
    objects = found(Quantified, *(part for each in outer for part in children(each)))
    for each in outer:
        atoms = [atom for atom in found(Atom, each.scope) if each.variable in atom.arguments]
        if any(atom.arguments[0] != each.variable for atom in atoms):
            objects.append(each)
    return any(isinstance(each.restrictor, LIST) for each in objects) or any(
        found(Quantified, *each.operands[:-1]) for each in found(LIST, *outer)
    )


def lists_verbs_with_another_subject(formula):
    """A variable is an object in an ∨, or in a list that is the scope of an inner quantifier."""
    for outer in found(Quantified, formula):
        scopes = [each.scope for each in found(Quantified, *children(outer))]
        lists = found(Or, outer) + found(And, *scopes)
        if any(outer.variable in atom.arguments[1:] for atom in found(Atom, *lists)):
            return True
    return False


def follows_a_name_with_or(formula):
    """A choice of an ∨ has an inner ∨ with a name, which could be the next choice's subject."""
    choices = [choice for each in found(Or, formula) for choice in each.operands[:-1]]
    return any(isinstance(each.operands[-1], Equals) for each in found(Or, *choices))


def leaves_a_verb_frame_unclear(formula):
    """A verb lacks its object, has a term twice among three, or two past verbs have objects."""
    atoms = found(Atom, formula)
    verbs = [(atom.predicate.removeprefix("did_"), atom.arguments) for atom in atoms]
    in_past = [atom for atom in atoms if atom.predicate.startswith("did_") and atom.arguments[1:]]
    return (
        any(verb in TRANSITIVE and len(arguments) == 1 for verb, arguments in verbs)
        or any(len(arguments) == 3 > len(set(arguments)) for _, arguments in verbs)
        or len(in_past) > 1
    )


def describes_by_a_noun_in_use(formula):
    """It has both the_judge and judge(x), so "the judge" may pick up "a judge"."""
    nouns = [each for each in found(Atom, formula) if free_variables(each)]
    names = {term.name for part in subformulas(formula) for term in terms(part)}
    return any(
        name.startswith("the_") and name.endswith(f"_{noun.predicate}")
        for name in names
        for noun in nouns
    )


# Each exception, with a formula that is refused and that falls under no other.
EXCEPTIONS = {
    embeds_a_conditional: "(sing(Alan) → sing(Talia)) ∧ sleep(Zoë)",
    denies_a_compound: "¬(sing(Alan) ∧ sing(Talia)) ∧ sleep(Zoë)",
    outgrows_both: "(sing(Alan) ∧ sing(Talia) ∧ sing(Zoë)) ∨ sleep(Alan)",
    needs_a_comma_beside_if: "sing(Zoë) → ((sing(Alan) ∨ sing(Talia)) ∧ sleep(Zoë))",
    needs_a_pronoun: "∃x(judge(x) ∧ sing(x) ∧ sleep(Alan)) ∨ sing(Zoë)",
    follows_an_object_with_more: (
        "∃x(judge(x) ∧ (∀y(happy(y) → envy(x, y)) ∨ sing(x))) ∨ sleep(Alan)"
    ),
    lists_verbs_with_another_subject: (
        "∀x(judge(x) → ∀y(spy(y) → ¬(teach(y, x) ∨ warn(y, x)))) ∨ sing(Alan)"
    ),
    follows_a_name_with_or: (
        "sing(Zoë) → (∀x(judge(x) → ¬(happy(x) ∨ spy(x) ∨ x = Alan)) ∨ ∀x(sleep(x)) ∨ sing(Alan))"
    ),
    leaves_a_verb_frame_unclear: "¬give_to(Talia, Zoë, Talia) ∧ sing(Alan)",
    describes_by_a_noun_in_use: "∀x(judge(x) → sing(x)) → sleep(the_judge)",
}


def exceptions_for(formula):
    flat = flattened(normal_form(formula))
    return [applies for applies in EXCEPTIONS if applies(flat)]


@pytest.mark.parametrize("exception", EXCEPTIONS)
def test_each_exception_is_needed(exception):
    """Prose says a few of these, but "counting" and "rules" have only the fragments' wordings."""
    formula = fragc.parse_formula(EXCEPTIONS[exception])
    assert exceptions_for(formula) == [exception]
    with pytest.raises(fragc.FragcError, match=r"^the formula (is outside|has no faithful)"):
        in_fragments(formula, load_grammar(), Glossary())


@pytest.mark.parametrize(("fragment", "share"), [("counting", 0.1), ("rules", 0.2), ("full", 0.3)])
def test_a_formula_round_trips_unless_it_is_an_exception(fragment, share):
    """The exceptions may cover at most `share` of the sample, or the test would say little.

    They are usually far fewer, but Hypothesis may draw a run of variants of one formula.
    """
    is_excepted = []

    @settings(max_examples=3 * settings().max_examples)
    @given(strategies.formulas(fragment, names=4))
    def round_trip(formula):
        is_excepted.append(bool(exceptions_for(formula)))
        try:
            sentence = fragc.verbalize(formula, fragment=fragment)
        except fragc.FragcError:
            if is_excepted[-1]:
                return
            raise
        again = fragc.parse(sentence, "narrow", fragment=fragment, strict=True)
        assert again == normal_form(formula)

    round_trip()
    assert sum(is_excepted) <= share * len(is_excepted)
