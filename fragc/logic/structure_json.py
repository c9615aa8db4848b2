"""Structures as JSON: {"domain": [...], "predicates": {...}}.

Version 2 adds "parts_of_speech". A file with no "format_version" is version 1, and a structure
that needs nothing newer is written as that.
"""

from __future__ import annotations

import json
import re
import unicodedata
from typing import Any

from fragc.errors import FragcError, quoted
from fragc.io.json_text import decode_json

from .structures import Structure, store_from_names, store_of, structure_of

_FORMAT_VERSION = 2
_KEYS = ("format_version", "domain", "predicates", "parts_of_speech")
_LAYOUT = 'a JSON structure is {"domain": [names], "predicates": {predicate: [facts]}}'


def read_json_structure(text: str) -> Structure:
    document = decode_json(text)
    if not isinstance(document, dict):
        raise FragcError(_LAYOUT)
    fields = {key.lower(): value for key, value in document.items()}
    _require_known_version(fields.get("format_version", 1))
    for key in document:
        if key.lower() not in _KEYS or len(fields) < len(document):
            raise FragcError(f"unexpected key {quoted(key)}: {_LAYOUT}")
    domain, predicates = fields.get("domain"), fields.get("predicates")
    if not (isinstance(domain, list) and isinstance(predicates, dict)):
        raise FragcError(_LAYOUT)
    parts = fields.get("parts_of_speech", {})
    if not isinstance(parts, dict):
        raise FragcError('"parts_of_speech" must be an object, like {"happy": "adjective"}')
    extensions = {
        predicate: list(map(_fact, facts)) if isinstance(facts, list) else facts
        for predicate, facts in predicates.items()
    }
    return structure_of(store_from_names(map(_name, domain), extensions, parts))


def _require_known_version(version: object) -> None:
    # Other programs may save 2 again as 2.0 or "2".
    number = re.fullmatch(r"([1-9]\d{0,8})(\.0)?", str(version))
    if number is None:
        raise FragcError(f'"format_version" must be a whole number from 1, not {quoted(version)}')
    if int(number[1]) > _FORMAT_VERSION:
        raise FragcError(
            f"this structure has format version {number[1]}, and this fragc reads up to"
            f" {_FORMAT_VERSION}; upgrade fragc"
        )


def _fact(entry: Any) -> Any:
    return list(map(_name, entry)) if isinstance(entry, list) else _name(entry)


def _name(value: Any) -> Any:
    """Numbers name individuals too; `Structure` refuses whatever else is not text."""
    if type(value) is int:
        return str(value)
    return unicodedata.normalize("NFKC", value.strip()) if isinstance(value, str) else value


def write_json_structure(structure: Structure) -> str:
    predicates = {
        predicate: [fact[0] if arity == 1 else fact for fact in structure.facts(predicate)]
        for predicate, arity in structure.predicates.items()
    }
    document: dict[str, object] = {"domain": structure.domain, "predicates": predicates}
    known = store_of(structure).parts_of_speech
    parts = {predicate: known[predicate] for predicate in predicates if predicate in known}
    if parts:
        document = {"format_version": _FORMAT_VERSION, **document, "parts_of_speech": parts}
    return json.dumps(document, ensure_ascii=False)
