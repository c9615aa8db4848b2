"""Reading the evidence that a reply gives, in the many ways that models write it."""
