"""Writing formulas as text: infix notations, solvers' formats, JSON and trees."""
