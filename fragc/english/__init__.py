"""Reading and writing English. Nothing here is public."""

# Importing the constructions declares them, which must precede the loading of any grammar.
from .semantics import constructions as constructions
