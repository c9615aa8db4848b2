"""Reading anyone's data set, to audit it, to export it or to score a model on it."""
