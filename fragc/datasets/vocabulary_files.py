"""Reads a vocabulary from TOML: the words that rows are made of, and facts for the lexicon."""

from __future__ import annotations

import os
import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from fragc import limits
from fragc.english.words.entries import Form, open_class_features
from fragc.english.words.lexicon import Lexicon, bundled
from fragc.english.words.spelling import article_for
from fragc.english.words.tokens import tidy
from fragc.errors import FragcError, listed, quoted, require_text, suggestion
from fragc.io.text_lines import reading
from fragc.logic.formulas import symbol_for

from . import vocabulary_checks as checks
from .vocabulary_lexicons import (
    GENDERS,
    WordFacts,
    lexicon_with,
    listed_features,
    with_implied_part,
)
from .words import Word, WordKind

_BUNDLED = Path(__file__).parent / "data" / "vocabulary.toml"
# The tables of irregular forms, with the part of speech and the form that each gives.
_FORM_TABLES = {
    "plurals": ("noun", Form.INFLECTED),
    "third_person": ("verb", Form.INFLECTED),
    "past": ("verb", Form.PAST),
    "participles": ("verb", Form.PARTICIPLE),
}
_LISTS = ("nouns", "adjectives", "verbs", "related")
_KEYS = (*_LISTS, "names", "features", *_FORM_TABLES, "articles")
_PRONOUNS = {"male": "him", "female": "her"}
_LEMMA = re.compile(r"[^\W\d_]\w*([ -]\w+)*")

Features = dict[str, frozenset[str]]


class _ListedWord(NamedTuple):
    kind: WordKind
    lemma: str
    pronoun: str


class WordList(NamedTuple):
    """The words that rows are made of, and the lexicon that reads them if the file is a user's."""

    words: tuple[Word, ...]
    own_lexicon: Lexicon | None

    @property
    def is_bundled(self) -> bool:
        return self.own_lexicon is None

    @property
    def lexicon(self) -> Lexicon:
        return self.own_lexicon or bundled()


def read_vocabulary(file: str | os.PathLike[str] | None) -> WordList:
    """A file is read again only when it has changed."""
    if file is None:
        return _default_words()
    if not isinstance(file, str | os.PathLike):
        raise FragcError(f"the vocabulary must be a file's path, not {type(file).__name__}")
    try:
        status = os.stat(file)
    except OSError as error:
        raise FragcError(f"cannot read {file}: {error.strerror}") from None
    version = (status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
    return _from_file(os.fspath(file), version)


@lru_cache(maxsize=8)
def _from_file(path: str, _version: tuple[int, ...]) -> WordList:
    with reading(Path(path)) as stream:
        text = stream.read(limits.VOCABULARY_CHARACTERS + 1)
        require_text("vocabulary", text, limits.VOCABULARY_CHARACTERS)
        try:
            document = tomllib.loads(text)
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise FragcError(f"not valid TOML: {error}") from None
        words, facts = _contents(document)
        lexicon = lexicon_with(facts)
        checks.require_readable(words, lexicon)
        checks.require_distinct_forms(facts)
        return WordList(words, lexicon)


@cache
def _default_words() -> WordList:
    with reading(_BUNDLED) as stream:
        words, _ = _contents(tomllib.loads(stream.read()))
    return WordList(words, None)


def _contents(document: dict[str, Any]) -> tuple[tuple[Word, ...], WordFacts]:
    table = _table(document, "a vocabulary", _KEYS)
    features = _features(table.get("features", {}))
    entries = _distinct_entries(table, features)
    lemmas: dict[str, set[str]] = {kind.name.lower(): set() for kind in WordKind}
    for kind, lemma, _ in entries.values():
        lemmas[kind.name.lower()].add(lemma)
    for part, own in lemmas.items():
        own.update(word for word in features if part in features[word])
    given = {
        key: _given_forms(table, key, part, lemmas[part]) for key, (part, _) in _FORM_TABLES.items()
    }
    forms = tuple(
        (lemma, part, form, spelling)
        for key, (part, form) in _FORM_TABLES.items()
        for lemma, spelling in given[key].items()
    )
    for lemma, _, _, spelling in forms:
        if fault := checks.spelling_fault(spelling):
            raise FragcError(f"{quoted(spelling)} cannot be a form of {quoted(lemma)}: {fault}")
    given["articles"] = _given_forms(table, "articles", "noun", lemmas["noun"])
    words = _words(entries, given, _families(table.get("related", []), list(entries)))
    return words, WordFacts((*listed_features(words), *features.items()), forms)


def _table(value: object, what: str, keys: tuple[str, ...] | None = None) -> dict[str, Any]:
    if not isinstance(value, dict):
        wanted = f" with the keys {listed(keys)}" if keys else ""
        raise FragcError(f"{what} must be a table{wanted}")
    table = {_lemma(key, what): entry for key, entry in value.items()}
    if len(table) < len(value):
        raise FragcError(f"{what} has one key in two spellings")
    for key in table if keys else ():
        if keys and key not in keys:
            hint = suggestion(key, keys) or f"; it has {listed(keys)}"
            if key in _LISTS:
                hint = "; move it above the first [heading]"
            raise FragcError(f"{what} has no key {quoted(key)}{hint}")
    return table


def _texts(value: object, what: str) -> list[str]:
    if not (isinstance(value, list) and all(isinstance(each, str) for each in value)):
        raise FragcError(f"{what} must be a list of words in quotes")
    return [" ".join(tidy(each).split()) for each in value if each.strip()]


def _lemma(text: str, place: str) -> str:
    text = tidy(text).strip()
    if not _LEMMA.fullmatch(text):
        advice = "use letters, digits and underscores"
        raise FragcError(f"in {place}, {quoted(text)} is no word: {advice}")
    return symbol_for(text.lower())


def _name(text: str) -> str:
    return " ".join(part[0].upper() + part[1:] for part in text.split())


def _features(value: object) -> Features:
    """Reads [features], which lists words by feature, and returns the features by word."""
    allowed = {symbol_for(feature): feature for feature in sorted(open_class_features())}
    found: Features = {}
    for key, texts in _table(value, "[features]").items():
        if key not in allowed:
            hint = suggestion(key, allowed.values()) or f"; it has {listed(allowed.values())}"
            if key in _LISTS:
                hint = "; move it above the first [heading]"
            raise FragcError(f"[features] has no feature {quoted(key)}{hint}")
        feature = allowed[key]
        for text in _texts(texts, f"in [features], {feature}"):
            for spelling, features in _with_feature(text, feature):
                found[spelling] = found.get(spelling, frozenset()) | features
    return found


def _with_feature(text: str, feature: str) -> Iterator[tuple[str, frozenset[str]]]:
    """Yields each spelling under which the word is looked up, with what the feature implies."""
    is_name = feature == "name" or (feature in GENDERS and text[0].isupper())
    word = _name(text) if is_name else _lemma(text, "[features]")
    features = with_implied_part(word, feature)
    fault = checks.spelling_fault(word, is_name)
    for part in features & {"noun", "verb"}:
        fault = fault or checks.lemma_fault(word, part)
    if fault:
        raise FragcError(f"in [features], {quoted(text)} cannot be {quoted(feature)}: {fault}")
    yield word, features
    # The lexer looks a word up as it is written, "so-so", and later steps use its symbol, "so_so".
    if "-" in text and not is_name and not features & {"noun", "verb"}:
        yield text.lower(), features


def _entries(table: dict[str, Any], features: Features) -> Iterator[_ListedWord]:
    for kind in (WordKind.NOUN, WordKind.ADJECTIVE, WordKind.VERB):
        for text in _texts(table.get(kind.plural, []), kind.plural):
            lemma = _lemma(text, kind.plural)
            genders = features.get(lemma, frozenset()) & GENDERS
            is_feminine = (
                "feminine" in genders if genders else bundled().pronoun_for(lemma) == "her"
            )
            yield _ListedWord(kind, lemma, "her" if is_feminine else "him")
    for sex, names in _table(table.get("names", {}), "[names]", tuple(_PRONOUNS)).items():
        for name in _texts(names, f"the {sex} names"):
            yield _ListedWord(WordKind.NAME, _name(name), _PRONOUNS[sex])


def _distinct_entries(table: dict[str, Any], features: Features) -> dict[str, _ListedWord]:
    entries: dict[str, _ListedWord] = {}
    for entry in _entries(table, features):
        earlier = entries.setdefault(symbol_for(entry.lemma).lower(), entry)
        if earlier != entry:
            kinds = {earlier.kind.plural: 0, entry.kind.plural: 0}
            where = f"among both the {listed(kinds)}" if len(kinds) > 1 else "listed in two ways"
            raise FragcError(f"{quoted(entry.lemma)} is {where}; keep one")
    return entries


def _words(
    entries: Mapping[str, _ListedWord],
    given: Mapping[str, Mapping[str, str]],
    family: Mapping[str, int],
) -> tuple[Word, ...]:
    plurals, thirds, articles = given["plurals"], given["third_person"], given["articles"]
    words = []
    for key, (kind, lemma, pronoun) in entries.items():
        base = inflected = (
            lemma if kind in (WordKind.NAME, WordKind.VERB) else bundled().as_written(lemma)
        )
        article = ""
        if kind is WordKind.NOUN:
            inflected = bundled().as_written(plurals.get(lemma) or bundled().inflect(lemma, "noun"))
            article = articles.get(lemma) or article_for(lemma)
            if article not in ("a", "an"):
                raise FragcError(f'the article of {quoted(lemma)} must be "a" or "an"')
        elif kind is WordKind.VERB:
            inflected = thirds.get(lemma) or bundled().inflect(lemma, "verb")
        words.append(Word(kind, lemma, base, inflected, article, pronoun, family[key]))
    return tuple(words)


def _given_forms(table: dict[str, Any], key: str, part: str, lemmas: set[str]) -> dict[str, str]:
    forms = _table(table.get(key, {}), f"[{key}]")
    for lemma, form in forms.items():
        if lemma not in lemmas:
            hint = suggestion(lemma, lemmas, 0.6) or f"; add it to the {part}s"
            raise FragcError(f"in [{key}], {quoted(lemma)} is no listed {part}{hint}")
        if not isinstance(form, str):
            raise FragcError(f"in [{key}], {quoted(lemma)} needs one word in quotes")
    return {lemma: _lemma(form, f"[{key}] for {quoted(lemma)}") for lemma, form in forms.items()}


def _families(related: object, lemmas: list[str]) -> dict[str, int]:
    """Gives each word a family number, which related words share."""
    family = {lemma: number for number, lemma in enumerate(lemmas)}
    members = {number: [lemma] for lemma, number in family.items()}
    for group in related if isinstance(related, list) else [None]:
        words = [_lemma(text, "related") for text in _texts(group, "each entry of related")]
        for word in words:
            if word not in family:
                hint = suggestion(word, family)
                raise FragcError(f"related has {quoted(word)}, which is in no list of words{hint}")
            if family[word] != family[words[0]]:
                moved = members.pop(family[word])
                members[family[words[0]]] += moved
                family.update(dict.fromkeys(moved, family[words[0]]))
    return family
