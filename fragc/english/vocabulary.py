"""The words of one problem: every form of a word resolves to one predicate."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from fragc.errors import FragcError, listed, quoted, suggestion
from fragc.logic.formulas import Formula, symbol_for
from fragc.logic.parts_of_speech import PartOfSpeech
from fragc.logic.signatures import places, signature_of
from fragc.logic.traversal import rename_symbols

from . import morphology
from .function_words import GENERAL_NOUNS
from .lexicon import bundled
from .morphology import forms, lemma_candidates

if TYPE_CHECKING:
    from fragc.logic.structures import Structure

_ROLES = {1: "a noun or an adjective", 2: "a verb"}


class Use(NamedTuple):
    """One use of a lower-case word, with the form that its place calls for, if that is known."""

    word: str
    part: morphology.PartOfSpeech
    inflected: bool | None
    is_intransitive: bool = False

    @property
    def candidates(self) -> tuple[str, ...]:
        return lemma_candidates(self.word, self.part, self.inflected)

    @property
    def role(self) -> str:
        return "a verb with no object" if self.is_intransitive else role_of(self.arity)

    @property
    def arity(self) -> int:
        return 1 if self.part == "NOUN" or self.is_intransitive else 2


def role_of(arity: int) -> str:
    return _ROLES.get(arity, f"a predicate of {places(arity)}")


def two_roles(symbol: str, *uses: Use) -> str:
    first, second = sorted(use.role for use in uses)
    return f"{quoted(symbol)} is used both as {first} and as {second}"


def settled_lemmas(uses: Iterable[Use]) -> set[str]:
    """The lemmas that some use leaves in no doubt."""
    sure = [
        (candidates[0], use.part)
        for use in uses
        if len(candidates := use.candidates) == 1
        or (use.inflected is False and candidates[0] == use.word)
    ]
    lemmas = {lemma for lemma, _ in sure}
    # Beside "yeti", "yetis" is its plural.
    return {lemma for lemma, part in sure if lemmas.isdisjoint(forms(lemma, part).unlikely_stems)}


def choose_lemma(use: Use, settled: Container[str]) -> str | None:
    """The lemma of `use` among those that the problem has, if there is one."""
    found = [lemma for lemma in use.candidates if lemma in settled]
    stems = [lemma for lemma in found if lemma != use.word]
    if len(stems) > 1 and found[0] != use.word:
        raise FragcError(
            f"{quoted(use.word)} may be a form of {listed(map(quoted, stems), 'or')}, and the"
            " problem has both; use the singular"
        )
    return found[0] if found else None


class Vocabulary:
    """Finds a structure's own symbols for the words of a sentence or a formula."""

    def __init__(self, structure: Structure) -> None:
        # A problem with no structure is read without loading NumPy.
        from fragc.logic.structures import store_of

        self._structure, self._store = structure, store_of(structure)
        self._arities = structure.predicates
        self._by_lemma: dict[str, list[str]] = defaultdict(list)
        self.lemmas: dict[str, str] = {}
        for predicate, arity in self._arities.items():
            lemmas = self._lemmas_of(predicate, arity)
            self.lemmas[predicate] = lemmas[0]
            for lemma in lemmas:
                self._by_lemma[lemma].append(predicate)
        self._by_folded_name: dict[str, list[str]] = defaultdict(list)
        for name in self._store.positions:
            self._by_folded_name[name.casefold()].append(name)

    @staticmethod
    def of(structure: Structure) -> Vocabulary:
        from fragc.logic.structures import derived_from

        return derived_from(structure, Vocabulary)

    def _lemmas_of(self, predicate: str, arity: int | None) -> Sequence[str]:
        if predicate in self._store.lemmas:
            return self._store.lemmas[predicate]
        # A key of a JSON file or an array may be any form: "actors", "Loves".
        word = predicate.lower()
        part = self._store.parts_of_speech.get(predicate)
        if part is PartOfSpeech.ADJECTIVE:
            return (word,)
        if part is not None:
            return lemma_candidates(word, "VERB" if part.is_verb else "NOUN", None)
        nouns = lemma_candidates(word, "NOUN", None) if arity in (1, None) else ()
        is_verb = arity in (2, None) or (arity == 1 and word in bundled().infinitives)
        verbs = lemma_candidates(word, "VERB", None) if is_verb else ()
        return tuple(dict.fromkeys(nouns + verbs)) or (word,)

    def has_name(self, name: str) -> bool:
        return symbol_for(name).casefold() in self._by_folded_name

    def arity_of(self, word: str) -> int | None:
        """The arity of the predicate that this is some form of, if there is one."""
        lemmas = (*lemma_candidates(word, "NOUN", None), *lemma_candidates(word, "VERB", None))
        found = [self._by_lemma[lemma][0] for lemma in lemmas if lemma in self._by_lemma]
        return self._arities[found[0]] if found else None

    def has_word(self, word: str) -> bool:
        return word in self._by_lemma

    def constant(self, name: str) -> str:
        if name in self._store.positions:
            return name
        folded = name.casefold()
        found = self._by_folded_name.get(folded) or self._by_folded_name.get(
            folded.removeprefix("the_"), []
        )
        if len(found) > 1:
            raise FragcError(f"{quoted(name)} may be {listed(map(quoted, found), 'or')}")
        if not found:
            message = f"the structure has no one called {quoted(name.replace('_', ' '))}"
            raise FragcError(message + suggestion(name, self._store.positions))
        return found[0]

    def predicate(self, use: Use, arity: int, allow_unknown: bool) -> str | None:
        """The structure's predicate for a word; None if it has none and that is allowed."""
        other_part: morphology.PartOfSpeech = "VERB" if use.part == "NOUN" else "NOUN"
        lemma = self._lemma_for(use) or self._lemma_for(Use(use.word, other_part, None))
        if lemma is None:
            if allow_unknown:
                return None
            hint = suggestion(use.word, self._arities) or "."
            raise FragcError(
                f"the structure never mentions {quoted(use.word)}{hint}"
                " If it holds of no one, say so there, or pass --allow-unknown"
            )
        found = self._by_lemma[lemma]
        if len(found) > 1:
            raise FragcError(
                f"the structure has {listed(map(quoted, found))}, which are forms of one word;"
                " merge or rename them"
            )
        return self._with_arity(found[0], arity)

    def _lemma_for(self, use: Use) -> str | None:
        # A predicate stated only as "wumpuses" is filed under both "wumpus" and "wumpuse".
        known = [lemma for lemma in use.candidates if lemma in self._by_lemma]
        if len(known) <= 1 or len({tuple(self._by_lemma[lemma]) for lemma in known}) == 1:
            return known[0] if known else None
        return choose_lemma(use, self._by_lemma)

    def _with_arity(self, predicate: str, arity: int) -> str:
        stored = self._arities[predicate]
        if stored not in (None, arity):
            assert stored is not None
            raise FragcError(
                f"{quoted(predicate)} is {role_of(stored)} in the structure,"
                f" but {role_of(arity)} here"
            )
        return predicate

    def require_role(self, predicate: str, use: Use) -> None:
        """Who flies need not be a fly."""
        part = self._store.parts_of_speech.get(predicate)
        if part is not None and (part is PartOfSpeech.INTRANSITIVE) != use.is_intransitive:
            stated = use._replace(is_intransitive=part.is_verb, part="NOUN").role
            raise FragcError(
                f"{quoted(predicate)} is {stated} in the structure, but {use.role} here"
            )

    def require_general(self, word: str) -> None:
        """Refuse "person" or "thing" where the structure gives it a narrower meaning."""
        for predicate in self._by_lemma.get(GENERAL_NOUNS[word], []):
            holders = sum(1 for _ in self._structure.facts(predicate))
            if self._arities[predicate] == 2 or holders < len(self._structure.domain):
                raise FragcError(
                    f"{quoted(word)} ranges over everything, but the structure makes"
                    f" {quoted(predicate)} true of only some individuals; rename that predicate,"
                    " or ask with a formula"
                )

    def bind(self, formula: Formula, allow_unknown: bool) -> Formula:
        """The formula in the structure's own spelling of each symbol."""
        signature = signature_of(formula)
        predicates = {}
        for symbol, arity in signature.predicates.items():
            if symbol in self._arities:
                predicates[symbol] = self._with_arity(symbol, arity)
            elif symbol in GENERAL_NOUNS and not self.has_word(GENERAL_NOUNS[symbol]):
                raise FragcError(
                    f"the structure has no predicate {quoted(symbol)}; a variable already ranges"
                    " over everyone, so leave it out"
                )
            else:
                use = Use(symbol.lower(), "VERB" if arity == 2 else "NOUN", None)
                predicates[symbol] = self.predicate(use, arity, allow_unknown) or symbol
        constants = {name: self.constant(name) for name in signature.constants}
        if all(old == new for table in (predicates, constants) for old, new in table.items()):
            return formula
        return rename_symbols(formula, predicates, constants)
