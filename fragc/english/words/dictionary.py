"""lemminflect's tables. They are slow to load, so only words outside the lexicon pay for them."""

from __future__ import annotations

import sys
from functools import cache
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import find_spec, module_from_spec
from typing import Any

_ALIAS = "_fragc_lemminflect"


@cache
def _table(name: str) -> Any:
    """Skips the package's `__init__`, which imports spaCy and so torch if they are installed."""
    installed = find_spec("lemminflect")
    assert installed is not None
    bare = ModuleSpec(_ALIAS, None, is_package=True)
    bare.submodule_search_locations = installed.submodule_search_locations
    package = sys.modules.setdefault(_ALIAS, module_from_spec(bare))
    # One of its modules imports the package by name, so the name is lent for the while.
    is_lent = sys.modules.setdefault("lemminflect", package) is package
    try:
        return getattr(import_module(f"{_ALIAS}.core.{name}"), name)()
    finally:
        if is_lent:
            sys.modules.pop("lemminflect", None)


def lemmas(word: str) -> dict[str, tuple[str, ...]]:
    """By part of speech."""
    return dict(_table("Lemmatizer").getAllLemmas(word))


def inflections(lemma: str, part: str, tag: str) -> tuple[str, ...]:
    """`tag` is one of the Penn Treebank's."""
    return tuple(_table("Inflections").getAllInflections(lemma, part).get(tag, ()))
