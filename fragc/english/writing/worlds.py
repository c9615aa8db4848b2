"""The example worlds of a problem in prose, where no passage can state them."""

from __future__ import annotations

from collections.abc import Sequence

from fragc.errors import listed
from fragc.logic.formulas import Atom, Constant
from fragc.logic.signatures import Signature

from .proof_steps import said_in_proof
from .prose_glossary import ProseGlossary
from .prose_names import PERSONS, words_for


def suits_a_passage(signature: Signature, glossary: ProseGlossary) -> bool:
    """A passage has only names, and words for predicates. It would call the set "a the_judges"."""
    has_words = all(glossary.sense(*each) for each in signature.predicates.items())
    return has_words and PERSONS.keys().isdisjoint(signature.constants)


def described_world(
    individuals: Sequence[Constant], facts: Sequence[Atom], glossary: ProseGlossary
) -> str:
    """All that is true there. A fact with no English is given as its formula."""
    names = [words_for(each.name, glossary.lexicon) or each.name for each in individuals]
    quoted = [f'"{name}"' if name in PERSONS else name for name in names]
    roster = "The individuals are" if names[1:] else "The only individual is"
    sentences = [said_in_proof(each, glossary) or str(each) for each in facts]
    ending = "No other simple statement is true" if facts else "No simple statement is true"
    return " ".join(f"{each}." for each in (f"{roster} {listed(quoted)}", *sentences, ending))
