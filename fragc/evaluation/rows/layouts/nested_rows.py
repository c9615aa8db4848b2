"""Giving each of several questions that share a context a row of its own."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

from fragc.errors import listed, quoted
from fragc.evaluation.rows.cells import id_text
from fragc.evaluation.rows.columns import CLAIM_NAMES, PASSAGE_NAMES, ROLES
from fragc.io.records import Record, plain_name

Fields = Mapping[str, Any]

# Each name of a list of questions, with the name of one of them.
_LISTS = {
    "questions": "question",
    "queries": "query",
    "qas": "question",
    "statements": "question",
    "claims": "question",
    "hypotheses": "hypothesis",
    "conclusions": "conclusion",
}
_ANSWER_LISTS = ("answers", "labels")


def is_one_context(keys: Collection[str]) -> bool:
    """Whether a JSON object with these keys is a context with its questions, and not splits."""
    names = set(map(plain_name, keys))
    return not (names.isdisjoint(_LISTS) or names.isdisjoint(PASSAGE_NAMES))


class NestedRows:
    """`chosen` are the columns that the user named for each role."""

    def __init__(self, chosen: Mapping[str, str]) -> None:
        own = {role: plain_name(str(name)) for role, name in chosen.items()}
        own_claims = {own[role] for role in ("sentence", "hypothesis", "formula") if role in own}
        self._claims = {*CLAIM_NAMES, *ROLES["formula"], *own_claims}
        self._inner_claims = {*self._claims, "text"}
        self._labels = {*ROLES["label"], own.get("label", "label")}

    def __call__(self, record: Record) -> Iterable[Record]:
        """A record with a claim of its own is one row, whatever else is nested in it."""
        fields = record.fields
        if _name_among(fields, self._claims):
            return (record,)
        lists = {name: found for name in fields if (found := self._questions_in(name, fields))}
        if len(lists) > 1:
            names = listed(map(quoted, lists), "or")
            return (record._replace(fields={}, fault=f"its questions may be under {names}"),)
        if lists:
            [(name, questions)] = lists.items()
            return _rows(record, {name, *_ANSWER_LISTS}, questions)
        examples = {str(name): each for name, each in fields.items() if self._is_answered(each)}
        return _examples(record, examples) if examples else (record,)

    def _is_answered(self, value: object) -> bool:
        return isinstance(value, Mapping) and all(
            _name_among(value, names) for names in (self._inner_claims, self._labels)
        )

    def _questions_in(self, name: str, fields: Fields) -> dict[str, Fields]:
        """The questions that one field holds, by their keys or by their numbers from 1."""
        value, singular = fields[name], _LISTS.get(plain_name(str(name)))
        if singular and isinstance(value, list) and all(isinstance(e, str) for e in value):
            answers = _name_among(fields, _ANSWER_LISTS)
            value = {singular: value, **({"answer": fields[answers]} if answers else {})}
        items = _by_key(value)
        if singular:
            return {key: each if isinstance(each, Mapping) else {} for key, each in items.items()}
        return items if all(map(self._is_answered, items.values())) else {}


def _name_among(fields: Fields, names: Collection[str]) -> str | None:
    for name in fields:
        if plain_name(str(name)) in names:
            return name
    return None


def _by_key(value: object) -> dict[str, Any]:
    """The items of a list, of an object, or of an object of lists that run in step."""
    if isinstance(value, Mapping) and all(isinstance(each, list) for each in value.values()):
        # Where one list is shorter, its items cannot be told to belong to the first questions.
        longest = max(map(len, value.values()), default=0)
        whole = {name: each for name, each in value.items() if len(each) == longest}
        value = [{name: each[at] for name, each in whole.items()} for at in range(longest)]
    if isinstance(value, list):
        value = dict(enumerate(value, 1))
    if not isinstance(value, Mapping):
        return {}
    # Arrow gives every row the keys of all rows, with nulls.
    return {str(key): each for key, each in value.items() if each is not None}


def _rows(
    record: Record, holders: Collection[str], inner: Mapping[str, Fields]
) -> Iterator[Record]:
    outer = {name: value for name, value in record.fields.items() if name not in holders}
    for key, own in inner.items():
        fields = {**outer, **own}
        if "text" in outer and "text" in own:
            fields = {"context": outer["text"], **fields}
        if outer_name := _name_among(outer, ROLES["id"]):
            fields["id"] = _joined_id(id_text(outer[outer_name]), own, key)
        place = f"{record.place}, {f'question {key}' if key.isdecimal() else key}"
        yield Record(place, fields, None, record.split)


def _joined_id(outer: str, own: Fields, key: str) -> str:
    """A question's own id may be unique only within its context, unless it extends that one's."""
    name = _name_among(own, ROLES["id"])
    inner = id_text(own[name]) if name else ""
    extends_outer = inner.startswith(outer) and not inner[len(outer) :][:1].isalnum()
    return inner if extends_outer and inner != outer else f"{outer}_{inner or key}"


def _examples(record: Record, examples: Mapping[str, Fields]) -> Iterator[Record]:
    """Rows under keys of their own. Keys of two kinds are splits, as PrOntoQA's are."""
    kinds = [key.rstrip("0123456789_- ") for key in examples]
    for kind, row in zip(kinds, _rows(record, examples, examples), strict=True):
        is_split = len(set(kinds)) > 1
        yield row._replace(split="/".join(filter(None, (row.split, kind)))) if is_split else row
