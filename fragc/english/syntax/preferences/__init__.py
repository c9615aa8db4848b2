"""Choosing among the parses of prose, by agreement, frames and nearest attachment."""

from . import agreement_costs, noun_costs, verb_costs  # noqa: F401 (they declare the preferences)
