"""Questions put to Z3. Nothing here is public."""
