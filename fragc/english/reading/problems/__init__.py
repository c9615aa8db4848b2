"""Reading premises and a hypothesis together."""
