"""Tokens, the lexicon and its features, and morphology."""
