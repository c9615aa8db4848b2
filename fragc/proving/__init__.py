"""Decides entailment and verifies labels, with Z3 and a tableau. Nothing here is public."""
