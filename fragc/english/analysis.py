"""One parse of a sentence: its formula, its other readings, and what the reader should know."""

from __future__ import annotations

from collections.abc import Container, Iterator
from copy import copy
from functools import cached_property

from fragc.errors import FragcError, listed, quoted
from fragc.logic.formulas import Formula, symbol_for
from fragc.logic.notes import Note
from fragc.logic.printing.outlines import Outline
from fragc.logic.traversal import rename_symbols

from . import morphology
from .agreement import Slip, find_slips, is_plural, uses_in
from .diagnostics import bare_plural_hint
from .doubts import DOUBTFUL, doubts
from .function_words import GENERAL_NOUNS, VERBS
from .groups import Group
from .lexer import Tokens
from .lexicon import bundled
from .referents import require_clear_contrast
from .shapes import Alternative, Shape
from .syntax import WordError
from .vocabulary import Use, Vocabulary, choose_lemma, settled_lemmas, two_roles


class UnknownName(WordError):
    """No wider grammar can mend this."""


class Analysis:
    """A shape with its words resolved. With a vocabulary, its symbols are that structure's."""

    def __init__(
        self,
        tokens: Tokens,
        shape: Shape,
        vocabulary: Vocabulary | None,
        allow_unknown: bool,
        settled: Container[str] | None,
    ) -> None:
        self.tokens, self.shape = tokens, shape
        self._vocabulary = vocabulary
        self._allow_unknown = allow_unknown
        self._words = tokens.lowered
        # Guesses about single words, which could change the meaning if they were wrong.
        self.guesses: list[Note] = []
        self.may_be_bare_plural = False
        # The formulas of other parses, and of other referents for a pronoun.
        self.rivals: list[tuple[str, Formula]] = []
        self.uses: list[tuple[int, Use]] = []
        self.lemmas: dict[int, str] = {}
        # The symbol for each word position of the shape's template.
        self.symbols: dict[str, str] = {}
        self._resolve_words(settled)
        if shape.general or not DOUBTFUL.isdisjoint(self.lemmas.values()):
            others = vocabulary.lemmas.values() if vocabulary else ()
            for message in doubts(shape, self._words, self.lemmas, others):
                self._guess(message)
        self.formula = self.fill(shape.template)

    @property
    def ambiguous(self) -> bool:
        return bool(self.rivals or self.shape.ambiguities)

    def other_readings(self) -> list[tuple[str, Formula]]:
        """Every reading that a note is given for."""
        return self.rivals + self.readings(self.shape.ambiguities + self.shape.generic)

    @property
    def person_words(self) -> list[int]:
        """The positions of "person", "people", "everyone", "nobody" and their like."""
        return [at for at in self.shape.general if self.lemmas.get(at) == "person"] + [
            group.head.position
            for group in self.shape.groups
            if group.kind == "anyone" and not self._words[group.determiner or 0].endswith("thing")
        ]

    def with_person_as_predicate(self) -> Analysis:
        """The reading for a problem in which not everything need be a person."""
        other = copy(self)
        other.shape = self.shape.with_persons(self.person_words)
        other.symbols = self.symbols | dict.fromkeys(map(str, self.person_words), "person")
        other.formula = other.fill(other.shape.template)
        other.guesses = [note for note in self.guesses if "everything" not in note.message]
        return other

    def fill(self, template: Formula) -> Formula:
        return rename_symbols(template, self.symbols, self.symbols)

    def readings(self, alternatives: tuple[Alternative, ...]) -> list[tuple[str, Formula]]:
        return [(kind, self.fill(template)) for kind, template in alternatives]

    def outline(self) -> Outline:
        return self.shape.tree.outline(self.tokens.words)

    def _resolve_words(self, settled: Container[str] | None) -> None:
        uses, is_lalr = self.uses, self.shape.links is None
        for group in self.shape.groups:
            uses += uses_in(group, self._words, is_plural(group, self._words))
            if group.kind == "name":
                self._resolve_name(group)
            elif group.kind == "definite":
                self._resolve_definite(group)
            elif group.adjectives:
                self._note_unknown_adjectives(group.adjectives)
            if group.kind == "bare":
                self._note_unmarked_clause(group)
            if group.modifiers:
                self._note_unknown_adjectives(group.modifiers)
            if group.is_other:
                require_clear_contrast(
                    group, self.shape.groups, self._words, self.shape.links or {}
                )
            if group.pronouns and is_lalr:
                self._note_other_gender(group)
            for article, position in group.complements:
                if article is None and self.tokens.words[position][0].isupper():
                    self._refuse_identity(group, position)
        first_uses: dict[str, Use] = {}
        for position, use in uses:
            try:
                candidates = use.candidates
                if len(candidates) > 1 and settled is None:
                    settled = settled_lemmas(other for _, other in uses)
                symbol = self._resolve_predicate(position, use, candidates, settled)
            except FragcError as error:
                raise WordError(position, error.message) from None
            self.symbols[str(position)] = symbol
            first = first_uses.setdefault(symbol, use)
            if first is not use and first.role != use.role:
                raise WordError(position, two_roles(symbol, first, use))

    def _resolve_predicate(
        self, position: int, use: Use, candidates: tuple[str, ...], settled: Container[str] | None
    ) -> str:
        vocabulary = self._vocabulary
        if position in self.shape.general:
            if vocabulary is not None:
                vocabulary.require_general(use.word)
            return self.lemmas.setdefault(position, GENERAL_NOUNS[use.word])
        if use.part == "VERB" and not (vocabulary and vocabulary.has_word(use.word)):
            require_present_verb(use.word, self._words[position - 1] in ("not", "n't"))
        if vocabulary is not None:
            predicate = vocabulary.predicate(use, use.arity, self._allow_unknown)
            if predicate is not None:
                vocabulary.require_role(predicate, use)
                self.lemmas[position] = next(filter(vocabulary.has_word, candidates), use.word)
                return predicate
        lemma = candidates[0]
        if settled is not None and len(candidates) > 1:
            chosen = choose_lemma(use, settled)
            if chosen is None and lemma != use.word:
                self._note_other_lemmas(use, candidates)
            lemma = chosen or lemma
        self.lemmas[position] = lemma
        return lemma

    def _note_other_lemmas(self, use: Use, candidates: tuple[str, ...]) -> None:
        found = morphology.forms(use.word, use.part)
        others = [each for each in candidates[1:] if each != use.word or found.unlikely_stems]
        if others and (found.known or use.word.endswith(("ies", "oes", "us", "is"))):
            self._guess(
                f'"{use.word}" is read as a form of "{candidates[0]}", not of'
                f" {listed(map(quoted, others), 'or')}"
            )

    def _note_other_gender(self, group: Group) -> None:
        """In "Talia loves every judge who admires him", "him" may well be someone else."""
        position = group.head.position
        subject = self.tokens.words[position] if group.determiner is None else self._words[position]
        lexicon = bundled()
        if subject in lexicon.gendered:
            for at in group.pronouns:
                if self._words[at] not in ("them", lexicon.pronouns[subject]):
                    self._guess(f'"{self._words[at]}" is read as {quoted(subject)}, the subject')

    def _resolve_name(self, group: Group) -> None:
        position = group.head.position
        name = self.tokens.words[position]
        symbol = symbol_for(name)
        known = self._vocabulary is not None and self._vocabulary.has_name(name)
        if not known:
            self._refuse_bare_plural(group, name)
            if group.is_identified:
                self._refuse_property(group, name)
        if self._vocabulary is not None:
            try:
                symbol = self._vocabulary.constant(symbol)
            except FragcError as error:
                raise UnknownName(position, error.message) from None
        elif " " in name and name.partition(" ")[0] not in bundled().names:
            self._guess(f"{quoted(name)} is read as one name")
        elif self._may_be_noun(group, name):
            self._guess(f"{quoted(name)} is read as a name; a noun needs a determiner")
        self.symbols[str(position)] = symbol

    def _may_be_noun(self, group: Group, name: str) -> bool:
        lexicon = bundled()
        if name.lower() in lexicon.plurals or name.lower() in lexicon.singulars:
            return True
        if group.finite or name[-1] != "s" or not morphology.is_spelt_as_plural(name):
            return False
        # Beside "some Bloops", a capital does not show that "Zorks" is a name.
        return len(name) == 2 or any(
            at and self.tokens.words[at].istitle() and self._words[at] not in lexicon.capitalised
            for at, terminal in enumerate(self.shape.terminals)
            if terminal == "NOUN"
        )

    def _resolve_definite(self, group: Group) -> None:
        head = group.head.position
        if head in (self.shape.links or {}):
            return
        if not morphology.forms(self._words[head], "NOUN").may_be_lemma:
            raise WordError(head, '"the" names one individual; for several write "all" or "some"')
        symbol = "_".join(["the", *(self._words[at] for at in (*group.adjectives, head))])
        try:
            self.symbols[str(head)] = (
                self._vocabulary.constant(symbol) if self._vocabulary else symbol
            )
        except FragcError as error:
            raise WordError(head, error.message) from None

    def _note_unknown_adjectives(self, positions: list[int]) -> None:
        for at in positions:
            word = self._words[at]
            if not (
                morphology.is_adjective(word)
                or (self._vocabulary and self._vocabulary.has_word(word))
            ):
                self._guess(f"{quoted(self.tokens.words[at])} is read as an adjective")

    def _note_unmarked_clause(self, group: Group) -> None:
        """Any two words can pass for a clause like "fish swim", so an idiom may: "status quo"."""
        noun = self._words[group.head.position]
        for terminal, at in group.finite[:1]:
            verb = self._words[at]
            is_invented = terminal == "INTRANSITIVE" and not morphology.parts_of_speech(verb)
            if is_invented and morphology.forms(noun, "NOUN").may_be_lemma:
                self._guess(f'"{noun} {verb}" is read as a plural noun and a verb')

    def _refuse_bare_plural(self, group: Group, name: str) -> None:
        """Read as a name, "Dogs" in "Dogs chase every cat" would give a wrong formula."""
        if not group.finite or name in bundled().names:
            return
        terminal, position = group.finite[0]
        verb = self._words[position]
        if terminal in VERBS and morphology.forms(verb, "VERB").stems:
            return
        if verb in ("are", "do") or (terminal in VERBS and morphology.is_plural_noun(name)):
            hint = bare_plural_hint(name)
            raise WordError(group.head.position, f"{hint}; a name takes a singular verb")
        if terminal == "VERB" and name.endswith("s"):
            self.may_be_bare_plural = True
            self._guess(f'{quoted(name)} is read as a name; for a plural write "all {name}"')

    def _refuse_property(self, group: Group, name: str) -> None:
        """Read as a name, "Zorks" in "Al and Bo are Zorks" would be wrong, as in "Al is P or Q"."""
        subject, words = group.subject, self.tokens.words
        assert subject is not None
        if len(name) == 1:
            names = (g for g in self.shape.groups if g.kind == "name" and not g.is_identified)
            is_property = all(len(words[each.head.position]) > 1 for each in names)
        elif self._is_plural_complement(subject, name):
            # "They" may be one person.
            is_property = subject.kind != "pronoun" or len(name) == 2
        elif name not in bundled().names and (
            subject.complements or morphology.is_adjective(name.lower())
        ):
            is_property = False
        else:
            return
        if is_property:
            raise WordError(group.head.position, f"{quoted(name)} looks like a noun, not a name")
        self._guess(f'{quoted(name)} is read as a name; for a property write "{name.lower()}"')

    def _is_plural_complement(self, subject: Group, word: str) -> bool:
        return is_plural(subject, self._words) and morphology.is_spelt_as_plural(word)

    def _refuse_identity(self, group: Group, position: int) -> None:
        """Read as a property, "Phosphorus" in "Hesperus is Phosphorus" would be wrong."""
        word, lower, vocabulary = (
            self.tokens.words[position],
            self._words[position],
            self._vocabulary,
        )
        if len(word) == 1 or self.tokens.text.isupper() or self.tokens.text.istitle():
            return
        is_name = vocabulary.has_name(word) if vocabulary else word in bundled().names
        if (vocabulary and vocabulary.has_word(lower)) or morphology.is_adjective(lower):
            if is_name:
                self._guess(f"{quoted(word)} is read as a property, not as a name")
        elif is_name or (group.determiner is None and not self._is_plural_complement(group, word)):
            raise WordError(
                position,
                f"{quoted(word)} looks like a name, and identity is outside this fragment; for a"
                f' property write "{lower}" or "{morphology.article_for(word)} {word}"',
            )
        elif not is_plural(group, self._words):
            self._guess(f"{quoted(word)} is read as a property, not as a name")

    def _guess(self, message: str) -> None:
        self.guesses.append(Note("word", message))

    @cached_property
    def slips(self) -> list[Slip]:
        return sorted(slip for group in self.shape.groups for slip in self._slips_in(group))

    def _slips_in(self, group: Group) -> Iterator[Slip]:
        return find_slips(group, self._words, self.lemmas, self.shape.links is None)

    def refuse_unsafe_slips(self) -> None:
        """Where agreement chooses among parses, most slips could hide another meaning."""
        for group in self.shape.groups if self.slips else ():
            verbs = {at for terminal, at in group.finite if terminal == "INTRANSITIVE"}
            for position, correction in self._slips_in(group):
                is_bare = group.kind == "bare" or group.adjectives or position in verbs
                if is_bare and self._words[position] not in ("a", "an"):
                    written = quoted(self.tokens.words[position])
                    advice = f'should be "{correction}"' if correction else "should go"
                    raise WordError(position, f"the words do not agree: perhaps {written} {advice}")

    def _corrections(self) -> Iterator[str]:
        for position, correction in self.slips:
            written = quoted(self.tokens.words[position])
            yield f'{written} should be "{correction}"' if correction else f"{written} should go"

    def slip_notes(self) -> list[Note]:
        if not self.slips:
            return []
        corrections = list(dict.fromkeys(self._corrections()))[:8]
        return [Note("agreement", f"read despite its agreement: {'; '.join(corrections)}")]

    def refuse_slips(self) -> None:
        if self.slips:
            raise self.tokens.error(
                self.slips[0].position, f"agreement: {next(self._corrections())}"
            )


def require_present_verb(verb: str, after_not: bool) -> None:
    if morphology.is_modifier(verb):
        raise FragcError(f"{quoted(verb)} stands where the verb must, but it is no verb")
    lemma = morphology.other_tense_of(verb)
    if lemma is None and not after_not:
        lemma = morphology.past_homograph_of(verb)
    if lemma is not None:
        raise FragcError(
            f"{quoted(verb)} is not in the simple present, the only tense of the fragments;"
            f' write "{morphology.inflect(lemma, "VERB")}" or "{lemma}"'
        )
