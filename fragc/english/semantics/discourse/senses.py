"""A sense is a predicate taken apart: a lemma with its frame, its tense and its modifiers."""

from __future__ import annotations

from typing import NamedTuple

from fragc.english.words.entries import Form
from fragc.english.words.lexicon import Lexicon
from fragc.logic.formulas import Term, symbol_for

# The roles of a predicate's arguments. Any other role is a preposition.
SUBJECT, OBJECT = "subject", "object"
# An argument that stands inside a phrase kept whole: the "him" of "wants to meet him".
INNER = "inner"
# Among the modifiers of a noun, this marks a thing that need not exist.
POSSIBLE = "possible"


class VerbForm(NamedTuple):
    modal: str = ""
    past: bool = False
    progressive: bool = False
    passive: bool = False

    def without_tense(self) -> VerbForm:
        return VerbForm("" if self.modal == "will" else self.modal, passive=self.passive)


PLAIN = VerbForm()


class WholePhrase(NamedTuple):
    """A phrase kept whole. A complement cannot be dropped, as "to win" in "tries to win"."""

    words: str
    is_complement: bool


class Modifier(NamedTuple):
    """An adverb, a preposition with its object, or a phrase kept whole with the terms inside it."""

    marker: str | WholePhrase
    terms: tuple[Term, ...] = ()


class Sense(NamedTuple):
    """`part` is noun, adjective, verb, preposition, comparative, equative or clause."""

    lemma: str
    part: str
    roles: tuple[str, ...] = (SUBJECT,)
    form: VerbForm = PLAIN
    # Adverbs and particles, or the earlier words of a compound noun.
    modifiers: tuple[str, ...] = ()
    wholes: tuple[WholePhrase, ...] = ()
    # The noun that an adjective is judged against: "small for an elephant".
    standard: str = ""

    @property
    def is_bare_verb(self) -> bool:
        """Whether its symbol could be taken for a noun's."""
        return self.part == "verb" and self.form == PLAIN and len(self.roles) == 1


def symbol_of_sense(sense: Sense, lexicon: Lexicon, written: str = "") -> str:
    """`written` is the word as the sentence has it, which fixes the spelling of its form."""
    prepositions = [role for role in sense.roles if role not in (SUBJECT, OBJECT, INNER)]
    wholes = [each.words for each in sense.wholes]
    if sense.part == "verb":
        words = [*_verb_words(sense, lexicon, written), *sense.modifiers]
    elif sense.part == "preposition":
        # "Is like Bo" is not "likes Bo".
        copula = _copula_words(sense.form) or ["is"] * lexicon.has(sense.lemma, "verb")
        words = [*copula, sense.lemma, *sense.modifiers]
    else:
        graded = {"comparative": written, "equative": f"as_{sense.lemma}"}
        own = graded.get(sense.part, sense.lemma)
        words = [*_copula_words(sense.form), *sense.modifiers, own]
        words += ["for", sense.standard] if sense.standard else []
    return symbol_for("_".join([*words, *prepositions, *wholes]).replace("+", "_plus"))


def _copula_words(form: VerbForm) -> list[str]:
    if form.modal:
        return [form.modal, "have_been" if form.past else "be"]
    return ["was"] * form.past


def _verb_words(sense: Sense, lexicon: Lexicon, written: str) -> list[str]:
    form, lemma = sense.form, sense.lemma
    if form.passive:
        is_written = lemma in lexicon.past_lemmas(written, Form.PARTICIPLE) if written else False
        participle = written if is_written else lexicon.inflect(lemma, "verb", Form.PARTICIPLE)
        return [*_copula_words(form), *["being"] * form.progressive, participle]
    if form.progressive:
        gerund = written if written.endswith("ing") else lexicon.inflect(lemma, "verb", Form.GERUND)
        return [*_copula_words(form), gerund]
    if form.modal and form.past:
        return [form.modal, "have", lexicon.inflect(lemma, "verb", Form.PARTICIPLE)]
    return [form.modal or "did", lemma] if form.modal or form.past else [lemma]


class SymbolTable:
    """Gives each sense its symbol. Two that are spelt alike are one predicate, if they can be."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self.symbols: dict[Sense, str] = {}
        self._uses: dict[str, tuple[int, bool]] = {}

    def symbol(self, sense: Sense, written: str = "") -> str:
        if sense not in self.symbols:
            symbol = symbol_of_sense(sense, self._lexicon, written)
            use = len(sense.roles), sense.is_bare_verb
            first = self._uses.setdefault(symbol, use)
            if first != use:  # "Reads a book" and "reads", or "flies" and "is a fly".
                symbol += f"_{use[0]}" if first[0] != use[0] else f"_{sense.part}"
            self.symbols[sense] = symbol
        return self.symbols[sense]
