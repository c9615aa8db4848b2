"""Keeping a phrase whole: its words become part of one predicate."""

from __future__ import annotations

from collections.abc import Callable

from fragc.english.semantics.donkey_anaphora import bind_pronouns
from fragc.english.semantics.meanings import Context
from fragc.english.syntax.trees import Phrase
from fragc.logic.formulas import Atom, Constant, Formula, Term, symbol_for
from fragc.logic.traversal import free_variables

from .records import Content
from .senses import Modifier, Sense, WholePhrase
from .settings import afresh, atom_for, setting_of

_FULL_FORMS = {"n't": "not", "'ll": "will", "'ve": "have", "'re": "are", "'m": "am", ",": ""}


def kept_whole(
    phrase: Phrase,
    meaning: Callable[[Context], Formula],
    context: Context,
    subject: Term | None = None,
    *,
    is_controlled: bool = False,
    is_complement: bool = True,
    opening: str = "",
) -> Modifier:
    """A variable that is bound outside the phrase stays an argument, so that nothing is lost.

    A controlled phrase, such as "to sing", has no subject of its own, and is about `subject`.
    """
    setting = setting_of(context)
    discourse, earlier = setting.discourse, len(setting.discourse.mentions)
    formula = meaning(afresh(context, is_nominalised=True))
    inner = discourse.mentions[earlier:]
    formula = bind_pronouns(
        formula, {e.term for e in inner if e.term and e.force == "indefinite"}, ()
    )
    discourse.mentions[earlier:] = [each for each in inner if each.force == "individual"]
    words, is_about_subject = [opening], is_controlled
    for leaf in phrase.leaves():
        word = setting.words[leaf.position]
        term = discourse.resolved.get((setting.sentence, leaf.position))
        if term is not None and term == subject:
            words.append("own" if leaf.terminal == "POSSESSIVE" else "self")
            is_about_subject = True
        elif isinstance(term, Constant):
            words.append(term.name + "'s" * (leaf.terminal == "POSSESSIVE"))
        else:
            is_name = leaf.terminal == "NAME" or word.text == "I"
            words.append(word.text if is_name else _FULL_FORMS.get(word.lower, word.lower))
    free = free_variables(formula)
    is_about_subject |= subject in free
    terms: list[Term] = sorted(free - {subject}, key=_order)
    whole = WholePhrase(symbol_for("_".join(filter(None, words)).replace("_'", "'")), is_complement)
    about = (subject if is_about_subject else None, *terms)
    content = Content(formula, about, setting.content_lemmas(phrase), setting.sentence)
    discourse.contents.setdefault(whole, content)
    return Modifier(whole, tuple(terms))


def _order(variable: Term) -> int:
    return int(variable.name[1:])


def sentence_letter(
    phrase: Phrase, meaning: Callable[[Context], Formula], context: Context, operator: str
) -> Atom:
    """One atom for a clause under a word that first-order logic lacks: "probably", "because"."""
    whole = kept_whole(phrase, meaning, context)
    return atom_for(setting_of(context), Sense(operator, "clause", ()), (), "", [whole])
