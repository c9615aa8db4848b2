"""Deciding whether a formula is true in a structure. Nothing here is public."""
