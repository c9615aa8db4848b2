"""Evidence for a row's label: writing it, finding it in a reply, and checking it."""
