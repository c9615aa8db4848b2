"""Reports for the terminal and as HTML pages. Nothing here is public."""
