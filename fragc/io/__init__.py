"""All that opens a file: text, tables, JSON and atomic writes. Nothing here is public."""
