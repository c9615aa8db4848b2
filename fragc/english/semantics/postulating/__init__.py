"""The meaning postulates of a problem of prose."""
