"""The learned part of Meta Semantics: embeddings, a tree decoder and empirical deduction."""
