"""What each construction means, and the formulas of a syntax tree."""
