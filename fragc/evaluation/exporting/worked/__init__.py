"""Worked replies: the reasoning for a row in plain prose, then its evidence and its answer."""
