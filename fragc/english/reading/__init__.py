"""Reading sentences, problems and structures, with errors that point at their cause."""
