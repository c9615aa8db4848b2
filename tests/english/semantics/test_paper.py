"""The tables, examples and data of Madusanka, Pratt-Hartmann and Batista-Navarro."""

import itertools
import re

import pytest
import z3

import fragc
from fragc.english.syntax.grammars import FRAGMENTS, load_grammar
from fragc.english.writing.derivations import clause_shapes, clause_terminals

Individual = z3.DeclareSort("Individual")
x, y, Alan, Talia = z3.Consts("x y Alan Talia", Individual)

# The tables' templates, with slots for what each leaves open. The two marked * are fragc's own.
TEMPLATES = {
    "syllogistic": {
        "{D1} {N1} {is N2}": lambda s: s.D1(x, s.N1(x), s.is_N2(x)),
        "Alan {is N2}": lambda s: s.is_N2(Alan),  # *
    },
    "relational": {
        "{D1} {N1} {V1} {D2} {N2}": lambda s: s.D1(x, s.N1(x), s.D2(y, s.N2(y), s.V1(x, y))),
        "{D1} {N1} {V1} Alan": lambda s: s.D1(x, s.N1(x), s.V1(x, Alan)),
        "Alan {V1} {D2} {N2}": lambda s: s.D2(x, s.N2(x), s.V1(Alan, x)),
        "Alan {V1} Talia": lambda s: s.V1(Alan, Talia),  # *
    },
    "relative": {
        "{D1} {N1} who {is N2} {is N3}": lambda s: s.D1(x, s.N1(x) & s.is_N2(x), s.is_N3(x)),
    },
    "relative-transitive": {
        "{D1} {N1} who {V1} {D2} {N2} {is N3}": lambda s: s.D1(
            x, s.N1(x) & s.D2(y, s.N2(y), s.V1(x, y)), s.is_N3(x)
        ),
        "{D1} {N1} {V1} {D2} {N2} who {is N3}": lambda s: s.D1(
            x, s.N1(x), s.D2(y, s.N2(y) & s.is_N3(y), s.V1(x, y))
        ),
        "{D1} {N1} who {V1} Alan {is N2}": lambda s: s.D1(x, s.N1(x) & s.V1(x, Alan), s.is_N2(x)),
    },
    "anaphora": {
        "{D1} {N1} {V1} {D2} {N2} who {V2} him": lambda s: s.D1(
            x, s.N1(x), s.D2(y, s.N2(y) & s.V2(y, x), s.V1(x, y))
        ),
        "Alan {V1} {D2} {N2} who {V2} him": lambda s: s.D2(
            x, s.N2(x) & s.V2(x, Alan), s.V1(Alan, x)
        ),
    },
}
WORDS = {"N1": "judge", "N2": "juror", "N3": "cynic", "V1": "warn", "V2": "hate"}
DETERMINERS = {
    "every": lambda v, restrictor, scope: z3.ForAll(v, z3.Implies(restrictor, scope)),
    "some": lambda v, restrictor, scope: z3.Exists(v, restrictor & scope),
    "a": lambda v, restrictor, scope: z3.Exists(v, restrictor & scope),
    "no": lambda v, restrictor, scope: z3.ForAll(v, z3.Implies(restrictor, ~scope)),
    "any": None,
}


def signed(word, negated):
    def literal(*arguments):
        atom = z3.Function(f"p_{word}", *[Individual] * len(arguments), z3.BoolSort())(*arguments)
        return ~atom if negated else atom

    return literal


def fillers(slot):
    """Each way to fill a slot: its words, and their meaning."""
    if slot[0] == "D":
        return list(DETERMINERS.items())
    word = WORDS[slot[-2:]]
    if slot[0] == "N":
        forms = {word: False, f"non-{word}": True}
    elif slot[0] == "V":
        forms = {f"{word}s": False, f"does not {word}": True}
    else:
        forms = {
            f"is {no}{article}{non}{word}": bool(no) != bool(non)
            for no, article, non in itertools.product(("", "not "), ("", "a "), ("", "non-"))
        }
    return [(text, signed(word, negated)) for text, negated in forms.items()]


class Slots:
    pass


def table_instances(fragment):
    for template, formula in TEMPLATES[fragment].items():
        slots = re.findall("{(.*?)}", template)
        for choice in itertools.product(*map(fillers, slots)):
            texts = {slot: text for slot, (text, _) in zip(slots, choice, strict=True)}
            meanings = Slots()
            for slot, (_, meaning) in zip(slots, choice, strict=True):
                setattr(meanings, slot.replace(" ", "_"), meaning)
            if texts.get("D2") == "any":
                # "does not V any" is ∀¬V; "no ... V any" is ∃ under the negation of "no".
                negated = texts["V1"].startswith("does not")
                if not (negated or texts.get("D1") == "no"):
                    continue
                meanings.D2 = DETERMINERS["every" if negated else "some"]
            if texts.get("D1") != "any":
                yield template.format_map(texts), formula(meanings)


@pytest.mark.thorough
@pytest.mark.parametrize("fragment", FRAGMENTS)
def test_z3_proves_every_shape_against_tables_8_to_12(fragment):
    solver, proved = z3.Solver(), 0
    for sentence, expected in table_instances(fragment):
        formula = fragc.parse(sentence, negation="narrow", fragment=fragment)
        script = fragc.format_formula(formula, "smtlib").replace("c_", "")
        (parsed,) = z3.parse_smt2_string(script)
        solver.push()
        solver.add(parsed != expected)
        assert solver.check() == z3.unsat, sentence
        solver.pop()
        proved += 1
    assert proved == sum(1 for _ in clause_shapes(load_grammar(fragment), narrow=True))


def test_all_is_exactly_the_five_fragments():
    five = [shape for name in FRAGMENTS for shape in clause_terminals(load_grammar(name))]
    assert sorted(five) == sorted(clause_terminals(load_grammar("all")))


EXAMPLES = {
    "Some actors love every scholar": "∃x(actor(x) ∧ ∀y(scholar(y) ⇒ love(x, y)))",
    "All actors who are happy are scholars": "∀x((actor(x) ∧ happy(x)) ⇒ scholar(x))",
    "Some artists admire every doctor": "∃x(artist(x) ∧ ∀y(doctor(y) ⇒ admire(x, y)))",
    "every artist is an artist": "∀x(artist(x) ⇒ artist(x))",
    "every musician who is a actor is happy": "∀x(musician(x) ∧ actor(x) ⇒ happy(x))",
    "Every musician is a artist": "∀x(musician(x) ⇒ artist(x))",
    "All teachers remember some engineer": "∀x(teacher(x) ⇒ ∃y(engineer(y) ∧ remember(x, y)))",
    "All economists who are not happy are cynics": "∀x(economist(x) ∧ ¬happy(x) ⇒ cynic(x))",
    "No cynic like any scholar who is a expert": "∀x(cynic(x) ⇒ ∀y(scholar(y) ∧ expert(y) ⇒"
    " ¬like(x, y)))",
    "Some judge warns no juror who hate him": "∃x(judge(x) ∧ ∀y(juror(y) ∧ hate(y, x) ⇒"
    " ¬warn(x, y)))",
    "every artist does not like every beekeeper": "∀x(artist(x) ⇒ ∀y(beekeeper(y) ⇒ ¬like(x, y)))",
    "no artists like any beekeeper": "∀x(artist(x) ⇒ ∀y(beekeeper(y) ⇒ ¬like(x, y)))",
    "All N_1 are N_2": "∀x(n_1(x) ⇒ n_2(x))",
    "Some N_1 are not N_2": "∃x(n_1(x) ∧ ¬n_2(x))",
}


@pytest.mark.parametrize(("sentence", "formula"), EXAMPLES.items())
def test_examples_parse_as_printed(sentence, formula):
    assert fragc.parse(sentence, negation="narrow") == fragc.parse_formula(formula)


def test_figure_1(shared):
    (paper,) = (shared / "papers").glob("000_*.txt")
    line = re.search(r"\(Model\) in natural language : (.*)", paper.read_text(encoding="utf-8"))
    structure = fragc.read_structure(line[1])
    assert set(structure.facts("actor")) == {("Aria",), ("Tony",), ("Hailee",)}
    assert {"-".join(fact) for fact in structure.facts("admire")} == {
        "Aria-Tony",
        "Aria-Hailee",
        "Talia-Hailee",
        "Alan-Tony",
        "Alan-Talia",
    }
    explanation = fragc.explain(structure, "Some actors love every scholar")
    assert str(explanation) == "True: Hailee is an actor and loves every scholar (Alan, Tony)"
    assert not fragc.check(structure, "All actors who are happy are scholars")


@pytest.mark.thorough
def test_every_row_of_the_reference_data(shared_rows):
    rows = shared_rows("fo2mc_reference")
    assert len(rows) == 5300
    for row in rows:
        structure = fragc.read_structure(row["model_nl"])
        assert fragc.check(structure, row["sentence"]) == row["expected"], row
        assert fragc.check(structure, row["sentence"], "narrow") == row["expected_narrow"], row
