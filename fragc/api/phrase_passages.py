"""Writing a structure whose predicates are phrases of prose, such as live_in, as a passage."""

from __future__ import annotations

import re
from collections.abc import Iterator

from fragc.english.reading.structures.passages import read_passage
from fragc.english.reading.structures.symbol_senses import is_phrase
from fragc.english.syntax.grammars import load_grammar
from fragc.english.writing.glossary import Glossary
from fragc.english.writing.passages import write_passage
from fragc.english.writing.realisation import capitalised
from fragc.english.writing.verbalizer import verbalize
from fragc.errors import FragcError, quoted
from fragc.logic.fact_store import FactStore
from fragc.logic.formulas import Atom, Constant, Formula, Not, Quantifier, quantify, variable_at
from fragc.logic.structures import Structure, store_of, structure_of

# A predicate is worded once, with these for its arguments.
_STAND_INS = "Alan Talia Tony Hailee Aida Brian Clara Dennis".split()


def phrases_in(structure: Structure, glossary: Glossary) -> list[str]:
    arities = structure.predicates.items()
    return [each for each, arity in arities if is_phrase(each, arity, glossary.lexicon)]


def write_with_phrases(structure: Structure, glossary: Glossary) -> str:
    """The passage is read again before it is returned."""
    store, phrases = store_of(structure), phrases_in(structure, glossary)
    words = {each: arity for each, arity in store.arities.items() if each not in phrases}
    plain = FactStore(
        store.domain, words, lemmas=store.lemmas, parts_of_speech=store.parts_of_speech
    )
    for each in words:
        plain.rows(each)[:] = store.rows(each)
    sentences = [write_passage(structure_of(plain), glossary)]
    for each in phrases:
        sentences += (f"{capitalised(own)}." for own in _sentences(structure, each, glossary))
    passage = " ".join(sentences)
    read_back = store_of(read_passage(passage, glossary.lexicon))
    for each in phrases:
        if each not in read_back.arities or [*read_back.facts(each)] != [*store.facts(each)]:
            raise FragcError(f"{quoted(each)} would not read back")
    if len(read_back.arities) != len(store.arities):
        raise FragcError("it would read back with other predicates")
    return passage


def _sentences(structure: Structure, predicate: str, glossary: Glossary) -> Iterator[str]:
    grammar = load_grammar(lexicon=glossary.lexicon)
    arity = structure.predicates[predicate]
    if arity is None:
        arity = 1 + glossary.lexicon.has(predicate.rpartition("_")[2], "PREPOSITION")
    if structure.count(predicate) == 0:
        variables = tuple(map(variable_at, range(arity)))
        denial: Formula = Not(Atom(predicate, variables))
        for variable in reversed(variables):
            denial = quantify(Quantifier.ALL, variable, denial)
        yield verbalize(denial, grammar, glossary)
        return
    names = [each for each in _STAND_INS if each not in predicate][:arity]
    wording = verbalize(Atom(predicate, tuple(map(Constant, names))), grammar, glossary)
    pieces = re.split(r"(\w+)", wording)
    for fact in structure.facts(predicate):
        own = (name if name.startswith("the ") else capitalised(name) for name in fact)
        given = dict(zip(names, own, strict=False))
        yield "".join(given.get(piece, piece) for piece in pieces)
