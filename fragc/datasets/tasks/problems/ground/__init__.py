"""From first-order formulas to propositional clauses, and the SAT solver that decides them."""
