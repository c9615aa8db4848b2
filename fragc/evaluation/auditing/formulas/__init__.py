"""Compares the formulas of a row with its English and its label."""
