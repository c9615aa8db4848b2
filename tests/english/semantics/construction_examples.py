"""For each construction: a user's LALR grammar that has it, a sentence and its formula."""

HEADER = """\
%import .constructions (determiner, noun, name, quantified, restricted, complement, copula, verb)
%declare NOUN VERB INTRANSITIVE PROPERTY ADJECTIVE NUMBER EVERY A BE DO NOT WHO PRONOUN AND OR COMMA
%declare DITRANSITIVE PARTICIPLE DITRANSITIVE_PARTICIPLE HAVE
"""
WORLD = """Al, Bo and the cat are individuals in a group. Al and Bo are judges. Bo is a juror.
Al is tall. Al sings. Al warns Al and Bo. Bo warns the cat. Al gives the cat to Bo. Bo saw Al."""


def write_grammar(folder, rules, parser="lalr"):
    start = "" if "start:" in rules else "start: clause\n"
    path = folder / f"{parser}.lark"
    path.write_text(f"// parser: {parser}\n{HEADER}{start}{rules}\n")
    return path


def subject(rule, sentence, formula):
    return f"clause: subject copula\nsubject: {rule}", sentence, formula


def predicate(rule, sentence, formula):
    return f"clause: name predicate\npredicate: {rule}", sentence, formula


def after_be(rule, sentence, formula):
    return f"clause: quantified be\nbe: BE rest -> copula\nrest: {rule}", sentence, formula


def direct_object(rule, sentence, formula):
    return f"clause: quantified verb{{object}}\nobject: {rule}", sentence, formula


def nominal(rule, sentence, formula):
    return subject(f"determiner nominal -> quantified\nnominal: {rule}", sentence, formula)


def count(words, name, sign):
    quoted = " ".join(f'"{word}"' for word in words.split())
    rule = f"count noun -> quantified\ncount: {quoted} NUMBER -> {name}"
    return subject(
        rule, f"{words.capitalize()} two judges are tall", f"∃{sign}2 x(judge(x) ∧ tall(x))"
    )


def joined(rule, sentence, formula):
    return f"start: {rule}\nclause: name copula", sentence, formula


def plain(sentence, formula):
    return "clause: quantified copula | name copula | name verb{quantified}", sentence, formula


EXAMPLES = {
    "every": plain("Every judge is tall", "∀x(judge(x) → tall(x))"),
    "some": plain("Some judge is tall", "∃x(judge(x) ∧ tall(x))"),
    "indefinite": plain("Al warns a juror", "∃x(juror(x) ∧ warn(Al, x))"),
    "no": plain("No juror is tall", "∀x(juror(x) → ¬tall(x))"),
    "any": plain("Bo does not warn any judge", "∀x(judge(x) → ¬warn(Bo, x))"),
    "not_every": subject(
        "few noun -> quantified\nfew: NOT EVERY -> not_every",
        "Not every judge is tall",
        "∃x(judge(x) ∧ ¬tall(x))",
    ),
    "at_least": count("at least", "at_least", "≥"),
    "at_most": count("at most", "at_most", "≤"),
    "more_than": count("more than", "more_than", ">"),
    "fewer_than": count("fewer than", "fewer_than", "<"),
    "exactly": count("exactly", "exactly", "="),
    "noun": plain("Al is a judge", "judge(Al)"),
    "non_noun": plain("Some non-juror is tall", "∃x(¬juror(x) ∧ tall(x))"),
    "modified": nominal(
        "ADJECTIVE noun -> modified",
        "No tall judge is a juror",
        "∀x(tall(x) ∧ judge(x) → ¬juror(x))",
    ),
    "other": direct_object(
        'determiner nominal -> quantified\nnominal: "other" noun -> other',
        "Some judge warns every other judge",
        "∃x(judge(x) ∧ ∀y(judge(y) ∧ y ≠ x → warn(x, y)))",
    ),
    "any_noun": nominal(
        "noun OR noun -> any_noun",
        "No judge or juror is tall",
        "∀x(judge(x) ∨ juror(x) → ¬tall(x))",
    ),
    "all_nouns": nominal(
        "noun AND noun -> all_nouns",
        "All judges and jurors are tall",
        "∀x(judge(x) ∨ juror(x) → tall(x))",
    ),
    "quantified": plain("Al warns every judge", "∀x(judge(x) → warn(Al, x))"),
    "restricted": subject(
        "restricted{verb{name}}",
        "Every judge who warns Bo is tall",
        "∀x(judge(x) ∧ warn(x, Bo) → tall(x))",
    ),
    "bare_plural": subject("noun -> bare_plural", "Judges are tall", "∀x(judge(x) → tall(x))"),
    "some_plural": direct_object(
        "noun -> some_plural",
        "Some judge warns jurors",
        "∃x(judge(x) ∧ ∃y(juror(y) ∧ warn(x, y)))",
    ),
    "another": direct_object(
        '"another" noun -> another',
        "Some judge warns another judge",
        "∃x(judge(x) ∧ ∃y(judge(y) ∧ y ≠ x ∧ warn(x, y)))",
    ),
    "unrestricted": subject(
        'all -> unrestricted\nall: "everyone" -> every', "Everyone is tall", "∀x tall(x)"
    ),
    "anyone_else": direct_object(
        'all "else" -> anyone_else\nall: "everyone" -> every',
        "Some judge warns everyone else",
        "∃x(judge(x) ∧ ∀y(y ≠ x → warn(x, y)))",
    ),
    "only": subject('"only" noun -> only', "Only judges are tall", "∀x(tall(x) → judge(x))"),
    "name": plain("Al is tall", "tall(Al)"),
    "definite": subject('"the" NOUN -> definite', "The cat is tall", "tall(the_cat)"),
    "pronoun": direct_object(
        "restricted{verb{him}}\nhim: PRONOUN -> pronoun",
        "Some judge warns every judge who warns him",
        "∃x(judge(x) ∧ ∀y(judge(y) ∧ warn(y, x) → warn(x, y)))",
    ),
    "reflexive": direct_object(
        '"himself" -> reflexive', "Some judge warns himself", "∃x(judge(x) ∧ warn(x, x))"
    ),
    "intransitive": predicate("INTRANSITIVE -> intransitive", "Al sings", "sing(Al)"),
    "dative": predicate(
        'DITRANSITIVE name "to" name -> dative', "Al gives Al to Bo", "give_to(Al, Al, Bo)"
    ),
    "double_object": predicate(
        "DITRANSITIVE name quantified -> double_object",
        "Al gives Bo some judge",
        "∃x(judge(x) ∧ give_to(Al, x, Bo))",
    ),
    "passive": after_be(
        'PARTICIPLE "by" name -> passive', "No juror is warned by Al", "∀x(juror(x) → ¬warn(Al, x))"
    ),
    "passive_dative": after_be(
        'DITRANSITIVE_PARTICIPLE "to" name "by" name -> passive_dative',
        "Some judge is given to Bo by Al",
        "∃x(judge(x) ∧ give_to(Al, x, Bo))",
    ),
    "passive_dative_agent_first": after_be(
        'DITRANSITIVE_PARTICIPLE "by" name "to" name -> passive_dative_agent_first',
        "Some judge is given by Al to Bo",
        "∃x(judge(x) ∧ give_to(Al, x, Bo))",
    ),
    "passive_double_object": after_be(
        'DITRANSITIVE_PARTICIPLE name "by" name -> passive_double_object',
        "Every juror is given Al by Bo",
        "∀x(juror(x) → give_to(Bo, Al, x))",
    ),
    "auxiliary": predicate(
        "HAVE done -> auxiliary\ndone: PARTICIPLE name -> verb", "Bo has seen Al", "did_see(Bo, Al)"
    ),
    "relation": predicate("relation name -> verb\nrelation: VERB", "Al warns Bo", "warn(Al, Bo)"),
    "verb": plain("Al warns no juror", "∀x(juror(x) → ¬warn(Al, x))"),
    "negated_verb": plain("Bo does not warn some judge", "∃x(judge(x) ∧ ¬warn(Bo, x))"),
    "negated_predicate": predicate(
        "DO NOT bare -> negated_predicate\nbare: VERB name -> verb",
        "Bo does not warn Al",
        "¬warn(Bo, Al)",
    ),
    "relative": subject(
        "determiner noun relative -> restricted\nrelative: WHO copula",
        "No judge who is tall is a juror",
        "∀x(judge(x) ∧ tall(x) → ¬juror(x))",
    ),
    "object_relative": subject(
        "determiner noun gap -> restricted\nrelation: VERB\n"
        'gap: "whom" name relation -> object_relative',
        "Every judge whom Al warns is tall",
        "∀x(judge(x) ∧ warn(Al, x) → tall(x))",
    ),
    "negated_object_relative": subject(
        "determiner noun gap -> restricted\nrelation: VERB\n"
        'gap: "whom" name DO NOT relation -> negated_object_relative',
        "Some judge whom Bo does not warn is tall",
        "∃x(judge(x) ∧ ¬warn(Bo, x) ∧ tall(x))",
    ),
    "is_a": plain("Bo is a juror", "juror(Bo)"),
    "property": plain("Bo is tall", "tall(Bo)"),
    "non_property": plain("Bo is non-tall", "¬tall(Bo)"),
    "identity": predicate("BE same -> copula\nsame: name -> identity", "Al is Bo", "Al = Bo"),
    "copula": plain("Every juror is a judge", "∀x(juror(x) → judge(x))"),
    "negated_copula": plain("Al is not a juror", "¬juror(Al)"),
    "negated_complement": predicate(
        "BE denied -> copula\ndenied: NOT complement -> negated_complement",
        "Bo is not tall",
        "¬tall(Bo)",
    ),
    "clause": plain("Bo is a judge", "judge(Bo)"),
    "existence": (
        'start: "there" BE quantified -> existence',
        "There is a juror",
        "∃x juror(x)",
    ),
    "negated_existence": (
        'start: "there" BE NOT quantified -> negated_existence',
        "There is not any juror",
        "∀x ¬juror(x)",
    ),
    "denial": joined(
        '"it" BE NOT "the" "case" "that" clause -> denial',
        "It is not the case that Al is tall",
        "¬tall(Al)",
    ),
    "conditional": joined(
        '"if" clause "then" clause -> conditional',
        "If Al is tall then Bo is tall",
        "tall(Al) → tall(Bo)",
    ),
    "converse": joined(
        'clause "if" clause -> converse', "Al is tall if Bo is tall", "tall(Bo) → tall(Al)"
    ),
    "unless": joined(
        'clause "unless" clause -> unless', "Al is tall unless Bo is tall", "¬tall(Bo) → tall(Al)"
    ),
    "biconditional": joined(
        'clause "if" AND "only" "if" clause -> biconditional',
        "Al is tall if and only if Bo is tall",
        "tall(Al) ↔ tall(Bo)",
    ),
    "conjunction": joined(
        "clause | clause AND clause -> conjunction",
        "Al is tall and Bo is tall",
        "tall(Al) ∧ tall(Bo)",
    ),
    "disjunction": joined(
        "clause | clause OR clause -> disjunction",
        "Al is tall or Bo is tall",
        "tall(Al) ∨ tall(Bo)",
    ),
    "neither": subject(
        'name | "neither" name "nor" name -> neither',
        "Neither Al nor Bo is tall",
        "¬tall(Al) ∧ ¬tall(Bo)",
    ),
    "comma_splice": joined(
        "clause COMMA clause -> comma_splice", "Al is tall, Bo is tall", "tall(Al) ∧ tall(Bo)"
    ),
    "comma_list": subject(
        "name COMMA name -> comma_list", "Al, Bo are tall", "tall(Al) ∧ tall(Bo)"
    ),
    "roster": predicate(
        'BE member -> copula\nmember: A "person" "in" A "group" -> roster',
        "Al is a person in a group",
        "Al = Al",
    ),
}
