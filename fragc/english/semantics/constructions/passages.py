"""What only a passage may hold: its list of people, and lists that lack their "and"."""

from __future__ import annotations

from functools import partial

from fragc.english.semantics.meanings import VerbPhrase, verb_phrase_for
from fragc.english.syntax.declarations import Reference, construction
from fragc.logic.formulas import Equals, conjoin

from .coordination import joined


@construction("roster", '"people" "in" A "group" -> Complement')
def roster() -> VerbPhrase:
    """It says only that its subject exists. The passage takes those subjects for its domain."""
    return verb_phrase_for(lambda term, _: Equals(term, term))


construction("comma_splice", "Clause COMMA Clause+ -> Clause")(partial(joined, conjoin))
construction(
    "comma_list",
    "Same COMMA Same+ -> Same",
    reference=Reference.LIST,
    plural=True,
    must_agree=True,
    cost=1,
)(partial(joined, conjoin))
