"""The ways in which public data sets wrap their rows, and how each is unwrapped."""
