"""Penn Treebank tags, which the rules are written for, from a word's UPOS and features."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from fragc.english.words import dictionary
from fragc.english.words.lexicon import bundled
from fragc.errors import FragcError, quoted

from .trees import SUBJECTS, Token

# With those that OntoNotes and the English Web Treebank add. Tags of punctuation are left out.
_PENN_TAGS = frozenset(
    "CC CD DT EX FW IN JJ JJR JJS LS MD NN NNP NNPS NNS PDT POS PRP PRP$ RB RBR RBS RP SYM TO UH"
    " VB VBD VBG VBN VBP VBZ WDT WP WP$ WRB ADD AFX GW HYPH NFP XX _SP"
    " -LRB- -RRB- -LSB- -RSB- -LCB- -RCB-".split()
)
_FROM_UPOS = {
    "ADJ": "JJ",
    "ADP": "IN",
    "ADV": "RB",
    "CCONJ": "CC",
    "CONJ": "CC",
    "DET": "DT",
    "INTJ": "UH",
    "NUM": "CD",
    "PART": "RB",
    "PRON": "DT",
    "PUNCT": ".",
    "SCONJ": "IN",
    "SPACE": "_SP",
    "SYM": "SYM",
    "X": "XX",
}
_MODALS = frozenset("can ca could may might must ought shall sha should will wo would 'll".split())
_PERSONAL = frozenset("i me you he him she her it we us they them".split())
_QUESTION_WORDS = {
    **dict.fromkeys(("who", "whom", "what", "whoever"), "WP"),
    **dict.fromkeys(("which", "whichever", "whatever"), "WDT"),
    **dict.fromkeys(("when", "where", "why", "how"), "WRB"),
    "whose": "WP$",
}
# The dictionary has no contractions, and its forms of "be" are not told apart.
_IRREGULAR = {
    **dict.fromkeys(("is", "'s", "has", "does"), "VBZ"),
    **dict.fromkeys(("am", "are", "'m", "'re"), "VBP"),
    **dict.fromkeys(("was", "were", "did"), "VBD"),
    "be": "VB",
    "been": "VBN",
}


class Annotation(NamedTuple):
    """A word's UPOS and FEATS columns."""

    part: str
    features: Mapping[str, str]


def is_penn(tag: str) -> bool:
    return tag in _PENN_TAGS or not any(map(str.isalnum, tag))


def penn_tag(tokens: Sequence[Token], at: int, annotation: Annotation) -> str:
    """The tag of `tokens[at]`. Where features are missing, its spelling and place decide."""
    token, (part, features) = tokens[at], annotation
    form = token.form.lower().replace("’", "'")
    if part in ("NOUN", "PROPN"):
        tag = "NN" if part == "NOUN" else "NNP"
        return tag + "S" if _is_plural(token, annotation) else tag
    if part == "AUX" and (form in _MODALS or token.lemma.lower() in _MODALS):
        return "MD"
    if part in ("VERB", "AUX"):
        return _verb_from_features(token, features) or _verb_from_spelling(tokens, at, form)
    if part not in _FROM_UPOS:
        raise FragcError(f"its UPOS is {quoted(part) if part else 'empty'}")
    if form in _QUESTION_WORDS:
        return _QUESTION_WORDS[form]
    if part == "PRON":
        return _pronoun(token, form)
    if token.relation in ("compound:prt", "prt"):
        return "RP"
    return "TO" if (part, form) == ("PART", "to") else _FROM_UPOS[part]


def _is_plural(token: Token, annotation: Annotation) -> bool:
    if "Number" in annotation.features:
        return annotation.features["Number"] in ("Plur", "Ptan")
    form = token.form.lower()
    is_plural_only = annotation.part == "NOUN" and not bundled().stems(form, "noun").may_be_lemma
    return is_plural_only or form != token.lemma.lower()


def _pronoun(token: Token, form: str) -> str:
    """Only a personal pronoun is PRP, which the rules take to name someone."""
    if token.relation in ("nmod:poss", "poss"):
        return "PRP$"
    if form in _PERSONAL or form.endswith(("self", "selves")):
        return "PRP"
    if form.endswith(("one", "body", "thing")):
        return "NN"
    return "EX" if form == "there" else "DT"


def _verb_from_features(token: Token, features: Mapping[str, str]) -> str | None:
    form = token.form.lower()
    match features.get("VerbForm"), features.get("Tense"):
        case "Inf", _:
            return "VB"
        case ("Ger", _) | ("Part", "Pres"):
            return "VBG"
        case "Part", "Past":
            return "VBN"
        case "Fin", _ if features.get("Mood") == "Imp":
            return "VB"
        case "Fin", "Past":
            return "VBD"
        case "Fin", "Pres" if "Person" in features and "Number" in features:
            return "VBZ" if (features["Person"], features["Number"]) == ("3", "Sing") else "VBP"
        case "Fin", "Pres":
            return "VBZ" if form.endswith("s") and form != token.lemma.lower() else "VBP"
    return None


def _verb_from_spelling(tokens: Sequence[Token], at: int, form: str) -> str:
    if form in _IRREGULAR:
        return _IRREGULAR[form]
    lemma = tokens[at].lemma.lower()
    if form != lemma and form.endswith(("s", "ing")):
        return "VBZ" if form.endswith("s") else "VBG"
    is_finite = _is_finite(tokens, at)
    if form != lemma and form != "'ve":
        return "VBD" if is_finite else "VBN"
    # "They put it away" may be past or present.
    if form in dictionary.inflections(lemma, "VERB", "VBD") and is_finite:
        raise FragcError("neither its features nor its spelling give its tense")
    return "VBP" if is_finite else "VB"


def _is_finite(tokens: Sequence[Token], at: int) -> bool:
    """Whether this is the first verb of a clause that has a subject."""
    is_auxiliary = _role(tokens[at]) in ("aux", "auxpass", "cop")
    head = tokens[at].head
    clause = head if is_auxiliary and head is not None else at
    roles = {place: _role(each) for place, each in enumerate(tokens) if each.head == clause}
    if any(place < at and role in ("aux", "auxpass", "cop") for place, role in roles.items()):
        return False
    if any(role.removesuffix("pass") in SUBJECTS for role in roles.values()):
        return True
    # In "Al sings and dances", the second verb is like the first. An auxiliary starts anew.
    first = tokens[clause].head
    if _role(tokens[clause]) != "conj" or first is None or first >= clause:
        return False
    return is_auxiliary or _is_finite(tokens, first)


def _role(token: Token) -> str:
    return token.relation.partition(":")[0]
