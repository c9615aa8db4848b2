"""The past. "Ida sang" and "Ida has sung" are did_sing(Ida), and "was happy" is was_happy."""

from __future__ import annotations

from fragc.english.semantics.meanings import VerbPhrase
from fragc.english.syntax.declarations import construction
from fragc.english.words.entries import Form
from fragc.english.words.word_classes import Tense, WordClass, declare, declare_form

from . import two_objects  # noqa: F401 (it declares DITRANSITIVE)

PAST = Tense("past", verb_prefix="did_", copula_prefix="was_", is_habitual=False)

declare_form("WAS", "BE", None, PAST)
declare_form("DID", "DO", None, PAST)
declare(WordClass("HAVE", '"has"', tense=PAST))
declare_form("PAST_VERB", "VERB", Form.PAST, PAST)
declare_form("PAST_INTRANSITIVE", "INTRANSITIVE", Form.PAST, PAST)
declare_form("PAST_DITRANSITIVE", "DITRANSITIVE", Form.PAST, PAST)
declare_form("INTRANSITIVE_PARTICIPLE", "INTRANSITIVE", Form.PARTICIPLE)


@construction("auxiliary", "HAVE VerbPhrase -> VerbPhrase")
def auxiliary(governed: VerbPhrase) -> VerbPhrase:
    """An auxiliary adds only its tense, which the predicates after it take by agreement."""
    return governed
