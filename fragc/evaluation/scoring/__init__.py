"""Scoring a model's predictions."""
