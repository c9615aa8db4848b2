"""Reads a vocabulary from TOML, and refuses words that would make a row unreadable."""

from __future__ import annotations

import os
import re
import tomllib
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from fragc import limits
from fragc.english.words.entries import Form
from fragc.english.words.lexicon import Lexicon, bundled
from fragc.english.words.spelling import article_for
from fragc.english.words.tokens import is_open_word, tidy
from fragc.errors import NOT_UTF8, FragcError, listed, quoted, require_text, suggestion
from fragc.logic.formulas import symbol_for

from .words import Word, WordKind

_BUNDLED = Path(__file__).parent / "data" / "vocabulary.toml"
_KEYS = ("nouns", "adjectives", "verbs", "names", "related", "plurals", "third_person", "articles")
_PRONOUNS = {"male": "him", "female": "her"}
_LEMMA = re.compile(r"[^\W\d_]\w*([ -]\w+)*")
_NAME_PART = re.compile(r"[^\W\d_]\w*(['-]\w+)*")


class WordList(NamedTuple):
    """The words of a vocabulary.

    `unknown_forms` are the forms whose lemma cannot be found without this vocabulary.
    """

    words: tuple[Word, ...]
    is_bundled: bool
    unknown_forms: list[str]

    @property
    def lexicon(self) -> Lexicon:
        """The bundled lexicon, with these words added."""
        return bundled() if self.is_bundled else _lexicon_with(self.words)


@lru_cache(maxsize=8)
def _lexicon_with(words: tuple[Word, ...]) -> Lexicon:
    lexicon = Lexicon()
    for word in words:
        part = word.kind.name.lower()
        features = {part, "transitive"} if word.kind is WordKind.VERB else {part}
        if word.kind is WordKind.NAME:
            features.add("feminine" if word.pronoun == "her" else "masculine")
        lexicon.add([word.lemma], frozenset(features))
        if word.kind in (WordKind.NOUN, WordKind.VERB):
            lexicon.add_form(word.lemma, part, Form.INFLECTED, word.inflected.lower())
    return lexicon


def read_vocabulary(file: str | os.PathLike[str] | None) -> WordList:
    if file is None:
        return _default_words()
    try:
        with open(file, encoding="utf-8-sig") as stream:
            text = stream.read(limits.VOCABULARY_CHARACTERS + 1)
        require_text("vocabulary", text, limits.VOCABULARY_CHARACTERS)
        return checked_word_list(_words(tomllib.loads(text)))
    except OSError as error:
        raise FragcError(f"cannot read {file}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise FragcError(NOT_UTF8).within(str(file)) from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise FragcError(f"not valid TOML: {error}").within(str(file)) from None
    except FragcError as error:
        raise error.within(str(file)) from None


@cache
def _default_words() -> WordList:
    return WordList(_words(tomllib.loads(_BUNDLED.read_text(encoding="utf-8"))), True, [])


def _table(value: object, what: str, keys: tuple[str, ...] | None = None) -> dict[str, Any]:
    if not isinstance(value, dict):
        wanted = f" with the keys {listed(keys)}" if keys else ""
        raise FragcError(f"{what} must be a table{wanted}")
    table = {_lemma(key): entry for key, entry in value.items()}
    if len(table) < len(value):
        raise FragcError(f"{what} has one key in two spellings")
    for key in table if keys else ():
        if keys and key not in keys:
            hint = suggestion(key, keys) or f"; it has {listed(keys)}"
            if key in _KEYS:
                hint = "; move it above the first [heading]"
            raise FragcError(f"{what} has no key {quoted(key)}{hint}")
    return table


def _texts(value: object, what: str) -> list[str]:
    if not (isinstance(value, list) and all(isinstance(each, str) for each in value)):
        raise FragcError(f"{what} must be a list of words in quotes")
    return [" ".join(tidy(each).split()) for each in value if each.strip()]


def _lemma(text: str) -> str:
    text = tidy(text).strip()
    if not _LEMMA.fullmatch(text):
        raise FragcError(f"{quoted(text)} is no word: use letters, digits and underscores")
    return symbol_for(text.lower())


def _entries(table: dict[str, Any]) -> Iterator[tuple[WordKind, str, str]]:
    """Yields each word's kind, lemma and pronoun."""
    for kind in (WordKind.NOUN, WordKind.ADJECTIVE, WordKind.VERB):
        for lemma in map(_lemma, _texts(table.get(kind.plural, []), kind.plural)):
            yield kind, lemma, "her" if bundled().pronoun_for(lemma) == "her" else "him"
    for sex, names in _table(table.get("names", {}), "[names]", tuple(_PRONOUNS)).items():
        for name in _texts(names, f"the {sex} names"):
            capitalised = " ".join(part[0].upper() + part[1:] for part in name.split())
            yield WordKind.NAME, capitalised, _PRONOUNS[sex]


def _words(document: dict[str, Any]) -> tuple[Word, ...]:
    table = _table(document, "a vocabulary", _KEYS)
    entries: dict[str, tuple[WordKind, str, str]] = {}
    for entry in _entries(table):
        earlier = entries.setdefault(symbol_for(entry[1]).lower(), entry)
        if earlier != entry:
            kinds = {earlier[0].plural: 0, entry[0].plural: 0}
            where = f"among both the {listed(kinds)}" if len(kinds) > 1 else "listed in two ways"
            raise FragcError(f"{quoted(entry[1])} is {where}; keep one")
    plurals, thirds, articles = (
        _given_forms(table, key, {lemma for own, lemma, _ in entries.values() if own is kind})
        for key, kind in (
            ("plurals", WordKind.NOUN),
            ("third_person", WordKind.VERB),
            ("articles", WordKind.NOUN),
        )
    )
    family = _families(table.get("related", []), list(entries))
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


def _given_forms(table: dict[str, Any], key: str, lemmas: set[str]) -> dict[str, str]:
    forms = _table(table.get(key, {}), f"[{key}]")
    for lemma, form in forms.items():
        if lemma not in lemmas or not isinstance(form, str):
            kind = "verb" if key == "third_person" else "noun"
            fault = "needs one word in quotes" if lemma in lemmas else f"is no listed {kind}"
            raise FragcError(f"in [{key}], {quoted(lemma)} {fault}{suggestion(lemma, lemmas, 0.6)}")
    return {lemma: _lemma(form) for lemma, form in forms.items()}


def _families(related: object, lemmas: list[str]) -> dict[str, int]:
    """Gives each word a family number, which related words share."""
    family = {lemma: number for number, lemma in enumerate(lemmas)}
    members = {number: [lemma] for lemma, number in family.items()}
    for group in related if isinstance(related, list) else [None]:
        words = list(map(_lemma, _texts(group, "each entry of related")))
        for word in words:
            if word not in family:
                hint = suggestion(word, family)
                raise FragcError(f"related has {quoted(word)}, which is in no list of words{hint}")
            if family[word] != family[words[0]]:
                moved = members.pop(family[word])
                members[family[words[0]]] += moved
                family.update(dict.fromkeys(moved, family[words[0]]))
    return family


def checked_word_list(words: tuple[Word, ...]) -> WordList:
    unknown_forms = []
    owners = {word.lemma: word.lemma for word in words}
    for word in words:
        fault = _reason_to_refuse(word)
        if fault:
            raise FragcError(
                f"{quoted(word.lemma)} cannot be among the {word.kind.plural}: {fault}"
            )
        if word.kind is WordKind.NAME:
            continue
        part = "verb" if word.kind is WordKind.VERB else "noun"
        form = word.inflected.lower()
        readings = bundled().lemmas(form, part, True)
        if word.lemma not in readings:
            unknown_forms.append(word.inflected)
        for spelling in (form, *readings, *bundled().lemmas(word.lemma, part, None)):
            if owners.setdefault(spelling, word.lemma) != word.lemma:
                both = listed(map(quoted, (owners[spelling], word.lemma)))
                raise FragcError(f"{both} share a form, so a reader could not tell them apart")
    return WordList(words, False, unknown_forms)


def _reason_to_refuse(word: Word) -> str | None:
    is_name = word.kind is WordKind.NAME
    for part in (*word.lemma.split(), *word.inflected.split()):
        lower = part.lower()
        if len(part) == 1:
            return "a single letter has no forms"
        if len(part) > limits.WORD_CHARACTERS:
            return f"it is longer than the limit of {limits.WORD_CHARACTERS} characters"
        if bundled().has(lower, "general"):
            return "it ranges over everything"
        if not is_open_word(bundled(), lower) or (
            word.kind is WordKind.VERB and bundled().has(lower, "modal")
        ):
            return f"{quoted(part)} is a function word, or no word"
        if is_name and not (_NAME_PART.fullmatch(part) and part[0].isupper()):
            return "a name is made of capitalised words"
    if is_name:
        return None
    if word.kind is WordKind.VERB and not bundled().is_infinitive(word.lemma):
        return "it is not the infinitive of a verb"
    if word.kind is WordKind.VERB and (other := bundled().past_homograph_of(word.lemma)):
        return f"it is also the past tense of {quoted(other)}"
    lemmas = bundled().lemmas(word.lemma, "verb" if word.kind is WordKind.VERB else "noun", False)
    if lemmas[0] != word.lemma:
        return f"a vocabulary lists lemmas, so write {quoted(lemmas[0])}"
    return None
