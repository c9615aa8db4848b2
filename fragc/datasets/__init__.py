"""Generating data sets and writing them. Nothing here is public."""
