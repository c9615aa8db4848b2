"""Inference on free English: a tableau over dependency trees, closed with an NLI model's help."""
