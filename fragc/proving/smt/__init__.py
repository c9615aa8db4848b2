"""Running Z3, and the ways of writing formulas as SMT-LIB text for it."""
