"""English: sentences to formulas and back, and passages to structures and back."""
