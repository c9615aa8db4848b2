"""The bundled lexicon of common words and names."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

_SECTION_PRONOUNS = {
    "people": "him",
    "nationalities": "him",
    "men": "him",
    "women": "her",
    "things": "it",
    "male names": "him",
    "female names": "her",
}


@dataclass
class Lexicon:
    plurals: dict[str, str] = field(default_factory=dict)
    third_persons: dict[str, str] = field(default_factory=dict)
    transitive: set[str] = field(default_factory=set)
    intransitive: set[str] = field(default_factory=set)
    adjectives: set[str] = field(default_factory=set)
    names: set[str] = field(default_factory=set)
    capitalised: set[str] = field(default_factory=set)
    # By noun or name; names are capitalised, so the two cannot collide.
    pronouns: dict[str, str] = field(default_factory=dict)
    # The nouns and names that only one of "him" and "her" fits.
    gendered: set[str] = field(default_factory=set)
    singulars: dict[str, str] = field(default_factory=dict)
    infinitives: dict[str, str] = field(default_factory=dict)


def with_s(lemma: str) -> str:
    """The regular plural of a noun, and the regular third person of a verb."""
    if lemma.endswith(("s", "x", "z", "ch", "sh")):
        return lemma + "es"
    if len(lemma) > 1 and lemma[-1] == "y" and lemma[-2] not in "aeiou":
        return lemma[:-1] + "ies"
    return lemma + "s"


def read_sections(file_name: str) -> dict[str, list[str]]:
    """The words under each [heading] of a bundled list. TOML would slow every start."""
    sections: dict[str, list[str]] = {}
    text = (Path(__file__).parent / "data" / file_name).read_text(encoding="utf-8")
    for block in text.split("\n[")[1:]:
        heading, _, words = block.partition("]")
        sections[heading] = words.split()
    return sections


@cache
def bundled() -> Lexicon:
    lexicon = Lexicon()
    for section, entries in read_sections("lexicon.txt").items():
        for entry in entries:
            lemma, _, irregular = entry.partition("/")
            if section in _SECTION_PRONOUNS:
                lexicon.pronouns[lemma] = _SECTION_PRONOUNS[section]
            if section in ("men", "women", "male names", "female names"):
                lexicon.gendered.add(lemma)
            if section in ("nationalities", "capitalised adjectives"):
                lexicon.capitalised |= {lemma, with_s(lemma)}
                lexicon.adjectives.add(lemma)
            if section.endswith("adjectives"):
                lexicon.adjectives.add(lemma)
            elif section.endswith("names"):
                lexicon.names.add(lemma)
            elif section.endswith("verbs"):
                (lexicon.transitive if section == "verbs" else lexicon.intransitive).add(lemma)
                lexicon.third_persons[lemma] = irregular or with_s(lemma)
            else:
                lexicon.plurals[lemma] = irregular or with_s(lemma)
    lexicon.singulars = {form: lemma for lemma, form in lexicon.plurals.items()}
    lexicon.infinitives = {form: lemma for lemma, form in lexicon.third_persons.items()}
    return lexicon
