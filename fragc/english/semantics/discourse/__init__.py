"""What the sentences of one problem share: predicates, referents and open choices."""
