"""Reading a tree from CoNLL-U."""

from __future__ import annotations

from ...logic.errors import FragcError, quoted
from .conversion import OWN_LABELS, convert
from .trees import Node, Token, tree_of

_COLUMNS = 10
_TAGS = {"PROPN": "NNP", "NOUN": "NN", "PRON": "PRP", "ADJ": "JJ", "NUM": "CD", "DET": "DT"}


def read_conllu(text: str) -> Node:
    tokens: list[Token] = []
    heads: list[tuple[int, int, int]] = []
    start, glued_until, is_glued = 0, 0, False
    for number, line in enumerate(text.removeprefix("\ufeff").splitlines(), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        cells = line.strip().split("\t" if "\t" in line else None)
        if len(cells) != _COLUMNS:
            raise FragcError(f"line {number}: CoNLL-U has {_COLUMNS} columns, not {len(cells)}")
        own, form, lemma, part, tag, features, head, relation, _, rest = cells
        first, dash, last = own.partition("-")
        if "." in own:
            continue
        if not all(each.isdecimal() and len(each) < 9 for each in (first, last if dash else head)):
            raise FragcError(f"line {number}: the id and the head must be numbers")
        start = len(tokens) if int(first) == 1 else start
        if dash:
            glued_until = start + int(last)
            continue
        if int(own) != len(tokens) - start + 1:
            raise FragcError(f"line {number}: expected the id {len(tokens) - start + 1}, not {own}")
        if relation == "_":
            raise FragcError(f"line {number}: {quoted(form)} has no relation")
        tag = tag if tag != "_" else _tag_for(part, features)
        above = start + int(head) - 1 if int(head) else None
        lemma = form if lemma == "_" else lemma
        tokens.append(Token(form, lemma, tag, above, relation.lower(), is_glued))
        heads.append((number, start, int(head)))
        is_glued = "SpaceAfter=No" in rest or len(tokens) < glued_until
    if not tokens:
        raise FragcError("there is no word in it")
    for number, start, head_id in heads:
        if head_id and (start + head_id > len(heads) or heads[start + head_id - 1][1] != start):
            raise FragcError(f"line {number}: its sentence has no word {head_id}")
    if any(token.relation in OWN_LABELS for token in tokens):
        tree_of(tokens)  # Refuses a cycle, which converting could hide.
        convert(tokens)
    return tree_of(tokens)


def _tag_for(part: str, features: str) -> str:
    """The Penn Treebank tag, as far as the rules need it."""
    if part not in ("VERB", "AUX"):
        return _TAGS.get(part, part) + "S" * (part in ("NOUN", "PROPN") and "Plur" in features)
    if "VerbForm=Fin" not in features:
        return (
            "VBN"
            if "Past" in features
            else "VBG"
            if "Part" in features or "Ger" in features
            else "VB"
        )
    if "Tense" not in features:
        return "MD"
    return (
        "VBD" if "Past" in features else "VBZ" if "Sing" in features and "=3" in features else "VBP"
    )
