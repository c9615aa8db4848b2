"""An atom in plain words, with letters for its arguments: "x lives in y"."""

from __future__ import annotations

from collections.abc import Sequence

from fragc.english.semantics.discourse.records import Discourse
from fragc.english.semantics.discourse.senses import INNER, OBJECT, SUBJECT, Sense
from fragc.english.words.entries import Form
from fragc.english.words.lexicon import Lexicon
from fragc.english.words.spelling import article_for
from fragc.logic.formulas import Atom, Variable


def gloss(sense: Sense, symbol: str, letters: Sequence[str], lexicon: Lexicon) -> str:
    arguments = [pair for pair in zip(sense.roles, letters, strict=True) if pair[0] != INNER]
    has_subject = bool(arguments) and (arguments[0][0] == SUBJECT or sense.form.passive)
    subject = arguments.pop(0)[1] if has_subject else "it"
    objects = [letter for role, letter in arguments if role == OBJECT]
    phrases = [f"{role} {letter}" for role, letter in arguments if role != OBJECT]
    wholes = [each.words for each in sense.wholes]
    if sense.part == "clause":
        words = [sense.lemma, *wholes]
    elif sense.part == "verb":
        words = [subject, _verb(sense, lexicon), *objects, *sense.modifiers, *phrases, *wholes]
    else:
        words = [subject, _copula(sense), _complement(sense, symbol), *objects, *phrases, *wholes]
    return " ".join(words).replace("_", " ")


def _copula(sense: Sense) -> str:
    if sense.form.modal:
        return f"{sense.form.modal} {'have been' if sense.form.past else 'be'}"
    return "was" if sense.form.past else "is"


def _complement(sense: Sense, symbol: str) -> str:
    own = sense.lemma
    if sense.part == "equative":
        own = f"as {own}"
    elif sense.part == "comparative":
        words = symbol.partition("_than")[0].split("_")
        own = " ".join(words[-2:] if words[-2:-1] == ["more"] else words[-1:])
    text = " ".join([*sense.modifiers, own])
    if sense.standard:
        text += f" for {article_for(sense.standard)} {sense.standard}"
    return f"{article_for(text)} {text}" if sense.part == "noun" else text


def _verb(sense: Sense, lexicon: Lexicon) -> str:
    form, lemma = sense.form, sense.lemma
    participle = lexicon.inflect(lemma, "verb", Form.PARTICIPLE)
    if form.passive:
        return f"{_copula(sense)} {'being ' * form.progressive}{participle}"
    if form.progressive:
        return f"{_copula(sense)} {lexicon.inflect(lemma, 'verb', Form.GERUND)}"
    if form.modal:
        return f"{form.modal} have {participle}" if form.past else f"{form.modal} {lemma}"
    return lexicon.inflect(lemma, "verb", Form.PAST if form.past else Form.INFLECTED)


class Glosser:
    """Makes the atoms of a discourse, each with its gloss."""

    def __init__(self, discourse: Discourse) -> None:
        self.lexicon = discourse.lexicon
        self.senses = {symbol: sense for sense, symbol in discourse.table.symbols.items()}

    def __call__(self, symbol: str, *terms: Variable) -> tuple[Atom, str]:
        letters = [each.name for each in terms]
        return Atom(symbol, terms), gloss(self.senses[symbol], symbol, letters, self.lexicon)
