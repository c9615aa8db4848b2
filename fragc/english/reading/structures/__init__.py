"""Reading a structure from a passage or a table."""
