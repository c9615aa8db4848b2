"""Loading grammars, parsing, and agreement."""
