"""The constructions of prose. Their meanings read the words themselves, from the `Setting`."""

from functools import partial

from fragc.english.syntax.declarations import construction

prose_construction = partial(construction, is_weighted=True)
# A verb in any form, as an argument in a signature.
ANY_VERB = "VERB|PRESENT_VERB|GERUND"
AUXILIARY = "COPULA|SUPPORT|MODAL|PERFECT"
