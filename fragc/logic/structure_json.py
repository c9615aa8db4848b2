"""Structures as JSON: {"domain": [...], "predicates": {...}}."""

from __future__ import annotations

import json
import unicodedata
from typing import Any

from .errors import FragcError, quoted
from .json_text import decode_json
from .structures import Structure

_LAYOUT = 'a JSON structure is {"domain": [names], "predicates": {predicate: [facts]}}'


def read_json_structure(text: str) -> Structure:
    document = decode_json(text)
    if not isinstance(document, dict):
        raise FragcError(_LAYOUT)
    fields = {key.lower(): value for key, value in document.items()}
    for key in document:
        if key.lower() not in ("domain", "predicates") or len(fields) < len(document):
            raise FragcError(f"unexpected key {quoted(key)}: {_LAYOUT}")
    domain, predicates = fields.get("domain"), fields.get("predicates")
    if not (isinstance(domain, list) and isinstance(predicates, dict)):
        raise FragcError(_LAYOUT)
    extensions = {
        predicate: list(map(_fact, facts)) if isinstance(facts, list) else facts
        for predicate, facts in predicates.items()
    }
    return Structure(map(_name, domain), extensions)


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
    return json.dumps({"domain": structure.domain, "predicates": predicates}, ensure_ascii=False)
