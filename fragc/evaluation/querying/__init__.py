"""Putting the rows of a data set to a served model, and storing its replies."""
