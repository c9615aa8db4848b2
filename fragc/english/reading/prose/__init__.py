"""Reading English as people write it: parses with costs, and what is in doubt."""
