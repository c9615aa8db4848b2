"""What the tasks "entail", "sat" and "solve" share: sets of premises, drawn with a SAT solver."""
