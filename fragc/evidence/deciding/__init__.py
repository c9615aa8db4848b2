"""Evaluating formulas in small worlds and deciding small problems, within fixed budgets."""
