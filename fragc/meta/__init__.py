"""Meta Semantics without learning: nested triples, concepts as functions, and lambdas."""

from .formulas import from_formula, to_formula
from .functions import Registry
from .knowledge import KnowledgeBase
from .lambdas import Substitution
from .metas import Meta, parse_meta

__all__ = [
    "KnowledgeBase",
    "Meta",
    "Registry",
    "Substitution",
    "from_formula",
    "parse_meta",
    "to_formula",
]
