"""The task "check": a passage, a sentence and its truth value."""
